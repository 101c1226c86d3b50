//! Nothing overflows or panics, over the whole range of `i32`. The test profile traps overflow.

use std::cell::Cell;

use camrig_fixed::{
    Bounds, Camera, Error, Hit, Line, Matrix, Object, Room, Rule, Settings, Subject, Triangle, WORLD_LIMIT, World,
};
use proptest::array::uniform3;
use proptest::collection::vec;
use proptest::prelude::*;

use crate::scene::Point;

fn number() -> impl Strategy<Value = i32> {
    let edges = vec![i32::MIN, -WORLD_LIMIT - 1, -WORLD_LIMIT, -1, 0, 1, WORLD_LIMIT, WORLD_LIMIT + 1, i32::MAX];
    prop_oneof![1 => prop::sample::select(edges), 3 => (any::<i32>(), 0..32).prop_map(|(value, shift)| value >> shift)]
}

fn point() -> impl Strategy<Value = Point> {
    uniform3(number())
}

fn in_world(point: Point) -> bool {
    point.iter().all(|part| (-WORLD_LIMIT..=WORLD_LIMIT).contains(part))
}

fn settings_from(numbers: [i32; 13]) -> Settings {
    let mut s = Settings::default();
    [s.body_height, s.pivot_height, s.distance, s.height, s.pull, s.drag, s.top_speed, s.look_ahead, ..] = numbers;
    [.., s.patience, s.teleport_distance, s.near_plane[0], s.near_plane[1], s.near_plane[2]] = numbers;
    s
}

/// Settings that are accepted: each number that is refused is brought to the end of its range.
fn settings() -> impl Strategy<Value = Settings> {
    prop::array::uniform13(number()).prop_map(|mut numbers| {
        while let Err(Error::Setting { value, min, max, .. }) = Camera::new(settings_from(numbers)) {
            numbers = numbers.map(|number| if number == value { value.clamp(min, max) } else { number });
        }
        settings_from(numbers)
    })
}

/// Subjects that leap about, or take a stride from the place before.
fn subjects() -> impl Strategy<Value = Vec<Subject>> {
    vec((point(), number(), prop::bool::weighted(0.8)), 1..12).prop_map(|moves| {
        let mut feet = [0_i32; 3];
        let subjects = moves.into_iter().enumerate().map(|(index, (point, facing, strides))| {
            feet = if strides && index > 0 { [0, 1, 2].map(|i| feet[i].saturating_add(point[i] >> 12)) } else { point };
            Subject::at(feet).facing(facing)
        });
        subjects.collect()
    })
}

fn follow(settings: Settings, subjects: &[Subject], world: &(impl World + ?Sized)) -> Result<(), TestCaseError> {
    let mut camera = Camera::new(settings).unwrap();
    for &subject in subjects {
        let before = camera.clone();
        match camera.step(subject, world) {
            Ok(frame) => prop_assert!(in_world(subject.feet) && in_world(frame.eye) && frame.pitch.abs() <= 1024),
            Err(error) => {
                prop_assert_eq!((error, &camera), (Error::OutOfWorld(subject.feet), &before));
                prop_assert!(!in_world(subject.feet));
            }
        }
    }
    Ok(())
}

/// A world that answers with whatever comes next on its list.
struct Nonsense {
    answers: Vec<Option<(Point, Option<Point>)>>,
    asked: Cell<usize>,
}

impl World for Nonsense {
    fn line_test(&self, _: &Line) -> Option<Hit> {
        let turn = self.asked.replace(self.asked.get() + 1);
        self.answers[turn % self.answers.len()].map(|(point, normal)| Hit::new(point, normal))
    }
}

proptest! {
    #![proptest_config(crate::seeded(2000))]

    #[test]
    fn any_level_is_refused_or_followed_through(
        corners in vec(uniform3(point()), 0..12),
        turn in (number(), number()),
        settings in settings(),
        subjects in subjects(),
    ) {
        let triangles: Vec<_> = corners.iter().filter_map(|&corners| Triangle::new(corners).ok()).collect();
        prop_assert_eq!(triangles.len(), corners.iter().filter(|corners| corners.map(in_world) == [true; 3]).count());
        let boxes: Vec<_> = triangles.iter().map(Triangle::bounds).chain(
            corners.iter().filter_map(|&[min, max, _]| Bounds::new(min, max).ok())
        ).collect();
        let objects: Vec<_> = (corners.iter().zip(boxes.chunks(2)))
            .filter_map(|(corners, boxes)| Object::new(corners[0], boxes).ok())
            .map(|object| object.turned(Matrix::from_yaw_pitch(turn.0, turn.1)))
            .collect();
        follow(settings, &subjects, &[Room::new(&objects, &triangles)])?;
    }

    #[test]
    fn a_world_that_answers_nonsense_breaks_nothing_and_is_asked_a_bounded_number_of_times(
        answers in vec(prop::option::of((point(), prop::option::of(point()))), 1..20),
        settings in settings(),
        subjects in subjects(),
    ) {
        let world = Nonsense { answers, asked: Cell::new(0) };
        follow(settings, &subjects, &world)?;
        let mut camera = Camera::new(settings).unwrap();
        for subject in subjects {
            let before = world.asked.get();
            let _ = camera.step(subject, &world);
            prop_assert!(world.asked.get() - before <= 600);
        }
    }

    #[test]
    fn no_hit_beats_itself_and_no_two_beat_each_other([start, a, b] in uniform3(point())) {
        for rule in [Rule::Nearer, Rule::ThreeAxes] {
            prop_assert!(!rule.world_wins(start, a, a));
            prop_assert!(!(rule.world_wins(start, a, b) && rule.world_wins(start, b, a)));
        }
    }
}

#[test]
fn a_bad_setting_is_named_and_changes_nothing() {
    let mut camera = Camera::new(Settings::default()).unwrap();
    let mut settings = Settings::default();
    settings.drag = 4096;
    assert_eq!(camera.set_settings(settings).unwrap_err().to_string(), "`drag` is 4096, but must be 1 to 4095");
    assert_eq!(camera.settings(), &Settings::default());
}
