extends "../case.gd"

const FILE := "user://moves.toml"
const ROLL := '[[moves]]\nname = "Roll"\nfrom = ["Idle"]\nbutton = "dash"\n'


func test_a_value_out_of_range_is_refused_by_name() -> void:
	var body := hero()
	body.run_speed = -1.0
	body.jump_height = NAN
	body.dash_directions = 3
	body.moves_scale = 0.0
	body.input_direction = Vector2(INF, 0)
	body.set("animation_clips/Run", 3)
	logs(
		[
			"/Hero: run_speed is -1, but must be from",
			"jump_height is NaN",
			"dash_directions is 3, but must be 2, 4 or 8",
			"moves_scale is 0",
			"must be finite",
			"animation_clips/Run is 3",
		]
	)
	equal([body.run_speed, body.jump_height, body.dash_directions], [256.0, 96.0, 2])


func test_an_unknown_button_or_sensor_lists_the_known() -> void:
	var body := hero()
	body.moves_file = "res://fixtures/moves.toml"
	body.press_button(&"rol")
	body.set_sensor(&"water", true)
	logs(["`rol`; there are: jump, dash, grab, roll", "`water`; there are: hurt"])


func test_a_faulty_file_is_named_and_the_character_plays_on() -> void:
	var body := await standing_hero()
	var faults: Dictionary[String, String] = {
		ROLL + "lasts = ": "moves.toml:5: ",
		ROLL + "last = 1": "moves.toml:5: unknown field `last`",
		ROLL + "lasts = -1": "moves.toml: moves[0].lasts (Roll) is -1",
		"#".repeat(2_000_000): "moves.toml: has 2000000 bytes",
	}
	for text: String in faults:
		_use_file(body, text.to_utf8_buffer())
		logs([faults[text]])
	_use_file(body, "é".to_utf16_buffer())
	body.moves_file = "res://absent.toml"
	logs(["moves.toml: must be saved as UTF-8", "absent.toml: cannot be read (File not found)"])
	body.press_button(&"jump")
	near(await rise_of(body), 96.0, 0.96)


func test_a_file_from_windows_is_read() -> void:
	var body := await standing_hero()
	_use_file(body, (char(0xFEFF) + ROLL + "lasts = 1\n").replace("\n", "\r\n").to_utf8_buffer())
	tap(body, &"dash")
	await ticks()
	equal(body.state, &"Roll")


func test_a_faulty_setup_is_logged_once() -> void:
	var body := hero()
	_use_file(body, "jump.height = 5".to_utf8_buffer())
	body.up_direction = Vector2.LEFT
	body.crouch_shape = ^".."
	body.ladder_enabled = true
	body.ledge_enabled = true
	body.ledge_climb_height = 30.0
	body.input_jump = &"hop"
	body.wall_climb = true
	body.animation_sprite = ^"."
	body.animation_player = ^"Absent"
	await ticks(5)
	logs(
		[
			"up_direction",
			"Set its tuning in the Inspector",
			"crouch_shape must be",
			"ladder_mask has no layer",
			"above the body's height, 32 px",
			'no action "hop"',
			"needs an action in input_grab",
			"animation_sprite must be",
			"animation_player must be",
		]
	)


func test_setting_velocity_is_warned_of_once() -> void:
	var body := await standing_hero()
	for _tick: int in 5:
		body.velocity.y = -500.0
		await ticks()
	logs(["Call launch()"])


func test_a_body_with_no_shape_falls() -> void:
	var body := PlatformerBody2D.new()
	body.debug_overlay = true
	add_child(body)
	body.launch(Vector2(NAN, INF))
	await ticks(10)
	check(body.position.is_finite() and body.position.y > 10.0, "at %s" % body.position)


func _use_file(body: PlatformerBody2D, bytes: PackedByteArray) -> void:
	var file := FileAccess.open(FILE, FileAccess.WRITE)
	file.store_buffer(bytes)
	file.close()
	body.moves_file = FILE
