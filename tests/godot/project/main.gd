extends Node3D
## Runs one function of a script here, and writes what it returns. The argument is a file of JSON that holds
## script, function, arguments and the path of the answer.


func _ready() -> void:
	var job: Dictionary = JSON.parse_string(FileAccess.get_file_as_string(OS.get_cmdline_user_args()[0]))
	var worker: Node3D = load("res://%s.gd" % job.script).new()
	add_child(worker)
	var answer: Variant = await worker.callv(job.function, job.arguments)
	FileAccess.open(job.answer, FileAccess.WRITE).store_string(JSON.stringify(answer, "", false, true))
	get_tree().quit()
