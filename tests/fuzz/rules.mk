# Fuzzing with libFuzzer. A finding is saved in build/fuzz/, and the fuzzer, given that file, repeats it.

.PHONY: fuzz fuzz-expr fuzz-map

FUZZ_BUILD := build/fuzz
FUZZ_CC ?= clang
FUZZ_SEED ?= 1

# Without FUZZ_SECONDS, each target makes this many runs from the seeds alone.
FUZZ_RUNS_expr := 20000
FUZZ_RUNS_map := 3000
FUZZ_BYTES_expr := 512
FUZZ_BYTES_map := 16384

fuzz: fuzz-expr fuzz-map ## Fuzz the expression parser and map to C; FUZZ_SECONDS=900 for a long run

fuzz-expr fuzz-map: fuzz-%: fuzzers
	@$(if $(FUZZ_SECONDS),,rm -rf $(FUZZ_BUILD)/$*-short &&) mkdir -p $(FUZZ_BUILD)/$*-short $(FUZZ_BUILD)/$*-long
	@$(FUZZ_BUILD)/fuzz_$* -seed=$(FUZZ_SEED) -timeout=20 -rss_limit_mb=1024 -max_len=$(FUZZ_BYTES_$*) \
		-dict=tests/fuzz/words.dict -artifact_prefix=$(FUZZ_BUILD)/$*- \
		$(if $(FUZZ_SECONDS),-max_total_time=$(FUZZ_SECONDS) $(FUZZ_BUILD)/$*-long,-runs=$(FUZZ_RUNS_$*) $(FUZZ_BUILD)/$*-short) \
		tests/fuzz/seeds/$* >$(FUZZ_BUILD)/$*.log 2>&1 || { tail -n 60 $(FUZZ_BUILD)/$*.log; exit 1; }
	@echo "fuzz_$*: $$(tail -n 1 $(FUZZ_BUILD)/$*.log)"

.PHONY: fuzzers
fuzzers:
	$(call require,$(FUZZ_CC),clang and libclang-rt-dev)
	@$(MAKE) BUILD=$(FUZZ_BUILD) CC='$(FUZZ_CC)' CFLAGS='-O1 -g1' \
		SANITIZE=fuzzer-no-link,address,undefined $(FUZZ_BUILD)/fuzz_expr $(FUZZ_BUILD)/fuzz_map

# libFuzzer has the main function.
$(BUILD)/fuzz_expr $(BUILD)/fuzz_map: $(BUILD)/%: $(BUILD)/obj/tool/tests/fuzz/%.o $(filter-out $(BUILD)/obj/tool/gen/cli/%,$(GEN_OBJECTS))
	$(call link,-fsanitize=fuzzer $(GEN_LIBS))
$(BUILD)/fuzz_map: $(BUILD)/obj/tool/tests/fuzz/json_mutator.o
