//! The others in the picture.

use glam::Vec3;

use crate::error::{Error, check_point, check_range};
use crate::math::hash::fnv;

/// Someone or something that a [group](crate::settings::ComposeSettings::group) keeps on screen, or that a shot tracks.
/// Give them to [`Rig::set_actors`](crate::Rig::set_actors).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[must_use]
#[non_exhaustive]
pub struct Actor {
    /// The middle of a sphere that holds it.
    pub center: [f32; 3],
    /// That sphere's.
    pub radius: f32,
    /// At 1 it is kept whole on screen, and at 0 it is ignored. Fade this to add or drop it smoothly.
    pub weight: f32,
    /// What a shot knows it by.
    pub id: Option<ActorId>,
}

impl Actor {
    /// The most that a rig takes.
    pub(crate) const MOST: usize = 64;

    /// A sphere, of full weight.
    pub fn new(center: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self { center: center.into(), radius, weight: 1.0, id: None }
    }

    /// Gives it a weight, from 0 to 1. More counts as 1.
    pub fn weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Gives it a number or a name.
    pub fn id(self, id: impl Into<ActorId>) -> Self {
        Self { id: Some(id.into()), ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        check_point("center", self.center.into())?;
        check_range("radius", self.radius, 0.0, 1e5)?;
        check_range("weight", self.weight, 0.0, 1e6)
    }

    pub(crate) fn rebase(&mut self, offset: Vec3) {
        self.center = (Vec3::from(self.center) + offset).into();
    }
}

/// Names an actor. The game chooses the numbers, or makes them from names.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub struct ActorId(pub u64);

impl ActorId {
    /// The actor that a setup calls by this name: the name's 64-bit FNV-1a hash.
    pub fn named(name: &str) -> Self {
        Self(fnv(name.as_bytes()))
    }
}

impl From<u64> for ActorId {
    fn from(number: u64) -> Self {
        Self(number)
    }
}

impl From<&str> for ActorId {
    fn from(name: &str) -> Self {
        Self::named(name)
    }
}
