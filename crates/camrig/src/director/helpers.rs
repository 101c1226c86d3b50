//! Small tools for staged moves.

use glam::Vec3;

use crate::Pose;
use crate::blend::{Around, Sides, Viewpoint};
use crate::math::pose::{horizon, look_along};

/// `from` at 0, and `to` at 1. It carries on beyond them.
pub fn lerp(from: f32, to: f32, share: f32) -> f32 {
    crate::math::damping::lerp(from, to, share)
}

/// Rises from 0 at 0 to 1 at 1, smooth at both ends, and flat beyond them.
pub fn smoothstep(share: f32) -> f32 {
    crate::math::damping::smoothstep(share)
}

/// Rises smoothly from 0 at 0 to 1 at a half, and is back to 0 at 1: the weight for a glance aside.
pub fn bell(share: f32) -> f32 {
    smoothstep(1.0 - (2.0 * share - 1.0).abs())
}

/// The longest side of the box round some points, such as a model's vertices, for
/// [`Subject::with_span`](crate::Subject::with_span). There is none unless two finite points differ.
pub fn span_of(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Option<f32> {
    let points = points.into_iter().map(|point| Vec3::from(point.into())).filter(|point| point.is_finite());
    let (min, max) = points.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
    Some((max - min).max_element()).filter(|span| span.is_normal() && *span > 0.0)
}

impl Pose {
    /// Looks from `eye` at `point`, level with `up`. Straight down, the top of the screen is toward −Z.
    pub fn looking_at(
        eye: impl Into<[f32; 3]>,
        point: impl Into<[f32; 3]>,
        up: impl Into<[f32; 3]>,
        fov_degrees: f32,
    ) -> Self {
        let (eye, horizon) = (Vec3::from(eye.into()), horizon(up.into()));
        Self::new(eye, look_along(Vec3::from(point.into()) - eye, horizon * Vec3::Y, horizon), fov_degrees)
    }

    /// This pose at weight 0, and `other` at 1. It turns the short way about `up`, so a level view stays level.
    #[must_use]
    pub fn blend(self, other: Self, weight: f32, up: impl Into<[f32; 3]>) -> Self {
        let [from, to] = [self, other].map(|pose| Viewpoint::of(pose, Vec3::ZERO));
        Sides::default().mix(from, to, weight, false, Around::level(horizon(up.into()))).pose(Vec3::ZERO)
    }
}
