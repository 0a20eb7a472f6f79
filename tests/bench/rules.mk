# The benchmark. docs/performance.md gives its method.

.PHONY: bench bench-quick bench-linkages bench-tracks bench-compiler bench-firmware bench-maps

BENCH := $(BUILD)/bench
BENCH_RESULTS := $(BUILD)/bench.tsv
BENCH_MAP := tests/bench/bench_tractor.json
BENCH_MACHINES := $(filter-out excavator crawler_loader,$(basename $(notdir $(wildcard $(MACHINES:%=rigs/%.json)))))
BENCH_INCLUDES := -Igen -Iruntime -Itests/bench
BENCH_HEADERS := $(wildcard tests/bench/*.h tests/bench/*/*.h runtime/*.h gen/map/rig*.h)
BENCH_LIBRARY := -O2 -fPIC -fvisibility=hidden $(BENCH_INCLUDES)
BASELINE_SOURCES := tests/bench/baseline.c tests/bench/baseline_driver.c
CONTESTANTS := tests/bench/contestants
PEER_SOURCES := $(CONTESTANTS)/joints.c $(BASELINE_SOURCES)
PYTHON ?= python3

# The folder that holds the headers of Pinocchio, Eigen and Boost.
PINOCCHIO_INCLUDE ?= $(CONDA_PREFIX)/include

# Closed loops. Each has a solution by hand in tests/bench/linkages.
LINKAGES := excavator four_bar turret_arm loader_by_stroke delta_robot
LINKAGE_CASES := by_hand pose_float_native batch
OWN_LINKAGES := $(filter-out excavator,$(LINKAGES))
OWN_TRACKS := followers instances sprung_instances
TRACKS := $(OWN_TRACKS) crawler_loader
map_of = $(firstword $(wildcard rigs/$(1).json tests/bench/$(1).json tests/bench/*/$(1).json))

# Each case's flags. None takes CFLAGS, so that a case means the same in every build.
FLAGS_pose_float := -DRIG_FLOAT
FLAGS_pose_float_native := -DRIG_FLOAT -march=native
FLAGS_pose_double :=
FLAGS_by_hand := -DRIG_FLOAT -march=native -fno-math-errno
FLAGS_batch := -DRIG_FLOAT -march=native
FLAGS_batch_avx2 := -DRIG_FLOAT -mavx2 -mfma
FLAGS_batch_sse2 := -DRIG_FLOAT -msse2
FLAGS_batch_plain := -DRIG_FLOAT -DRIG_NO_SIMD
FLAGS_batch_double := -march=native
POSE_CASES := pose_float pose_float_native pose_double
BATCH_CASES := $(foreach case,batch batch_packed,$(case) $(addprefix $(case)_,avx2 sse2 plain double))
case_flags = $(FLAGS_$(subst _packed,,$(1)))

# What this machine has is looked up only for the targets that need it.
ifneq ($(filter bench bench-quick bench-linkages bench-tracks,$(MAKECMDGOALS)),)
CPU_MACROS := $(shell $(CC) -march=native -dM -E -x c /dev/null | cut -d' ' -f2)
if_cpu_has = $(if $(filter $(1),$(CPU_MACROS)),$(2))
WIDEST_VECTORS := $(firstword $(call if_cpu_has,__AVX512F__,AVX-512) $(call if_cpu_has,__AVX2__,AVX2) \
	$(call if_cpu_has,__SSE2__,SSE2) $(call if_cpu_has,__ARM_NEON,NEON) none)
QUICK_CASES ?= $(POSE_CASES) batch batch_packed $(call if_cpu_has,__AVX2__,batch_avx2)
endif
ifneq ($(filter bench bench-model,$(MAKECMDGOALS)),)
PEERS := $(shell $(PYTHON) -c 'import casadi' 2>/dev/null && echo casadi) \
	$(shell $(PYTHON) -c 'import numpy' 2>/dev/null && echo numpy) \
	$(shell $(CC) -E -include mujoco/mujoco.h -x c /dev/null >/dev/null 2>&1 && echo mujoco) \
	$(if $(wildcard $(PINOCCHIO_INCLUDE)/pinocchio),pinocchio) \
	$(shell command -v '$(GODOT)' >/dev/null && echo godot) \
	$(shell command -v '$(BLENDER)' >/dev/null && echo blender)
TRACTOR_CASES := $(QUICK_CASES) $(call if_cpu_has,__AVX2__,batch_packed_avx2) \
	$(call if_cpu_has,__SSE2__,batch_sse2 batch_packed_sse2) batch_plain batch_double \
	$(filter casadi,$(PEERS))
endif
MACHINE_CASES := pose_float batch batch_packed

# $(call contestants,ASSET,CASES)
contestants = $(BENCH)/baseline.so $(patsubst %,$(BENCH)/$(1)/%.so,$(2))
HIERARCHIES := $(patsubst %,$(BENCH)/%.so,$(filter mujoco pinocchio,$(PEERS)))

# The tractor, to measure them by, and then each linkage.
LINKAGE_CONTEST := $(BENCH_MAP) $(BENCH)/bench_tractor/pose_float_native.so $(BENCH)/bench_tractor/batch.so \
	$(foreach rig,$(LINKAGES),$(call map_of,$(rig)) $(LINKAGE_CASES:%=$(BENCH)/$(rig)/%.so))
TRACK_CONTEST := $(foreach rig,bench_tractor $(TRACKS),$(call map_of,$(rig)) $(BENCH)/$(rig)/pose_float.so)

include tests/bench/model/rules.mk tests/bench/godot/rules.mk

define describe_machine
@sed -n '/^model name/{s/.*: */CPU: /p;q;}' /proc/cpuinfo 2>/dev/null || true
@$(CC) --version | sed -n '1s/^/Compiler: /p'
@echo 'Widest vectors, which -march=native uses: $(WIDEST_VECTORS)$(if \
	$(filter AVX-512,$(WIDEST_VECTORS)),, (this machine has no AVX-512))'
endef

bench: $(BENCH)/bench $(call contestants,bench_tractor,$(TRACTOR_CASES)) $(HIERARCHIES) \
	$(foreach machine,$(BENCH_MACHINES),$(call contestants,$(machine),$(MACHINE_CASES))) \
	$(LINKAGE_CONTEST) $(TRACK_CONTEST) $(BENCH)/model $(if $(filter blender,$(PEERS)),$(BENCH)/bench_tractor.blend)
bench: ## Time the generated code beside an interpreter and the peers; writes build/bench.tsv
	$(describe_machine)
	@echo 'Peers not installed: $(or $(filter-out $(PEERS),casadi numpy mujoco pinocchio godot blender),none)'
	@rm -f $(BENCH_RESULTS)
	@$(if $(filter blender,$(PEERS)),'$(BLENDER)' -b --factory-startup $(BENCH)/bench_tractor.blend \
		--python-exit-code 1 --python $(CONTESTANTS)/in_blender.py -- $(BENCH_MAP) $(BENCH)/blender.ns \
		>$(BENCH)/blender.log)
	@$(BENCH)/bench $(BENCH_RESULTS) $(BENCH_MAP) $(call contestants,bench_tractor,$(TRACTOR_CASES)) $(HIERARCHIES) \
		$(if $(filter blender,$(PEERS)),blender=$$(cat $(BENCH)/blender.ns))
	@for machine in $(BENCH_MACHINES); do \
		$(BENCH)/bench $(BENCH_RESULTS) rigs/$$machine.json $(call contestants,$$machine,$(MACHINE_CASES)) \
			$(HIERARCHIES) || exit 1; \
	done
	@$(BENCH)/bench $(BENCH_RESULTS) $(LINKAGE_CONTEST)
	@$(BENCH)/model $(BENCH_RESULTS)
	@$(BENCH)/bench $(BENCH_RESULTS) $(TRACK_CONTEST)
	@printf '\nWrote %s. See also make bench-firmware and make bench-compiler.\n' $(BENCH_RESULTS)

bench-quick: $(BENCH)/bench $(call contestants,bench_tractor,$(QUICK_CASES))
bench-quick: ## Time only the benchmark tractor's main cases, or those in QUICK_CASES
	$(describe_machine)
	@$(BENCH)/bench /dev/null $(BENCH_MAP) $(filter %.so,$^)

bench-linkages: $(BENCH)/bench $(LINKAGE_CONTEST) ## Time only the closed loops, beside their solutions by hand
	$(describe_machine)
	@$< /dev/null $(LINKAGE_CONTEST)

bench-tracks: $(BENCH)/bench $(TRACK_CONTEST) ## Time only the tracks, beside the benchmark tractor
	$(describe_machine)
	@$< /dev/null $(TRACK_CONTEST)

bench-compiler: $(TOOL) ## Time rigc gen and the C compiler on rigs of 40, 400 and 4,000 bones
	$(call require,$(PYTHON),python3)
	@$(PYTHON) tests/bench/time_compiler.py $(TOOL) $(BENCH_MAP) $(CC)

FIRMWARE_RIGS := bench_tractor $(LINKAGES)

bench-firmware: $(FIRMWARE_RIGS:%=$(BUILD)/firmware/%.elf) $(MODEL_FIRMWARE)
bench-firmware: ## Count what the tractor and the linkages cost a Cortex-M4F
	$(foreach image,$^,$(call run_firmware,$(image))$(newline))

define newline


endef

define bench_firmware_rule
$(BUILD)/firmware/$(1).elf: FIRMWARE_FLAGS := -DPOSES=$(1)_test_poses -include $(1).h
$(BUILD)/firmware/$(1).elf: $(call map_of,$(1)) tests/bench/firmware.c $(FIRMWARE_FILES) $(TOOL)
	$$(build_firmware)
endef
$(foreach rig,$(FIRMWARE_RIGS),$(eval $(call bench_firmware_rule,$(rig))))

bench-maps: $(patsubst %,$(BENCH)/%.blend,bench_tractor $(OWN_LINKAGES) $(OWN_TRACKS)) $(TOOL)
bench-maps: ## Export the benchmark's maps again
	$(TOOL) export $< -o $(BENCH_MAP) --poses 50
	for rig in $(OWN_LINKAGES); do \
		$(TOOL) export $(BENCH)/$$rig.blend -o tests/bench/linkages/$$rig.json --poses 32 || exit 1; \
	done
	for rig in $(OWN_TRACKS); do \
		$(TOOL) export $(BENCH)/$$rig.blend -o tests/bench/tracks/$$rig.json --poses 4 || exit 1; \
	done

$(OWN_TRACKS:%=$(BENCH)/%.blend): tests/bench/tracks/tracks.py
	$(model_in_blender)

$(OWN_LINKAGES:%=$(BENCH)/%.blend): tests/bench/linkages/linkages.py
	$(model_in_blender)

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

$(BENCH)/mujoco.so: $(CONTESTANTS)/mujoco.c $(PEER_SOURCES) $(BENCH_HEADERS)
	$(call build_contestant,,-lmujoco)

$(BENCH)/pinocchio.so: $(CONTESTANTS)/pinocchio.c $(PEER_SOURCES) $(BENCH)/pinocchio_model.o $(BENCH_HEADERS)
	$(call build_contestant,,$(BENCH)/pinocchio_model.o -lstdc++)

$(BENCH)/pinocchio_model.o: $(CONTESTANTS)/pinocchio_model.cpp $(CONTESTANTS)/pinocchio_model.h
	@mkdir -p $(@D)
	$(call brief,compile) $(CXX) -c -O2 -DNDEBUG -fPIC -fvisibility=hidden -isystem $(PINOCCHIO_INCLUDE) \
		-isystem $(PINOCCHIO_INCLUDE)/eigen3 $< -o $@.part
	@mv $@.part $@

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
$(BENCH)/$(1)/by_hand.so: $(CONTESTANTS)/one_pose.c tests/bench/linkages/$(1).c $(BENCH)/$(1)/generated.stamp \
		$(BENCH_HEADERS)
	$$(call build_contestant,$(FLAGS_by_hand),-DBY_HAND -I$$(@D))
endef

# The two precisions' symbols differ, so each case finds its own runtime among both.
BENCH_RUNTIMES := $(PRECISIONS:%=$(BENCH)/runtime-%.a)
build_generated = $(call build_contestant,$(call case_flags,$(basename $(@F))),-DASSET=$(1) \
	-include $(@D)/$(2) $(if $(findstring _packed,$(@F)),-DPACKED))

$(foreach rig,bench_tractor $(BENCH_MACHINES) $(LINKAGES) $(TRACKS),\
	$(eval $(call bench_rig_rules,$(rig),$(call map_of,$(rig)))))

build/tidy/tests/bench/%: TIDY_FLAGS += $(BENCH_INCLUDES) -DMETHOD='""' -DASSET=maxxum_150 \
	-include maxxum_150.batch.h
build/tidy/tests/bench/firmware.c.ok: TIDY_FLAGS += -Iexamples/firmware -DPOSES=maxxum_150_test_poses
build/tidy/tests/bench/linkages/%: TIDY_FLAGS += -DRIG_FLOAT $(OWN_LINKAGES:%=-isystem $(BENCH)/%)
$(OWN_LINKAGES:%=build/tidy/tests/bench/linkages/%.c.ok): | $(OWN_LINKAGES:%=$(BENCH)/%/generated.stamp)
