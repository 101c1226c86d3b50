//! Behind the subject's heading.

use glam::Vec3;

use crate::View;
use crate::camera::look::Look;
use crate::input::Tick;
use crate::math::angles::Angles;
use crate::settings::Heading;
use crate::state::RawPose;

const IN_HEAD_AHEAD: f32 = 0.18;
/// The share of a jump's or a fall's vertical speed that tilts the view.
const AIR_TILT: f32 = 0.1;
/// Metres a second. A drop with no forward speed would otherwise turn the view straight down.
const LEAST_AIR_SPEED: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct HeadingBody {
    /// Kept for when the heading points straight up or down.
    heading: Angles,
    velocities: [Vec3; 5],
}

impl HeadingBody {
    pub fn angles(&mut self, tick: &Tick<'_>, look: &Look) -> Angles {
        if tick.input.dt > 0.0 {
            self.velocities.rotate_left(1);
            self.velocities[4] = tick.motion.moved / tick.input.dt;
        }
        let chase = &tick.settings.chase;
        let direction = match (chase.heading, tick.input.target) {
            (Heading::Direction, _) => chase.direction.into(),
            (Heading::Target, Some(target)) => target - tick.input.subject.feet - tick.pivot(),
            _ => self.facing(tick),
        };
        self.heading = Angles::along(direction, tick.motion.horizon).unwrap_or(self.heading);
        let offset = look.angles();
        // Seen from the side, a slope does not tilt the view; seen from ahead, it tilts the other way.
        let tilt = if matches!(look.view, View::LookDown | View::Map) { 0.0 } else { offset.yaw.cos() };
        Angles::new(self.heading.yaw + offset.yaw, offset.pitch + self.heading.pitch * tilt)
    }

    fn facing(&self, tick: &Tick<'_>) -> Vec3 {
        let subject = &tick.input.subject;
        let up = subject.up;
        let level = subject.facing.reject_from_normalized(up).normalize_or_zero();
        let rise = if subject.airborne {
            let mean = self.velocities.iter().sum::<Vec3>() / self.velocities.len() as f32;
            AIR_TILT * mean.dot(up) / mean.reject_from_normalized(up).length().max(LEAST_AIR_SPEED * tick.scale)
        } else if let Some(ground) = subject.ground.and_then(Vec3::try_normalize) {
            // Projected along up, so that a slope across the path does not turn the heading.
            -level.dot(ground) / ground.dot(up).max(0.1)
        } else {
            return subject.facing;
        };
        level + up * rise
    }
}

pub(crate) fn place(tick: &Tick<'_>, view: View, raw: &mut RawPose) {
    if view == View::InHead {
        raw.boom = raw.rotation * Vec3::NEG_Z * (IN_HEAD_AHEAD * tick.scale);
    }
}
