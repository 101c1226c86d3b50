extends Label
## Shows the keys, and which camera is live.

const KEYS := "WASD walk   Space jump   Shift aim   X shake   Click to look, Esc to stop"


func _ready() -> void:
	show_camera("", "main")


func show_camera(_from: String, to: String) -> void:
	text = "Camera: %s\n%s" % [to, KEYS]
