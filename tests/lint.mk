# Formatting and static checks.

.PHONY: lint lint-format lint-python lint-order format

RUFF ?= ruff
MYPY ?= mypy
C_FILES := $(shell find gen runtime tests examples -name node_modules -prune -o \
	\( -name '*.[ch]' -o -name '*.cpp' \) -print 2>/dev/null)
TYPED_PYTHON := $(wildcard gen/blender rigs/blender)

# A file is checked again when it or any header changes. A folder's rules.mk adds any flags that it needs.
TIDY_RIGS := build/tidy/rigs
TIDY_FLAGS = $(GEN_FLAGS) -Itests -Igenerated -isystem $(TIDY_RIGS)
TIDY_STAMPS := $(patsubst %,build/tidy/%.ok,$(filter %.c,$(C_FILES)))

lint: lint-format lint-python lint-order $(TIDY_STAMPS) ## Run clang-format, clang-tidy, ruff, mypy, Biome, tsc and Godot's analyser

lint-format:
	$(call require,clang-format,clang-format)
	@clang-format --dry-run --Werror $(C_FILES)

lint-python:
	$(call require,$(RUFF),ruff or set RUFF)
	$(call require,$(MYPY),mypy or set MYPY)
	$(RUFF) check .
	$(RUFF) format --check .
	for folder in $(TYPED_PYTHON); do $(MYPY) $$folder || exit 1; done
	$(MYPY) --config-file= --strict gen/targets/python/files/binding.py
	$(MYPY) --config-file= --strict --ignore-missing-imports examples/loader/plot.py

lint-order:
	$(call require,clang-query,clang-tools)
	@clang-query -f tests/argument_order.query $(filter gen/ir/% gen/geometry/% gen/lower/%,$(GEN_SOURCES)) -- $(GEN_FLAGS) | \
		awk '$$0 == "0 matches." { clean = 1; next } { print } END { exit !clean }' || \
		{ echo 'Give all but one of these arguments a statement of its own.' >&2; exit 1; }

# Some test programs include the headers of these maps.
$(TIDY_RIGS)/done: tests/compat/api_gate.json examples/loader/loader.json tests/bench/bench_tractor.json $(TOOL)
	@mkdir -p $(@D)
	@for map in $(filter %.json,$^); do $(TOOL) gen $$map -o $(@D) >$@.log 2>&1 || { cat $@.log; exit 1; }; done
	@touch $@

build/tidy/%.ok: % .clang-tidy $(filter %.h,$(C_FILES)) | $(TIDY_RIGS)/done
	$(call require,clang-tidy,clang-tidy)
	@mkdir -p $(@D)
	@clang-tidy --quiet $< -- $(TIDY_FLAGS) >$@.log 2>&1 || { cat $@.log; exit 1; }
	@touch $@

format: ## Reformat the C, the Python and the JavaScript
	clang-format -i $(C_FILES)
	$(RUFF) format .
