extends "../case.gd"


func test_the_example_plays_as_its_label_says() -> void:
	var level: Node = load("res://addons/controller_fsm/example/level.tscn").instantiate()
	add_child(level)
	var body: PlatformerBody2D = level.get_node("Hero")
	var sprite: AnimatedSprite2D = body.get_node("AnimatedSprite2D")
	Input.action_press(&"ui_right")
	await until(body, &"Airborne/Fall")
	Input.action_press(&"ui_up")
	await until(body, &"Airborne/Glide")
	equal(sprite.animation, &"glide")
	await until(body, &"Ladder")
	Input.action_release(&"ui_right")
	await until(body, &"Grounded/Idle")
	near(body.position.y, 330.0 - 16.0, 0.2)
	Input.action_press(&"ui_focus_next")
	await until(body, &"Dashing")
	equal(sprite.animation, &"dash")


## The fixture is what the editor saved after the manual's steps.
func test_the_manuals_character_runs_jumps_and_animates() -> void:
	var level: Node = load("res://fixtures/five_minutes.tscn").instantiate()
	add_child(level)
	var body: PlatformerBody2D = level.get_node("PlatformerBody2D")
	var sprite: AnimatedSprite2D = body.get_node("AnimatedSprite2D")
	await until(body, &"Airborne/Fall")
	equal(sprite.animation, &"fall")
	await until(body, &"Grounded/Idle")
	equal(sprite.animation, &"idle")
	Input.action_press(&"ui_left")
	await until(body, &"Grounded/Run")
	equal([sprite.animation, sprite.flip_h], [&"run", true])
	Input.action_press(&"ui_accept")
	await until(body, &"Airborne/Jump")
	equal(sprite.animation, &"jump")


func test_the_overlay_comes_and_goes_unseen_by_scripts() -> void:
	var body := await standing_hero()
	for shown: bool in [true, false]:
		body.debug_overlay = shown
		await ticks(2)
		equal([body.get_child_count(), body.get_child_count(true)], [1, 1 + int(shown)])
