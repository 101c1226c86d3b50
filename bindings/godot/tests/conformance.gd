extends SceneTree
## Runs the conformance suite on the project's physics engine.


func _initialize() -> void:
	var suite := CamRigConformance.new()
	root.add_child(suite)
	await physics_frame
	await physics_frame
	var failures := suite.check()
	print(failures if failures else "The conformance suite passes")
	quit(1 if failures else 0)
