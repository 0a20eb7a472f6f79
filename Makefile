# `make help` lists the targets. Each folder's rules.mk holds the rules for what is in that folder.

CFLAGS ?= -O2 -g
RE2C ?= re2c
BLENDER ?= blender
GODOT ?= godot
PYTEST ?= pytest
export BLENDER GODOT

# SANITIZE=address,undefined or SANITIZE=thread builds into a folder of its own.
comma := ,
ifdef SANITIZE
BUILD ?= build/$(subst $(comma),-,$(SANITIZE))
INSTRUMENT := -fsanitize=$(SANITIZE) -fno-sanitize-recover=all -fno-omit-frame-pointer
endif
BUILD ?= build
TOOL := $(BUILD)/rigc

WARNINGS := -Wall -Wextra -Wshadow -Wconversion $(if $(WERROR),-Werror)
STRICT_C99 := -std=c99 -pedantic $(WARNINGS) -Wdouble-promotion
HOSTED_C11 := -std=c11 -D_XOPEN_SOURCE=700 -D_DARWIN_C_SOURCE $(WARNINGS)

# Products are written under another name and then moved, so that a killed build leaves no partial one.
# $(call compile,FLAGS) makes $@ from $<. $(call link,FLAGS) makes it from all prerequisites.
# V=1 shows their commands in full.
brief = $(if $(V),,@echo '$(1) $@';)
define compile
@mkdir -p $(@D)
$(call brief,compile) $(CC) $(CPPFLAGS) $(CFLAGS) $(INSTRUMENT) $(1) -MMD -MP -MF $(@:.o=.d).part \
	-MT $@ -c $< -o $(@:.o=.part)
@mv $(@:.o=.d).part $(@:.o=.d) && mv $(@:.o=.part) $@
endef
define link
@mkdir -p $(@D)
$(call brief,link) $(CC) $(CFLAGS) $(INSTRUMENT) $(LDFLAGS) $(filter %.o,$^) $(filter %.a,$^) $(1) $(LDLIBS) -o $@.part
@mv $@.part $@
endef
define archive
@mkdir -p $(@D) && rm -f $@.part && $(AR) qcs $@.part $(filter %.o,$^) && mv $@.part $@
endef

# $(call require,COMMAND,DEBIAN_PACKAGE) is a recipe line that says what is missing.
require = @command -v '$(firstword $(1))' >/dev/null || \
	{ echo 'make $@: $(firstword $(1)) is missing; install $(2)' >&2; exit 1; }

MAKEFLAGS += --no-builtin-rules --no-print-directory
.DELETE_ON_ERROR:
.PHONY: all help setup clean FORCE

# `make -j clean test` must clean first.
ifneq ($(filter clean,$(MAKECMDGOALS)),)
.NOTPARALLEL:
endif

# The everyday targets use all processors, unless -j says otherwise.
ifeq ($(MAKELEVEL)$(filter-out all setup rigs test lint,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell getconf _NPROCESSORS_ONLN)
endif

all: $(TOOL) ## Build the tool, build/rigc

help: ## List the targets
	@sed -n 's/^\([a-z%-]*\):.*## /\1 /p' $(filter-out %.d,$(MAKEFILE_LIST)) | \
		while read -r name text; do printf '  make %-15s %s\n' "$$name" "$$text"; done

setup: ## Install the missing packages that building and testing need
	@CC='$(CC) $(CPPFLAGS)' RE2C='$(RE2C)' sh gen/packages.sh install compiler re2c jansson cmocka

clean: ## Remove build/
	rm -rf build

# $(BUILD)/have/NAME exists once NAME has been found on this machine. Whatever is compiled waits for it.
$(BUILD)/have/%: | $(filter setup,$(MAKECMDGOALS))
	@CC='$(CC) $(CPPFLAGS)' RE2C='$(RE2C)' sh gen/packages.sh check $(subst +, ,$*)
	@mkdir -p $(@D) && touch $@
.PRECIOUS: $(BUILD)/have/%

include gen/rules.mk rigs/rules.mk tests/rules.mk
include $(wildcard gen/*/rules.mk examples/rules.mk examples/*/rules.mk tests/*/rules.mk)
-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
