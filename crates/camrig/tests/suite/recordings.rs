use camrig::setup::Camera;
use camrig::{Frame, OwnerId, RecordedShape, Recording, Rig, Settings, Shot, Status, Subject, View};
use glam::Vec3;

use crate::busy::*;
use crate::support::*;

const SAMPLE: &[u8] = include_bytes!("../samples/recording-v1.camrec");

fn through_a_file(rig: &Rig, world: &dyn camrig::World) -> Recording {
    Recording::from_bytes(&rig.recording(world).unwrap().to_bytes()).unwrap()
}

#[test]
fn two_seconds_from_the_middle_of_a_run_replay_to_the_same_bits_with_no_world() {
    let (mut game, mut rig) = Game::new();
    let mut unrecorded = rig.clone();
    rig.start_recording(2.0).unwrap();
    let mut frames = Vec::new();
    for now in 0..game.frames() {
        frames.push(game.play(&mut rig, now));
        assert_eq!(frames[now], game.play(&mut unrecorded, now));
        if now > 200 && now % 40 == 0 {
            let recording = through_a_file(&rig, &game.world);
            let replayed = recording.replay().unwrap();
            assert!((120..=155).contains(&replayed.len()), "{}", replayed.len());
            assert_eq!(replayed, frames[frames.len() - replayed.len()..]);
            assert!(recording.frames().iter().map(|frame| frame.eye).eq(replayed.iter().map(Frame::eye)));
        }
    }
    assert!(
        frames[200..].iter().any(|frame| frame.obstruction().is_some_and(|hit| hit.moving)),
        "the door was never met"
    );
}

#[test]
fn every_kind_of_call_replays() {
    let calls: [fn(&mut Rig); 21] = [
        |rig| rig.begin_mouse_look(),
        |rig| rig.keys(1.0, 0.5, -1.0),
        |rig| rig.set_yaw_degrees(30.0),
        |rig| rig.set_pitch_degrees(20.0),
        |rig| rig.set_distance(6.0),
        |rig| rig.look([f32::NAN, 0.0]),
        |rig| rig.switch_to(Settings::chase(), 0.1).unwrap(),
        |rig| rig.set_view(View::LookDown),
        |rig| rig.teleport(),
        |rig| rig.move_mount("cart", [1.0; 3], [0.0, 0.0, 0.0, 1.0]).unwrap(),
        |rig| rig.rebase([0.5, 0.0, 0.0]),
        |rig| rig.set_owners([OwnerId(7)]),
        |rig| rig.clear_mode(0.0).unwrap(),
        |rig| rig.set_camera(Camera::new("aim", Settings::shoulder()).priority(1)).unwrap(),
        |rig| rig.remove_camera("main").unwrap(),
        |rig| rig.set_setup(Settings::sidescroll().into()).unwrap(),
        |rig| assert!(rig.play_sequence([1.0, 2.0].map(|x| Shot::fixed([x, 2.0, 2.0], PIVOT))).is_ok()),
        |rig| assert!(rig.skip(rig.current_shot().unwrap())),
        |rig| assert!(rig.stop(rig.current_shot().unwrap()) && rig.shake(1.0).is_ok()),
        |rig| rig.clear_kicks(),
        |rig| assert!(rig.shake(-1.0).is_err()),
    ];
    let (mut rig, world) = (rig(Settings::orbit()), world_of([wall_at(2.0).owner(OwnerId(7))]));
    rig.start_recording(60.0).unwrap();
    let mut frames = Vec::new();
    for call in calls {
        call(&mut rig);
        frames.extend(walk(&mut rig, 0.2, &world, |t| Vec3::X * t));
    }
    frames.push(rig.update(-1.0, &Subject::at([f32::NAN; 3]), WIDE, &world));
    assert_eq!(frames.iter().filter(|frame| matches!(frame.status(), Status::BadInput(_))).count(), 2);
    assert_eq!(through_a_file(&rig, &world).replay().unwrap(), frames);
}

/// A call that the recorder does not hear would make every replay that holds it go wrong.
#[test]
fn every_public_method_that_changes_a_rig_is_recorded() {
    let closures = ["set_mode", "add_constraint", "clear_constraints", "set_director", "clear_director"];
    let mut bodies = Vec::new();
    for file in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src/rig")).unwrap() {
        let source =
            std::fs::read_to_string(file.unwrap().path()).unwrap().replace("(\n        &mut self", "(&mut self");
        for (start, _) in source.match_indices("(&mut self") {
            let (head, name) = source[..start].rsplit_once("fn ").unwrap();
            bodies.push((
                name.to_owned(),
                head.ends_with("pub "),
                source[start..].split("\n    }\n").next().unwrap().to_owned(),
            ));
        }
    }
    let heard: Vec<_> =
        bodies.iter().filter(|(_, _, body)| body.contains("record!") || body.contains("recorder")).collect();
    let calls_one = |body: &str| heard.iter().any(|(name, ..)| body.contains(&format!("self.{name}(")));
    let mut unheard: Vec<_> =
        bodies.iter().filter(|method| method.1 && !heard.contains(method) && !calls_one(&method.2)).collect();
    unheard.retain(|(name, ..)| !closures.contains(&name.as_str()) && name != "set_settings");
    assert!(heard.len() > 25 && unheard.is_empty(), "add `record!` to {unheard:#?}");
}

#[test]
fn recording_allocates_nothing_when_steady() {
    let (mut rig, world) = (rig(Settings::orbit()), world_of([wall_at(3.0)]));
    rig.start_recording(1.0).unwrap();
    step(&mut rig, Vec3::ZERO, &world);
    let counted = allocation_counter::measure(|| {
        for t in times(10.0, 60) {
            rig.look([5.0, 0.0]);
            step(&mut rig, Vec3::X * t, &world);
        }
    });
    assert_eq!(counted.count_total, 0);
}

#[test]
fn the_solids_near_by_go_in_but_for_the_subjects_own() {
    let (mut game, mut rig) = Game::new();
    game.world.add(block([500.0; 3], [501.0; 3]));
    game.world.add(block([0.0; 3], [1.0; 3]).owner(OwnerId(1)));
    rig.set_owners([OwnerId(1)]);
    rig.start_recording(1.0).unwrap();
    assert!(rig.recording(&game.world).is_none());
    game.play(&mut rig, 0);
    let recording = through_a_file(&rig, &game.world);
    let kinds: Vec<_> = recording.solids().iter().map(|solid| (solid.is_foliage, solid.is_moving)).collect();
    assert_eq!(kinds, [(false, false), (false, false), (false, false), (true, false), (false, true)]);
    assert_eq!(
        recording.solids()[2].shape,
        RecordedShape::Capsule { ends: [[-1.0, 0.0, 2.0], [-1.0, 4.0, 2.0]], radius: 0.1 }
    );
}

#[test]
fn a_rig_with_closures_says_that_it_cannot_replay_and_keeps_its_frames() {
    let mut rig = rig(Settings::orbit());
    rig.start_recording(1.0).unwrap();
    stand(&mut rig, 0.1, &());
    rig.add_constraint(|_, wish| wish.set_fov_degrees(33.0));
    stand(&mut rig, 0.1, &());
    let recording = through_a_file(&rig, &());
    assert!(recording.replay().unwrap_err().to_string().contains("replays differently from frame 7"));
    assert_eq!(recording.frames()[7].lens.fov_degrees, 33.0);
}

#[test]
fn the_kept_sample_opens_and_has_its_frames() {
    let recording = Recording::from_bytes(SAMPLE).unwrap();
    let (frames, last) = (recording.frames(), recording.frames().last().unwrap());
    assert_eq!((frames.len(), recording.solids().len(), recording.rig().unwrap().live_camera()), (30, 3, "explore"));
    assert_eq!((frames[9].camera.as_str(), frames[10].camera.as_str()), ("explore", "aim"));
    assert_eq!((&frames[10].flags[..], last.actors.len()), (&[("aiming".to_owned(), true)][..], 1));
    assert_at(last.feet.into(), Vec3::X * 0.58, 1e-6);
    assert_at(last.eye.into(), Vec3::new(0.7363, 1.4723, 2.0567), 1e-4);
}

#[test]
fn a_recording_that_is_cut_short_or_damaged_is_refused_with_the_cause() {
    let refusal = |bytes: &[u8]| Recording::from_bytes(bytes).unwrap_err().to_string();
    assert_eq!(
        refusal(&SAMPLE[..1000]),
        format!("`recording` is cut short: it has 1000 of its {} bytes", SAMPLE.len())
    );
    assert!(refusal(&rig(Settings::orbit()).save()).contains("some other kind of data"));
    let mut damaged = SAMPLE.to_vec();
    damaged[23] = 100;
    assert!(refusal(&damaged).contains("its checksum is wrong"));
    reseal(&mut damaged);
    assert!(refusal(&damaged).contains("malformed"));
}
