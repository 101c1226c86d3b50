extends SceneTree
## Plays the demo, to test the nodes as a game uses them.

var _failures := 0
var _switches: Array[String] = []
var _demo: Node3D
var _rig: CamRig3D
var _player: CharacterBody3D


func _initialize() -> void:
	_demo = load("res://demo/demo.tscn").instantiate()
	_rig = _demo.get_node("CamRig3D")
	_player = _demo.get_node("Player")
	_rig.camera_changed.connect(_on_camera_changed)
	root.add_child(_demo)
	await process_frame
	await _it_follows_the_interpolated_target()
	await _flags_zones_and_rails_choose_the_camera()
	await _it_fades_and_restores()
	await _settings_are_properties_that_a_scene_keeps()
	await _bad_input_is_survived()
	print("The nodes' tests %s" % ("fail" if _failures else "pass"))
	quit(_failures)


func _it_follows_the_interpolated_target() -> void:
	await _stand(Vector3(-20, 0, 20))
	_check(absf(_boom() - 4) < 0.05, "it passes through the target's own body")
	_key(KEY_W, true)
	await _wait(2)
	await process_frame
	var steps: Array[float] = []
	for frame in 20:
		var before := _rig.position
		await process_frame
		steps.append(before.distance_to(_rig.position))
	_key(KEY_W, false)
	_check(steps.min() > 0.8 * steps.max(), "it moves evenly between steps of physics")


func _flags_zones_and_rails_choose_the_camera() -> void:
	_key(KEY_SHIFT, true)
	await _wait(1)
	_key(KEY_SHIFT, false)
	await _stand(Vector3(2, 0, -11))
	var hall: Node3D = _rig.get_node("Hall")
	_check(_rig.position.distance_to(hall.global_position) < 0.05, "a fixed camera is at its node")
	await _stand(Vector3(11, 0, 0))
	var curve: Curve3D = _demo.get_node("GalleryRail").curve
	var off_rail := _rig.position.distance_to(curve.get_closest_point(_rig.position))
	_check(off_rail < 0.05, "a rail camera is on its path")
	_rig.get_node("Gallery/Zone").position.x += 50
	await _wait(1)
	_switches.erase("main")
	_check(_switches.slice(0, 3) == ["Aim", "Hall", "Gallery"], "switches are signalled: %s" % [_switches])
	_check(_rig.get_live_camera() == "main", "a zone can move")


func _it_fades_and_restores() -> void:
	var hedge: GeometryInstance3D = _demo.get_node("Level/Hedge/Mesh")
	var figure: GeometryInstance3D = _player.get_node("Figure")
	_rig.set_orbit(0, 0, 4)
	await _stand(Vector3(3.4, 0, -3))
	_check(hedge.transparency > 0.5 and _boom() > 3.9, "foliage fades, and does not push")
	_rig.set_orbit(180, 0, 4)
	await _stand(Vector3(3, 0, -5.25))
	_check(hedge.transparency == 0 and figure.transparency > 0.5, "a close target fades")
	await _stand(Vector3(-20, 0, 20))
	_check(figure.transparency == 0, "and comes back")


func _settings_are_properties_that_a_scene_keeps() -> void:
	_rig.set("camera/lens/fov_degrees", 75.0)
	await _wait(2)
	_check(absf(_rig.fov - 75) < 0.1, "a property shows at once")
	var aim := _rig.get_node("Aim")
	_check(aim.get("camera/distance") < 4, "a property has its preset's default")
	aim.set("camera/distance", 4.0)
	var scene := PackedScene.new()
	scene.pack(_demo)
	var copy := scene.instantiate()
	_check(copy.get_node("CamRig3D/Aim").get("camera/distance") == 4, "a scene keeps a setting")
	copy.free()


func _bad_input_is_survived() -> void:
	Engine.print_error_messages = false
	_rig.set("camera/lens/near", -1.0)
	_check("lens.near" in _rig.get_setup_problem(), "a bad setting is named")
	_rig.set("camera/lens/near", 0.1)
	FileAccess.open("res://bad.toml", FileAccess.WRITE).store_string("\ndistanse = 3")
	_rig.setup_file = "res://bad.toml"
	_check("bad.toml: line 2" in _rig.get_setup_problem(), "a bad file is named")
	_rig.look(Vector2(NAN, 0))
	var actor := Node3D.new()
	_demo.add_child(actor)
	_rig.actors.append(actor)
	_rig.lock_on = actor
	await _wait(0.1)
	Engine.print_error_messages = true
	actor.free()
	await _stand(Vector3(-30, 0, 20))
	_check(_rig.is_safe() and _boom() < 4.1, "the old setup runs on")
	_player.free()
	await _wait(0.1)


func _on_camera_changed(_from: String, to: String) -> void:
	# A handler may call the rig that signalled.
	_check(_rig.get_live_camera() == to, "the signal names the live camera")
	_switches.append(to)


func _stand(feet: Vector3) -> void:
	_player.position = feet
	_player.reset_physics_interpolation()
	_rig.teleport()
	await _wait(2)


func _key(key: Key, is_pressed: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = is_pressed
	Input.parse_input_event(event)


func _boom() -> float:
	return _rig.position.distance_to(_player.position + 1.5 * Vector3.UP)


func _wait(seconds: float) -> void:
	await create_timer(seconds).timeout


func _check(holds: bool, claim: String) -> void:
	if not holds:
		_failures += 1
		print("Failed: ", claim)
