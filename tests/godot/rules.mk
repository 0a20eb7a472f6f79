# Godot's own analyser is the linter and the type checker for GDScript.

.PHONY: lint-gdscript

GDSCRIPT_LINT := build/lint-gdscript

lint: lint-gdscript

lint-gdscript:
	$(call require,$(GODOT),Godot 4 or set GODOT)
	@rm -rf $(GDSCRIPT_LINT) && mkdir -p $(GDSCRIPT_LINT)
	@find gen tests examples -name node_modules -prune -o -name '*.gd' -print | tar -c -T - | tar -x -C $(GDSCRIPT_LINT)
	@cp tests/godot/lint/project.godot $(GDSCRIPT_LINT)
	'$(GODOT)' --headless --no-header --path $(GDSCRIPT_LINT) --script tests/godot/lint/lint.gd
