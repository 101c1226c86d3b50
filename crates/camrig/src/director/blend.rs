//! Going from one viewpoint to another.

use glam::{Quat, Vec3};

use super::helpers::lerp;
use super::viewpoint::Viewpoint;
use crate::math::angles::nearest_turn;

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
