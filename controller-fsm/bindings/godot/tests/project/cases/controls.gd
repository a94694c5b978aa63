extends "../case.gd"


func test_a_launch_and_its_landing_are_signalled() -> void:
	var body := await standing_hero()
	var seen: Array = []
	body.state_changed.connect(func(...parts: Array) -> void: seen.append(parts), CONNECT_ONE_SHOT)
	body.landed.connect(func(speed: float) -> void: seen.append(speed))
	body.launch(Vector2(0, -1200))
	near(await rise_of(body), 600.0, 0.5)
	await until(body, &"Grounded/Idle")
	equal(seen, [[&"Grounded/Idle", &"Airborne/Jump", &"launch"], body.fall_max_speed])
	equal(events, ["launched", "landed"])


func test_resume_takes_over_after_a_cutscene() -> void:
	var body := await standing_hero()
	body.set_physics_process(false)
	body.velocity = Vector2(0, -600)
	body.move_and_slide()
	await ticks(5)
	near(body.position.y, -10.0, 0.2)
	body.set_physics_process(true)
	body.resume(Vector2(0, 100))
	await ticks()
	equal([changes, events], [["Fall resume"], []])


func test_reset_respawns() -> void:
	var body := await standing_hero()
	body.launch(Vector2(-500, -500))
	body.input_direction = Vector2.LEFT
	await ticks(10)
	body.input_direction = Vector2.ZERO
	body.position = Vector2.ZERO
	body.reset()
	await ticks()
	equal([changes[-1], body.velocity, body.facing], ["Idle reset", Vector2.ZERO, 1])


func test_an_impulse_adds_to_the_velocity() -> void:
	var body := hero()
	await ticks(10)
	var before := body.velocity.y
	body.apply_impulse(Vector2(0, -100))
	await ticks()
	near(body.velocity.y, before - 100.0 + 1800.0 / 60.0, 0.01)


func test_shut_windows_drops_a_press() -> void:
	var body := await standing_hero()
	tap(body, &"jump")
	body.shut_windows()
	await ticks(10)
	equal(events, ["jump_refused cancelled"])


func test_refill_gives_back_charges() -> void:
	var body := hero()
	equal(body.get_dashes_left(), -1)
	body.jump_air_jumps = 2
	body.dash_charges = 1
	for button: StringName in [&"jump", &"dash"]:
		await ticks(15)
		tap(body, button)
	await ticks()
	equal([body.get_air_jumps_left(), body.get_dashes_left()], [1, 0])
	body.refill()
	equal([body.get_air_jumps_left(), body.get_dashes_left()], [2, 1])


func test_a_handler_may_call_back_into_the_node() -> void:
	var body := await standing_hero()
	body.set_notify_local_transform(true)
	body.jumped.connect(func() -> void: body.launch(body.velocity * 2.0))
	tap(body, &"jump")
	await ticks(2)
	equal(changes, ["Jump jump", "Jump launch"])


func test_a_handler_may_free_the_level() -> void:
	var level := Node2D.new()
	add_child(level)
	var body := hero()
	body.reparent(level)
	body.launched.connect(func() -> void: level.queue_free())
	body.state_changed.connect(func(..._parts: Array) -> void: remove_child(level))
	body.launch(Vector2.UP)
	await ticks(3)
	check(not is_instance_valid(body), "it is gone")


func test_a_scene_may_be_instantiated_on_another_thread() -> void:
	var scene: PackedScene = load("res://addons/controller_fsm/example/level.tscn")
	var thread := Thread.new()
	thread.start(scene.instantiate)
	var level: Node = thread.wait_to_finish()
	add_child(level)
	level.get_node("Hero").input_direction = Vector2.RIGHT
	await ticks(3)
	equal(level.get_node("Hero").state, &"Grounded/Run")
