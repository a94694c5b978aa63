# Plays level.tscn in the real engine: godot --headless --fixed-fps 60 -s play_game.gd
# moves.json lists [actions held, ticks]. What the player shows after the last goes to shown.json.
extends SceneTree


func _initialize() -> void:
	var level: Node = (load("res://level.tscn") as PackedScene).instantiate()
	root.add_child(level)
	await physics_frame
	var moves: Array = JSON.parse_string(FileAccess.get_file_as_string("res://moves.json"))
	for move: Array in moves:
		var actions: PackedStringArray = str(move[0]).split(" ", false)
		for action: String in actions:
			Input.action_press(action)
		for tick: int in int(move[1]):
			await physics_frame
		for action: String in actions:
			Input.action_release(action)
	var file: FileAccess = FileAccess.open("res://shown.json", FileAccess.WRITE)
	file.store_string(JSON.stringify(shown(level.get_node("Player") as CharacterBody2D)))
	file.close()
	quit()


func shown(player: CharacterBody2D) -> Array[String]:
	var facts: Array[String] = ["on the floor" if player.is_on_floor() else "in the air"]
	for node: Node in player.get_children():
		if node is AnimationTree:
			var playback: AnimationNodeStateMachinePlayback = node.get("parameters/playback")
			facts.append("state %s" % playback.get_current_node())
		elif node is AnimatedSprite2D:
			facts.append("clip %s" % (node as AnimatedSprite2D).animation)
		elif node is Sprite2D:
			facts.append("first frame" if (node as Sprite2D).frame == 0 else "later frame")
		elif node.name == &"Sword":
			var shape: CollisionShape2D = node.get_node("CollisionShape2D")
			facts.append("sword off" if shape.disabled else "sword on")
	return facts
