//! Spheres, capsules, tilted boxes and layers.

use camrig_check::internal::exact::{Capsule, Pyramid, Volume};
use camrig_check::{Metric, Scenario};
use glam::{DQuat, DVec3};

use crate::support::{assert_within, filmed, loaded, view_from};

/// Each has its near face 2 m behind the pivot, and its far one 3 m.
const SOLIDS: [(&str, &str); 4] = [
    ("sphere", "center = [0, 1.5, 2.5], radius = 0.5"),
    ("capsule", "center = [4, 1.5, 2.5], radius = 0.5, length = 9, roll = 90"),
    ("capsule", "center = [0, 1.5, 2.5], radius = 0.3, length = 0.4, yaw = 90, roll = 90"),
    ("box", "center = [0, 1.5, 2.5], size = [9, 1, 9], pitch = 90"),
];

#[test]
fn the_oracle_finds_each_where_it_is() {
    for ((list, fields), moves) in SOLIDS.iter().flat_map(|solid| [(solid, false), (solid, true)]) {
        let keys = if moves { ", keys = [{ t = 0 }]" } else { "" };
        let toml = format!("duration = 3\nhz = 1\ncamera.body_height = 1.5\n{list} = [{{ {fields}{keys} }}]");
        // Before it, deep inside, with the near plane inside, and beyond.
        let report = filmed(&toml, |step| view_from([0.0, 1.5, [1.99, 2.5, 3.09, 3.11][step.time() as usize]]));
        let found = [Metric::ClippedFrames, Metric::HiddenFrames, Metric::Tunnels].map(|metric| report.value(metric));
        assert_eq!(found, [2.0, 3.0, if moves { 0.0 } else { 2.0 }], "{toml}");
    }
}

#[test]
fn the_camera_meets_each_unless_its_layers_are_masked() {
    let quad = ("quad", "corners = [[-9, -9, 2], [9, -9, 2], [9, 9, 2], [-9, 9, 2]]");
    for (list, fields) in SOLIDS.into_iter().chain([quad]) {
        for (mask, boom) in [(6, 1.85), (3, 4.0)] {
            let camera = format!("camera = {{ collision.layers = {mask}, calm.max_hidden_time = 0 }}");
            let scenario = loaded(&format!("duration = 0\n{camera}\n{list} = [{{ {fields}, layers = 12 }}]"));
            let report = scenario.measure(&scenario.run().unwrap()).unwrap();
            assert_within(report.value(Metric::BoomMax), boom, 0.05);
            assert_eq!((report.value(Metric::HiddenFrames), scenario.solids()[0].layers()), (0.0, 12), "{fields}");
        }
    }
}

#[test]
fn a_capsule_meets_a_pyramid_when_its_faces_do() {
    let (rng, mut met) = (&mut fastrand::Rng::with_seed(7), 0);
    let mut point = || DVec3::new(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0;
    for _ in 0..400 {
        let capsule = Capsule { ends: [point(), point()], radius: 0.3 };
        let pyramid = Pyramid::new(point(), DQuat::from_scaled_axis(point() * 3.0), 70.0, 1.5, 0.5);
        if capsule.distance(pyramid.eye()) < 0.01 {
            continue;
        }
        let by_faces = |radius| Capsule { radius, ..capsule }.triangles().iter().any(|face| pyramid.meets(face));
        let found = Volume::Capsule(capsule).meets_pyramid(&pyramid);
        assert!(by_faces(0.3) <= found && found <= by_faces(0.31), "{capsule:?} {pyramid:?}");
        met += usize::from(found);
    }
    assert!(met > 50, "{met}");
}

#[test]
fn a_shape_that_is_not_whole_is_refused() {
    for (toml, words) in [
        ("sphere = [{ center = [0, 0, 0], radius = -1 }]", "sphere[0].radius: must be 0 or more"),
        ("sphere = [{ center = [0, 0, 0], radius = 1, length = 2 }]", "make it a `capsule`"),
        ("capsule = [{ center = [0, 0, 0], radius = 1 }]", "capsule[0]: `length` is missing"),
        ("capsule = [{ radius = 1, length = 1 }]", "`center` is missing"),
        ("actor = [{ keys = [{ t = 0, weight = 2 }] }]", "actor[0].keys[0].weight: must be from 0 to 1"),
    ] {
        let message = Scenario::parse(&format!("version = 1\nduration = 1\n{toml}")).unwrap_err().to_string();
        assert!(message.starts_with("line 3") && message.contains(words), "{message}");
    }
}
