//! Places on the screen, which runs from −1 to 1 to the right and up.

use glam::{Quat, Vec2, Vec3};

use crate::Lens;
use crate::math::angles::{Angles, wrap};
use crate::math::portable::Portable;
use crate::state::RawPose;

/// Metres. A point that is less deep than this has no place on the screen to speak of.
pub(super) const LEAST_DEPTH: f32 = 0.01;

/// Where a point in view space is drawn. One behind the eye is far off to its side.
pub(super) fn project(point: Vec3, lens: Lens) -> Vec2 {
    point.truncate() / (lens.half_size() * (-point.z).max(LEAST_DEPTH))
}

/// The pivot, in view space.
pub(super) fn pivot_in_view(raw: &RawPose) -> Vec3 {
    -(raw.boom_in_view() + Vec3::X * raw.shoulder)
}

/// Turns the view, with the eye where it is, so that what lies along `direction` is drawn at `place`.
pub(super) fn turn_to(raw: &mut RawPose, direction: Vec3, place: Vec2, horizon: Quat) {
    let Some(direction) = (horizon.inverse() * direction).try_normalize() else { return };
    let ray = Quat::from_rotation_z(raw.angles.roll) * (place * raw.lens.half_size()).extend(-1.0).normalize();
    // Pitch alone sets how high the ray points. Yaw then brings it round.
    let raise = (direction.y / ray.y.hypotenuse(ray.z)).clamp(-1.0, 1.0).arcsine() - ray.y.arctangent2(-ray.z);
    let bearing = |way: Vec3| (-way.x).arctangent2(-way.z);
    let is_upright = direction.x.hypotenuse(direction.z) < 1e-4;
    let yaw = wrap(bearing(direction) - bearing(Quat::from_rotation_x(raise) * ray));
    let angles = Angles { yaw: if is_upright { raw.angles.yaw } else { yaw }, pitch: -raise, ..raw.angles };
    set_angles(raw, angles, horizon);
}

/// Turns the view, with the eye where it is.
pub(super) fn set_angles(raw: &mut RawPose, angles: Angles, horizon: Quat) {
    let eye = raw.eye();
    raw.set_angles(angles, horizon);
    raw.set_eye(eye);
}
