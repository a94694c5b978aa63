extends "../case.gd"

const BUTTONS: Array[StringName] = [&"jump", &"jump", &"dash", &"grab", &"roll"]


func test_a_loaded_character_goes_on_bit_for_bit() -> void:
	_level()
	var body := _able_hero()
	var saves: Dictionary[int, String] = {}
	var first: Array = []
	for tick: int in 1500:
		if tick % 37 == 5:
			saves[tick] = body.save_state()
		first.append(await _play(body, tick))
	var states := {}
	for seen: Array in first:
		states[seen[0]] = true
	check(states.size() >= 9, "the play covers many states: %s" % [states.keys()])

	for start: int in saves:
		# Every other save goes into a new node, as in a saved game, and the rest roll one back.
		if start % 2 == 0:
			body.free()
			body = _able_hero()
		equal(body.load_state(saves[start]), OK)
		for tick: int in range(start, mini(start + 60, first.size())):
			var seen := await _play(body, tick)
			if seen != first[tick]:
				check(false, "from %d, on %d: %s, not %s" % [start, tick, seen, first[tick]])
				break


func test_a_save_of_schema_1_still_loads() -> void:
	var body := await standing_hero()
	equal(body.load_state(FileAccess.get_file_as_string("res://fixtures/schema-1.json")), OK)
	equal([body.state, body.facing, body.jump_height], [&"Airborne/Jump", -1, 120.0])
	await rise_of(body)
	near(body.position.y, -120.0, 0.5)


func test_bad_text_changes_nothing() -> void:
	var body := await standing_hero()
	var good := body.save_state()
	var faults: Dictionary[String, String] = {
		"": "not text from save_state",
		good.left(200): "EOF",
		'{"schema": 2}': "has schema 2",
		good.replace('"height":96.0', '"height":-1'): "jump.height is -1",
		good.replace('"position":[0.0', '"position":[1e300'): "out of range",
	}
	for text: String in faults:
		equal(body.load_state(text), ERR_INVALID_DATA)
		logs([faults[text]])
	equal(body.save_state(), good)


func test_a_packed_scene_keeps_what_was_set() -> void:
	var body := PlatformerBody2D.new()
	var chosen: Dictionary[String, Variant] = {
		"jump_height": 12.0,
		"dash_directions": 8,
		"wall_jump": true,
		"animation_clips/Run": "sprint",
		"animation_clips/Ladder": "climb",
	}
	for property: String in chosen:
		body.set(property, chosen[property])
	var scene := PackedScene.new()
	scene.pack(body)
	equal(scene.get_state().get_node_property_count(0), chosen.size())
	var copy := scene.instantiate()
	for property: String in chosen:
		equal(copy.get(property), chosen[property])
	body.free()
	copy.free()


## Gives the input of this tick, which depends on nothing else, and returns what came of it.
func _play(body: PlatformerBody2D, tick: int) -> Array:
	var random := RandomNumberGenerator.new()
	random.seed = hash(tick)
	if tick % 15 == 0:
		body.input_direction = Vector2(random.randi_range(-1, 1), random.randi_range(-1, 1))
	if random.randf() < 0.15:
		var button := BUTTONS[random.randi() % BUTTONS.size()]
		body.call("press_button" if random.randf() < 0.5 else "release_button", button)
	await ticks()
	return [body.state, body.position, body.velocity, body.facing]


func _level() -> void:
	block(Rect2(-200, 0, 400, 50))
	block(Rect2(-200, -900, 80, 900))
	block(Rect2(120, -900, 80, 900))
	block(Rect2(80, -60, 40, 60))
	block(Rect2(-50, -50, 70, 8), true)
	block(Rect2(-30, -50, 40, 50), false, Area2D.new()).collision_layer = 2
	# It touches nothing else: Godot frees a wedged body from its two surfaces in no fixed order.
	block(Rect2(0, 0, 40, 4)).transform = Transform2D(0.5, Vector2(-92, -75))


func _able_hero() -> PlatformerBody2D:
	var body := hero(Vector2(40, 0))
	var low := box_shape(Rect2(-10, -16, 20, 16))
	body.add_child(low)
	body.crouch_shape = body.get_path_to(low)
	body.input_use_actions = false
	body.ladder_mask = 2
	body.moves_file = "res://fixtures/moves.toml"
	for move: String in ["wall_slide", "wall_jump", "wall_climb"]:
		body.set(move, true)
	for move: String in ["crouch", "ladder", "ledge"]:
		body.set(move + "_enabled", true)
	return body
