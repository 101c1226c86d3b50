//! The built-in house is what its plan says, and the walk through it is a fair one.

use camrig_cli::exact::Bounds;
use camrig_cli::house::{self, DOORWAYS, OUTDOORS, ROOMS, WALL};
use camrig_cli::metrics::measure;
use camrig_cli::oracle::Oracle;
use camrig_cli::run::{CameraKind, run};
use camrig_cli::scene::Scene;
use camrig_cli::timeline::Timeline;
use glam::DVec3;

fn holds(min: [f64; 3], max: [f64; 3], margin: f64, point: DVec3) -> bool {
    Bounds { min: min.into(), max: max.into() }.overlaps(&Bounds::around(point, margin))
}

fn room_at(point: DVec3) -> &'static str {
    ROOMS.iter().find(|room| holds(room.min, room.max, 0.0, point)).map_or(OUTDOORS, |room| room.name)
}

#[test]
fn each_doorway_is_open_between_the_rooms_that_it_names() {
    let scene = Scene::load(&house::scenario()).unwrap();
    let oracle = Oracle::new(&scene);
    for doorway in DOORWAYS {
        let middle = DVec3::from(doorway.min).midpoint(doorway.max.into());
        let [a, b] = [-WALL, WALL].map(|step| middle + DVec3::AXES[doorway.axis()] * step);
        assert!(!oracle.tunnels(a, b), "{} is blocked", doorway.name);
        assert!([[room_at(a), room_at(b)], [room_at(b), room_at(a)]].contains(&doorway.rooms), "{}", doorway.name);
    }
}

#[test]
fn the_only_ways_out_of_a_room_are_its_doorways() {
    let scene = Scene::load(&house::scenario()).unwrap();
    let (oracle, rng) = (Oracle::new(&scene), &mut fastrand::Rng::with_seed(5));
    for room in ROOMS.iter().cycle().take(20_000) {
        let (min, max, axis) = (DVec3::from(room.min), DVec3::from(room.max), rng.usize(..3));
        let mut lining = min + (max - min) * DVec3::new(rng.f64(), rng.f64(), rng.f64());
        lining[axis] = if rng.bool() { min[axis] - WALL / 4.0 } else { max[axis] + WALL / 4.0 };
        let is_doorway = DOORWAYS.iter().any(|doorway| holds(doorway.min, doorway.max, 0.0, lining));
        assert_eq!(oracle.has_room(lining, 0.0, 0.0), is_doorway, "{} at {lining}", room.name);
    }
}

#[test]
fn a_rooms_pieces_stay_within_its_lining() {
    for piece in house::pieces() {
        let Some(room) = ROOMS.iter().find(|room| Some(room.name) == piece.room) else { continue };
        let within = |corner: [f64; 3]| holds(room.min, room.max, WALL / 2.0 + 1e-9, corner.into());
        assert!(within(piece.min) && within(piece.max), "{piece:?}");
    }
}

#[test]
fn the_walk_visits_every_room_and_touches_nothing() {
    let scenario = house::scenario();
    scenario.validate().unwrap();
    let scene = Scene::load(&scenario).unwrap();
    let (oracle, mut visited) = (Oracle::new(&scene), std::collections::BTreeSet::new());
    for cue in Timeline::new(&scenario).cues() {
        for height in [0.6, 0.9, 1.5] {
            assert!(oracle.has_room(cue.feet + DVec3::Y * height, 0.25, cue.t), "{height} above {}", cue.feet);
        }
        assert!(!oracle.has_room(cue.feet, 0.2, cue.t), "in the air at {}", cue.feet);
        visited.insert(room_at(cue.feet + DVec3::Y));
    }
    assert_eq!(visited.len(), ROOMS.len() + 1);
}

#[test]
fn no_doorway_on_the_walk_is_taken_for_a_leak() {
    let walk = house::scenario();
    let scene = Scene::load(&walk).unwrap();
    let trace = run(&walk, &scene, CameraKind::Rig).unwrap();
    for (sample, frame) in measure(&walk, &scene, &trace).unwrap().iter().zip(&trace.frames) {
        assert!(!sample.leaked, "at t = {}, from {:?}", frame.t, frame.eye);
    }
}
