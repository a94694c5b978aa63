extends "../case.gd"

const LADDER_LAYER := 2


func test_a_dash_covers_its_distance_and_cools_down() -> void:
	var body := await standing_hero()
	tap(body, &"dash")
	await ticks()
	var distance := 0.0
	while body.state == &"Dashing":
		distance = body.position.x
		await ticks()
	near(distance, 96.0, 0.1)
	tap(body, &"dash")
	await ticks()
	equal(events, ["dashed", "dash_ended", "dash_refused cooling-down"])


func test_a_wall_stops_a_run() -> void:
	block(Rect2(50, -100, 50, 100))
	var body := await standing_hero()
	body.input_direction = Vector2.RIGHT
	await ticks(30)
	for _tick: int in 10:
		await ticks()
		equal([body.state, body.velocity, body.is_on_wall()], [&"Grounded/Run", Vector2.ZERO, true])
	near(body.position.x, 40.0, 0.2)


func test_a_wall_of_tiles_is_slid_down_and_jumped_off() -> void:
	tiles(Rect2i(1, -10, 1, 30))
	var body := hero()
	body.wall_slide = true
	body.wall_jump = true
	body.ledge_enabled = true
	body.input_direction = Vector2.RIGHT
	await ticks(60)
	near(body.velocity.y, 96.0, 0.01)
	body.press_button(&"jump")
	await ticks(3)
	equal(changes, ["Fall walked-off", "WallSlide wall-grabbed", "Jump wall-jump"])
	near(body.velocity.x, -256.0, 0.01)


func test_a_wall_is_climbed_to_the_top() -> void:
	block(Rect2(10.1, -150, 200, 150))
	var body := await standing_hero()
	body.wall_climb = true
	body.ledge_enabled = true
	body.press_button(&"grab")
	body.input_direction = Vector2.UP
	await ticks(30)
	near(body.get_stamina_left(), 2.5, 0.02)
	await ticks(90)
	equal(changes, ["Climb climb", "Jump ledge-climbed", "Fall apex", "Idle landed"])
	near(body.position.y, -150.0, 0.2)


func test_a_fast_fall_catches_a_ledge_and_climbs_it() -> void:
	tiles(Rect2i(1, 0, 10, 10))
	var body := hero(Vector2(5.9, -600))
	body.ledge_enabled = true
	await until(body, &"Airborne/Ledge")
	await ticks(30)
	near(body.position.y, SIZE.y, 0.1)
	body.input_direction = Vector2.UP
	await until(body, &"Grounded/Idle")
	near(body.position.y, 0.0, 0.2)
	equal(
		changes.slice(1), ["Ledge ledge-grabbed", "Jump ledge-climbed", "Fall apex", "Idle landed"]
	)


func test_a_crouch_fits_a_tunnel_and_stays_low_in_it() -> void:
	block(Rect2(30, -60, 60, 40))
	var body := await standing_hero()
	var low := box_shape(Rect2(-10, -16, 20, 16))
	body.add_child(low)
	body.crouch_shape = body.get_path_to(low)
	body.crouch_enabled = true
	body.input_direction = Vector2(1, 1)
	await ticks(30)
	body.input_direction = Vector2.RIGHT
	tap(body, &"jump")
	await ticks(15)
	equal([changes, events], [["Crouch crouch"], ["jump_refused no-room"]])
	await until(body, &"Grounded/Run")
	near(body.position.x, 100.0, 6.0)
	body.input_direction = Vector2.LEFT
	await ticks(60)
	near(body.position.x, 100.0, 0.2)


func test_an_area_is_a_ladder_through_a_platform() -> void:
	block(Rect2(0, -96, 16, 96), false, Area2D.new()).collision_layer = LADDER_LAYER
	await _climb_up_and_down()


func test_tiles_are_a_ladder_through_a_platform() -> void:
	tiles(Rect2i(0, -6, 1, 6), LADDER_LAYER)
	await _climb_up_and_down()


func test_a_ladder_may_go_on_above_its_platform() -> void:
	block(Rect2(0, -106, 16, 120), false, Area2D.new()).collision_layer = LADDER_LAYER
	await _climb_up_and_down()


func test_a_climb_stops_at_a_bare_ladders_top() -> void:
	block(Rect2(0, -96, 16, 96), false, Area2D.new()).collision_layer = LADDER_LAYER
	var body := await _hero_at_ladder()
	body.input_direction = Vector2.UP
	await ticks(120)
	equal([changes, body.velocity], [["Ladder ladder-grabbed"], Vector2.ZERO])
	near(body.position.y, -96.0, 3.0)


func test_a_move_from_a_file_has_its_button_and_its_scale() -> void:
	var body := await standing_hero()
	body.moves_file = "res://fixtures/moves.toml"
	for pixels: float in [32.0, 10.0]:
		body.moves_scale = pixels
		body.position.x = 0.0
		tap(body, &"roll")
		await ticks(30)
		equal(body.state, &"Grounded/Roll")
		near(body.position.x, 3.0 * pixels, 0.1)
		await ticks(30)
	body.launch(Vector2(0, -300))
	await ticks(2)
	tap(body, &"roll")
	await ticks()
	equal(events, ["launched", "move_refused not-now"])


func test_a_sensor_that_is_on_for_a_moment_starts_its_move() -> void:
	var body := await standing_hero()
	body.moves_file = "res://fixtures/moves.toml"
	body.set_sensor(&"hurt", true)
	body.set_sensor(&"hurt", false)
	await ticks(120)
	equal(changes.filter(func(change: String) -> bool: return "Hurt" in change).size(), 1)
	check(body.position.x < -10.0, "it was knocked back")


func _hero_at_ladder() -> PlatformerBody2D:
	var body := await standing_hero()
	body.position.x = 3.0
	body.ladder_enabled = true
	body.ladder_mask = LADDER_LAYER
	await ticks()
	return body


func _climb_up_and_down() -> void:
	block(Rect2(-50, -96, 100, 16), true)
	var body := await _hero_at_ladder()
	body.input_direction = Vector2.UP
	await ticks(90)
	near(body.position.x, 8.0, 0.1)
	near(body.position.y, -96.0, 0.2)
	body.input_direction = Vector2.DOWN
	await ticks(90)
	near(body.position.y, 0.0, 0.2)
	var names := changes.map(func(change: String) -> String: return change.get_slice(" ", 0))
	equal(names, ["Ladder", "Idle", "Ladder", "Idle"])
