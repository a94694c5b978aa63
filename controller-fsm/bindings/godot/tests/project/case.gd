extends Node2D
## What the tests share: checks, and the parts of a level. The floor's top is at y = 0.

const Log := preload("log.gd")
const SIZE := Vector2(20, 32)

var faults: PackedStringArray = []
var checks := 0
var logged: Log
## Each change of state, as "To cause".
var changes: Array[String] = []
## Each other signal, with its reason if it has one.
var events: Array[String] = []


func check(holds: bool, what: String) -> void:
	checks += 1
	if not holds:
		faults.append("%s (line %d)" % [what, _line_in_case()])


func equal(found: Variant, expected: Variant) -> void:
	check(found == expected, "expected %s, found %s" % [expected, found])


func near(found: float, expected: float, slack: float) -> void:
	check(absf(found - expected) <= slack, "expected %s ± %s, found %s" % [expected, slack, found])


## The log since the last call has one message for each of `parts`, which contains it.
func logs(parts: Array[String]) -> void:
	var messages := logged.take()
	check(messages.size() == parts.size(), "expected to log %s, found %s" % [parts, messages])
	for index: int in mini(messages.size(), parts.size()):
		check(parts[index] in messages[index], "no '%s' in '%s'" % [parts[index], messages[index]])


## A test runs just before a physics tick, so each wait lets exactly one pass.
func ticks(count: int = 1) -> void:
	for _tick: int in count:
		await get_tree().physics_frame


## Returns how many ticks it took.
func until(body: PlatformerBody2D, state: StringName) -> int:
	for count: int in 1000:
		if body.state == state:
			return count
		await ticks()
	check(false, "never in %s, after %s" % [state, changes])
	return -1


func tap(body: PlatformerBody2D, button: StringName) -> void:
	body.press_button(button)
	body.release_button(button)


## How far it rises before it next falls.
func rise_of(body: PlatformerBody2D) -> float:
	var start := body.position.y
	var top := start
	for _tick: int in 1000:
		await ticks()
		top = minf(top, body.position.y)
		if body.state == &"Airborne/Fall":
			break
	return start - top


## A character whose position is that of its feet.
func hero(at := Vector2.ZERO, body := PlatformerBody2D.new()) -> PlatformerBody2D:
	body.name = "Hero"
	body.position = at
	body.add_child(box_shape(Rect2(Vector2(-SIZE.x / 2, -SIZE.y), SIZE)))
	body.state_changed.connect(
		func(_from: StringName, to: StringName, cause: StringName) -> void:
			changes.append("%s %s" % [to.get_file(), cause])
	)
	for event: String in ["jumped", "dashed", "dash_ended", "launched"]:
		body.connect(event, func() -> void: events.append(event))
	for event: String in ["jump_refused", "dash_refused", "move_refused"]:
		body.connect(event, func(why: StringName) -> void: events.append(event + " " + why))
	body.landed.connect(func(_speed: float) -> void: events.append("landed"))
	add_child(body, true)
	return body


## A character that has come to rest on a wide floor.
func standing_hero() -> PlatformerBody2D:
	block(Rect2(-5000, 0, 10000, 50))
	var body := hero()
	await ticks(3)
	return body


func block(
	rect: Rect2, one_way := false, body: CollisionObject2D = StaticBody2D.new()
) -> CollisionObject2D:
	var shape := box_shape(rect)
	shape.one_way_collision = one_way
	body.add_child(shape)
	add_child(body)
	return body


func box_shape(rect: Rect2) -> CollisionShape2D:
	var box := RectangleShape2D.new()
	box.size = rect.size
	var shape := CollisionShape2D.new()
	shape.shape = box
	shape.position = rect.get_center()
	return shape


## Fills `cells` with square tiles of 16 pixels.
func tiles(cells: Rect2i, layer := 1, one_way := false) -> void:
	var source := TileSetAtlasSource.new()
	source.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	var map := TileMapLayer.new()
	map.tile_set = TileSet.new()
	map.tile_set.add_physics_layer()
	map.tile_set.set_physics_layer_collision_layer(0, layer)
	# One body a tile, so that there are seams.
	map.physics_quadrant_size = 1
	var id := map.tile_set.add_source(source)
	source.create_tile(Vector2i.ZERO)
	var tile := source.get_tile_data(Vector2i.ZERO, 0)
	var corners := [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)]
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, corners)
	tile.set_collision_polygon_one_way(0, 0, one_way)
	for x: int in range(cells.position.x, cells.end.x):
		for y: int in range(cells.position.y, cells.end.y):
			map.set_cell(Vector2i(x, y), id, Vector2i.ZERO)
	add_child(map)
	map.update_internals()


func _line_in_case() -> int:
	for frame: Dictionary in get_stack():
		if "/cases/" in frame.source:
			return frame.line
	return 0
