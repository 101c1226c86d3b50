//! A solid box, turned about +Y.

use glam::{DMat3, DVec3};

use super::{Bounds, Triangle};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    pub center: DVec3,
    pub size: DVec3,
    pub yaw_degrees: f64,
}

impl Cuboid {
    fn turn(&self) -> DMat3 {
        DMat3::from_rotation_y(self.yaw_degrees.to_radians())
    }

    /// Bounds that hold the box at any yaw.
    pub fn bounds(&self) -> Bounds {
        let across = self.size.with_y(0.0).length();
        let half = DVec3::new(across, self.size.y, across) / 2.0;
        Bounds { min: self.center - half, max: self.center + half }
    }

    /// The distance from a point to the surface. It is negative inside.
    pub fn distance(&self, point: DVec3) -> f64 {
        let beyond = (self.turn().transpose() * (point - self.center)).abs() - self.size / 2.0;
        beyond.max(DVec3::ZERO).length() + beyond.max_element().min(0.0)
    }

    /// The faces, wound counter-clockwise as seen from outside.
    pub fn triangles(&self) -> [Triangle; 12] {
        let turn = self.turn();
        let half = |axis: usize| turn.col(axis % 3) * self.size[axis % 3] / 2.0;
        std::array::from_fn(|index| {
            let axis = index / 4;
            let side = if index & 2 == 0 { 1.0 } else { -1.0 };
            let flip = if index & 1 == 0 { 1.0 } else { -1.0 };
            let (middle, u, v) = (self.center + half(axis) * side, half(axis + 1) * flip, half(axis + 2) * flip * side);
            [middle - u - v, middle + u - v, middle + u + v]
        })
    }
}
