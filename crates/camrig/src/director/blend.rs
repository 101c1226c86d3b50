//! Going from one viewpoint to another.

use glam::{Quat, Vec3};

use super::helpers::{lerp, smoothstep};
use super::viewpoint::Viewpoint;
use crate::angles::wrap;
use crate::settings::declare::named;

named! {
    /// How a blend spends its time.
    Easing {
        /// Starts and stops gently.
        #[default]
        Smooth = "smooth",
        /// At one speed throughout.
        Linear = "linear",
        /// Starts gently, and stops at full speed.
        In = "in",
        /// Starts at full speed, and stops gently.
        Out = "out",
    }
}

impl Easing {
    /// The share of the way that is covered in this share of the time.
    pub fn at(self, share: f32) -> f32 {
        let share = share.clamp(0.0, 1.0);
        match self {
            Self::Smooth => smoothstep(share),
            Self::Linear => share,
            Self::In => share * share,
            Self::Out => share * (2.0 - share),
        }
    }
}

/// How the view gets to a shot, or back from it. A number of seconds converts to one, and the default is a cut.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[must_use]
pub struct Blend {
    pub(super) seconds: f32,
    pub(super) easing: Easing,
    pub(super) arc: bool,
}

impl Blend {
    /// Straight, and smooth at both ends. At 0 seconds it is a cut.
    pub fn new(seconds: f32) -> Self {
        Self { seconds, ..Self::default() }
    }

    /// Spends the time in another way.
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Swings round the subject, where a straight line might brush past it.
    pub fn arc(self) -> Self {
        Self { arc: true, ..self }
    }
}

impl From<f32> for Blend {
    fn from(seconds: f32) -> Self {
        Self::new(seconds)
    }
}

/// Which way round a blend goes. It is chosen once, so that ends which drift past half a turn apart cause no jump.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sides {
    /// Radians from one end to the other: of the eye round the subject, and of the view.
    swing: Option<f32>,
    yaw: Option<f32>,
    tilt: Option<Quat>,
}

impl Sides {
    /// With a `center`, the eye goes in an arc round that.
    pub fn mix(
        &mut self,
        from: Viewpoint,
        to: Viewpoint,
        weight: f32,
        horizon: Quat,
        center: Option<Vec3>,
    ) -> Viewpoint {
        if weight <= 0.0 || weight >= 1.0 {
            *self = Self::default();
            return if weight <= 0.0 { from } else { to };
        }
        Viewpoint {
            eye: center.map_or(from.eye.lerp(to.eye, weight), |center| {
                center + horizon * self.arc([from, to].map(|end| horizon.inverse() * (end.eye - center)), weight)
            }),
            rotation: horizon * self.turn([from, to].map(|end| horizon.inverse() * end.rotation), weight),
            fov_degrees: lerp(from.fov_degrees, to.fov_degrees, weight),
        }
    }

    fn arc(&mut self, [from, to]: [Vec3; 2], weight: f32) -> Vec3 {
        let start = from.x.atan2(from.z);
        let swing = *self.swing.insert(nearest_turn(to.x.atan2(to.z) - start, self.swing));
        let (sin, cos) = (start + swing * weight).sin_cos();
        let radius = lerp(from.x.hypot(from.z), to.x.hypot(to.z), weight);
        Vec3::new(sin * radius, lerp(from.y, to.y, weight), cos * radius)
    }

    /// Heading and tilt are blended apart: a plain slerp would roll the horizon, or loop over the top.
    fn turn(&mut self, ends: [Quat; 2], weight: f32) -> Quat {
        let [(start, from), (end, to)] = ends.map(|rotation| {
            let yaw = 2.0 * rotation.y.atan2(rotation.w);
            (yaw, Quat::from_rotation_y(-yaw) * rotation)
        });
        let yaw = *self.yaw.insert(nearest_turn(end - start, self.yaw.or(self.swing)));
        let tilt = from.inverse() * to;
        let tilt = *self.tilt.insert(if tilt.dot(self.tilt.unwrap_or_default()) < 0.0 { -tilt } else { tilt });
        let angle = 2.0 * tilt.xyz().length().atan2(tilt.w);
        let tilted = from * Quat::from_axis_angle(tilt.xyz().normalize_or(Vec3::X), angle * weight);
        (Quat::from_rotation_y(start + yaw * weight) * tilted).normalize()
    }
}

/// `radians`, give or take whole turns, as near as can be to `near` or else to 0.
pub(super) fn nearest_turn(radians: f32, near: Option<f32>) -> f32 {
    let near = near.unwrap_or(0.0);
    near + wrap(radians - near)
}
