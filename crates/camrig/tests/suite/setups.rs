use camrig::setup::{BlendRule, Camera};
use camrig::{Actor, Frame, Rig, Settings, Setup, Status, Subject, Zone};
use glam::{Vec3, vec3};

use crate::support::*;

fn orbit_at(distance: f32) -> Settings {
    tuned(Settings::orbit(), |settings| settings.distance = distance)
}

fn rig_of(cameras: impl IntoIterator<Item = Camera>) -> Rig {
    Rig::from_setup(cameras.into_iter().fold(Setup::new(), Setup::with_camera)).unwrap()
}

fn explore() -> Camera {
    Camera::new("explore", Settings::orbit())
}

fn aim() -> Camera {
    Camera::new("aim", Settings::shoulder()).priority(20).when("aiming").blend(0.2)
}

/// Its zone runs from x = 5 to 15.
fn room() -> Camera {
    Camera::new("room", orbit_at(8.0)).priority(1).zone(Zone::cuboid([10.0, 1.0, 0.0], [10.0, 4.0, 4.0]).named("lift"))
}

fn live_at(rig: &mut Rig, x: f32) -> String {
    step(rig, Vec3::X * x, &()).camera().to_owned()
}

fn eye_step(a: &Frame, b: &Frame) -> f32 {
    eye(a).distance(eye(b))
}

#[test]
fn the_highest_eligible_camera_is_live_and_a_switch_is_an_event() {
    let mut rig = rig_of([explore(), aim(), room()]);
    assert_eq!(live_at(&mut rig, 6.0), "room");
    assert!(rig.camera_switch().is_none() && !rig.is_blending());
    rig.set_flag("aiming", true).unwrap();
    assert_eq!(live_at(&mut rig, 6.0), "aim");
    let switch = rig.camera_switch().unwrap();
    assert_eq!((switch.from(), switch.to(), switch.seconds()), ("room", "aim", 0.2));
    assert_eq!(live_at(&mut rig, 3.0), "aim");
    assert!(rig.camera_switch().is_none());
    rig.set_flag("aiming", false).unwrap();
    assert_eq!(live_at(&mut rig, 3.0), "explore");
}

#[test]
fn with_none_eligible_the_first_is_live() {
    assert_eq!(live_at(&mut rig_of([room(), aim()]), 0.0), "room");
    assert_eq!(live_at(&mut rig(Settings::orbit()), 0.0), "main");
}

#[test]
fn a_zone_holds_until_the_body_is_half_a_metre_outside() {
    let mut rig = rig_of([explore(), room()]);
    let live = [4.9, 5.1, 4.6, 4.4, 4.9].map(|x| live_at(&mut rig, x));
    assert_eq!(live, ["explore", "room", "room", "explore", "explore"]);
}

#[test]
fn a_zone_moves_and_turns() {
    let mut rig = rig_of([explore(), room()]);
    assert_eq!(live_at(&mut rig, -50.0), "explore");
    rig.move_zone("lift", [-46.0, 1.0, 0.0], 0.0).unwrap();
    assert_eq!(live_at(&mut rig, -50.0), "room");
    rig.move_zone("lift", [-46.0, 1.0, 0.0], 90.0).unwrap();
    assert_eq!(live_at(&mut rig, -50.0), "explore");
    assert_eq!(rig.setup().cameras[1].zones[0].yaw_degrees, 90.0);
    assert_eq!(rig.move_zone("lfit", [0.0; 3], 0.0).unwrap_err().field(), "name");
}

#[test]
fn many_zones_give_what_testing_each_would() {
    let center = |i: usize| vec3((i % 30) as f32 * 5.0, 0.9, (i / 30) as f32 * 5.0);
    let zoned = |i: usize| Camera::new(i.to_string(), Settings::orbit()).priority(1).zone(Zone::sphere(center(i), 1.5));
    let mut rig = rig_of([explore()].into_iter().chain((0..900).map(zoned)));
    let (mut held, mut entered) = (None, 0);
    for t in times(60.0, 60) {
        let feet =
            vec3(70.0 + 70.0 * (0.2 * t).sin(), 0.0, 70.0 + 70.0 * (0.13 * t).cos()) + (t / 7.0).floor() * Vec3::X;
        let reaches = |i: usize| center(i).distance(feet.with_y(0.9)) <= if held == Some(i) { 2.0 } else { 1.5 };
        let now = (0..900).find(|&i| reaches(i));
        entered += usize::from(now.is_some() && held.is_none());
        held = now;
        assert_eq!(step(&mut rig, feet, &()).camera(), held.map_or("explore".into(), |i| i.to_string()), "at {t}");
    }
    assert!(entered > 50);
}

#[test]
fn a_switch_takes_the_time_of_the_closest_rule() {
    let seconds = |rules: &[BlendRule]| {
        let mut setup = Setup::new().with_camera(explore().blend(3.0)).with_camera(aim());
        setup.blends = rules.to_vec();
        let mut rig = Rig::from_setup(setup).unwrap();
        step(&mut rig, Vec3::ZERO, &());
        [true, false].map(|aiming| {
            rig.set_flag("aiming", aiming).unwrap();
            let is_cut = step(&mut rig, Vec3::ZERO, &()).is_cut();
            let seconds = rig.camera_switch().unwrap().seconds();
            assert_eq!(is_cut, seconds == 0.0);
            seconds
        })
    };
    let (pair, to) = (BlendRule::new(0.0).from("explore").to("aim"), BlendRule::new(1.0).to("aim"));
    let (from, any) = (BlendRule::new(2.0).from("explore"), BlendRule::new(4.0));
    let rules = [pair, to, from, any];
    let found: Vec<_> = (0..5).map(|skip| seconds(&rules[skip..])).collect();
    assert_eq!(found, [[0.0, 4.0], [1.0, 4.0], [2.0, 4.0], [4.0, 4.0], [0.2, 0.2]]);
}

#[test]
fn heading_and_zoom_carry_over_even_through_a_camera_that_limits_or_ignores_them() {
    let sprint = Camera::new("sprint", orbit_at(4.5)).priority(1).when("sprinting");
    let side = Camera::new("side", Settings::sidescroll()).priority(2).when("side");
    let mut rig = rig_of([explore(), aim(), sprint, side]);
    stand(&mut rig, 0.1, &());
    rig.set_yaw_degrees(70.0);
    rig.set_pitch_degrees(10.0);
    rig.set_distance(10.0);
    for (flag, distance, yaw) in [("sprinting", 11.25, 70.0), ("aiming", 4.0, 70.0), ("side", 8.0, 0.0)] {
        rig.set_flag(flag, true).unwrap();
        stand(&mut rig, 1.0, &());
        assert_near(rig.distance(), distance, 1e-4);
        assert_near(rig.yaw_degrees(), yaw, 3.0);
        rig.set_flag(flag, false).unwrap();
        assert_near(boom(&stand(&mut rig, 3.0, &())), 10.0, 0.01);
        assert_near(rig.yaw_degrees(), 70.0, 3.0);
        assert_near(rig.pitch_degrees(), 10.0, 0.5);
    }
}

#[test]
fn the_players_options_hold_in_every_camera_and_through_a_new_setup() {
    let mut rig = rig_of([explore(), aim()]);
    rig.set_flag("aiming", true).unwrap();
    stand(&mut rig, 0.1, &());
    rig.set_settings(tuned(rig.settings().clone(), |settings| settings.look.invert_y = true)).unwrap();
    for round in 1..=2 {
        rig.look([0.0, 100.0]);
        assert_eq!(stand(&mut rig, 1.0, &()).camera(), "aim");
        assert_near(rig.pitch_degrees(), -8.0 * round as f32, 1e-3);
        rig.set_setup(Setup::new().with_camera(explore()).with_camera(aim())).unwrap();
    }
}

#[test]
fn options_that_the_player_left_alone_follow_the_file() {
    let mut rig = rig_of([explore(), aim()]);
    for sensitivity in [0.3, 0.4] {
        rig.set_setup(tuned(Settings::orbit(), |settings| settings.look.mouse_sensitivity = sensitivity).into())
            .unwrap();
        assert_eq!(rig.settings().look.mouse_sensitivity, sensitivity);
    }
}

#[test]
fn cameras_are_changed_added_removed_and_replaced_with_no_jump() {
    let mut rig = rig_of([explore().blend(0.0)]);
    let mut frames = walk(&mut rig, 0.1, &(), |_| Vec3::ZERO);
    let mut expect = |rig: &mut Rig, name: &str, distance: f32| {
        frames.extend(walk(rig, 2.0, &(), |_| Vec3::ZERO));
        assert_eq!(frames.last().unwrap().camera(), name);
        assert_near(boom(frames.last().unwrap()), distance, 0.01);
    };
    rig.set_camera(Camera::new("explore", orbit_at(6.0)).blend(0.0)).unwrap();
    expect(&mut rig, "explore", 6.0);
    rig.set_camera(Camera::new("far", orbit_at(8.0)).priority(1)).unwrap();
    expect(&mut rig, "far", 8.0);
    rig.remove_camera("far").unwrap();
    expect(&mut rig, "explore", 6.0);
    rig.set_setup(Settings::orbit().into()).unwrap();
    expect(&mut rig, "main", 4.0);
    assert!(greatest_step(&frames, eye_step) < 0.11 && !frames[1..].iter().any(Frame::is_cut));
}

#[test]
fn the_same_setup_again_changes_no_frame() {
    let mut rig = rig_of([explore(), room()]);
    walk(&mut rig, 0.2, &(), |t| Vec3::X * (4.0 + 6.0 * t));
    let mut twin = rig.clone();
    rig.set_setup(rig.setup()).unwrap();
    let route = |_| Vec3::X * 4.8;
    assert_eq!(walk(&mut rig, 1.0, &(), route), walk(&mut twin, 1.0, &(), route));
}

#[test]
fn a_bad_setup_is_refused_by_camera_and_field_and_the_old_one_runs_on() {
    let mut rig = rig_of([explore(), aim()]);
    let mut twin = rig.clone();
    let good = || Setup::new().with_camera(explore());
    let near = Camera::new("close", tuned(Settings::orbit(), |settings| settings.lens.near = f32::NAN));
    for (setup, camera, field) in [
        (Setup::new(), None, "cameras"),
        (good().with_camera(explore()), Some("explore"), "cameras[1].name"),
        (good().with_camera(near), Some("close"), "cameras[1].lens.near"),
        (good().with_camera(aim().blend(-1.0)), Some("aim"), "cameras[1].blend"),
        (good().with_camera(room().zone(Zone::sphere([0.0; 3], -1.0))), Some("room"), "cameras[1].zones[1].radius"),
        (good().with_blend(BlendRule::new(1.0).to("nobody")), None, "blends[0].to"),
        (good().with_blend(BlendRule::new(1.0)).with_blend(BlendRule::new(2.0)), None, "blends[1]"),
    ] {
        let error = rig.set_setup(setup).unwrap_err();
        assert_eq!((error.camera(), error.field()), (camera, field));
    }
    assert!(rig.remove_camera("nobody").is_err() && rig.set_flag("", true).is_err());
    assert_eq!((rig.setup(), stand(&mut rig, 0.5, &())), (twin.setup(), stand(&mut twin, 0.5, &())));
}

#[test]
fn a_refused_frame_enters_no_zone() {
    let mut rig = rig_of([explore(), room()]);
    live_at(&mut rig, 4.8);
    rig.add_constraint(|_, wish| wish.set_eye([f32::NAN; 3]));
    let refused = rig.update(DT, &Subject::at([5.2, 0.0, 0.0]), WIDE, &());
    assert!(matches!(refused.status(), Status::BadInput(_)) && rig.camera_switch().is_none());
    rig.clear_constraints();
    assert_eq!((refused.camera(), live_at(&mut rig, 4.8).as_str(), rig.is_blending()), ("explore", "explore", false));
}

#[test]
fn zones_and_actors_move_with_the_origin() {
    let mut rig = rig_of([explore(), room()]);
    rig.set_actors([Actor::new([1.0, 0.0, 0.0], 0.5)]).unwrap();
    assert_eq!(live_at(&mut rig, 6.0), "room");
    rig.rebase([-100.0, 0.0, 0.0]);
    assert_eq!([-95.3, -96.0].map(|x| live_at(&mut rig, x)), ["room", "explore"]);
    assert_eq!(rig.actors()[0].center, [-99.0, 0.0, 0.0]);
}

#[test]
fn bad_actors_are_refused_and_the_last_list_stays() {
    let (mut rig, good) = (rig(Settings::orbit()), Actor::new([0.0; 3], 1.0).id("boss"));
    rig.set_actors([good]).unwrap();
    assert_eq!(rig.set_actors([good, good.weight(f32::NAN)]).unwrap_err().field(), "actors[1].weight");
    assert_eq!(rig.set_actors(std::iter::repeat(good)).unwrap_err().field(), "actors");
    assert_eq!(rig.actors(), [good]);
}

#[test]
fn cameras_that_are_not_eligible_cost_no_queries() {
    let world = world_of([wall_at(3.0)]);
    let frames = |mut rig: Rig| walk(&mut rig, 1.0, &world, |t| Vec3::X * t);
    let (alone, among) = (frames(rig_of([explore()])), frames(rig_of([explore(), aim(), room()])));
    assert_eq!(alone, among);
}

#[test]
fn switching_and_moving_things_allocates_nothing() {
    let mut rig = rig_of([explore(), aim(), room(), Camera::new("rival", orbit_at(3.0))]);
    let world = world_of([wall_at(3.5)]);
    let mut switches = 0;
    let mut run = || {
        for t in times(4.0, 60) {
            rig.set_flag("aiming", t % 2.0 > 1.5).unwrap();
            rig.move_zone("lift", [10.0 * t.cos(), 1.0, 0.0], t).unwrap();
            rig.set_actors([Actor::new([t, 0.0, 0.0], 1.0)]).unwrap();
            step(&mut rig, Vec3::ZERO, &world);
            switches += usize::from(rig.camera_switch().is_some());
        }
    };
    run();
    assert_eq!(allocation_counter::measure(run).count_total, 0);
    assert!(switches >= 10, "{switches}");
}

#[test]
fn the_best_of_many_views_is_found_within_the_budget() {
    // Only the last of them is on the subject's side of the wall.
    let watcher = |i: usize| {
        Camera::new(i.to_string(), Settings::fixed([i as f32 * 0.1, 3.0, if i < 39 { 9.0 } else { -6.0 }])).blend(0.0)
    };
    let world = world_of([wall_at(3.0)]);
    let alone = walk(&mut rig_of([watcher(0)]), 2.0, &world, |t| Vec3::X * 2.0 * t);
    let frames = walk(&mut rig_of((0..40).map(watcher)), 2.0, &world, |t| Vec3::X * 2.0 * t);
    let mut live: Vec<&str> = frames.iter().map(Frame::camera).collect();
    live.dedup();
    assert_eq!(live, ["0", "39"]);
    let added: Vec<u32> = frames
        .iter()
        .zip(&alone)
        .map(|(among, alone)| among.query_count().saturating_sub(alone.query_count()))
        .collect();
    assert!(added[0] <= 32 && added[1..].iter().all(|&count| count <= 12) && added[120] == 4, "{added:?}");
}
