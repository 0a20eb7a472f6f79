# The loader as a model: its tip, and the tip's Jacobian. tests/bench/rules.mk includes this.

.PHONY: bench-model bench-python

MODEL_BENCH := tests/bench/model
MODEL_RIG := $(BENCH)/loader_by_stroke

bench-model: $(BENCH)/model ## Time only the loader's outputs and their Jacobian, beside CasADi's
	@$< /dev/null

$(BENCH)/model: $(MODEL_BENCH)/main.c $(MODEL_RIG)/generated.stamp $(BENCH)/runtime-double.a FORCE \
		$(if $(filter casadi,$(PEERS)),$(BENCH)/casadi_tip.c)
	$(call brief,link) $(CC) -O2 -fno-math-errno -Iruntime -Itests -I$(MODEL_RIG) \
		$(if $(filter casadi,$(PEERS)),-DHAS_CASADI) $(filter %.c,$^) \
		$(addprefix $(MODEL_RIG)/loader_by_stroke,.c .model.c) $(filter %.a,$^) -lm -o $@.part
	@mv $@.part $@

PYTHON_MAPS ?= $(call map_of,loader_by_stroke)
bench: $(if $(filter numpy,$(PEERS)),bench-python)
bench-python: $(TOOL) $(BENCH)/runtime-double.a ## Time the Python package beside the C batch, on PYTHON_MAPS
	@$(PYTHON) tests/bench/time_python.py $^ $(PYTHON_MAPS)

$(BENCH)/casadi_tip.c: $(MODEL_BENCH)/casadi_loader.py
	@mkdir -p $(@D)
	$(PYTHON) $< $@

# The name of the image is the rig's, so it has a folder of its own.
MODEL_FIRMWARE := $(BUILD)/firmware/model/loader_by_stroke.elf
$(MODEL_FIRMWARE): FIRMWARE_FLAGS := -Itests/bench
$(MODEL_FIRMWARE): $(call map_of,loader_by_stroke) $(MODEL_BENCH)/firmware.c $(MODEL_BENCH)/by_hand.c \
		$(FIRMWARE_FILES) $(TOOL)
	$(build_firmware)

build/tidy/$(MODEL_BENCH)/%: TIDY_FLAGS += -isystem $(MODEL_RIG) -Iexamples/firmware -DHAS_CASADI
build/tidy/$(MODEL_BENCH)/by_hand.c.ok build/tidy/$(MODEL_BENCH)/firmware.c.ok: TIDY_FLAGS += -DRIG_FLOAT
$(patsubst %,build/tidy/%.ok,$(wildcard $(MODEL_BENCH)/*.c)): | $(MODEL_RIG)/generated.stamp
