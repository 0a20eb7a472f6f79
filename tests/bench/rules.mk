# The benchmark. docs/performance.md gives its method.

.PHONY: bench bench-quick bench-compiler bench-firmware bench-map

BENCH := $(BUILD)/bench
BENCH_RESULTS := $(BUILD)/bench.tsv
BENCH_MAP := tests/bench/bench_tractor.json
BENCH_MACHINES := $(basename $(notdir $(wildcard $(MACHINES:%=rigs/%.json))))
BENCH_INCLUDES := -Igen -Iruntime -Itests/bench
BENCH_HEADERS := $(wildcard tests/bench/*.h tests/bench/*/*.h runtime/*.h) gen/map/rig.h
BENCH_LIBRARY := -O2 -fPIC -fvisibility=hidden $(BENCH_INCLUDES)
BASELINE_SOURCES := tests/bench/baseline.c tests/bench/baseline_driver.c
CONTESTANTS := tests/bench/contestants
PYTHON ?= python3

# Each case's flags. None takes CFLAGS, so that a case means the same in every build.
FLAGS_pose_float := -DRIG_FLOAT
FLAGS_pose_float_native := -DRIG_FLOAT -march=native
FLAGS_pose_double :=
FLAGS_batch := -DRIG_FLOAT -march=native
FLAGS_batch_avx2 := -DRIG_FLOAT -mavx2 -mfma
FLAGS_batch_sse2 := -DRIG_FLOAT -msse2
FLAGS_batch_plain := -DRIG_FLOAT -DRIG_NO_SIMD
FLAGS_batch_double := -march=native
POSE_CASES := pose_float pose_float_native pose_double
BATCH_CASES := $(foreach case,batch batch_packed,$(case) $(addprefix $(case)_,avx2 sse2 plain double))
case_flags = $(FLAGS_$(subst _packed,,$(1)))

# What this machine has is looked up only for the targets that need it.
ifneq ($(filter bench bench-quick,$(MAKECMDGOALS)),)
CPU_MACROS := $(shell $(CC) -march=native -dM -E -x c /dev/null | cut -d' ' -f2)
if_cpu_has = $(if $(filter $(1),$(CPU_MACROS)),$(2))
WIDEST_VECTORS := $(firstword $(call if_cpu_has,__AVX512F__,AVX-512) $(call if_cpu_has,__AVX2__,AVX2) \
	$(call if_cpu_has,__SSE2__,SSE2) $(call if_cpu_has,__ARM_NEON,NEON) none)
QUICK_CASES ?= $(POSE_CASES) batch batch_packed $(call if_cpu_has,__AVX2__,batch_avx2)
endif
ifneq ($(filter bench,$(MAKECMDGOALS)),)
PEERS := $(shell $(PYTHON) -c 'import casadi' 2>/dev/null && echo casadi) \
	$(shell $(CC) -E -include mujoco/mujoco.h -x c /dev/null >/dev/null 2>&1 && echo mujoco) \
	$(shell command -v '$(BLENDER)' >/dev/null && echo blender)
TRACTOR_CASES := $(QUICK_CASES) $(call if_cpu_has,__AVX2__,batch_packed_avx2) \
	$(call if_cpu_has,__SSE2__,batch_sse2 batch_packed_sse2) batch_plain batch_double \
	$(filter casadi,$(PEERS))
endif
MACHINE_CASES := pose_float batch batch_packed

# $(call contestants,ASSET,CASES)
contestants = $(BENCH)/baseline.so $(patsubst %,$(BENCH)/$(1)/%.so,$(2))
MUJOCO := $(patsubst %,$(BENCH)/%.so,$(filter mujoco,$(PEERS)))

define describe_machine
@sed -n '/^model name/{s/.*: */CPU: /p;q;}' /proc/cpuinfo 2>/dev/null || true
@$(CC) --version | sed -n '1s/^/Compiler: /p'
@echo 'Widest vectors, which -march=native uses: $(WIDEST_VECTORS)$(if \
	$(filter AVX-512,$(WIDEST_VECTORS)),, (this machine has no AVX-512))'
endef

bench: $(BENCH)/bench $(call contestants,bench_tractor,$(TRACTOR_CASES)) $(MUJOCO) \
	$(foreach machine,$(BENCH_MACHINES),$(call contestants,$(machine),$(MACHINE_CASES))) \
	$(if $(filter blender,$(PEERS)),$(BENCH)/bench_tractor.blend)
bench: ## Time the generated code beside an interpreter and the peers; writes build/bench.tsv
	$(describe_machine)
	@echo 'Peers not installed: $(or $(filter-out $(PEERS),casadi mujoco blender),none)'
	@rm -f $(BENCH_RESULTS)
	@$(if $(filter blender,$(PEERS)),'$(BLENDER)' -b --factory-startup $(BENCH)/bench_tractor.blend \
		--python-exit-code 1 --python $(CONTESTANTS)/in_blender.py -- $(BENCH_MAP) $(BENCH)/blender.ns \
		>$(BENCH)/blender.log)
	@$< $(BENCH_RESULTS) '' $(BENCH_MAP) $(call contestants,bench_tractor,$(TRACTOR_CASES)) $(MUJOCO) \
		$(if $(filter blender,$(PEERS)),blender=$$(cat $(BENCH)/blender.ns))
	@for machine in $(BENCH_MACHINES); do \
		$< $(BENCH_RESULTS) $$machine/ rigs/$$machine.json $(call contestants,$$machine,$(MACHINE_CASES)) \
			$(MUJOCO) || exit 1; \
	done
	@printf '\nWrote %s. See also make bench-firmware and make bench-compiler.\n' $(BENCH_RESULTS)

bench-quick: $(BENCH)/bench $(call contestants,bench_tractor,$(QUICK_CASES))
bench-quick: ## Time only the benchmark tractor's main cases, or those in QUICK_CASES
	$(describe_machine)
	@$(BENCH)/bench /dev/null '' $(BENCH_MAP) $(filter %.so,$^)

bench-compiler: $(TOOL) ## Time rigc gen and the C compiler on rigs of 40, 400 and 4,000 bones
	$(call require,$(PYTHON),python3)
	@$(PYTHON) tests/bench/time_compiler.py $(TOOL) $(BENCH_MAP) $(CC)

bench-firmware: $(BUILD)/firmware/bench_tractor.elf ## Count what the benchmark tractor costs a Cortex-M4F
	$(call run_firmware,$<)

$(BUILD)/firmware/bench_tractor.elf: $(BENCH_MAP) tests/bench/firmware.c $(FIRMWARE_FILES) $(TOOL)
	$(build_firmware)

bench-map: $(BENCH)/bench_tractor.blend $(TOOL) ## Export the benchmark tractor's map again
	$(TOOL) export $< -o $(BENCH_MAP) --poses 50

$(BENCH)/bench_tractor.blend: tests/bench/bench_tractor.py
	$(model_in_blender)

$(BENCH)/bench: $(BUILD)/obj/tool/tests/bench/main.o $(BUILD)/obj/tool/tests/bench/accuracy.o $(GEN_LIBRARY)
	$(call link,-rdynamic $(GEN_LIBS) -ldl)

# $(call build_contestant,FLAGS,OTHER_OPTIONS)
define build_contestant
@mkdir -p $(@D)
$(call brief,compile) $(CC) -shared $(BENCH_LIBRARY) $(1) -DMETHOD='"$(strip -O2 $(1))"' \
	$(filter %.c,$^) $(filter %.a,$^) $(2) -lm -o $@.part
@mv $@.part $@
endef

$(BENCH)/baseline.so: $(CONTESTANTS)/interpreter.c $(BASELINE_SOURCES) $(BENCH_HEADERS) | $(HAVE_BUILD_TOOLS)
	$(build_contestant)

$(BENCH)/mujoco.so: $(CONTESTANTS)/mujoco.c $(BASELINE_SOURCES) $(BENCH_HEADERS)
	$(call build_contestant,,-lmujoco)

$(BENCH)/bench_tractor/casadi.so: $(CONTESTANTS)/casadi.c $(BENCH)/casadi_pose.c $(BENCH_HEADERS)
	$(call build_contestant,-fno-math-errno)

$(BENCH)/casadi_pose.c: $(CONTESTANTS)/casadi_rig.py $(BENCH_MAP)
	@mkdir -p $(@D)
	$(PYTHON) $^ $@

define bench_runtime_rules
$(BENCH)/runtime-$(1)/%.o: runtime/%.c $(wildcard runtime/*.h) | $(HAVE_BUILD_TOOLS)
	$$(call compile,$(BENCH_LIBRARY) $(PRECISION_FLAGS_$(1)))
$(BENCH)/runtime-$(1).a: $(RUNTIME_SOURCES:runtime/%.c=$(BENCH)/runtime-$(1)/%.o)
	$$(archive)
endef
$(foreach precision,$(PRECISIONS),$(eval $(call bench_runtime_rules,$(precision))))

# $(call bench_rig_rules,ASSET,MAP)
define bench_rig_rules
$(BENCH)/$(1)/generated.stamp: $(2) $(TOOL)
	$(TOOL) gen $(2) -o $$(@D)
	@touch $$@
$(BENCH)/$(1)/$(1).c $(BENCH)/$(1)/$(1).batch.c: $(BENCH)/$(1)/generated.stamp ;

$(POSE_CASES:%=$(BENCH)/$(1)/%.so): $(CONTESTANTS)/one_pose.c $(BENCH)/$(1)/$(1).c \
		$(BENCH_RUNTIMES) $(BENCH_HEADERS)
	$$(call build_generated,$(1),$(1).h)
$(BATCH_CASES:%=$(BENCH)/$(1)/%.so): $(CONTESTANTS)/batch.c $(BENCH)/$(1)/$(1).batch.c \
		$(BENCH_RUNTIMES) $(BENCH_HEADERS)
	$$(call build_generated,$(1),$(1).batch.h)
endef

# The two precisions' symbols differ, so each case finds its own runtime among both.
BENCH_RUNTIMES := $(PRECISIONS:%=$(BENCH)/runtime-%.a)
build_generated = $(call build_contestant,$(call case_flags,$(basename $(@F))),-DASSET=$(1) \
	-include $(@D)/$(2) $(if $(findstring _packed,$(@F)),-DPACKED))

$(eval $(call bench_rig_rules,bench_tractor,$(BENCH_MAP)))
$(foreach machine,$(BENCH_MACHINES),$(eval $(call bench_rig_rules,$(machine),rigs/$(machine).json)))

build/tidy/tests/bench/%: TIDY_FLAGS += $(BENCH_INCLUDES) -DMETHOD='""' -DASSET=maxxum_150 \
	-include maxxum_150.batch.h
build/tidy/tests/bench/firmware.c.ok: TIDY_FLAGS += -Iexamples/firmware
