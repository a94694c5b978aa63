extends SceneTree
## Runs in the editor, and reads what its Scene dock and its help show.

const EXAMPLE := "res://addons/controller_fsm/example/level.tscn"

var _failed := 0


func _initialize() -> void:
	await _eventually("the editor starts", _has_scanned)
	EditorInterface.open_scene_from_path(EXAMPLE)
	await _eventually("the example opens", func() -> bool: return _hero() != null)
	var start := _hero().position

	var frames: SpriteFrames = _hero().get_node("AnimatedSprite2D").sprite_frames
	frames.rename_animation(&"fall", &"drop")
	await _eventually("a lost clip shows", func() -> bool: return "Fall has no clip" in _warnings())
	_hero().set("animation_clips/Fall", "drop")
	await _eventually("choosing a clip clears it", func() -> bool: return _warnings().is_empty())
	_hero().input_jump = &"hop"
	await _eventually("a missing action shows", func() -> bool: return '"hop"' in _warnings())
	_hero().moves_file = "res://absent.toml"
	await _eventually("a faulty file shows", func() -> bool: return "absent.toml" in _warnings())

	EditorInterface.get_script_editor().goto_help("class_name:PlatformerBody2D")
	await _eventually("tuning has help", func() -> bool: return "Short is snappy" in _help())
	await _eventually("the hero has not moved", func() -> bool: return _hero().position == start)
	print("editor: %d failed" % _failed)
	quit(int(_failed > 0))


func _eventually(what: String, holds: Callable) -> void:
	for _frame: int in 3000:
		await process_frame
		if holds.call():
			print("ok   editor::", what)
			return
	print("FAIL editor::", what)
	_failed += 1


func _has_scanned() -> bool:
	var files := EditorInterface.get_resource_filesystem()
	return not files.is_scanning() and not files.get_file_type(EXAMPLE).is_empty()


func _hero() -> PlatformerBody2D:
	var level := EditorInterface.get_edited_scene_root()
	return level.get_node("Hero") if level else null


## No method gives a node's warnings, so they are read from the button beside its name.
func _warnings() -> String:
	var dock := root.find_children("*", "SceneTreeDock", true, false)[0]
	for tree: Tree in dock.find_children("*", "Tree", true, false):
		var item := tree.get_root()
		while item and item.get_text(0) != "Hero":
			item = item.get_next_in_tree()
		for button: int in item.get_button_count(0) if item else 0:
			if "warning" in item.get_button_tooltip_text(0, button):
				return item.get_button_tooltip_text(0, button)
	return ""


func _help() -> String:
	var text := ""
	for page: Node in root.find_children("*", "EditorHelp", true, false):
		for label: RichTextLabel in page.find_children("*", "RichTextLabel", true, false):
			text += label.get_parsed_text()
	return text
