extends "../case.gd"


func test_the_default_keys_run_and_jump() -> void:
	var body := await standing_hero()
	await _key(KEY_LEFT, true)
	await ticks(30)
	equal([body.state, body.facing, body.velocity.x], [&"Grounded/Run", -1, -256.0])
	await _key(KEY_LEFT, false)
	await _key(KEY_SPACE, true)
	near(await rise_of(body), 96.0, 0.96)
	await _key(KEY_SPACE, false)


func test_a_tap_between_two_ticks_jumps_once() -> void:
	var body := await standing_hero()
	await get_tree().process_frame
	Input.action_press(&"ui_accept")
	Input.action_release(&"ui_accept")
	await ticks(60)
	equal([events, body.state], [["jumped", "landed"], &"Grounded/Idle"])


func test_actions_can_be_chosen() -> void:
	var body := await standing_hero()
	body.moves_file = "res://fixtures/moves.toml"
	body.input_jump = &"ui_home"
	body.set("input_buttons/roll", "ui_end")
	Input.action_press(&"ui_accept")
	await ticks(3)
	Input.action_press(&"ui_end")
	await ticks(3)
	Input.action_press(&"ui_home")
	await ticks(3)
	equal(changes, ["Roll move-started", "Jump jump"])


func test_a_scripted_character_ignores_the_actions() -> void:
	var body := await standing_hero()
	body.input_use_actions = false
	Input.action_press(&"ui_right")
	Input.action_press(&"ui_accept")
	await ticks(5)
	equal(changes, [])
	body.input_direction = Vector2(-0.5, 0)
	await ticks(30)
	equal(body.velocity.x, -128.0)


func test_a_tilted_stick_does_not_crouch() -> void:
	var body := await standing_hero()
	body.crouch_enabled = true
	Input.action_press(&"ui_right", 0.9)
	Input.action_press(&"ui_down", 0.2)
	await ticks(5)
	Input.action_press(&"ui_down", 0.9)
	await ticks(5)
	equal(changes, ["Run move", "Crouch crouch"])


func test_a_script_may_extend_the_node() -> void:
	block(Rect2(-500, 0, 1000, 50))
	var body := hero(Vector2.ZERO, preload("../fixtures/hopper.gd").new())
	await ticks()
	equal(changes, ["Jump jump"])
	near(await rise_of(body), 46.0, 0.5)


func test_a_pause_stops_the_jump_and_drops_presses() -> void:
	var body := await standing_hero()
	body.jump_air_jumps = 1
	body.press_button(&"jump")
	await ticks(5)
	get_tree().paused = true
	var paused_at := body.position
	tap(body, &"dash")
	await ticks(20)
	equal(body.position, paused_at)
	await _key(KEY_SPACE, true)
	get_tree().paused = false
	near(await rise_of(body) - paused_at.y, 96.0, 0.96)
	equal(events, ["jumped"])
	await _key(KEY_SPACE, false)


func test_time_scale_changes_the_time_and_not_the_height() -> void:
	var body := await standing_hero()
	for time_scale: float in [0.25, 1.0, 2.0]:
		Engine.time_scale = time_scale
		await ticks(2)
		var start := Engine.get_physics_frames()
		body.press_button(&"jump")
		near(await rise_of(body), 96.0, 0.96)
		near(Engine.get_physics_frames() - start, 24.0 / time_scale + 1.0, 1.0)
		body.release_button(&"jump")
		await until(body, &"Grounded/Idle")


func test_a_time_scale_of_zero_is_a_pause() -> void:
	var body := hero()
	await ticks(5)
	Engine.time_scale = 0.0
	await ticks(2)
	var before := [body.position, body.velocity]
	tap(body, &"dash")
	await ticks(10)
	equal([body.position, body.velocity], before)
	Engine.time_scale = 1.0
	await ticks(5)
	equal(events, [])
	check(body.position.y > before[0].y, "it falls on")


## Sends it between two ticks, as a keyboard does.
func _key(code: Key, pressed: bool) -> void:
	await get_tree().process_frame
	var event := InputEventKey.new()
	event.keycode = code
	event.pressed = pressed
	Input.parse_input_event(event)
	Input.flush_buffered_events()
