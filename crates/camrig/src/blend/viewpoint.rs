//! Going from one viewpoint to another.

use glam::{Quat, Vec3, Vec4};

use super::{Around, Blend, Blendable, Offset};
use crate::Pose;
use crate::math::angles::nearest_turn;
use crate::math::damping::lerp;

/// A pose whose eye is relative to the subject's feet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Viewpoint {
    pub eye: Vec3,
    pub rotation: Quat,
    pub fov_degrees: f32,
}

impl Viewpoint {
    pub fn of(pose: Pose, origin: Vec3) -> Self {
        let rotation = Quat::from_array(pose.rotation).normalize();
        Self { eye: Vec3::from(pose.eye) - origin, rotation, fov_degrees: pose.fov_degrees }
    }

    pub fn pose(self, origin: Vec3) -> Pose {
        Pose::new(origin + self.eye, self.rotation, self.fov_degrees)
    }
}

impl Blendable for Viewpoint {
    type Sides = Sides;

    fn mix(self, to: Self, weight: f32, blend: Blend, sides: &mut Sides, around: Around) -> Self {
        sides.mix(self, to, weight, around.horizon, blend.arc.then_some(around.pivot))
    }

    fn offset_to(self, to: Self) -> Offset {
        let turn = to.rotation * self.rotation.inverse();
        let turn = if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis();
        let eye_and_fov = (to.eye - self.eye).extend(to.fov_degrees - self.fov_degrees);
        Offset([eye_and_fov, turn.extend(0.0), Vec4::ZERO, Vec4::ZERO])
    }

    fn moved_by(self, Offset([eye_and_fov, turn, ..]): Offset, _: Around) -> Self {
        Self {
            eye: self.eye + eye_and_fov.truncate(),
            rotation: (Quat::from_scaled_axis(turn.truncate()) * self.rotation).normalize(),
            fov_degrees: (self.fov_degrees + eye_and_fov.w).clamp(1.0, 179.0),
        }
    }
}

/// Which way round a blend goes. It is chosen once, so that ends which drift past half a turn apart cause no jump.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Sides {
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
