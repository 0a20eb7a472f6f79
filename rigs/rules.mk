# Machines to maps, maps to C, and that C to libraries for the tests and examples.

.PHONY: rigs export

COMPILE_MAPS := sh rigs/compile.sh $(TOOL) $(BUILD)/maps
RIGS_STAMP := $(BUILD)/rigs.stamp

rigs: $(RIGS_STAMP) ## Compile each map or .blend in rigs/ to C in generated/

$(RIGS_STAMP): $(TOOL) $(filter export,$(MAKECMDGOALS)) $(shell $(COMPILE_MAPS) --check || echo FORCE)
	@$(COMPILE_MAPS)
	@touch $@

# A script rigs/blender/x.py models the machine x. The modules that the scripts share start with `_`,
# or lie in a folder below.
MACHINE_MODULES := $(wildcard rigs/blender/_*.py rigs/blender/*/*.py)
MACHINES := $(basename $(notdir $(filter-out $(MACHINE_MODULES),$(wildcard rigs/blender/*.py))))
MACHINE_BLENDS := $(MACHINES:%=build/machines/%.blend)

# Makes the .blend file $@ with the script $<.
define model_in_blender
$(call require,$(BLENDER),blender or set BLENDER)
@mkdir -p $(@D)/part
'$(BLENDER)' -b --factory-startup --python-exit-code 1 --python $< -- $(@D)/part/$(@F) >$(@:.blend=.log)
@mv $(@D)/part/$(@F) $@
endef

export: $(MACHINES:%=export-%) ## Model the machines in Blender and export their maps to rigs/

export-%: build/machines/%.blend $(TOOL) FORCE
	$(TOOL) export $< -o rigs/$*.json $(EXPORT_FLAGS)

$(MACHINE_BLENDS): build/machines/%.blend: rigs/blender/%.py $(MACHINE_MODULES)
	$(model_in_blender)

# $(BUILD)/obj/PRECISION/librigs.a holds the runtime and all of generated/. Which files those are is known
# only once the maps are compiled, so a second make builds it.
PRECISIONS := double float
PRECISION_FLAGS_float := -DRIG_FLOAT
# With a section a function, --gc-sections takes from librigc.a only what a program calls.
SECTION_FLAGS := -ffunction-sections -fdata-sections
RIG_INCLUDES := -Iruntime -Igenerated
runtime_objects = $(RUNTIME_SOURCES:%.c=$(BUILD)/obj/$(1)/%.o)
rigs_library = $(BUILD)/obj/$(1)/librigs.a

define precision_rules
$(BUILD)/obj/$(1)/runtime/%.o: runtime/%.c | $(BUILD)/have/compiler
	$$(call compile,$(STRICT_C99) $(SECTION_FLAGS) $(RIG_INCLUDES) $(PRECISION_FLAGS_$(1)))
$(BUILD)/obj/$(1)/generated/%.o: generated/%.c
	$$(call compile,$(STRICT_C99) $(RIG_INCLUDES) $(PRECISION_FLAGS_$(1)))
ifdef MAPS_ARE_COMPILED
$(call rigs_library,$(1)): $(call runtime_objects,$(1)) $(patsubst %.c,$(BUILD)/obj/$(1)/%.o,$(wildcard generated/*.c))
	$$(archive)
else
$(call rigs_library,$(1)): $(call runtime_objects,$(1)) $(RIGS_STAMP) FORCE
	@$$(MAKE) --silent MAPS_ARE_COMPILED=1 $$@
endif
endef
$(foreach precision,$(PRECISIONS),$(eval $(call precision_rules,$(precision))))
