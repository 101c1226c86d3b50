//! The draw plan must give the same picture as drawing everything.

use glam::{DQuat, EulerRot};

use super::*;
use crate::house::{self, DOORWAYS, OUTDOORS};
use crate::run::{CameraKind, run};
use crate::scenario::{OrbitKey, SubjectKey};

const SIZE: [usize; 2] = [128, 72];
const AS_PLANNED: Rule = |stage, wanted| wanted(stage);
const ALL_LAST: Rule = |stage, _| stage == Stage::Last;
const STRADDLERS_ONLY_LAST: Rule = |stage, wanted| wanted(stage) && (stage == Stage::Last || !wanted(Stage::Last));

fn film(scenario: &Scenario) -> (Film, Vec<TraceFrame>) {
    let set = crate::scene::Scene::load(scenario).unwrap();
    (Film::new(scenario, &set), run(scenario, &set, CameraKind::default()).unwrap().frames)
}

fn blank(frame: &TraceFrame, size: [usize; 2]) -> Canvas {
    Canvas::new(&camera_of(frame), size, 0..size[1])
}

fn faces_shown(canvas: &Canvas) -> impl Iterator<Item = Option<u32>> {
    (0..SIZE[0] * SIZE[1]).map(|index| canvas.shown(index % SIZE[0], index / SIZE[0]).face)
}

/// How many samples differ from those drawn with no culling, and how many of the latter show the subject.
fn compare(film: &Film, index: usize, frame: &TraceFrame, rule: Rule) -> (usize, usize) {
    let things = film.things(index, frame);
    let (mut planned, mut whole) = (blank(frame, SIZE), blank(frame, SIZE));
    assert_eq!(film.draw(&mut planned, frame, &things, rule).overruns(), 0);
    film.scene.draw_all(&mut whole, &things);
    let subject = film.scene.faces.len()..film.scene.faces.len() + things[0].faces.len();
    let wrong = faces_shown(&planned).zip(faces_shown(&whole)).filter(|(planned, whole)| planned != whole).count();
    (wrong, faces_shown(&whole).flatten().filter(|&id| subject.contains(&(id as usize))).count())
}

fn wrong_frames(film: &Film, frames: &[TraceFrame], rule: Rule) -> Vec<f64> {
    let wrong = frames.iter().enumerate().filter(|(index, frame)| compare(film, *index, frame, rule).0 > 0);
    wrong.map(|(_, frame)| frame.t).collect()
}

/// From the hall into the yard, 2 cm a frame, with the camera behind.
fn walk_out() -> Scenario {
    let subject = vec![SubjectKey::at(0.0, [0.0, 0.0, 3.0]).facing(180.0), SubjectKey::at(5.0, [0.0, 0.0, 9.0])];
    Scenario { duration: 5.0, subject, orbit: vec![OrbitKey::new(0.0, 182.0, 5.0, 2.6)], ..house::scenario() }
}

#[test]
fn the_player_is_whole_before_in_and_beyond_the_doorway() {
    let (film, frames) = film(&walk_out());
    for (index, frame) in frames.iter().enumerate() {
        let (wrong, subject) = compare(&film, index, frame, AS_PLANNED);
        assert!(
            wrong == 0 && subject > 200,
            "at t = {}, {wrong} samples are wrong and {subject} show the subject",
            frame.t
        );
    }
    let mut cells: Vec<_> = frames.iter().map(|frame| frame.cell.clone().flatten().unwrap()).collect();
    cells.dedup();
    assert_eq!(cells, ["hall", OUTDOORS]);
    let seal = DOORWAYS[0].max[2];
    let nearer_than_near = frames.iter().filter(|frame| (0.0..frame.near).contains(&(seal - frame.eye[2])));
    assert!(nearer_than_near.count() >= 3);
}

#[test]
fn with_dynamics_last_the_player_vanishes() {
    let (film, frames) = film(&walk_out());
    assert!(wrong_frames(&film, &frames, ALL_LAST).len() > 100);
    let gone = frames.iter().enumerate().map(|(index, frame)| compare(&film, index, frame, ALL_LAST));
    assert!(gone.filter(|(wrong, subject)| wrong >= subject).count() > 50);
    assert!(wrong_frames(&film, &frames, STRADDLERS_ONLY_LAST).len() > 20);
}

#[test]
fn the_whole_built_in_walk_is_drawn_as_with_no_culling() {
    let (film, frames) = film(&Scenario { hz: Some(15.0), ..house::scenario() });
    assert_eq!(wrong_frames(&film, &frames, AS_PLANNED), [0.0; 0]);
}

#[test]
fn every_doorway_is_drawn_as_with_no_culling_from_within_it() {
    let (film, frames) = film(&Scenario { duration: 0.0, ..house::scenario() });
    for doorway in DOORWAYS {
        let middle = DVec3::from(doorway.min).midpoint(doorway.max.into());
        for (step, turn) in (-3..=3).flat_map(|step| (0..6).map(move |turn| (step, turn))) {
            let eye = middle + DVec3::AXES[doorway.axis()] * 0.05 * f64::from(step);
            let rotation =
                DQuat::from_euler(EulerRot::YXZ, 0.1 + 1.05 * f64::from(turn), 0.2 * f64::from(turn % 3) - 0.23, 0.0);
            let frame = TraceFrame { eye: eye.into(), rotation: rotation.into(), ..frames[0].clone() };
            assert_eq!(compare(&film, 0, &frame, AS_PLANNED).0, 0, "{}, step {step}, turn {turn}", doorway.name);
        }
    }
}

#[test]
fn a_punch_cuts_away_terrain_that_runs_through_a_room() {
    let subject = vec![SubjectKey::at(0.0, [0.0, 0.0, 6.0])];
    let scenario =
        Scenario { duration: 0.0, subject, orbit: vec![OrbitKey::new(0.0, 0.0, 5.0, 2.0)], ..house::scenario() };
    let (mut film, frames) = film(&scenario);
    let drawn = |film: &Film| {
        let mut canvas = blank(&frames[0], SIZE);
        film.draw(&mut canvas, &frames[0], &[], AS_PLANNED);
        faces_shown(&canvas).collect::<Vec<_>>()
    };
    let before = drawn(&film);
    let terrain = Face::sheet([[-1.8, 0.5, 4.8], [1.8, 0.5, 4.8], [0.0, 0.5, -0.8]]);
    let rooms = film.rooms.as_mut().unwrap();
    rooms.faces[rooms.graph.cell(OUTDOORS).unwrap().0 as usize].push(film.scene.faces.len() as u32);
    film.scene.faces.push(terrain);
    assert!(compare(&film, 0, &frames[0], AS_PLANNED).0 > 50, "with no punch, the terrain must show");
    assert!(drawn(&film) == before);
}
