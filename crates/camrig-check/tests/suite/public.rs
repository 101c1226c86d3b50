//! The crate as a game uses it.

use camrig::{OwnerId, Settings};
use camrig_check::{Metric, Scenario, Shape, SolidKind, Trace};
use camrig_mesh::{Collider, Mesh, MeshWorld, Pose};

use crate::support::{assert_within, loaded, view_from};

const ROOM: &str = "duration = 3
    box = [
      { center = [0, 2, 5], size = [10, 4, 1], yaw = 20 },
      { center = [0, 1, 2], size = [1, 2, 1], kind = 'foliage' },
      { center = [0, 1, 1], size = [1, 2, 1], kind = 'owned' },
      { size = [2, 4, 0.2], keys = [{ t = 0, center = [-4, 2, 3] }, { t = 1.5, center = [4, 2, 3], yaw = 40 }] },
    ]
    quad = [{ corners = [[-9, 0, -9], [9, 0, -9], [9, 0, 9], [-9, 0, 9]] }]
    subject = [{ t = 0 }, { t = 2, position = [0, 0, 2.5] }]
    orbit = [{ t = 0 }, { t = 3, yaw = 30, pitch = -25 }]";

#[test]
fn a_game_that_builds_the_solids_and_plays_the_steps_gets_the_same_frames() {
    let scenario = loaded(ROOM);
    let (mut world, solids) = (MeshWorld::new(), scenario.solids());
    let pose = |index: usize, t| Pose::at(solids[index].position_at(t)).rotated(solids[index].rotation_at(t));
    let mut ids = Vec::new();
    for (index, solid) in solids.iter().enumerate() {
        let collider = match solid.shape() {
            Shape::Cuboid(size) => Collider::cuboid(*size),
            Shape::Triangles(triangles) => Collider::mesh(Mesh::new(triangles)),
            other => panic!("{other:?}"),
        };
        let collider = match solid.kind() {
            SolidKind::Foliage => collider.foliage(),
            SolidKind::Owned => collider.owner(OwnerId(1)),
            _ => collider,
        };
        ids.push(world.add(collider.at(pose(index, 0.0))));
    }
    let (mut rig, mut trace) = (scenario.rig().unwrap(), Trace::new());
    for step in scenario.steps() {
        for index in (0..solids.len()).filter(|&index| solids[index].moves()) {
            world.set_pose(ids[index], pose(index, step.time()));
        }
        step.apply(&mut rig).unwrap();
        trace.push(step.time(), &rig.step(&step.input(), &world));
    }
    let [theirs, ours] = [trace, scenario.run().unwrap()].map(|trace| scenario.measure(&trace).unwrap());
    theirs.assert_holds();
    assert!(ours.value(Metric::BoomMin) < 3.0, "{ours}");
    assert_within(theirs.value(Metric::BoomMean), ours.value(Metric::BoomMean), 1e-3);
}

#[test]
#[should_panic = "clipped_frames is"]
fn a_world_that_lacks_a_wall_fails() {
    let scenario = loaded(ROOM);
    scenario.measure(&scenario.run_in(&()).unwrap()).unwrap().assert_holds();
}

#[test]
fn a_game_can_give_its_own_settings_level_and_rate() {
    let mut settings = Settings::orbit();
    (settings.distance, settings.lens.fov_degrees) = (6.0, 75.0);
    let scenario = loaded("duration = 1").with_settings(&settings).unwrap().with_hz(10.0).unwrap();
    let report = scenario.measure(&scenario.run().unwrap()).unwrap();
    assert_eq!((report.frames(), report.value(Metric::BoomMin), report.value(Metric::FovMax)), (11, 6.0, 75.0));

    let walled = scenario.with_level([[[-9.0, -9.0, 3.0], [9.0, -9.0, 3.0], [0.0, 9.0, 3.0]]]);
    assert_within(walled.measure(&walled.run().unwrap()).unwrap().value(Metric::BoomMax), 2.8, 0.1);
}

#[test]
fn a_scenario_that_is_turned_and_moved_measures_the_same() {
    let shot = "shot = [{ start = 1, end = 2, eye = [3, 2, 0], look_at = [0, 1, 1], blend_in = 0.5, blend_out = 0.5 }]";
    // A walk straight at a camera that steers would leave its choice of side to rounding.
    let hands_off = ROOM.rsplit_once("orbit").unwrap().0.replace("[0, 0, 2.5]", "[1, 0, 2.5]");
    let mut cases = vec![format!("{ROOM}\n{shot}"), format!("{ROOM}\ncamera.preset = 'chase'")];
    let others = "target = [{ t = 0, position = [2, 1, -3] }]\nactor = [{ keys = [{ t = 0 }] }]";
    let places = "camera.fixed.eye = [1, 2, 1]\ncamera.rail.points = [[-1, 2, 1], [1, 2, 1]]";
    let presets = camrig::settings::Preset::ALL.iter();
    cases.extend(presets.map(|preset| format!("{hands_off}\n{others}\n{places}\ncamera.preset = '{preset}'")));
    for toml in cases {
        let (here, there) = (loaded(&toml), loaded(&toml).placed(123.0, [20.0, -3.0, 7.0]).unwrap());
        assert_eq!(there.steps().next().unwrap().feet(), [20.0, -3.0, 7.0]);
        let [here, there] = [here, there].map(|scenario| scenario.measure(&scenario.run().unwrap()).unwrap());
        for metric in [Metric::BoomMean, Metric::OffCentreMax, Metric::GroupReachMin, Metric::EyeTravel] {
            let (found, wanted) = (there.value(metric), here.value(metric));
            assert!((found - wanted).abs() < 0.02 * wanted + 0.01, "{metric:?}: {found} against {wanted} in {toml}");
        }
    }
}

#[test]
fn frames_that_are_not_the_scenarios_are_refused() {
    let (scenario, mut trace) = (loaded("duration = 1\nhz = 1"), Trace::new());
    trace.push(0.0, view_from([0.0, 1.0, 4.0]));
    assert_eq!(scenario.measure(&trace).unwrap_err().to_string(), "has 1 frames, but the scenario has 2");
    trace.push(1.0, view_from([0.0, f32::NAN, 4.0]));
    assert_eq!(scenario.measure(&trace).unwrap_err().to_string(), "frame 1.eye: is not a finite number");
    let error = Scenario::parse("version = 1\nduraton = 1").unwrap_err();
    assert_eq!((error.line(), error.place()), (Some(2), Some("duraton")));
}
