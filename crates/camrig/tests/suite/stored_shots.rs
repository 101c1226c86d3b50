//! Shots that a setup stores, and plays by name.
#![cfg(feature = "serde")]

use camrig::director::{Blend, Easing, Key, Mark};
use camrig::settings::ComposeSettings;
use camrig::{Rig, Settings, Setup, Shot};
use glam::{Vec3, vec3};

use crate::support::*;

const FILE: &str = r##"
[shots]
talk = [
  { two_shot = ["subject", "smith"], places = [[-0.3, 0.1], [0.3, 0.1]], blend_in = 0.8 },
  { over_shoulder = ["subject", "smith"], hold = 2 },
  { over_shoulder = ["smith", "target"], blend_out = { time = 1, easing = "out", arc = true } },
]
gate = [{ eye = [6, 3, 0], look_at = [0, 1, -9], fov_degrees = 30, real_time = true, priority = 2, end_after = 3 }]
side = [{ eye = { subject = [4, 0, 0] }, look_at = "subject", keep_in_sight = true, compose = { time = 0.3 } }]
tour = [{ keys = [{ eye = [9, 9, 9], roll_degrees = 5 }, { chase = true }], look_at = "#7", travel_time = 4, ramp = 1 }]
"##;

fn read(text: &str) -> Result<Setup, String> {
    let setup: Setup = toml::from_str(text).map_err(|error| error.to_string())?;
    setup.validate().map_err(|error| error.to_string())?;
    Ok(setup)
}

#[test]
fn a_file_reads_as_the_same_shots_built_in_code_and_survives_writing() {
    let (hero, smith, mut compose) = (Mark::PIVOT, Mark::actor("smith"), ComposeSettings::default());
    compose.time = 0.3;
    let talk = [
        Shot::two_shot(hero, smith).places([-0.3, 0.1], [0.3, 0.1]).blend_in(0.8),
        Shot::over_shoulder(hero, smith).hold(2.0),
        Shot::over_shoulder(smith, Mark::TARGET).blend_out(Blend::new(1.0).easing(Easing::Out).arc()),
    ];
    let gate = Shot::fixed([6.0, 3.0, 0.0], [0.0, 1.0, -9.0]).fov_degrees(30.0).real_time().priority(2).end_after(3.0);
    let side = Shot::tracking(Mark::subject([4.0, 0.0, 0.0]), hero).keep_in_sight().compose(compose);
    let keys = [Key::new([9.0; 3], [9.0; 3]).roll_degrees(5.0), Key::CHASE];
    let tour = Shot::path(keys, 4.0).looking_at(Mark::actor(7)).ramp(1.0);
    let built = Setup::from(Settings::orbit()).with_shots("talk", talk).with_shots("gate", [gate]);
    let built = built.with_shots("side", [side]).with_shots("tour", [tour]);
    assert_eq!(read(FILE).unwrap(), built);
    assert_eq!(read(&toml::to_string(&built).unwrap()).unwrap(), built);
}

#[test]
fn a_stored_shot_plays_by_name_and_follows_a_rebase() {
    let mut rig = Rig::from_setup(read(FILE).unwrap()).unwrap();
    assert_eq!(rig.play_named("gaet").unwrap_err().to_string(), "`name` is `gaet`, which names no stored shot");
    rig.rebase([100.0, 0.0, 0.0]);
    let id = rig.play_named("gate").unwrap();
    assert_at(eye(&step(&mut rig, Vec3::X * 100.0, &())), vec3(106.0, 3.0, 0.0), 1e-4);
    assert_eq!(rig.current_shot(), Some(id));
}

#[test]
fn a_bad_stored_shot_is_refused_with_its_cause() {
    let cases = [
        ("", "`shots.a` must have at least one shot"),
        ("{}", "exactly one of"),
        ("{ eye = [0, 0, 0] }", "`eye` needs a `look_at`"),
        ("{ eye = [0, 0], look_at = 'x' }", "expected a point"),
        ("{ eye = [0, 0, nan], look_at = 'x' }", "`shots.a[0].eye` must be finite"),
        ("{ eye = 'x', look_at = 'y', hlod = 1 }", "unknown field `hlod`"),
        ("{ eye = 'x', look_at = 'y', hold = 1, end_after = 1 }", "not both"),
        ("{ eye = 'x', look_at = 'y', blend_in = -1 }", "`shots.a[0].blend_in` must be 0 or more"),
        ("{ eye = 'x', look_at = 'y', compose = { fill = 9 } }", "`shots.a[0].compose.fill` must be from"),
        ("{ keys = [{ chase = true }, { eye = [0, 0, 0] }], travel_time = 1 }", "`keys[1]` needs `look_at`"),
        ("{ keys = [{ chase = true }, { chase = true }] }", "needs a `travel_time`"),
        ("{ two_shot = ['x', 'x'] }", "`shots.a[0].two_shot` must name two"),
    ];
    for (shot, cause) in cases {
        let problem = read(&format!("shots.a = [{shot}]")).unwrap_err();
        assert!(problem.contains(cause), "{shot}: {problem}");
    }
}
