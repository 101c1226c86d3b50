//! Keeping the point under the crosshair where it is, through a blend into aiming.

use glam::{Quat, Vec2, Vec3};

use crate::ProbeKind;
use crate::input::Tick;
use crate::math::angles::Angles;
use crate::math::portable::Portable;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::state::{CameraState, RawPose};
use crate::world::scene::Scene;

/// Metres. For a mark further off than this, the turn would be a few pixels.
const FURTHEST: f32 = 200.0;
/// A nearer mark is taken to be this many shoulder offsets away, which keeps the turn under 15°.
const NEAREST_OFFSETS: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) enum AimHold {
    #[default]
    Off,
    /// A blend has begun, and the mark has yet to be found.
    Wanted,
    /// The mark, from the feet. It goes along with the subject and with the player's look, as the crosshair would.
    On(Vec3),
}

impl AimHold {
    /// The turn, in radians of yaw and pitch, that keeps the mark under the crosshair. `looked` is the player's own
    /// turn since `last`.
    pub fn turn(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: &CameraState,
        raw: &RawPose,
        looked: Vec2,
    ) -> Option<Vec2> {
        let mark = match std::mem::take(self) {
            Self::Off => return None,
            Self::Wanted => find_mark(scene, tick, last)?,
            Self::On(mark) => mark,
        };
        let look =
            Quat::from_axis_angle(tick.motion.up(), looked.x) * Quat::from_axis_angle(last.raw.right(), -looked.y);
        let mark = last.raw.pivot + look * (mark - last.raw.pivot);

        // Solids have not been met yet in this frame, so take them to hold the eye aside as they did in the last.
        let held_aside = last.raw.rotation.inverse() * (last.correction.eye.at - last.raw.eye());
        let offset = raw.boom_in_view() + Vec3::X * raw.shoulder + held_aside;
        let angles = aim_at(tick.motion.horizon.inverse() * (mark - raw.pivot), offset.truncate())?;
        *self = Self::On(mark);
        Some(angles.since(raw.angles).truncate())
    }
}

/// What the last frame's crosshair lay on, beyond the subject.
fn find_mark(scene: &mut Scene<'_>, tick: &Tick<'_>, last: &CameraState) -> Option<Vec3> {
    let (eye, forward) = (last.correction.eye, last.raw.rotation * Vec3::NEG_Z);
    let level = eye.at + forward * (last.raw.pivot - eye.at).dot(forward).max(0.0);
    let start = scene.walk_loosely(last.recall(eye, scene.origin), last.origin - scene.origin + level);
    let end = start.at + forward * (FURTHEST * tick.scale);
    let hit = scene.sweep(ProbeKind::Sight, start, end, SIGHT_RADIUS).ok()?.hit?;
    let range = (Vec3::from(hit.point) - last.origin - level).dot(forward);
    Some(level + forward * range.max(NEAREST_OFFSETS * tick.settings.shoulder.abs() * tick.scale))
}

/// The angles at which an eye that is `offset` to the right of the pivot and above it looks straight at `mark`.
/// There are none for a mark that is nearly overhead or underfoot: the yaw would whirl.
fn aim_at(mark: Vec3, offset: Vec2) -> Option<Angles> {
    let flat = mark.x.hypotenuse(mark.z);
    if flat <= 2.0 * offset.length() + SIGHT_RADIUS {
        return None;
    }
    let ahead = (flat * flat - offset.x * offset.x).sqrt();
    let yaw = (-mark.x).arctangent2(-mark.z) + (offset.x / flat).arcsine();
    Some(Angles::new(yaw, (offset.y / ahead.hypotenuse(mark.y)).arcsine() - mark.y.arctangent2(ahead)))
}

#[cfg(test)]
mod tests {
    use glam::{vec2, vec3};

    use super::*;

    #[test]
    fn the_angles_put_the_mark_on_the_eyes_line() {
        for (mark, offset) in [(vec3(1.0, 2.0, -6.0), vec2(0.5, 0.0)), (vec3(-3.0, -1.5, 2.0), vec2(-0.4, 0.3))] {
            let seen = aim_at(mark, offset).unwrap().rotation(Quat::IDENTITY).inverse() * mark;
            assert!(seen.truncate().distance(offset) < 1e-5 && seen.z < 0.0, "{seen}");
        }
        assert_eq!(aim_at(vec3(0.1, -3.0, 0.1), vec2(0.5, 0.0)), None);
    }
}
