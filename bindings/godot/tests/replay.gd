extends SceneTree
## Plays replays, whose format is in bindings/replay, and writes a trace beside each for `camrig check`.
## The first argument is the camera: camrig, camrig-on-meshes, spring-arm or eased-spring-arm.

const FOLIAGE_LAYER := 2
const PIVOT := Vector3(0, 1.5, 0)
## Games commonly ease a SpringArm3D out. This time constant gives it camrig's mean boom in the house.
const EASE_OUT := 0.25

var _kind: String
var _words: Array
var _view: SubViewport
var _target: Node3D
var _bodies: Array[Node3D]
var _camera: Camera3D
var _arm: SpringArm3D
var _arm_length: float
var _is_cut: bool


func _initialize() -> void:
	var arguments := OS.get_cmdline_user_args()
	_kind = arguments[0]
	await process_frame
	for path in arguments.slice(1):
		await _play(path)
	quit()


func _play(path: String) -> void:
	_view = SubViewport.new()
	_view.own_world_3d = true
	root.add_child(_view)
	_target = Node3D.new()
	_view.add_child(_target)
	_bodies = []
	_arm_length = INF
	var trace := FileAccess.open("%s.%s.jsonl" % [path.get_basename(), _kind], FileAccess.WRITE)
	for line in FileAccess.get_file_as_string(path).split("\n", false):
		_words = Array(line.split(" "))
		match _words.pop_front():
			"setup":
				_add_camera()
			"change":
				(_camera as CamRig3D).setup_file = _setup_file()
			"box":
				_add_box(_words.pop_front())
			"mesh":
				_add_mesh()
			"move":
				var body := _bodies[int(_number())]
				body.transform = _pose()
			"teleport":
				(_camera as CamRig3D).teleport()
			"orbit":
				_orbit(_number(), _number(), _number())
			"frame":
				trace.store_line(JSON.stringify(await _frame(), "", false, true))
	_view.queue_free()


func _setup_file() -> String:
	var setup := " ".join(_words)
	var path := "res://%s.json" % setup.md5_text()
	FileAccess.open(path, FileAccess.WRITE).store_string(setup)
	return path


func _add_camera() -> void:
	if _kind.begins_with("camrig"):
		var rig := CamRig3D.new()
		rig.setup_file = _setup_file()
		rig.target = _target
		rig.foliage_layers = FOLIAGE_LAYER
		rig.auto_update = false
		rig.cut.connect(func() -> void: _is_cut = true)
		_camera = rig
	else:
		_camera = Camera3D.new()
		_camera.fov = 60
		_camera.near = 0.1
		# The least sphere that holds this lens's near plane, and no margin: the longest safe boom.
		_arm = SpringArm3D.new()
		_arm.shape = SphereShape3D.new()
		_arm.shape.radius = 0.16
		_arm.margin = 0
		_view.add_child(_arm)
	_view.add_child(_camera)


func _add_box(kind: String) -> void:
	var shape := BoxShape3D.new()
	shape.size = _point()
	var drawn := BoxMesh.new()
	drawn.size = shape.size
	# As Godot imports a level. The adapter leaves triangles to the engine's own casts.
	var solid: Shape3D = drawn.create_trimesh_shape() if _kind == "camrig-on-meshes" else shape
	var body := _add_body(solid, _pose())
	body.collision_layer = FOLIAGE_LAYER if kind == "foliage" else 1
	if kind == "owned":
		(_camera as CamRig3D).pass_through.append(body)


func _add_mesh() -> void:
	var corners := PackedVector3Array()
	while _words:
		corners.append(_point())
	var shape := ConcavePolygonShape3D.new()
	shape.set_faces(corners)
	shape.backface_collision = true
	_add_body(shape, Transform3D.IDENTITY)


func _add_body(shape: Shape3D, pose: Transform3D) -> AnimatableBody3D:
	var body := AnimatableBody3D.new()
	var collision := CollisionShape3D.new()
	collision.shape = shape
	body.sync_to_physics = false
	body.transform = pose
	body.add_child(collision)
	_view.add_child(body)
	_bodies.append(body)
	return body


func _orbit(yaw: float, pitch: float, distance: float) -> void:
	if _arm:
		_arm.rotation_degrees = Vector3(-pitch, yaw, 0)
		_arm.spring_length = distance
	else:
		(_camera as CamRig3D).set_orbit(yaw, pitch, distance)


func _frame() -> Dictionary:
	var time := _number()
	var delta := _number()
	var aspect := _number()
	_view.size = Vector2i(roundi(aspect * 1800), 1800)
	_target.position = _point()
	_target.basis = Basis.looking_at(_point(), _point())
	_is_cut = false
	if _arm:
		_arm.position = _target.position + PIVOT
	# With --fixed-fps 60, that is one step of physics.
	await process_frame
	if _arm:
		var room := _arm.get_hit_length()
		var lag := exp(-delta / EASE_OUT) if _kind == "eased-spring-arm" else 0.0
		_arm_length = room - maxf(0, room - _arm_length) * lag
		_camera.transform = _arm.transform.translated_local(Vector3.BACK * _arm_length)
	else:
		(_camera as CamRig3D).update(delta)
	var eye := _camera.position
	var turn := _camera.quaternion
	return {
		t = time,
		eye = [eye.x, eye.y, eye.z],
		rotation = [turn.x, turn.y, turn.z, turn.w],
		fov = roundf(_camera.fov * 1e5) / 1e5,
		aspect = aspect,
		near = roundf(_camera.near * 1e7) / 1e7,
		cut = _is_cut,
	}


func _number() -> float:
	return float(_words.pop_front())


func _point() -> Vector3:
	return Vector3(_number(), _number(), _number())


func _pose() -> Transform3D:
	var origin := _point()
	var turn := Quaternion(_number(), _number(), _number(), _number())
	return Transform3D(Basis(turn.normalized()), origin)
