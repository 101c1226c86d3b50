//! The wall push and the view test.

use super::probe::Probe;
use crate::angle::QUARTER;
use crate::vector::Vector;
use crate::{Matrix, with_length};

const WALL_PROBE: i32 = 768;
const VIEW_PUSH: i32 = 18;

/// How hard a wall at the distance `near` pushes the eye: 74 at 0 or less, falling to 0 from 758 on.
///
/// ```
/// assert_eq!(camrig_fixed::wall_push(384), 37);
/// ```
pub fn wall_push(near: i32) -> i32 {
    /// 2⁵¹ / 1,800,000, rounded up.
    const RECIPROCAL: i64 = 0x4a90_be59;
    let closeness = 2048 - near.clamp(0, WALL_PROBE) * 2048 / WALL_PROBE;
    let high_word = (i64::from(closeness << 16) * RECIPROCAL) >> 32;
    (high_word >> 19) as i32
}

/// The sum of the pushes from level probes ahead of the eye and to each side. Each pushes back along itself.
pub(super) fn from_walls(probe: &Probe<'_>, eye: Vector, yaw: i32) -> Vector {
    [0, QUARTER, -QUARTER].into_iter().fold(Vector::ZERO, |sum, side| {
        let back = Matrix::from_yaw_pitch(yaw + side, 0).axis(2);
        match probe.test(eye, eye - back.times(WALL_PROBE.into())) {
            Some(wall) if wall.normal.is_some() => {
                sum + back.times(wall_push((wall.point - eye).length() as i32).into())
            }
            _ => sum,
        }
    })
}

/// The push from whatever hides the eye from the subject.
pub(super) fn from_view(probe: &Probe<'_>, subject: Vector, eye: Vector) -> Vector {
    let normal = probe.test(subject, eye).and_then(|contact| contact.normal);
    normal.map_or(Vector::ZERO, |normal| with_length(normal.narrow(), VIEW_PUSH).into())
}
