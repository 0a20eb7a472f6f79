.PHONY: soak bench-export

SOAK_RIGS ?= 2000
SOAK_SEED ?= 1000
soak: $(TOOL) ## Compare 2,000 random rigs with Blender, as compiled C and on poses that gen never saw
	$(call require,$(BLENDER),blender)
	RIGC='$(abspath $(TOOL))' CC='$(CC)' PYTHONPATH=tests python3 -B tests/blender/soak.py $(BUILD)/soak \
		--rigs $(SOAK_RIGS) --seed $(SOAK_SEED)

bench: bench-export
bench-export: $(TOOL) ## Time rigc export on large scenes, beside Blender evaluating the same poses
	$(call require,$(BLENDER),blender)
	@RIGC='$(abspath $(TOOL))' BLENDER='$(BLENDER)' PYTHONPATH=tests python3 -B tests/blender/timing/time_exports.py \
		$(BUILD)/bench/export
