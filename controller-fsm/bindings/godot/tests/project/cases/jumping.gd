extends "../case.gd"

## The ticks in the default windows of 0.1 s, by tick rate.
const FORGIVEN: Dictionary[int, int] = {30: 3, 60: 6, 120: 12}


func test_jump_heights_are_within_one_percent_at_each_rate() -> void:
	var body := await standing_hero()
	for rate: int in FORGIVEN:
		await _set_rate(rate)
		body.press_button(&"jump")
		near(await rise_of(body), 96.0, 0.96)
		body.release_button(&"jump")
		await until(body, &"Grounded/Idle")
		tap(body, &"jump")
		near(await rise_of(body), 24.0, 0.24)
		await until(body, &"Grounded/Idle")


func test_the_coyote_window_is_exact_at_each_rate() -> void:
	block(Rect2(-100, 0, 100, 50))
	for rate: int in FORGIVEN:
		await _set_rate(rate)
		equal(await _press_after_edge(FORGIVEN[rate]), ["Jump coyote-jump", "jumped"])
		equal(
			await _press_after_edge(FORGIVEN[rate] + 1),
			["Fall walked-off", "jump_refused too-late"]
		)


func test_the_buffer_is_exact_at_each_rate() -> void:
	block(Rect2(-100, 0, 200, 50))
	for rate: int in FORGIVEN:
		await _set_rate(rate)
		var body := hero(Vector2(0, -200))
		await ticks()
		var landing := 1 + await until(body, &"Grounded/Idle")
		body.free()
		equal(await _press_in_fall(landing, FORGIVEN[rate]), "Jump buffered-jump")
		equal(await _press_in_fall(landing, FORGIVEN[rate] + 1), "Idle landed")
		check("jump_refused no-ground" in events, "the early press is refused")


func test_a_ceiling_ends_the_rise() -> void:
	block(Rect2(-100, -92, 200, 10))
	var body := await standing_hero()
	body.press_button(&"jump")
	near(await rise_of(body), 50.0, 0.3)
	equal(changes, ["Jump jump", "Fall ceiling"])


func test_a_press_just_above_the_ground_saves_the_air_jump() -> void:
	block(Rect2(-100, 0, 200, 50))
	var body := hero(Vector2(0, -30))
	body.jump_air_jumps = 1
	while body.position.y < -7.0:
		await ticks()
	check(not body.is_on_floor(), "it is still in the air")
	body.press_button(&"jump")
	await until(body, &"Airborne/Jump")
	equal([changes[-1], body.get_air_jumps_left()], ["Jump buffered-jump", 1])


func test_tuning_may_change_in_any_order() -> void:
	var body := await standing_hero()
	body.jump_height = 10.0
	tap(body, &"jump")
	near(await rise_of(body), 10.0, 0.1)
	await until(body, &"Grounded/Idle")
	body.jump_height = 200.0
	tap(body, &"jump")
	near(await rise_of(body), 24.0, 0.24)


func _set_rate(rate: int) -> void:
	Engine.physics_ticks_per_second = rate
	await get_tree().process_frame
	await ticks()


## Presses `late` ticks after the last one that began on the ground.
func _press_after_edge(late: int) -> Array[String]:
	var body := hero(Vector2(-40, 0))
	body.input_direction = Vector2.RIGHT
	await ticks()
	while body.is_on_floor():
		await ticks()
	await ticks(late - 1)
	events.clear()
	body.press_button(&"jump")
	await ticks(ceili(0.2 * Engine.physics_ticks_per_second))
	body.free()
	return [changes[-1], events[0]]


## Presses `early` ticks before the one numbered `landing`, and gives the change on that one.
func _press_in_fall(landing: int, early: int) -> String:
	var body := hero(Vector2(0, -200))
	await ticks(landing - early - 1)
	body.press_button(&"jump")
	await ticks(early + 1)
	body.free()
	return changes[-1]
