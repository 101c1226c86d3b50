//! A game's recording, given to the command.

use camrig::{Frame, Rig};
use camrig_cli::feed::Feed;
use camrig_cli::scene::Scene;
use camrig_cli::stage::Stage;
use camrig_cli::timeline::Timeline;
use camrig_cli::trace::Trace;

use crate::support::*;

const GAME: &str = r#"
duration = 6
cameras = [{ name = "explore" }, { name = "aim", preset = "shoulder", priority = 1, when = "aiming", blend = 1 }]
box = [
  { center = [0, -0.5, 0], size = [40, 1, 40] },
  { center = [0, 1.5, 3.5], size = [20, 3, 0.5], yaw = 5, pitch = 10 },
  { size = [2, 3, 0.1], keys = [{ t = 3, center = [-4, 1.5, 1.5] }, { t = 6, center = [6, 1.5, 1.5] }] },
]
capsule = [{ center = [2, 1, -3], radius = 0.4, length = 2, roll = 30 }]
quad = [{ corners = [[-5, 0, -6], [5, 0, -6], [5, 3, -6], [-5, 3, -6]] }]
subject = [{ t = 0, position = [-3, 0, 0] }, { t = 6, position = [3, 0, 0] }]
input = [{ t = 0, mouse = [40, 10] }]
event = [{ t = 3.2, flags = { aiming = true }, shake = 0.6 }, { t = 5, flags = { aiming = false }, fov_kick = 8 }]
"#;

/// Plays it with a recorder, and writes the last two seconds to `bug.camrec`.
fn play(desk: &Desk, prepare: impl FnOnce(&mut Rig)) -> Vec<Frame> {
    let game = scenario(GAME);
    let (feed, scene) = (Feed::new(&game).unwrap(), Scene::load(&game).unwrap());
    let (mut rig, mut stage) = (feed.rig().unwrap(), Stage::new(&scene));
    prepare(&mut rig);
    rig.start_recording(2.0).unwrap();
    let step = |cue: camrig_cli::timeline::Cue| {
        stage.advance(cue.t);
        feed.step(&cue, &mut rig, stage.world()).unwrap()
    };
    let frames = Timeline::new(&game).cues().map(step).collect();
    desk.write("bug.camrec", rig.recording(stage.world()).unwrap().to_bytes());
    frames
}

#[track_caller]
fn assert_ends_as(desk: &Desk, frames: &[Frame]) {
    let trace = Trace::load(desk.path("out.jsonl")).unwrap();
    assert!(trace.frames.len() >= 120);
    for (line, frame) in trace.frames.iter().rev().zip(frames.iter().rev()) {
        assert_eq!((line.eye, line.rotation), (frame.eye().map(f64::from), frame.rotation().map(f64::from)));
        assert_eq!(line.camera.as_deref(), Some(frame.camera()));
    }
}

#[test]
fn run_replays_it_to_the_same_bits_and_render_draws_it() {
    let desk = Desk::new();
    let frames = play(&desk, |_| {});
    let outcome = desk.camrig(&["run", "bug.camrec", "--trace", "out.jsonl"]);
    assert!(outcome.code == Some(0) && !outcome.stderr.contains("stored frames"), "{outcome:?}");
    assert_ends_as(&desk, &frames);
    assert_eq!(desk.camrig(&["render", "bug.camrec", "-o", "bug.png", "--width", "64"]).code, Some(0));
    desk.camrig(&["run", "--trace", "bug.camrec"]).assert_refused("would be overwritten");
}

#[test]
fn its_solids_become_the_scenarios() {
    let desk = Desk::new();
    play(&desk, |_| {});
    let loaded = camrig_cli::scenario::Scenario::load(desk.path("bug.camrec")).unwrap();
    let wall = loaded.boxes.iter().find(|block| block.size[0] == 20.0).unwrap();
    assert!((wall.yaw - 5.0).abs() < 1e-3 && (wall.pitch - 10.0).abs() < 1e-3);
    assert_eq!((loaded.boxes.len(), loaded.capsules.len(), loaded.quads.len()), (3, 1, 2));
}

#[test]
fn with_other_settings_it_is_run_afresh_among_its_solids() {
    let desk = Desk::new();
    play(&desk, |_| {});
    let outcome = desk.camrig(&["run", "bug.camrec", "--set", "collision.min_radius=0.5", "--trace", "out.jsonl"]);
    assert!(outcome.code == Some(0) && outcome.stderr.contains("run afresh"), "{outcome:?}");
    let trace = Trace::load(desk.path("out.jsonl")).unwrap();
    assert!(trace.frames[0].cut && trace.frames.last().unwrap().obstruction.is_some());
}

#[test]
fn one_that_cannot_be_replayed_plays_its_stored_frames() {
    let desk = Desk::new();
    let frames = play(&desk, |rig| rig.add_constraint(|_, wish| wish.set_fov_degrees(50.0)));
    let outcome = desk.camrig(&["run", "bug.camrec", "--trace", "out.jsonl"]);
    assert!(outcome.stderr.contains("its stored frames are played"), "{outcome:?}");
    assert_ends_as(&desk, &frames);
}

#[test]
fn the_kept_sample_plays_and_a_piece_of_it_is_refused() {
    let (desk, sample) = (Desk::new(), include_bytes!("../../../camrig/tests/samples/recording-v1.camrec"));
    desk.write("old.camrec", sample).write("cut.camrec", &sample[..500]);
    assert_eq!(desk.camrig(&["run", "old.camrec", "--trace", "out.jsonl"]).code, Some(0));
    assert_eq!(Trace::load(desk.path("out.jsonl")).unwrap().frames.len(), 30);
    desk.camrig(&["run", "cut.camrec"]).assert_refused("cut.camrec: the recording is cut short");
}
