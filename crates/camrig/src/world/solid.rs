//! A solid, as a world lists it for a recording.

use glam::Vec3;

use super::{ColliderId, OwnerId};

/// One shape of a collider, in world space. See [`World::solids`](crate::World::solids).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[must_use]
#[non_exhaustive]
pub struct RecordedSolid {
    /// What queries call it. The triangles of a mesh share one.
    pub collider: ColliderId,
    /// Its shape, and where that is.
    pub shape: RecordedShape,
    /// One bit a layer. The default is the lowest.
    pub layers: u32,
    /// Whose it is.
    pub owner: Option<OwnerId>,
    /// It is faded, and never met.
    pub is_foliage: bool,
    /// It has not been standing here all along.
    pub is_moving: bool,
}

/// The shape of a [`RecordedSolid`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub enum RecordedShape {
    /// Its corners.
    Triangle([[f32; 3]; 3]),
    /// A box.
    Cuboid {
        /// Its middle.
        center: [f32; 3],
        /// Its whole width, height and depth.
        size: [f32; 3],
        /// As `[x, y, z, w]`.
        rotation: [f32; 4],
    },
    /// All that is within a radius of a line. It is a sphere if the ends are the same.
    Capsule {
        /// The centres of its round ends.
        ends: [[f32; 3]; 2],
        /// In metres.
        radius: f32,
    },
}

impl RecordedSolid {
    /// A triangle.
    pub fn triangle(collider: ColliderId, corners: [impl Into<[f32; 3]>; 3]) -> Self {
        Self::new(collider, RecordedShape::Triangle(corners.map(Into::into)))
    }

    /// A box of this whole width, height and depth.
    pub fn cuboid(
        collider: ColliderId,
        center: impl Into<[f32; 3]>,
        size: impl Into<[f32; 3]>,
        rotation: impl Into<[f32; 4]>,
    ) -> Self {
        Self::new(
            collider,
            RecordedShape::Cuboid { center: center.into(), size: size.into(), rotation: rotation.into() },
        )
    }

    /// A sphere.
    pub fn sphere(collider: ColliderId, center: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self::new(collider, RecordedShape::Capsule { ends: [center.into(); 2], radius })
    }

    /// A capsule, by the centres of its round ends.
    pub fn capsule(collider: ColliderId, from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self::new(collider, RecordedShape::Capsule { ends: [from.into(), to.into()], radius })
    }

    fn new(collider: ColliderId, shape: RecordedShape) -> Self {
        Self { collider, shape, layers: 1, owner: None, is_foliage: false, is_moving: false }
    }

    /// Puts it on these layers.
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Says whose it is.
    pub fn owner(self, owner: OwnerId) -> Self {
        Self { owner: Some(owner), ..self }
    }

    /// Makes it foliage.
    pub fn foliage(self) -> Self {
        Self { is_foliage: true, ..self }
    }

    /// Says whether it is moving.
    pub fn moving(self, is_moving: bool) -> Self {
        Self { is_moving, ..self }
    }

    /// The corners of an upright box that holds it.
    pub fn bounds(&self) -> super::Region {
        let (corners, margin) = match self.shape {
            RecordedShape::Triangle(corners) => (corners, 0.0),
            RecordedShape::Cuboid { center, size, .. } => ([center; 3], Vec3::from(size).length() / 2.0),
            RecordedShape::Capsule { ends: [from, to], radius } => ([from, to, to], radius),
        };
        let [a, b, c] = corners.map(Vec3::from);
        super::Region::new(a.min(b).min(c) - margin, a.max(b).max(c) + margin)
    }
}
