# The viewer's pages. Only `rigc preview` compiles glue.c, and only to WebAssembly.

.PHONY: preview

PREVIEWS := $(MACHINES:%=build/preview/%.html)
VIEWER_FILES := $(wildcard $(addprefix gen/viewer/*.,c css html js json) gen/targets/web/files/* gen/blender/*.py gen/blender/*/*.py)

preview: $(PREVIEWS) ## Write a viewer page for each machine to build/preview/

$(PREVIEWS): build/preview/%.html: build/machines/%.blend $(TOOL) $(VIEWER_FILES)
	@mkdir -p $(@D)
	$(TOOL) preview $< -o $@
	@touch $@

build/tidy/gen/viewer/glue.c.ok build/tidy/gen/targets/web/files/glue.c.ok: TIDY_FLAGS += --target=wasm32 -ffreestanding \
	-Igen/targets/web/files -DASSET=maxxum_150 -include maxxum_150.h
