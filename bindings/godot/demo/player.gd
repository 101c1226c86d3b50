extends CharacterBody3D
## Walks relative to the camera, and sets the flag that the aiming camera waits for.

const SPEED := 4.5
const JUMP_SPEED := 5.0
const TURN_RATE := 12.0

@export var rig: CamRig3D


func _physics_process(delta: float) -> void:
	var tilt := Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S))
	tilt += Input.get_vector("ui_left", "ui_right", "ui_up", "ui_down")
	var way := rig.get_move_direction(tilt.limit_length())
	velocity = way * SPEED + Vector3.UP * velocity.y + get_gravity() * delta
	if is_on_floor() and Input.is_action_just_pressed("ui_select"):
		velocity.y = JUMP_SPEED
	if way:
		rotation.y = lerp_angle(rotation.y, atan2(-way.x, -way.z), TURN_RATE * delta)
	move_and_slide()
	rig.set_flag("aiming", Input.is_physical_key_pressed(KEY_SHIFT))


func _unhandled_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		Input.mouse_mode = Input.MOUSE_MODE_CAPTURED
	elif event.is_action_pressed("ui_cancel"):
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	elif event is InputEventKey and event.pressed and event.physical_keycode == KEY_X:
		rig.shake(0.7)


func _axis(negative: Key, positive: Key) -> float:
	var held := Input.is_physical_key_pressed
	return float(held.call(positive)) - float(held.call(negative))
