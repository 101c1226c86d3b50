use camrig::setup::{BlendRule, Camera};
use camrig::{Preset, Settings, Setup, Zone};

use crate::support::tuned;

const SAMPLE: &str = include_str!("../samples/setup-v1.toml");

fn refusal(text: &str) -> String {
    toml::from_str::<Setup>(text).unwrap_err().message().to_owned()
}

#[test]
fn the_kept_sample_reads_whole() {
    let shared = |preset| tuned(Settings::new(preset), |s| (s.pivot_height, s.lens.fov_degrees) = (1.4, 55.0));
    let explore = tuned(shared(Preset::Orbit), |s| {
        (s.compose.position, s.compose.dead_zone, s.compose.limits) = ([-0.2, 0.1], [0.1, 0.2], [0.6, 0.7]);
        (s.compose.time, s.compose.look_ahead_time) = (0.4, 0.3);
        s.confine = vec![Zone::cuboid([0.0, 5.0, 0.0], [60.0, 10.0, 60.0]).yaw_degrees(30.0)];
    });
    let aim = tuned(shared(Preset::Shoulder), |s| s.lens.near = 0.05);
    let boss = tuned(shared(Preset::Orbit), |s| {
        (s.pivot_height, s.compose.group, s.compose.fill, s.compose.max_fov_degrees) = (1.0, true, 0.7, 80.0);
    });
    let arena = Zone::sphere([20.0, 0.0, 0.0], 12.0).named("arena");
    let cellar = Zone::cuboid([0.0, -2.0, 0.0], [8.0, 3.0, 8.0]).yaw_degrees(45.0);
    let expected = Setup::new()
        .with_camera(Camera::new("explore", explore))
        .with_camera(Camera::new("aim", aim).priority(20).when("aiming").blend(0.2))
        .with_camera(Camera::new("boss", boss).priority(10).zone(arena).zone(cellar))
        .with_blend(BlendRule::new(1.0).from("boss").to("explore"));
    assert_eq!(toml::from_str::<Setup>(SAMPLE).unwrap(), expected);
    assert_eq!(toml::from_str::<Setup>(&toml::to_string(&expected).unwrap()).unwrap(), expected);
    assert_eq!(expected.validate(), Ok(()));
}

#[test]
fn a_settings_file_is_a_setup_of_one_camera() {
    let text = include_str!("../samples/settings-v1.toml");
    assert_eq!(toml::from_str::<Setup>(text).unwrap(), toml::from_str::<Settings>(text).unwrap().into());
}

#[test]
fn the_shared_table_lies_over_each_presets_own_defaults() {
    let text = "camera = { preset = 'chase', max_distance = 9 }\ncameras = [{ name = 'a' }, { name = 'b', preset = 'shoulder' }]";
    let setup: Setup = toml::from_str(text).unwrap();
    for (camera, preset) in setup.cameras.iter().zip([Preset::Chase, Preset::Shoulder]) {
        assert_eq!(camera.settings, tuned(Settings::new(preset), |s| s.max_distance = 9.0));
    }
}

#[test]
fn slips_are_refused_with_their_cause() {
    for (text, cause) in [
        ("cameras = [{ name = 'a', priorty = 1 }]", "unknown field `priorty`"),
        ("cameras = [{ name = 'a', lens = { fov = 1 } }]", "unknown field `fov`"),
        ("cameras = [{ priority = 1 }]", "`name`"),
        ("distance = 3\ncameras = [{ name = 'a' }]", "`distance` stands beside `cameras`"),
        ("camera = { distance = nan }", "`camera.distance` must be"),
        ("cameras = [{ name = 'a', zones = [{ center = [0, 0, 0] }] }]", "either a `size`"),
        ("version = 2", "version 2"),
        (&format!("cameras = [{}]", "{ name = 'a' },".repeat(4097)), "at most 4096 cameras"),
    ] {
        assert!(refusal(text).contains(cause), "{}", refusal(text));
    }
}

#[test]
fn a_setting_that_its_camera_ignores_is_a_warning_unless_it_was_given_to_all() {
    let text = r#"
        camera = { distance = 5, look = { invert_y = true } }
        cameras = [
          { name = "walk", fixed = { eye = [1, 2, 3] }, compose = { fill = 0.5 } },
          { name = "room", preset = "fixed", priority = 1, when = "in", shoulder = 1, look = { invert_x = true } },
          { name = "tied", when = "aiming" },
          { name = "low", priority = -1 },
        ]"#;
    let warnings = toml::from_str::<Setup>(text).unwrap().warnings();
    let fields: Vec<_> = warnings.iter().map(|warning| warning.field().trim_start_matches("cameras")).collect();
    assert_eq!(
        fields,
        ["[0].compose.fill", "[0].fixed.eye", "[1].shoulder", "[1].look.invert_x", "[2].priority", "[3].priority"]
    );
    let reason =
        "camera `walk`: `cameras[0].fixed.eye` has no effect: it is for a `fixed` camera, and this one is `orbit`";
    assert_eq!(warnings[1].to_string(), reason);
}
