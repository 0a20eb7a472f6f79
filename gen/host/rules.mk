# The tool for Windows, cross-built by a second make. JANSSON_SOURCE is a folder with Jansson's sources.

.PHONY: windows

MINGW ?= x86_64-w64-mingw32
WINDOWS := build/windows
WINDOWS_FLAGS := -D__USE_MINGW_ANSI_STDIO -D_FILE_OFFSET_BITS=64 -I$(WINDOWS)/jansson -I$(JANSSON_SOURCE)/src

windows: $(WINDOWS)/jansson/jansson_config.h ## Cross-build for Windows, into build/windows/package; needs JANSSON_SOURCE
	$(call require,$(MINGW)-gcc,gcc-mingw-w64-x86-64-win32)
	@$(MAKE) BUILD=$(WINDOWS) HOST_SYSTEM=windows CC=$(MINGW)-gcc CPPFLAGS='$(WINDOWS_FLAGS)' $(WINDOWS)/package/bin/rigc.exe
	$(call copy_resources,$(WINDOWS)/package)

# The settings that Jansson ships for a build without its own tools.
$(WINDOWS)/jansson/jansson_config.h:
	@test -f '$(JANSSON_SOURCE)/src/jansson.h' || \
		{ echo 'make windows: set JANSSON_SOURCE to the folder that `apt-get source jansson` makes' >&2; exit 1; }
	@mkdir -p $(@D) && touch $(@D)/jansson_private_config.h && cp $(JANSSON_SOURCE)/android/jansson_config.h $@

ifeq ($(HOST_SYSTEM),windows)
GEN_FLAGS += -Wno-float-conversion # which MinGW's own isfinite sets off
JANSSON_OBJECTS := $(patsubst $(JANSSON_SOURCE)/src/%.c,$(WINDOWS)/jansson/%.o,$(wildcard $(JANSSON_SOURCE)/src/*.c))

# The stack is as large as Linux's, which the limits on nesting assume.
$(WINDOWS)/package/bin/rigc.exe: $(GEN_OBJECTS) $(JANSSON_OBJECTS) $(WINDOWS)/manifest.o
	$(call link,-static -s -Wl$(comma)--stack=8388608)

$(WINDOWS)/jansson/%.o: $(JANSSON_SOURCE)/src/%.c
	$(call compile,-w -DHAVE_STDINT_H -DHAVE_UNISTD_H)

$(WINDOWS)/manifest.o: gen/host/windows/rigc.manifest
	@echo '1 24 "$<"' | $(MINGW)-windres -O coff -o $@
endif

build/tidy/gen/host/windows/%: TIDY_FLAGS += --target=$(MINGW)
