extends "../case.gd"

const CLIPS: Array[StringName] = [&"idle", &"run", &"jump", &"fall"]


func test_a_sprite_shows_each_state_on_its_tick() -> void:
	var sprite := _sprite(CLIPS)
	await _follow(_animated(sprite), func() -> StringName: return sprite.animation)
	check(sprite.is_playing(), "it plays")


func test_a_player_shows_each_state_on_its_tick() -> void:
	var player := _player(CLIPS)
	await _follow(_animated(player), func() -> StringName: return player.current_animation)


func test_a_tree_shows_each_state_with_or_without_a_transition() -> void:
	var machine := AnimationNodeStateMachine.new()
	for clip: StringName in CLIPS:
		var state := AnimationNodeAnimation.new()
		state.animation = clip
		machine.add_node(clip, state)
	# The only route from fall to jump is through idle, which must not show.
	for edge: Array in [[&"idle", &"run"], [&"fall", &"idle"], [&"idle", &"jump"]]:
		machine.add_transition(edge[0], edge[1], AnimationNodeStateMachineTransition.new())
	var tree := AnimationTree.new()
	tree.tree_root = machine
	tree.add_animation_library(&"", _library(CLIPS))
	var body := _animated(tree)
	body.add_child(_sprite(CLIPS))
	await _follow(body, func() -> StringName: return tree["parameters/playback"].get_current_node())


func test_clips_are_matched_loosely_or_chosen() -> void:
	var sprite := _sprite([&"IDLE", &"Walk", &"air", &"wall-slide"])
	var body := _animated(sprite)
	body.wall_slide = true
	body.set("animation_clips/Jump", "air")
	body.set("animation_clips/Fall", "air")
	block(Rect2(30, -500, 50, 500))
	var seen: Array[String] = []
	sprite.animation_changed.connect(func() -> void: seen.append(sprite.animation + body.state))
	await ticks(2)
	body.input_direction = Vector2.RIGHT
	await ticks(2)
	body.press_button(&"jump")
	await until(body, &"Airborne/WallSlide")
	var expected := ["IDLEGrounded/Idle", "WalkGrounded/Run", "airAirborne/Jump"]
	equal(seen, expected + ["wall-slideAirborne/WallSlide"])


func test_an_air_jump_restarts_the_clip() -> void:
	var player := _player(CLIPS)
	var body := _animated(player)
	body.jump_air_jumps = 1
	for _jump: int in 2:
		body.press_button(&"jump")
		await ticks(10)
		near(player.current_animation_position, 10.0 / 60.0, 0.02)
		body.release_button(&"jump")


func test_a_player_of_effects_is_passed_over() -> void:
	var effects := _player([&"flash"])
	var body := _animated(effects)
	var sprite := _sprite(CLIPS)
	body.add_child(sprite)
	await ticks()
	equal([sprite.animation, effects.is_playing()], [&"idle", false])


func test_the_sprite_is_flipped_to_the_way_faced() -> void:
	var sprite := _sprite(CLIPS)
	var body := _animated(sprite)
	# The art's facing, the direction held, and the flip.
	for row: Array in [[0, -1, true], [0, 1, false], [1, 1, true], [2, -1, true], [1, -1, false]]:
		body.animation_art_facing = row[0]
		body.input_direction.x = row[1]
		await ticks()
		equal(sprite.flip_h, row[2])


func test_another_node_is_mirrored() -> void:
	var pivot := Node2D.new()
	pivot.scale = Vector2(2, 2)
	var body := _animated(pivot)
	body.animation_sprite = body.get_path_to(pivot)
	for direction: float in [-1.0, 1.0]:
		body.input_direction.x = direction
		await ticks(2)
		equal(pivot.scale, Vector2(2 * direction, 2))


func test_animation_can_be_left_to_the_game() -> void:
	var sprite := _sprite([])
	var body := _animated(sprite)
	body.animation_enabled = false
	body.input_direction = Vector2.LEFT
	await ticks(3)
	equal([sprite.is_playing(), sprite.flip_h], [false, false])


func test_a_state_with_no_clip_is_warned_of() -> void:
	var body := _animated(_sprite([&"idle", &"run", &"jump"]))
	body.set("animation_clips/Run", "sprint")
	body.set("animation_clips/Rnu", "run")
	await ticks(3)
	logs(['Run is set to play "sprint"', 'Fall has no clip. Add "fall"', "Rnu names no state"])


func test_a_tree_needs_a_state_machine() -> void:
	var tree := AnimationTree.new()
	tree.tree_root = AnimationNodeBlendTree.new()
	tree.active = false
	_animated(tree)
	await ticks(3)
	logs(["must be an AnimationNodeStateMachine"])


## Plays a coyote jump and a buffered one, and compares the clip with the state after each tick.
func _follow(body: PlatformerBody2D, shown: Callable) -> void:
	for tick: int in 200:
		body.input_direction.x = float(tick > 5 and tick < 150)
		if changes and changes[-1] == "Fall walked-off":
			tap(body, &"jump")
		if changes.size() == 4 and body.position.y > 70.0 and not body.is_on_floor():
			tap(body, &"jump")
		await ticks()
		equal(shown.call(), body.state.get_file().to_lower())
	check("Jump coyote-jump" in changes and "Jump buffered-jump" in changes, str(changes))


func _animated(child: Node) -> PlatformerBody2D:
	block(Rect2(-50, 0, 100, 50))
	block(Rect2(-50, 100, 2000, 50))
	var body := hero()
	body.add_child(child)
	return body


func _sprite(clips: Array[StringName]) -> AnimatedSprite2D:
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = SpriteFrames.new()
	for clip: StringName in clips:
		sprite.sprite_frames.add_animation(clip)
		sprite.sprite_frames.add_frame(clip, PlaceholderTexture2D.new())
	return sprite


func _player(clips: Array[StringName]) -> AnimationPlayer:
	var player := AnimationPlayer.new()
	player.add_animation_library(&"", _library(clips))
	return player


func _library(clips: Array[StringName]) -> AnimationLibrary:
	var library := AnimationLibrary.new()
	for clip: StringName in clips:
		var animation := Animation.new()
		animation.length = 10.0
		library.add_animation(clip, animation)
	return library
