# Steps scenes in the real engine: godot --headless -s engine.gd
# jobs.json lists {scene, dt, steps}; a step holds the values to set before it, and under "calls" the
# playback calls to make, as [machine, method, state]. The state reached after each step goes to states.json.
extends SceneTree

class Body extends Node:
	var state := 0
	var flag := false
	var count := 0
	var velocity := Vector2.ZERO
	var on_floor := true
	func is_on_floor(): return on_floor

func innermost(tree: AnimationTree) -> String:
	var path := "parameters/"
	var name: String = tree.get(path + "playback").get_current_node()
	while "/" not in name and tree.get(path + name + "/playback") != null:
		var inner: String = tree.get(path + name + "/playback").get_current_node()
		if inner == "": break
		path += name + "/"
		name = inner
	# A machine that took a whole path for a state's name plays nothing, as it does at Start.
	return "Start" if "/" in name else name

func make_calls(tree: AnimationTree, calls: Array):
	for one in calls:
		tree.get("parameters/" + one[0] + "playback").callv(one[1], [one[2]] if one[2] else [])

func play(job: Dictionary) -> Array:
	var loaded = load("res://" + job.scene)
	var tree: AnimationTree
	if loaded is PackedScene:
		tree = loaded.instantiate()
	else:
		tree = AnimationTree.new()
		tree.tree_root = loaded
	if job.has("clips"):
		var library := AnimationLibrary.new()
		for clip in job.clips: library.add_animation(clip, Animation.new())
		tree.add_animation_library("", library)
	var body := Body.new()
	var target: Node = tree if tree.get_script() else body
	tree.advance_expression_base_node = "." if tree.get_script() else ".."
	tree.callback_mode_process = AnimationMixer.ANIMATION_CALLBACK_MODE_PROCESS_MANUAL
	body.add_child(tree)
	root.add_child(body)
	var states := []
	for step in job.steps:
		for key in step:
			if key == "calls": make_calls(tree, step.calls)
			elif key.begins_with("parameters/"): tree.set(key, step[key])
			else: target.set_indexed(key, step[key])
		tree.advance(job.dt)
		states.append(innermost(tree))
	body.free()
	return states

func _process(_delta):
	var jobs = JSON.parse_string(FileAccess.get_file_as_string("res://jobs.json"))
	FileAccess.open("res://states.json", FileAccess.WRITE).store_string(JSON.stringify(jobs.map(play)))
	return true
