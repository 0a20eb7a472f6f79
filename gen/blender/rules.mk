# The add-on, with the compiler inside. One zip serves as an add-on for Blender 3.4 and as an extension from 4.2.

.PHONY: addon addon-windows

HEADLESS_ONLY := $(addprefix gen/blender/,headless.py front/command.py front/preview_mesh.py) $(wildcard gen/blender/mesh/*.py)
ADDON_FILES := $(filter-out $(HEADLESS_ONLY),$(wildcard gen/blender/*.py gen/blender/*/*.py)) \
	gen/blender/blender_manifest.toml gen/blender/support/rules.json

# $(call pack_addon,EXECUTABLE,ZIP)
define pack_addon
$(call require,python3,python3)
@rm -rf $(2).folder && mkdir -p $(2).folder/rigc_exporter/tool/bin
@tar -c -C gen/blender $(ADDON_FILES:gen/blender/%=%) | tar -x -C $(2).folder/rigc_exporter
@cp $(1) $(2).folder/rigc_exporter/tool/bin
$(call copy_resources,$(2).folder/rigc_exporter/tool)
python3 -m zipfile -c $(2).part $(2).folder/rigc_exporter
@mv $(2).part $(2) && rm -rf $(2).folder
endef

addon: $(BUILD)/addon/rigc ## Pack the Blender add-on for this system, build/rigc_exporter.zip
	$(call pack_addon,$<,build/rigc_exporter.zip)

addon-windows: windows ## Pack it for Windows, build/rigc_exporter-windows.zip; needs JANSSON_SOURCE
	$(call pack_addon,$(WINDOWS)/package/bin/rigc.exe,build/rigc_exporter-windows.zip)

# A rigger's machine may lack Jansson.
$(BUILD)/addon/rigc: $(GEN_OBJECTS)
	$(call link,-s $(GEN_LIBS:-ljansson=-l:libjansson.a))
