extends Logger
## Collects the engine's errors and warnings, so that a test can expect one, and fails on any other.

var _messages: PackedStringArray = []


func take() -> PackedStringArray:
	var taken := _messages
	_messages = []
	return taken


func _log_error(
	_function: String,
	_file: String,
	_line: int,
	code: String,
	rationale: String,
	_editor_notify: bool,
	_error_type: int,
	_script_backtraces: Array[ScriptBacktrace]
) -> void:
	_messages.append(code + rationale)
