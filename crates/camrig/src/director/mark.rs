//! Places that a shot stands at or looks at.

use glam::Vec3;

use super::context::Context;
use crate::error::check_point;
use crate::math::pose::look_along;
use crate::{ActorId, Error};

/// Metres. What is kept on screen round a mark that is no actor: a head and shoulders.
const HEAD_RADIUS: f32 = 0.3;

/// A place for a shot to stand or look, which may move with the game. A point in the world converts to one.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub struct Mark(pub(super) Place);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) enum Place {
    World(Vec3),
    Subject(Vec3),
    Target,
    Actor(ActorId),
}

/// Where a mark is in one frame, relative to the feet.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Sphere {
    pub center: Vec3,
    pub radius: f32,
}

/// Follows a mark, and remembers where an actor was last given: in the space that the shot was written in.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct MarkTracker(Option<Sphere>);

impl Mark {
    /// The subject's pivot.
    pub const PIVOT: Self = Self(Place::Subject(Vec3::ZERO));
    /// The frame's [target](crate::Input::with_target), or the pivot when there is none.
    pub const TARGET: Self = Self(Place::Target);

    /// A point in the world.
    pub fn point(point: impl Into<[f32; 3]>) -> Self {
        Self(Place::World(point.into().into()))
    }

    /// So far to the right of the pivot, above it and behind it. This turns with the subject, and grows with its
    /// [span](crate::Subject::with_span).
    pub fn subject(offset: impl Into<[f32; 3]>) -> Self {
        Self(Place::Subject(offset.into().into()))
    }

    /// The middle of the [actor](crate::Rig::set_actors) that has this id, whatever its weight. If the actor is taken
    /// away the mark stays where it was, and until it is first given the mark is the pivot.
    pub fn actor(id: impl Into<ActorId>) -> Self {
        Self(Place::Actor(id.into()))
    }

    pub(super) fn check(self, field: &str) -> Result<(), Error> {
        match self.0 {
            Place::World(point) | Place::Subject(point) => check_point(field, point),
            Place::Target | Place::Actor(_) => Ok(()),
        }
    }

    pub(super) fn ignores_subject(self) -> bool {
        matches!(self.0, Place::World(_) | Place::Actor(_))
    }

    pub(super) fn rebase(&mut self, offset: Vec3) {
        if let Place::World(point) = &mut self.0 {
            *point += offset;
        }
    }
}

impl From<[f32; 3]> for Mark {
    fn from(point: [f32; 3]) -> Self {
        Self::point(point)
    }
}

impl MarkTracker {
    /// `origin` is where the subject's feet are, in the space that the shot was written in.
    pub fn find(&mut self, mark: Mark, context: &Context<'_>, origin: Vec3) -> Sphere {
        let (tick, input, motion) = (context.tick, context.tick.input, context.tick.motion);
        let center = match mark.0 {
            Place::World(point) => point - origin,
            Place::Subject(offset) => {
                let ahead = input.subject.facing.reject_from_normalized(motion.up());
                context.pivot + look_along(ahead, motion.up(), motion.horizon) * offset * tick.scale
            }
            Place::Target => input.target.map_or(context.pivot, |target| target - input.subject.feet),
            Place::Actor(id) => {
                if let Some(actor) = tick.actors.iter().find(|actor| actor.id == Some(id)) {
                    let center = Vec3::from(actor.center) - input.subject.feet;
                    self.0 = Some(Sphere { center: origin + center, radius: actor.radius });
                    return Sphere { center, radius: actor.radius };
                } else if let Some(last) = self.0 {
                    return Sphere { center: last.center - origin, ..last };
                }
                context.pivot
            }
        };
        Sphere { center, radius: HEAD_RADIUS * tick.scale }
    }
}
