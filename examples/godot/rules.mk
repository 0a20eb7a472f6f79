# A Godot project with two scenes of `rigc build --for godot`.

.PHONY: example-godot

GODOT_EXAMPLE ?= build/examples/godot
GODOT_EXAMPLE_MODELS ?= build/machines
GODOT_EXAMPLE_RIGS := $(patsubst %,$(GODOT_EXAMPLE)/rigs/%.tscn,maxxum_150 boom_sprayer)

# $(call import_in_godot,PROJECT). A headless editor can crash on leaving if it has only just found an
# extension, so they are listed first.
define import_in_godot
$(call require,$(GODOT),Godot 4 or set GODOT)
@cd $(1) && mkdir -p .godot && find . -name '*.gdextension' | sed 's,^\.,res:/,' >.godot/extension_list.cfg
'$(GODOT)' --headless --path $(1) --import >$(1)/.godot/import.log
endef

example-godot: $(GODOT_EXAMPLE_RIGS) ## Build examples/godot into build/examples/godot/, for Godot to run
	cp $(filter-out %.mk,$(wildcard examples/godot/*)) $(GODOT_EXAMPLE)
	$(call import_in_godot,$(GODOT_EXAMPLE))
	@echo 'Run it with: $(GODOT) --path $(GODOT_EXAMPLE)'

$(GODOT_EXAMPLE_RIGS): $(GODOT_EXAMPLE)/rigs/%.tscn: $(GODOT_EXAMPLE_MODELS)/%.blend $(TOOL) $(wildcard gen/targets/godot/files/*)
	$(TOOL) build $< --for godot -o $(@D)
	@touch $@
