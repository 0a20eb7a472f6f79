# The tool. It folds constants with the runtime's maths, so contraction is off: its output must be the
# same bytes on every machine.

GEN_FLAGS := $(HOSTED_C11) -ffp-contract=off -Igen -Iruntime
GEN_LIBS := -ljansson -lm $(if $(filter Darwin,$(shell uname)),-liconv)
# The folder of gen/host to build with.
HOST_SYSTEM := posix
GEN_SOURCES := $(filter-out gen/viewer/% gen/tools/% gen/host/posix/% gen/host/windows/%,$(wildcard gen/*.c gen/*/*.c gen/*/*/*.c)) \
	$(wildcard gen/host/$(HOST_SYSTEM)/*.c)
RUNTIME_SOURCES := $(wildcard runtime/*.c)
LEXER_SOURCES := $(patsubst %.re,$(BUILD)/lexer/%.c,$(wildcard gen/*/*.re))
# These are also compiled in float, with which the tool checks a rig in that precision.
GEN_FLOAT_SOURCES := gen/ir/evaluate.c gen/analysis/self_check.c gen/analysis/tables.c gen/analysis/sequences.c gen/analysis/readings.c \
	$(RUNTIME_SOURCES)
GEN_OBJECTS := $(patsubst %.c,$(BUILD)/obj/tool/%.o,$(GEN_SOURCES) $(RUNTIME_SOURCES)) \
	$(GEN_FLOAT_SOURCES:%.c=$(BUILD)/obj/tool/%.f32.o) $(LEXER_SOURCES:$(BUILD)/%.c=$(BUILD)/obj/%.o)
GEN_LIBRARY := $(BUILD)/obj/libgen.a
HAVE_BUILD_TOOLS := $(BUILD)/have/compiler+re2c+jansson

$(TOOL): $(GEN_OBJECTS)
	$(call link,$(GEN_LIBS))

$(GEN_LIBRARY): $(GEN_OBJECTS)
	$(archive)

$(BUILD)/obj/tool/%.o: %.c | $(HAVE_BUILD_TOOLS)
	$(call compile,$(GEN_FLAGS))

$(BUILD)/obj/tool/%.f32.o: %.c | $(HAVE_BUILD_TOOLS)
	$(call compile,$(GEN_FLAGS) -DRIG_FLOAT)

$(BUILD)/obj/lexer/%.o: $(BUILD)/lexer/%.c
	$(call compile,$(GEN_FLAGS))

$(LEXER_SOURCES): $(BUILD)/lexer/%.c: %.re | $(HAVE_BUILD_TOOLS)
	@mkdir -p $(@D)
	$(RE2C) --no-generation-date --no-debug-info $< -o $@.part
	@mv $@.part $@
