# The test suites. docs/developing.md says what is where.

.PHONY: test test-threads selftest runtime-as-one-file coverage

TEST_FLAGS := $(HOSTED_C11) -Itests
TEST_LIBS := -lcmocka -lm -pthread
HAVE_CMOCKA := $(BUILD)/have/cmocka
# Named as a target, or make would prefer the tool's own pattern rule for as long as this file is missing.
$(HAVE_CMOCKA):

# Suites in these folders run in both precisions against runtime/ and generated/, with the other C files of
# their folder. The rest run against gen/, with tests/support/.
RIG_TEST_FOLDERS := tests/runtime tests/machines
RIG_TEST_SOURCES := $(wildcard $(RIG_TEST_FOLDERS:=/test_*.c))
RIG_TEST_HELPERS := $(filter-out $(RIG_TEST_SOURCES),$(wildcard $(RIG_TEST_FOLDERS:=/*.c)))
GEN_TEST_SOURCES := $(filter-out $(RIG_TEST_SOURCES),$(wildcard tests/*/test_*.c))

GEN_TESTS := $(GEN_TEST_SOURCES:%.c=$(BUILD)/%)
RIG_TESTS := $(foreach precision,$(PRECISIONS),$(RIG_TEST_SOURCES:%.c=$(BUILD)/%-$(precision)))
SELFTESTS := $(PRECISIONS:%=$(BUILD)/tests/selftest-%)
C_TEST_RUNS := $(addsuffix .run,$(GEN_TESTS) $(RIG_TESTS))

test: $(C_TEST_RUNS) selftest runtime-as-one-file ## Run the C suites and the self-tests; needs no Blender

# --standalone and the web target join the runtime's files, so no two may use one name.
runtime-as-one-file:
	@printf '#include "%s"\n' $(RUNTIME_SOURCES) | $(CC) $(STRICT_C99) -Wshadow -I. -fsyntax-only -x c -

selftest: $(SELFTESTS) ## Check the compiled C against Blender's poses, in double and in float
	@status=0; for program in $^; do echo $$program; $$program || status=1; done; exit $$status

# Runs one suite, and shows all of its output only if it fails.
$(C_TEST_RUNS): %.run: % FORCE
	@$< $(TEST_ARGUMENTS) >$<.log 2>&1 || { cat $<.log; echo 'FAILED $<'; exit 1; }
	@echo "passed $< ($$(grep -c '^\[ *OK \]' $<.log) tests)"

$(BUILD)/obj/tool/tests/%.o: tests/%.c | $(HAVE_BUILD_TOOLS) $(HAVE_CMOCKA)
	$(call compile,$(GEN_FLAGS) -Itests)

$(BUILD)/obj/libsupport.a: $(patsubst %.c,$(BUILD)/obj/tool/%.o,$(wildcard tests/support/*.c))
	$(archive)
$(GEN_TESTS): $(BUILD)/%: $(BUILD)/obj/tool/%.o $(BUILD)/obj/libsupport.a $(GEN_LIBRARY)
	$(call link,$(GEN_LIBS) $(TEST_LIBS))

define rig_test_rules
$(BUILD)/obj/$(1)/tests/%.o: tests/%.c $(RIGS_STAMP) | $(HAVE_CMOCKA)
	$$(call compile,$(TEST_FLAGS) $(RIG_INCLUDES) $(PRECISION_FLAGS_$(1)))
$(BUILD)/obj/$(1)/libhelpers.a: $(RIG_TEST_HELPERS:%.c=$(BUILD)/obj/$(1)/%.o)
	$$(archive)
$(filter %-$(1),$(RIG_TESTS) $(SELFTESTS)): $(BUILD)/%-$(1): $(BUILD)/obj/$(1)/%.o \
		$(BUILD)/obj/$(1)/libhelpers.a $(call rigs_library,$(1))
	$$(call link,$(TEST_LIBS))
endef
$(foreach precision,$(PRECISIONS),$(eval $(call rig_test_rules,$(precision))))

# What runs on several threads, for SANITIZE=thread.
test-threads: $(BUILD)/tests/runtime/test_machines_in_engine-double.run $(BUILD)/examples/fleet
	$(BUILD)/examples/fleet

test-%: rigs FORCE ## Run the pytest suite in tests/%, such as test-cli or test-blender
	$(call require,$(PYTEST),python3-pytest or set PYTEST)
	RIGC='$(abspath $(TOOL))' $(PYTEST) -c tests/pytest.ini tests/$* $(PYTEST_FLAGS)

# The C suites count, and the pytest suites in COVERAGE_SUITES.
COVERAGE_BUILD := build/coverage
COVERAGE_SUITES ?= $(if $(shell command -v $(firstword $(PYTEST))),cli)
COVERAGE_FLOOR ?= 0

# Only the rigs' own code runs on several threads.
$(COVERAGE_BUILD)/obj/double/%.o $(COVERAGE_BUILD)/obj/float/%.o: INSTRUMENT += -fprofile-update=atomic

coverage: ## Report the line coverage of gen/ and runtime/
	$(call require,gcovr,gcovr)
	@mkdir -p $(COVERAGE_BUILD) && find $(COVERAGE_BUILD) -name '*.gcda' -delete
	$(MAKE) BUILD=$(COVERAGE_BUILD) CFLAGS='-Og --coverage' test $(COVERAGE_SUITES:%=test-%)
	gcovr $(COVERAGE_BUILD) --filter gen/ --filter runtime/ --fail-under-line $(COVERAGE_FLOOR) \
		--txt --html-details $(COVERAGE_BUILD)/report.html
	@echo 'Counted: the C suites$(COVERAGE_SUITES:%=, tests/%). Details: $(COVERAGE_BUILD)/report.html'

include tests/lint.mk
