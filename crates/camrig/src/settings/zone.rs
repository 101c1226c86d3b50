//! Volumes: where a camera is eligible, and where its eye may go.

use glam::{Quat, Vec3};

use super::declare::Ranged;
use crate::error::{Error, check_name, check_point, check_range};

/// Metres. No level is larger.
const LARGEST: f32 = 1e7;

/// A box or a sphere in the world. In a file it is `{ center, size, yaw }` or `{ center, radius }`, with any `name`.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(try_from = "stored::Zone", into = "stored::Zone"))]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[must_use]
#[non_exhaustive]
pub struct Zone {
    /// What [`Rig::move_zone`](crate::Rig::move_zone) knows it by. Zones that share a name move as one.
    pub name: Option<String>,
    /// Its middle.
    pub center: [f32; 3],
    /// Its shape and size.
    pub shape: ZoneShape,
    /// Its turn about +Y.
    pub yaw_degrees: f32,
}

/// The shape of a [`Zone`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub enum ZoneShape {
    /// A box of this whole width, height and depth.
    Cuboid([f32; 3]),
    /// A sphere of this radius.
    Sphere(f32),
}

impl Zone {
    /// A box of this whole width, height and depth.
    pub fn cuboid(center: impl Into<[f32; 3]>, size: impl Into<[f32; 3]>) -> Self {
        Self { name: None, center: center.into(), shape: ZoneShape::Cuboid(size.into()), yaw_degrees: 0.0 }
    }

    /// A sphere.
    pub fn sphere(center: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self { name: None, center: center.into(), shape: ZoneShape::Sphere(radius), yaw_degrees: 0.0 }
    }

    /// Turns it about +Y.
    pub fn yaw_degrees(self, yaw_degrees: f32) -> Self {
        Self { yaw_degrees, ..self }
    }

    /// Names it, so that it can be moved.
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }

    pub(crate) fn validate(&self) -> Result<(), Error> {
        self.name.iter().try_for_each(|name| check_name("name", name))?;
        check_point("center", self.center.into())?;
        check_range("yaw", self.yaw_degrees, -1e6, 1e6)?;
        match self.shape {
            ZoneShape::Cuboid(size) => size.check("size", 0.0, LARGEST),
            ZoneShape::Sphere(radius) => radius.check("radius", 0.0, LARGEST),
        }
    }

    pub(crate) fn rebase(&mut self, offset: Vec3) {
        self.center = (Vec3::from(self.center) + offset).into();
    }

    pub(crate) fn volume(&self) -> Volume {
        let (half_size, radius) = match self.shape {
            ZoneShape::Cuboid(size) => (Vec3::from(size) / 2.0, 0.0),
            ZoneShape::Sphere(radius) => (Vec3::ZERO, radius),
        };
        let rotation = Quat::from_rotation_y(self.yaw_degrees.to_radians());
        Volume { center: self.center.into(), rotation, half_size, radius }
    }
}

/// A zone, ready to be measured against: all that is within `radius` of a box.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Volume {
    pub center: Vec3,
    pub rotation: Quat,
    pub half_size: Vec3,
    pub radius: f32,
}

impl Volume {
    /// How far outside it a point is. It is 0 or less inside.
    pub fn distance(&self, point: Vec3) -> f32 {
        let local = self.rotation.inverse() * (point - self.center);
        (local.abs() - self.half_size).max(Vec3::ZERO).length() - self.radius
    }
}

#[cfg(feature = "serde")]
mod stored {
    use super::ZoneShape;

    #[derive(serde::Serialize, serde::Deserialize)]
    #[serde(deny_unknown_fields, expecting = "a zone, with a `center`, and a `size` or a `radius`")]
    pub struct Zone {
        #[serde(skip_serializing_if = "Option::is_none")]
        name: Option<String>,
        center: [f32; 3],
        #[serde(skip_serializing_if = "Option::is_none")]
        size: Option<[f32; 3]>,
        #[serde(skip_serializing_if = "Option::is_none")]
        radius: Option<f32>,
        #[serde(default)]
        yaw: f32,
    }

    impl From<super::Zone> for Zone {
        fn from(zone: super::Zone) -> Self {
            let (size, radius) = match zone.shape {
                ZoneShape::Cuboid(size) => (Some(size), None),
                ZoneShape::Sphere(radius) => (None, Some(radius)),
            };
            Self { name: zone.name, center: zone.center, size, radius, yaw: zone.yaw_degrees }
        }
    }

    impl TryFrom<Zone> for super::Zone {
        type Error = &'static str;

        fn try_from(zone: Zone) -> Result<Self, Self::Error> {
            let shape = match (zone.size, zone.radius) {
                (Some(size), None) => ZoneShape::Cuboid(size),
                (None, Some(radius)) => ZoneShape::Sphere(radius),
                _ => return Err("a zone has either a `size`, for a box, or a `radius`, for a sphere"),
            };
            Ok(Self { name: zone.name, center: zone.center, shape, yaw_degrees: zone.yaw })
        }
    }
}
