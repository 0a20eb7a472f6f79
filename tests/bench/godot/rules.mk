# A thousand tractors in Godot. tests/bench/rules.mk includes this.

.PHONY: bench-godot

GODOT_BENCH := $(BENCH)/godot

bench: $(if $(filter godot,$(PEERS)),$(if $(filter blender,$(PEERS)),bench-godot))
bench-godot: $(GODOT_BENCH)/maxxum_150.tscn $(GODOT_BENCH)/baked.glb
bench-godot: ## Time 1,000 tractors in Godot as nodes and as a fleet, beside a baked clip
	@cp tests/bench/godot/frames.gd $(GODOT_BENCH) && echo config_version=5 >$(GODOT_BENCH)/project.godot
	$(call import_in_godot,$(GODOT_BENCH))
	@'$(GODOT)' --headless --no-header --fixed-fps 60 --quit-after 2000 --path $(GODOT_BENCH) --script frames.gd

$(BENCH)/maxxum_150.blend: rigs/blender/maxxum_150.py $(MACHINE_MODULES)
	$(model_in_blender)

$(GODOT_BENCH)/maxxum_150.tscn: $(BENCH)/maxxum_150.blend $(TOOL) $(wildcard gen/targets/godot/files/*)
	$(TOOL) build $< --for godot -o $(@D) 2>$(BENCH)/godot.log || { cat $(BENCH)/godot.log; exit 1; }
	@touch $@

$(GODOT_BENCH)/baked.glb: $(BENCH)/maxxum_150.blend tests/bench/godot/bake.py rigs/maxxum_150.json
	@mkdir -p $(@D)
	'$(BLENDER)' -b --factory-startup $< --python-exit-code 1 --python tests/bench/godot/bake.py -- \
		rigs/maxxum_150.json $@ >$(BENCH)/baked.log
