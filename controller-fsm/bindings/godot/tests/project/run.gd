extends SceneTree
## Runs each `test_` method of each script in `cases/`, or those whose names contain the argument.

const Case := preload("case.gd")
const Log := preload("log.gd")


func _initialize() -> void:
	var logged := Log.new()
	OS.add_logger(logged)
	var wanted := "".join(OS.get_cmdline_user_args())
	var count := 0
	var failed := 0
	for file: String in ResourceLoader.list_directory("res://cases"):
		var script: GDScript = load("res://cases/" + file)
		if not script.can_instantiate():
			failed += 1
			continue
		for method: Dictionary in script.get_script_method_list():
			var title: String = "%s::%s" % [file.get_basename(), method.name]
			if method.name.begins_with("test_") and (wanted.is_empty() or wanted in title):
				var faults := await _run(script.new(), method.name, logged)
				print("ok   " if faults.is_empty() else "FAIL ", title)
				for fault: String in faults:
					print("       ", fault)
				count += 1
				failed += int(not faults.is_empty())
	OS.remove_logger(logged)
	print("%d run, %d failed" % [count, failed])
	quit(int(failed > 0 or count == 0))


func _run(case: Case, method: String, logged: Log) -> PackedStringArray:
	await physics_frame
	case.name = method
	case.logged = logged
	root.add_child(case)
	await case.call(method)

	var faults := case.faults
	if case.checks == 0:
		faults.append("it checked nothing")
	root.remove_child(case)
	case.queue_free()
	paused = false
	Engine.time_scale = 1.0
	Engine.physics_ticks_per_second = 60
	for action: StringName in InputMap.get_actions():
		Input.action_release(action)
	await physics_frame
	for message: String in logged.take():
		faults.append("unexpected in the log: " + message)
	return faults
