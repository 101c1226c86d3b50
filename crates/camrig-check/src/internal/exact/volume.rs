//! A solid that has an inside.

use glam::DVec3;

use super::capsule::Capsule;
use super::cuboid::Cuboid;
use super::pyramid::Pyramid;
use super::tree::Bounds;
use super::triangle::{Triangle, segment_meets};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Volume {
    Cuboid(Cuboid),
    Capsule(Capsule),
}

impl Volume {
    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Cuboid(cuboid) => cuboid.bounds(),
            Self::Capsule(capsule) => capsule.bounds(),
        }
    }

    /// The distance from a point to the surface. It is negative inside.
    pub fn distance(&self, point: DVec3) -> f64 {
        match self {
            Self::Cuboid(cuboid) => cuboid.distance(point),
            Self::Capsule(capsule) => capsule.distance(point),
        }
    }

    /// A capsule's only come near its surface, so they are for drawing and not for the exact tests.
    pub fn triangles(&self) -> Vec<Triangle> {
        match self {
            Self::Cuboid(cuboid) => cuboid.triangles().into(),
            Self::Capsule(capsule) => capsule.triangles(),
        }
    }

    /// Whether the pyramid overlaps it, or has its eye inside.
    pub fn meets_pyramid(&self, pyramid: &Pyramid) -> bool {
        let distance = self.distance(pyramid.eye());
        let meets_surface = || match self {
            Self::Cuboid(cuboid) => cuboid.triangles().iter().any(|face| pyramid.meets(face)),
            Self::Capsule(capsule) => capsule.meets_pyramid(pyramid),
        };
        distance < 0.0 || distance < pyramid.reach() && meets_surface()
    }

    /// Whether the segment crosses its surface.
    pub fn is_crossed(&self, from: DVec3, to: DVec3) -> bool {
        match self {
            Self::Cuboid(cuboid) => cuboid.triangles().iter().any(|face| segment_meets(from, to, face)),
            Self::Capsule(capsule) => {
                capsule.meets_segment(from, to) && capsule.distance(from).max(capsule.distance(to)) >= 0.0
            }
        }
    }
}
