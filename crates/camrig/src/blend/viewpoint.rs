//! Going from one viewpoint to another.

use glam::{Quat, Vec3, Vec4};

use super::swing::Swing;
use super::{Around, Blend, Blendable, Offset};
use crate::math::angles::nearest_turn;
use crate::math::damping::{lerp, smoothstep};
use crate::math::lens::half_tan;
use crate::math::portable::Portable;
use crate::math::reframe::reframe;
use crate::{Lens, Pose};

/// Metres. An eye this near to the pivot is in the subject's head, and is not looking at it.
const IN_HEAD: f32 = 0.1;
/// The tangent of 25°. A pivot this near to the view's axis counts as shown: a long lens may have only the body.
const NEARLY_AHEAD: f32 = 0.466;
/// Metres. From this near, where an end shows the pivot counts for less and less.
const BY_HEAD: f32 = 0.5;

/// A pose whose eye is relative to the subject's feet.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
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

    /// A point in view space.
    pub fn sees(self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.eye)
    }

    pub fn shows_subject(self, around: Around) -> bool {
        let (seen, fov_degrees) = (self.sees(around.pivot), self.fov_degrees);
        let is_ahead = seen.truncate().length() < -seen.z * NEARLY_AHEAD;
        let shows = |aspect| is_ahead || Lens { fov_degrees, aspect, near: 0.0 }.shows(seen);
        around.subject.is_some_and(|(scale, aspect)| -seen.z > IN_HEAD * scale && shows(aspect))
    }

    /// The direction in view space that has a point's place on the screen, with another lens.
    fn sight_of(self, point: Vec3, fov_degrees: f32) -> Vec3 {
        let zoom = half_tan(fov_degrees) / half_tan(self.fov_degrees);
        (self.sees(point) * Vec3::new(zoom, zoom, 1.0)).normalize_or_zero()
    }

    /// Turned so that `point` lies along `sight`, in view space.
    pub fn framing(self, sight: Vec3, point: Vec3, up: Vec3) -> Self {
        let both = sight.try_normalize().zip((point - self.eye).try_normalize());
        both.map_or(self, |(sight, toward)| Self { rotation: reframe(self.rotation, sight, toward, up), ..self })
    }
}

impl Blendable for Viewpoint {
    type Sides = Sides;

    fn mix(self, to: Self, weight: f32, blend: Blend, sides: &mut Sides, around: Around) -> Self {
        sides.mix(self, to, weight, blend.arc, around)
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

/// What a blend chooses once, so that ends which drift cause no jump.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Sides {
    /// Radians from one end to the other: of the eye in an arc, and of the view.
    arc: Option<f32>,
    yaw: Option<f32>,
    tilt: Option<Quat>,
    swing: Swing,
    /// Whether both ends showed the subject when it began.
    watches: Option<bool>,
}

impl Sides {
    pub fn mix(&mut self, from: Viewpoint, to: Viewpoint, weight: f32, arc: bool, around: Around) -> Viewpoint {
        if weight <= 0.0 || weight >= 1.0 {
            *self = Self::default();
            return if weight <= 0.0 { from } else { to };
        }
        let Around { horizon, pivot, subject } = around;
        let watches = *self.watches.get_or_insert_with(|| from.shows_subject(around) && to.shows_subject(around));
        let eyes = [from, to].map(|end| horizon.inverse() * (end.eye - pivot));
        let eye = match subject {
            _ if arc => pivot + horizon * self.arc(eyes, weight),
            Some((scale, _)) => from.eye.lerp(to.eye, weight) + horizon * self.swing.bow(eyes, weight, scale, watches),
            None => from.eye.lerp(to.eye, weight),
        };
        let rotation = horizon * self.turn([from, to].map(|end| horizon.inverse() * end.rotation), weight);
        let mixed = Viewpoint { eye, rotation, fov_degrees: lerp(from.fov_degrees, to.fov_degrees, weight) };
        if !watches {
            return mixed;
        }
        // The subject crosses the screen in a line, from its place in the one view to its place in the other.
        let (plain, scale) = (mixed.sees(pivot).normalize_or_zero(), subject.map_or(1.0, |(scale, _)| scale));
        let [start, end] = [from, to].map(|end| {
            // An end that is itself blending into the subject's head sees it in no one direction.
            let is_outside = smoothstep(end.eye.distance(pivot) / (BY_HEAD * scale));
            plain.lerp(end.sight_of(pivot, mixed.fov_degrees), is_outside)
        });
        mixed.framing(start.lerp(end, weight), pivot, horizon * Vec3::Y)
    }

    /// Whether the blend keeps the subject on screen, once it has begun.
    pub fn watches(&self) -> Option<bool> {
        self.watches
    }

    /// Whether the eye's way is a straight line.
    pub fn is_straight(&self) -> bool {
        self.arc.is_none() && !self.swing.is_bowed
    }

    fn arc(&mut self, [from, to]: [Vec3; 2], weight: f32) -> Vec3 {
        let start = from.x.arctangent2(from.z);
        let swing = *self.arc.insert(nearest_turn(to.x.arctangent2(to.z) - start, self.arc));
        let (sin, cos) = (start + swing * weight).sine_cosine();
        let radius = lerp(from.x.hypotenuse(from.z), to.x.hypotenuse(to.z), weight);
        Vec3::new(sin * radius, lerp(from.y, to.y, weight), cos * radius)
    }

    /// Heading and tilt are blended apart: a plain slerp would roll the horizon, or loop over the top.
    fn turn(&mut self, ends: [Quat; 2], weight: f32) -> Quat {
        let [(start, from), (end, to)] = ends.map(|rotation| {
            let yaw = 2.0 * rotation.y.arctangent2(rotation.w);
            (yaw, Quat::from_rotation_y(-yaw) * rotation)
        });
        let way_round = self.arc.or(self.swing.yaw().filter(|_| self.watches == Some(true)));
        let yaw = *self.yaw.insert(nearest_turn(end - start, self.yaw.or(way_round)));
        let tilt = from.inverse() * to;
        let tilt = *self.tilt.insert(if tilt.dot(self.tilt.unwrap_or_default()) < 0.0 { -tilt } else { tilt });
        let angle = 2.0 * tilt.xyz().length().arctangent2(tilt.w);
        let tilted = from * Quat::from_axis_angle(tilt.xyz().normalize_or(Vec3::X), angle * weight);
        (Quat::from_rotation_y(start + yaw * weight) * tilted).normalize()
    }
}
