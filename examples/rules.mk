# The examples that run on the host. The others have a rules.mk in their own folder.

.PHONY: examples

EXAMPLES := $(addprefix $(BUILD)/examples/,minimal game fleet cpp)

examples: $(EXAMPLES) ## Build and run the minimal, game, fleet and C++ examples
	@set -e; for program in $^; do echo $$program; $$program; done

$(BUILD)/obj/examples/%.o: examples/%.c $(RIGS_STAMP)
	$(call compile,$(STRICT_C99) $(RIG_INCLUDES))

$(BUILD)/examples/minimal: $(BUILD)/obj/examples/minimal.o $(call rigs_library,double)
	$(call link,)

$(BUILD)/examples/game: $(patsubst %.c,$(BUILD)/obj/%.o,$(wildcard examples/game/*.c)) $(call rigs_library,double)
	$(call link,-lm)

$(BUILD)/examples/fleet: $(BUILD)/obj/examples/fleet/main.o $(call rigs_library,double)
	$(call link,-pthread)

$(BUILD)/examples/cpp: examples/cpp/main.cpp $(call rigs_library,double)
	$(call require,$(CXX),g++)
	@mkdir -p $(@D)
	$(call brief,link) $(CXX) $(CFLAGS) $(INSTRUMENT) -std=c++11 -pedantic $(WARNINGS) $(RIG_INCLUDES) $^ -o $@.part
	@mv $@.part $@

build/tidy/examples/three/%: TIDY_FLAGS += --target=wasm32 -ffreestanding -DRIG_FLOAT -DASSET=maxxum_150 -include maxxum_150.h
