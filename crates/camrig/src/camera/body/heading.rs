//! Behind the subject's heading.

use glam::Vec3;

use crate::View;
use crate::camera::look::Look;
use crate::input::Tick;
use crate::math::angles::Angles;
use crate::math::damping::smoothstep;
use crate::math::portable::Portable;
use crate::settings::Heading;
use crate::state::RawPose;

const IN_HEAD_AHEAD: f32 = 0.18;
/// The share of a jump's or a fall's vertical speed that tilts the view.
const AIR_TILT: f32 = 0.1;
/// Metres a second. A drop with no forward speed would otherwise turn the view straight down.
const LEAST_AIR_SPEED: f32 = 1.0;
/// Metres a second along the ground. A slower jump tilts the view less, and one on the spot not at all.
const RUNNING_JUMP: f32 = 4.0;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct HeadingBody {
    /// Kept for when the heading points straight up or down.
    heading: Angles,
    velocities: [Vec3; 5],
    /// The slope of the heading when the subject last stood.
    ground_rise: Option<f32>,
}

impl HeadingBody {
    /// The direction that the player's look is measured from.
    pub fn heading(&mut self, tick: &Tick<'_>) -> Angles {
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
        self.heading
    }

    fn facing(&mut self, tick: &Tick<'_>) -> Vec3 {
        let subject = &tick.input.subject;
        let up = subject.up;
        if !subject.airborne {
            let direction = subject.along_ground().unwrap_or(subject.facing);
            let run = direction.reject_from_normalized(up).length();
            self.ground_rise = (run > 1e-4).then(|| direction.dot(up) / run);
            return direction;
        }
        let mean = self.velocities.iter().sum::<Vec3>() / self.velocities.len() as f32;
        let speed = mean.reject_from_normalized(up).length();
        let mut rise = AIR_TILT * mean.dot(up) / speed.max(LEAST_AIR_SPEED * tick.scale);
        if !tick.camera.is_classic() {
            let stood = self.ground_rise.unwrap_or(0.0);
            rise = stood + (rise - stood) * smoothstep(speed / (RUNNING_JUMP * tick.scale)).powi(2);
        }
        subject.facing.reject_from_normalized(up).normalize_or_zero() + up * rise
    }
}

/// The player's look, laid over a heading.
pub(crate) fn looking(heading: Angles, look: &Look) -> Angles {
    let offset = look.angles();
    // Seen from the side, a slope does not tilt the view; seen from ahead, it tilts the other way.
    let tilt = if matches!(look.view, View::LookDown | View::Map) { 0.0 } else { offset.yaw.cosine() };
    Angles::new(heading.yaw + offset.yaw, offset.pitch + heading.pitch * tilt)
}

pub(crate) fn place(tick: &Tick<'_>, view: View, raw: &mut RawPose) {
    if view == View::InHead {
        raw.boom = raw.rotation * Vec3::NEG_Z * (IN_HEAD_AHEAD * tick.scale);
    }
}
