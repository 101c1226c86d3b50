//! The whole camera, over many steps.

use camrig_fixed::{Camera, Frame, Rule, Settings, Subject, TURN, World, cos, sin};

use crate::scene::{METRE, Scene, distance, line};

fn run(settings: Settings, world: &Scene, subjects: impl IntoIterator<Item = Subject>) -> Vec<Frame> {
    let mut camera = Camera::new(settings).unwrap();
    subjects.into_iter().map(|subject| camera.step(subject, world).unwrap()).collect()
}

fn standing(subject: Subject, steps: usize) -> impl Iterator<Item = Subject> + Clone {
    std::iter::repeat_n(subject, steps)
}

fn assert_no_wall_is_crossed(world: &Scene, frames: &[Frame]) {
    for (step, pair) in frames.windows(2).enumerate().filter(|(_, pair)| !pair[1].cut) {
        assert_eq!(world.line_test(&line(pair[0].eye, pair[1].eye)), None, "after step {step}");
    }
}

fn cuts(frames: &[Frame]) -> usize {
    frames[1..].iter().filter(|frame| frame.cut).count()
}

/// A small generator of our own, so that no library's update can change the pinned run.
struct Dice(u64);

impl Dice {
    fn within(&mut self, size: i32) -> i32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) as i32 % (2 * size + 1) - size
    }
}

/// A walled yard, 20 m square, strewn with pillars, beams and slanting walls.
fn yard(dice: &mut Dice) -> Scene {
    let edge = 10 * METRE;
    let mut scene = Scene::default().with_box([-edge, -100, -edge], [edge, 0, edge]);
    for side in [-edge, edge] {
        scene = scene.with_wall([side, -edge], [side, edge]).with_wall([-edge, side], [edge, side]);
    }
    for _ in 0..8 {
        let [x, z, u, w] = [(); 4].map(|()| dice.within(edge));
        let bottom = if dice.within(1) == 0 { 2 * METRE } else { 0 };
        let far_corner = [x + 1100 + dice.within(1000), 3 * METRE, z + 1100 + dice.within(1000)];
        scene = scene.with_box([x, bottom, z], far_corner);
        scene = scene.with_wall([u, w], [u + dice.within(4 * METRE), w + dice.within(4 * METRE)]);
    }
    scene
}

/// A subject that runs about at 4 m/s, and turns away from what is in front of it.
fn wander(dice: &mut Dice, world: &Scene, steps: usize) -> Vec<Subject> {
    let is_open = |[x, _, z]: [i32; 3], [u, _, w]: [i32; 3]| world.line_test(&line([x, 900, z], [u, 900, w])).is_none();
    let mut subject = Subject::at([0; 3]);
    while !is_open(subject.feet, subject.feet) {
        subject.feet = [dice.within(9 * METRE), 0, dice.within(9 * METRE)];
    }
    let steps = (0..steps).map(|_| {
        let [x, _, z] = subject.feet;
        let ahead = |turn: i32, length: i32| {
            let facing = subject.facing + turn;
            [x - sin(facing) * length / 4096, 0, z - cos(facing) * length / 4096]
        };
        if [-700, 0, 700].into_iter().all(|turn| is_open(subject.feet, ahead(turn, 450))) {
            subject = Subject::at(ahead(0, 136)).facing(subject.facing + dice.within(90));
        } else {
            subject.facing += 200;
        }
        subject
    });
    steps.collect()
}

#[test]
fn in_the_open_it_settles_behind_the_subject_and_looks_at_it() {
    let turned = Subject::at([2000, 300, -1000]).facing(TURN / 4);
    let frames =
        run(Settings::default(), &Scene::default(), standing(Subject::at([0; 3]), 1).chain(standing(turned, 90)));
    let last = frames[90];
    assert!(distance(last.eye, [2000 + 3072, 300 + 2560, -1000]) < 24, "{last:?}");
    assert!((last.yaw - TURN / 4).abs() <= 3 && (last.pitch - 210).abs() <= 3, "{last:?}");
    assert_eq!((last.velocity, cuts(&frames)), ([0; 3], 0));
}

#[test]
fn an_about_turn_circles_the_subject_within_the_top_speed() {
    let subjects = standing(Subject::at([0; 3]), 1).chain(standing(Subject::at([0; 3]).facing(TURN / 2), 90));
    let frames = run(Settings::default(), &Scene::default(), subjects);
    assert!(frames.iter().all(|frame| distance(frame.eye, frame.pivot) > 2400));
    assert!(frames.windows(2).all(|pair| distance(pair[0].eye, pair[1].eye) <= 360));
    assert!(frames[90].eye[2] < -3040);
}

#[test]
fn it_keeps_up_with_a_subject_above_its_top_speed() {
    let frames = run(Settings::default(), &Scene::default(), (0..300).map(|step| Subject::at([0, 0, -1024 * step])));
    assert_eq!(distance(frames[250].eye, frames[250].pivot), distance(frames[299].eye, frames[299].pivot));
    assert_eq!(cuts(&frames), 0);
}

#[test]
fn it_follows_round_a_hairpin() {
    let world = Scene::default().with_wall([0, -4000], [0, 20_000]);
    let down = (0..40).map(|step| Subject::at([-600, 0, 840 - 136 * step]));
    let across = (0..9).map(|step| Subject::at([-600 + 136 * step, 0, -4600]).facing(-TURN / 4));
    let back = (0..80).map(|step| Subject::at([624, 0, -4600 + 136 * step]).facing(TURN / 2));
    let frames = run(Settings::default(), &world, down.chain(across).chain(back));
    assert_no_wall_is_crossed(&world, &frames);
    assert_eq!(cuts(&frames), 0);
    assert!(frames.last().is_some_and(|last| last.eye[0] > 0 && !last.hidden));
}

#[test]
fn it_cuts_for_a_teleport_and_for_a_door_shut_in_its_face() {
    let mut camera = Camera::new(Settings::default()).unwrap();
    let open = Scene::default();
    assert!(camera.step(Subject::at([90_000, 0, 0]), &open).unwrap().cut);
    assert!(camera.step(Subject::at([100, 0, 0]), &open).unwrap().cut);
    camera.teleport();
    assert!(camera.step(Subject::at([0; 3]), &open).unwrap().cut);

    let shut = Scene::default().with_wall([-9000, 1000], [9000, 1000]);
    let frames: Vec<_> = (0..12).map(|_| camera.step(Subject::at([0; 3]), &shut).unwrap()).collect();
    assert_no_wall_is_crossed(&shut, &frames);
    assert_eq!(cuts(&frames), 1);
    assert!(frames[11].eye[2] < 1000 && !frames[11].hidden);
}

#[test]
fn it_leaves_a_box_that_lands_on_it_at_once_and_wakes_when_the_box_is_gone() {
    let (open, blocked) = (Scene::default(), Scene::default().with_box([-900, 0, 2000], [900, 4000, 4000]));
    let mut camera = Camera::new(Settings::default()).unwrap();
    let mut depth_after =
        |steps, world| (0..steps).map(|_| camera.step(Subject::at([0; 3]), world).unwrap().eye[2]).last();
    assert_eq!(depth_after(100, &open), Some(3072));
    assert!(depth_after(1, &blocked) < Some(2000));
    assert!(depth_after(100, &blocked) < Some(2000));
    assert!(depth_after(100, &open) > Some(3050));
}

#[test]
fn in_random_yards_it_crosses_no_wall_finds_the_subject_and_comes_to_rest() {
    for seed in 0..150 {
        let dice = &mut Dice(seed);
        let world = yard(dice);
        let mut subjects = wander(dice, &world, 300);
        subjects.extend(standing(subjects[299], 200));
        let mut settings = Settings::default();
        settings.rule = if seed % 2 == 0 { Rule::Nearer } else { Rule::ThreeAxes };

        let frames = run(settings, &world, subjects);
        assert_no_wall_is_crossed(&world, &frames);
        assert!(frames.windows(13).all(|run| run.iter().any(|frame| !frame.hidden)), "seed {seed}");
        assert!(frames[450..].iter().all(|frame| *frame == frames[499] && !frame.hidden), "seed {seed}");
    }
}

#[test]
fn a_clone_replays_the_same_frames_and_the_checksum_tells_runs_apart() {
    let dice = &mut Dice(1);
    let world = yard(dice);
    let subjects = wander(dice, &world, 200);
    let replay = |camera: &mut Camera, subjects: &[Subject]| -> Vec<Frame> {
        subjects.iter().map(|&subject| camera.step(subject, &world).unwrap()).collect()
    };
    let mut camera = Camera::new(Settings::default()).unwrap();
    replay(&mut camera, &subjects[..100]);
    let mut snapshot = camera.clone();
    let frames = replay(&mut camera, &subjects[100..]);
    assert_ne!(camera.checksum(), snapshot.checksum());
    assert_eq!(replay(&mut snapshot, &subjects[100..]), frames);
    assert_eq!(camera.checksum(), snapshot.checksum());
}

/// An hour of play. A change to this number breaks lockstep with earlier versions.
#[test]
fn a_long_run_has_its_pinned_hash() {
    let dice = &mut Dice(7);
    let mut camera = Camera::new(Settings::default()).unwrap();
    let mut hash = 0_u64;
    for _minute in 0..60 {
        let world = yard(dice);
        for subject in wander(dice, &world, 60 * 30) {
            camera.step(subject, &world).unwrap();
            hash = hash.rotate_left(5).wrapping_add(camera.checksum());
        }
    }
    assert_eq!(format!("{hash:016x}"), "dbc322fef1e98c7d");
}
