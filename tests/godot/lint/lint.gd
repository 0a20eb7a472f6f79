extends SceneTree
## Compiles each script of the project with Godot's warnings as errors, and checks its layout.

const WARNINGS: String = "debug/gdscript/warnings/"
const WARN: int = 1
const ERROR: int = 2
const WIDEST: int = 110  # columns, with four for a tab


func _initialize() -> void:
	for setting: Dictionary in ProjectSettings.get_property_list():
		if setting.name.begins_with(WARNINGS) and is_same(ProjectSettings.get_setting(setting.name), WARN):
			ProjectSettings.set_setting(setting.name, ERROR)
	await process_frame  # by which the parser has the new settings
	await process_frame
	quit(0 if _is_clean("res://") else 1)


func _is_clean(folder: String) -> bool:
	var results: Array[bool] = []
	for inner: String in DirAccess.get_directories_at(folder):
		results.append(_is_clean(folder.path_join(inner)))
	for file: String in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			results.append_array([_compiles(folder.path_join(file)), _is_tidy(folder.path_join(file))])
	return not results.has(false)


func _compiles(path: String) -> bool:
	var script: GDScript = load(path)
	return script == get_script() or script.reload() == OK


func _is_tidy(path: String) -> bool:
	var lines: PackedStringArray = FileAccess.get_file_as_string(path).split("\n")
	for index: int in lines.size():
		var line: String = lines[index]
		var width: int = line.replace("\t", "    ").length()
		if width > WIDEST or line != line.rstrip(" \t") or line.begins_with(" "):
			printerr("%s:%d: too wide, or with spaces at either end" % [path, index + 1])
			return false
	return true
