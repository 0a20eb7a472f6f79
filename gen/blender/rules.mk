# The exporter as a Blender add-on. One zip serves as an add-on for Blender 3.4 and as an extension from 4.2.

.PHONY: addon

ADDON := build/rigc_exporter.zip
HEADLESS_ONLY := $(addprefix gen/blender/,headless.py front/command.py front/preview_mesh.py)
ADDON_FILES := $(filter-out $(HEADLESS_ONLY),$(wildcard gen/blender/*.py gen/blender/*/*.py)) \
	gen/blender/blender_manifest.toml gen/blender/support/rules.json

addon: $(ADDON) ## Pack the Blender add-on, build/rigc_exporter.zip

$(ADDON): $(ADDON_FILES)
	$(call require,python3,python3)
	@rm -rf build/addon && mkdir -p build/addon/rigc_exporter
	@tar -c -C gen/blender $(^:gen/blender/%=%) | tar -x -C build/addon/rigc_exporter
	python3 -m zipfile -c $@.part build/addon/rigc_exporter
	@mv $@.part $@
