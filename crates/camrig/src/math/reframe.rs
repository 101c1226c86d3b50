//! Turning a view so that a point lands at a given place on the screen.

use glam::{Quat, Vec3};

use super::angles::wrap;
use super::damping::smoothstep;
use crate::math::portable::Portable;

/// `rotation`, turned so that the direction `seen` in its own space lies along `toward`. Both are of unit length.
///
/// It pitches and pans, which leaves the horizon as level as it was. Near straight up or down no pan would serve, and
/// there it takes the shortest turn.
pub(crate) fn reframe(rotation: Quat, seen: Vec3, toward: Vec3, up: Vec3) -> Quat {
    let (forward, top) = (rotation * Vec3::NEG_Z, rotation * Vec3::Y);
    // Looking straight down, the top of the screen gives the heading.
    let heading = (forward - top * forward.dot(up).powi(9)).reject_from_normalized(up).normalize_or_zero();
    let right = heading.cross(up);
    let axes = |way: Vec3| Vec3::new(way.dot(right), way.dot(up), way.dot(heading));
    let (from, to) = (axes(rotation * seen), axes(toward));

    let mut turned = rotation;
    let share = smoothstep(from.z / 0.25) * smoothstep(to.x.hypotenuse(to.z) / 0.25);
    if share > 0.0 {
        let radius = from.y.hypotenuse(from.z);
        let elevation = (to.y / radius).clamp(-1.0, 1.0).arcsine();
        let raise = elevation - from.y.arctangent2(from.z);
        let pan = wrap(from.x.arctangent2(radius * elevation.cosine()) - to.x.arctangent2(to.z));
        turned = Quat::from_axis_angle(up, pan * share) * Quat::from_axis_angle(right, raise * share) * rotation;
    }
    // `Quat::from_rotation_arc` rounds a small turn to none, which would show as a tremor.
    let left = turned * seen;
    let shortest =
        Quat::from_vec4(left.cross(toward).extend(1.0 + left.dot(toward)).normalize_or(Quat::IDENTITY.into()));
    (shortest * turned).normalize()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::angles::Angles;

    #[test]
    fn the_point_lands_exactly_and_the_horizon_stays_level() {
        let seen = Vec3::new(0.4, -0.2, -1.0).normalize();
        for (yaw, pitch) in [(0.0, 0.0), (1.0, 0.6), (-2.5, -0.7), (3.0, 0.9)] {
            for toward in [Vec3::X, Vec3::new(-1.0, 0.8, 2.0), Vec3::new(0.3, -1.0, -1.0)].map(Vec3::normalize) {
                let turned = reframe(Angles::new(yaw, pitch).rotation(Quat::IDENTITY), seen, toward, Vec3::Y);
                assert!((turned * seen).distance(toward) < 1e-5 && (turned * Vec3::X).y.abs() < 1e-5);
            }
        }
    }
}
