//! A group, as spheres in view space.

use glam::{Quat, Vec2, Vec3};

use crate::Actor;
use crate::input::Tick;
use crate::math::damping::smoothstep;
use crate::math::portable::Portable;

/// The subject's radius, as a share of its pivot's height. A pivot at 1.5 m gives a sphere 1.8 m tall.
const SUBJECT_RADIUS: f32 = 0.6;
/// Radians. Short of a right angle, whose tangent has no bound.
const WIDEST: f32 = 1.55;

/// The subject, and each actor. One of less than full weight is drawn in toward the subject, into which it vanishes.
#[derive(Clone, Copy)]
pub(super) struct Spheres<'a> {
    subject: (Vec3, f32),
    actors: &'a [Actor],
    /// In the world, and from there.
    feet: Vec3,
    eye: Vec3,
    into_view: Quat,
}

/// From 0 with no actor, to 1 once any has a quarter of its weight.
pub(super) fn presence(tick: &Tick<'_>) -> f32 {
    smoothstep(4.0 * tick.actors.iter().map(|actor| actor.weight).fold(0.0, f32::max))
}

impl<'a> Spheres<'a> {
    /// `eye` is relative to the feet.
    pub fn seen_from(tick: &Tick<'a>, eye: Vec3, rotation: Quat) -> Self {
        let (body, pivot) = (tick.body(), tick.pivot());
        let subject = (body, (SUBJECT_RADIUS * pivot.length()).max(body.distance(pivot)));
        Self { subject, actors: tick.actors, feet: tick.input.subject.feet, eye, into_view: rotation.inverse() }
    }

    pub fn subject_alone(&self) -> Self {
        Self { actors: &[], ..*self }
    }

    fn iter(&self) -> impl Iterator<Item = (Vec3, f32)> {
        let (body, size) = self.subject;
        let actors = self.actors.iter().map(move |actor| {
            let weight = actor.weight.min(1.0);
            (body.lerp(Vec3::from(actor.center) - self.feet, weight), size + (actor.radius - size) * weight)
        });
        [self.subject].into_iter().chain(actors).map(|(center, radius)| (self.into_view * (center - self.eye), radius))
    }

    /// The angles to the left and bottom of their outlines, and to the right and top.
    pub fn angles(&self) -> [Vec2; 2] {
        let [least, most] = self.iter().fold([Vec2::MAX, Vec2::MIN], |[least, most], (center, radius)| {
            let middle = center.truncate().map(|across| across.arctangent2(-center.z));
            let half = center.truncate().map(|across| (radius / across.hypotenuse(center.z)).min(1.0).arcsine());
            [least.min(middle - half), most.max(middle + half)]
        });
        [least, most].map(|angles| angles.clamp(Vec2::splat(-WIDEST), Vec2::splat(WIDEST)))
    }

    /// Half the width and height, a metre from the eye, of the least view that holds them all.
    pub fn half_size(&self) -> Vec2 {
        let [least, most] = self.angles();
        most.max(-least).map(f32::tangent)
    }

    /// The bounds that they put on an eye whose view has this half size.
    pub fn fit(&self, half_size: Vec2) -> Fit {
        let slant = half_size.map(|half| half.hypotenuse(1.0));
        let none = Fit { half_size, right_and_top: Vec2::MIN, left_and_bottom: Vec2::MIN };
        self.iter().fold(none, |fit, (center, radius)| {
            let reach = half_size * center.z + slant * radius;
            Fit {
                half_size,
                right_and_top: fit.right_and_top.max(reach + center.truncate()),
                left_and_bottom: fit.left_and_bottom.max(reach - center.truncate()),
            }
        })
    }
}

/// The four planes of a view, each pushed in until it touches a sphere.
pub(super) struct Fit {
    half_size: Vec2,
    right_and_top: Vec2,
    left_and_bottom: Vec2,
}

impl Fit {
    /// The nearest eye that sees them all, with as much room to one side as to the other.
    pub fn eye(&self) -> Vec3 {
        let depth = (self.right_and_top + self.left_and_bottom) / (2.0 * self.half_size);
        ((self.right_and_top - self.left_and_bottom) / 2.0).extend(depth.max_element())
    }

    /// Slides an eye just far enough to see them all, if one at its depth can.
    pub fn slide(&self, eye: Vec3) -> Vec3 {
        let (room, middle) = (self.half_size * eye.z, self.eye().truncate());
        let (least, most) = ((self.right_and_top - room).min(middle), (room - self.left_and_bottom).max(middle));
        eye.truncate().max(least).min(most).extend(eye.z)
    }
}
