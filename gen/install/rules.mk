# Installing, and the source archive.

.PHONY: install uninstall dist

PREFIX ?= /usr/local
VERSION = $(shell sed -n 's/^.define RIGC_VERSION "\(.*\)"/\1/p' gen/cli/*.h)
RUNTIME_LIBRARY := $(BUILD)/librigc.a

# The folders reach the script in its environment, so that they may hold any character.
install uninstall: export PREFIX := $(PREFIX)
install uninstall: export DESTDIR := $(DESTDIR)

all: $(RUNTIME_LIBRARY) $(BUILD)/rigc.1

install: $(TOOL) $(RUNTIME_LIBRARY) $(BUILD)/rigc.1 ## Install under PREFIX (/usr/local), staged in DESTDIR if that is set
	@sh gen/install/install.sh install $(VERSION) $^

uninstall: ## Remove what `make install` put there
	@sh gen/install/install.sh uninstall

$(BUILD)/rigc.1: gen/install/manual.sh $(TOOL)
	@sh $^ >$@.part && mv $@.part $@

# The runtime for this machine. The two precisions' symbols differ, so one archive holds both.
$(RUNTIME_LIBRARY): $(foreach precision,$(PRECISIONS),$(call runtime_objects,$(precision)))
	$(archive)

DIST_CONTENT := $(wildcard Makefile README.md gen runtime rigs generated tests examples docs \
	.clang-format .clang-tidy .gitignore .mypy.ini .ruff.toml)
DIST_EXCLUDED := __pycache__ node_modules .*_cache *.blend1

# $(call copy_resources,PREFIX) puts there what PREFIX/bin/rigc reads.
define copy_resources
@rm -rf $(1)/share && mkdir -p $(1)/share/rigc
@tar -c $(DIST_EXCLUDED:%=--exclude='%') --exclude=rules.mk --exclude=blender_manifest.toml \
	runtime -C gen blender viewer $(patsubst gen/%,%,$(wildcard gen/targets/*/files)) | tar -x -C $(1)/share/rigc
endef

dist: ## Write the source archive, build/rigc-<version>.tar.gz
	@mkdir -p build
	@tar -czf build/dist.part --sort=name --owner=0 --group=0 --numeric-owner \
		--transform 's,^,rigc-$(VERSION)/,S' $(DIST_EXCLUDED:%=--exclude='%') $(DIST_CONTENT)
	mv build/dist.part build/rigc-$(VERSION).tar.gz
