extends "../case.gd"


func test_a_character_that_starts_on_the_floor_never_falls() -> void:
	var body := await standing_hero()
	equal([body.state, changes, body.is_on_floor()], [&"Grounded/Idle", [], true])


func test_running_over_a_hill_stays_on_the_ground() -> void:
	_hill()
	for rate: int in [30, 60, 120]:
		for round_feet: bool in [false, true]:
			Engine.physics_ticks_per_second = rate
			var body := hero()
			if round_feet:
				_make_capsule(body)
			changes.clear()
			body.input_direction = Vector2.RIGHT
			await ticks(rate * 4)
			equal(changes, ["Run move"])
			check(body.position.x > 600.0, "it crossed, to %s" % body.position)
			body.free()


func test_a_dash_follows_a_slope_down() -> void:
	_hill()
	var body := hero(Vector2(300, -200))
	await ticks(3)
	tap(body, &"dash")
	await ticks(15)
	equal(changes, ["Dashing dash", "Idle dash-ended"])
	check(body.position.y > -150.0, "it went down, to %s" % body.position)


func test_standing_on_a_slope_does_not_slide() -> void:
	_hill()
	var body := hero(Vector2(140, -110))
	await ticks(30)
	var before := body.position
	await ticks(120)
	near(body.position.distance_to(before), 0.0, 0.1)
	body.press_button(&"jump")
	near(await rise_of(body), 96.0, 0.96)


func test_a_slope_that_overtakes_a_jump_lands_it() -> void:
	_hill()
	var body := hero(Vector2(-60, 0))
	body.input_direction = Vector2.RIGHT
	while body.position.x < 20.0:
		await ticks()
	tap(body, &"jump")
	await ticks(20)
	equal(changes, ["Run move", "Jump jump", "Run landed"])


func test_running_over_tiles_keeps_full_speed() -> void:
	tiles(Rect2i(-2, 0, 40, 1))
	var body := hero()
	body.input_direction = Vector2.RIGHT
	await ticks(30)
	var before := body.position.x
	await ticks(60)
	near(body.position.x - before, 256.0, 0.5)
	equal(changes, ["Run move"])


func test_a_one_way_platform_is_jumped_onto_and_dropped_through() -> void:
	block(Rect2(-50, -64, 100, 16), true)
	await _jump_up_and_drop()


func test_one_way_tiles_are_jumped_onto_and_dropped_through() -> void:
	tiles(Rect2i(-3, -4, 6, 1), 1, true)
	await _jump_up_and_drop()


func test_a_deep_one_way_margin_is_dropped_through() -> void:
	block(Rect2(-50, -64, 100, 16), true).get_child(0).one_way_collision_margin = 5.0
	await _jump_up_and_drop()


func test_down_and_jump_is_a_jump_if_any_of_the_floor_is_solid() -> void:
	block(Rect2(-50, 0, 50, 1))
	block(Rect2(0, 0, 50, 16), true)
	var body := hero()
	await ticks(3)
	body.input_direction = Vector2.DOWN
	tap(body, &"jump")
	await ticks()
	equal(changes, ["Jump jump"])


func test_dropping_can_be_turned_off() -> void:
	block(Rect2(-50, 0, 100, 16), true)
	var body := hero()
	body.fall_through_platforms = false
	await ticks(3)
	body.input_direction = Vector2.DOWN
	tap(body, &"jump")
	await ticks()
	equal(changes, ["Jump jump"])


func test_a_platform_carries_in_each_direction() -> void:
	for speed: Vector2 in [Vector2(120, 0), Vector2(0, -200), Vector2(0, 200), Vector2(-90, 90)]:
		for one_way: bool in [false, true]:
			var platform := block(Rect2(-50, 0, 100, 16), one_way, AnimatableBody2D.new())
			var body := hero()
			await ticks(3)
			_set_going(platform, speed)
			await ticks(120)
			check(platform.position.length() > 200.0, "the platform moved")
			near(body.position.distance_to(platform.position), 0.0, speed.length() / 60.0 + 0.5)
			equal(changes, [])
			body.free()
			platform.free()


func test_a_moving_one_way_platform_is_dropped_through() -> void:
	for speed: Vector2 in [Vector2(100, 0), Vector2(0, -150), Vector2(0, 150)]:
		var platform := block(Rect2(-50, 0, 100, 8), true, AnimatableBody2D.new())
		var body := hero()
		await ticks(3)
		_set_going(platform, speed)
		await ticks(10)
		changes.clear()
		body.input_direction = Vector2.DOWN
		tap(body, &"jump")
		await ticks(40)
		equal(changes, ["Fall walked-off"])
		body.free()
		platform.free()


func test_a_jump_takes_a_platforms_speed_only_with_lift() -> void:
	var platform := block(Rect2(-500, 0, 1000, 16), false, AnimatableBody2D.new())
	var body := hero()
	await ticks(3)
	_set_going(platform, Vector2(120, 0))
	for lift: float in [0.0, 0.1]:
		body.jump_lift_time = lift
		await ticks(10)
		tap(body, &"jump")
		await ticks()
		near(body.velocity.x, 120.0 if lift > 0.0 else 0.0, 0.1)
		await until(body, &"Grounded/Idle")


func test_a_body_that_is_moved_far_forgets_its_platform() -> void:
	var platform := block(Rect2(-50, 0, 100, 16), false, AnimatableBody2D.new())
	var body := hero()
	await ticks(3)
	_set_going(platform, Vector2(120, 0))
	await ticks(10)
	body.position = Vector2(1000, -500)
	await ticks()
	equal([body.state, body.position.x], [&"Airborne/Fall", 1000.0])


func _jump_up_and_drop() -> void:
	var body := await standing_hero()
	body.press_button(&"jump")
	near(await rise_of(body), 96.0, 1.1)
	body.release_button(&"jump")
	await until(body, &"Grounded/Idle")
	near(body.position.y, -64.0, 0.2)
	body.input_direction = Vector2.DOWN
	tap(body, &"jump")
	await ticks(60)
	near(body.position.y, 0.0, 0.2)
	equal(changes, ["Jump jump", "Fall apex", "Idle landed", "Fall walked-off", "Idle landed"])
	equal(events, ["jumped", "landed", "landed"])


## Up at 45° from x = 50, level from 250, and down from 310.
func _hill() -> void:
	block(Rect2(-500, 0, 3000, 50))
	var outline := CollisionPolygon2D.new()
	outline.polygon = [Vector2(50, 0), Vector2(250, -200), Vector2(310, -200), Vector2(510, 0)]
	var hill := StaticBody2D.new()
	hill.add_child(outline)
	add_child(hill)


func _make_capsule(body: PlatformerBody2D) -> void:
	var capsule := CapsuleShape2D.new()
	capsule.radius = SIZE.x / 2
	capsule.height = SIZE.y
	body.get_child(0).shape = capsule


func _set_going(platform: Node2D, speed: Vector2) -> void:
	var tween := platform.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(platform, "position", speed * 10.0, 10.0)
