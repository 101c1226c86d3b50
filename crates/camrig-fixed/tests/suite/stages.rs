//! The height goal, the wall push and the view test, as a step reports them.

use camrig_fixed::{Bounds, Camera, Frame, Matrix, Object, Room, Settings, Subject, TURN, World, wall_push};

use crate::scene::{Point, Scene};

const SUBJECT: Subject = Subject::at([0; 3]);
const EYE_IN_THE_OPEN: Point = [0, 2560, 3072];

/// The first step in `world` of a camera that was at rest in the open.
fn step_into(world: &impl World) -> Frame {
    let mut camera = Camera::new(Settings::default()).unwrap();
    assert_eq!(camera.step(SUBJECT, &Scene::default()).unwrap().eye, EYE_IN_THE_OPEN);
    camera.step(SUBJECT, world).unwrap()
}

fn wall_stage(frame: Frame) -> Point {
    [0, 1, 2].map(|axis| frame.acceleration.walls[axis] - frame.acceleration.goal[axis])
}

fn view_stage(frame: Frame) -> Point {
    [0, 1, 2].map(|axis| frame.acceleration.view[axis] - frame.acceleration.walls[axis])
}

#[test]
fn a_ceiling_lowers_the_height_goal() {
    assert_eq!(step_into(&Scene::default()).height_goal, 2560);
    let frame = step_into(&Scene::default().with_box([-500, 2200, -500], [500, 2300, 500]));
    assert_eq!(frame.height_goal, 2000);
    assert!(frame.acceleration.goal[1] < 0);
}

#[test]
fn a_subject_inside_a_shelf_meets_it_at_the_start_and_the_view_test_pushes_nothing() {
    let shelf = Scene::default().with_box([-400, 0, -400], [400, 1900, 400]);
    let frame = step_into(&shelf);
    assert_eq!(frame.height_goal, Settings::default().body_height);
    assert_eq!(view_stage(frame), [0; 3]);

    let mut camera = Camera::new(Settings::default()).unwrap();
    let frames: Vec<_> = (0..60).map(|_| camera.step(SUBJECT, &shelf).unwrap()).collect();
    assert!(frames[1..].iter().all(|frame| frame.eye == [0, 922, 3072] && !frame.cut));
}

#[test]
fn walls_push_from_ahead_and_from_each_side_but_not_from_behind() {
    let push = |from, to| wall_stage(step_into(&Scene::default().with_wall(from, to)));
    assert_eq!(push([100, 0], [100, 5000]), [-64, 0, 0]);
    assert_eq!(push([-384, 0], [-384, 5000]), [37, 0, 0]);
    assert_eq!(push([-500, 3072 - 576], [500, 3072 - 576]), [0, 0, 18]);
    assert_eq!(push([-500, 3400], [500, 3400]), [0; 3]);
    assert_eq!(push([769, 0], [769, 5000]), [0; 3]);

    let corridor = Scene::default().with_wall([300, 0], [300, 5000]).with_wall([-500, 0], [-500, 5000]);
    assert_eq!(wall_stage(step_into(&corridor)), [wall_push(500) - wall_push(300), 0, 0]);
}

#[test]
fn what_hides_the_eye_pushes_it_by_18_along_the_turned_normal() {
    let screen = [Bounds::new([-300, 0, -20], [300, 4000, 20]).unwrap()];
    let push = |yaw, flags| {
        let object = Object::new([0, 0, 1500], &screen).unwrap().turned(Matrix::from_yaw_pitch(yaw, 0));
        view_stage(step_into(&[Room::new(&[object.with_flags(flags)], &[])]))
    };
    assert_eq!(push(0, 0), [0, 0, -18]);
    assert_eq!(push(TURN / 8, 0), [-13, 0, -13]);
    assert_eq!(push(0, 8), [0; 3]);
}
