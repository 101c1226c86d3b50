//! Small worlds, and a way to walk through them.

use camrig::{Frame, Rig, Settings, Subject, World};
use camrig_mesh::{Collider, MeshWorld};
use glam::{Quat, Vec3};

pub const DT: f32 = 1.0 / 60.0;
pub const WIDE: f32 = 16.0 / 9.0;
pub const PIVOT: Vec3 = Vec3::new(0.0, 1.5, 0.0);

/// A box between two corners.
pub fn block(min: [f32; 3], max: [f32; 3]) -> Collider {
    let (min, max) = (Vec3::from(min), Vec3::from(max));
    Collider::cuboid((max - min).to_array()).at(min.midpoint(max).to_array())
}

pub fn world_of(colliders: impl IntoIterator<Item = Collider>) -> MeshWorld {
    let mut world = MeshWorld::new();
    for collider in colliders {
        world.add(collider);
    }
    world
}

/// A wall whose face is `z` behind the origin.
pub fn wall_at(z: f32) -> Collider {
    block([-100.0, -50.0, z], [100.0, 50.0, z + 1.0])
}

pub fn rig(settings: Settings) -> Rig {
    Rig::new(settings).unwrap()
}

/// `base`, with a change.
pub fn tuned(mut base: Settings, change: impl FnOnce(&mut Settings)) -> Settings {
    change(&mut base);
    base
}

pub fn step(rig: &mut Rig, feet: Vec3, world: &dyn World) -> Frame {
    rig.update(DT, &Subject::at(feet), WIDE, world)
}

/// Stands at the origin for a time, and returns the last frame.
pub fn stand(rig: &mut Rig, seconds: f32, world: &dyn World) -> Frame {
    walk(rig, seconds, world, |_| Vec3::ZERO).pop().unwrap()
}

/// The frames at 60 Hz from t = 0, with the feet at `feet(t)`.
pub fn walk(rig: &mut Rig, seconds: f32, world: &dyn World, feet: impl Fn(f32) -> Vec3) -> Vec<Frame> {
    times(seconds, 60).map(|t| step(rig, feet(t), world)).collect()
}

pub fn times(seconds: f32, hz: u32) -> impl Iterator<Item = f32> {
    (0..=(seconds * hz as f32).round() as u32).map(move |frame| frame as f32 / hz as f32)
}

pub fn eye(frame: &Frame) -> Vec3 {
    frame.eye().into()
}

pub fn rotation(frame: &Frame) -> Quat {
    Quat::from_array(frame.rotation())
}

pub fn forward(frame: &Frame) -> Vec3 {
    rotation(frame) * Vec3::NEG_Z
}

pub fn boom(frame: &Frame) -> f32 {
    eye(frame).distance(frame.pivot().into())
}

/// Degrees between two frames' rotations, exact for small turns too.
pub fn turn(a: &Frame, b: &Frame) -> f32 {
    2.0 * (rotation(a).inverse() * rotation(b)).xyz().length().min(1.0).asin().to_degrees()
}

/// The greatest value of `measure` from one frame to the next.
pub fn greatest_step(frames: &[Frame], measure: impl Fn(&Frame, &Frame) -> f32) -> f32 {
    frames.windows(2).map(|pair| measure(&pair[0], &pair[1])).fold(0.0, f32::max)
}

/// Where a point is drawn, from −1 to 1 across and up, unless it is behind the eye.
pub fn on_screen(frame: &Frame, point: Vec3) -> Option<glam::Vec2> {
    let (seen, lens) = (rotation(frame).inverse() * (point - eye(frame)), frame.lens());
    let half = -seen.z * (lens.fov_radians() / 2.0).tan();
    (seen.z < 0.0).then(|| glam::vec2(seen.x / (half * lens.aspect), seen.y / half))
}

pub fn shows(frame: &Frame, point: Vec3) -> bool {
    on_screen(frame, point).is_some_and(|at| at.abs().max_element() < 1.0)
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!((actual - expected).abs() <= tolerance, "{actual} is not within {tolerance} of {expected}");
}

#[track_caller]
pub fn assert_at(actual: Vec3, expected: Vec3, tolerance: f32) {
    assert!(actual.distance(expected) <= tolerance, "{actual} is not within {tolerance} of {expected}");
}
