class_name Hero
extends CharacterBody2D
enum Move { IDLE, RUN = 3 }
@export var next := "Run"
func _process(delta):
	if not is_on_floor() and delta > 0:
		playback.travel(&"Attacks/Kick")
	else:
		for clip in ["a", "b"]: $Tree["parameters/playback"].start(next + clip)
