//! A solid box.

use glam::{DMat3, DVec3};

use super::tree::Bounds;
use super::triangle::Triangle;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    pub center: DVec3,
    pub size: DVec3,
    pub yaw_degrees: f64,
    /// Its pitch about its own X, and then its roll about its own Z.
    pub tilt_degrees: [f64; 2],
}

impl Cuboid {
    pub fn upright(center: DVec3, size: DVec3, yaw_degrees: f64) -> Self {
        Self { center, size, yaw_degrees, tilt_degrees: [0.0; 2] }
    }

    pub fn turn(&self) -> DMat3 {
        let [pitch, roll] = self.tilt_degrees.map(f64::to_radians);
        let yaw = DMat3::from_rotation_y(self.yaw_degrees.to_radians());
        if self.is_upright() { yaw } else { yaw * DMat3::from_rotation_x(pitch) * DMat3::from_rotation_z(roll) }
    }

    pub fn is_upright(&self) -> bool {
        self.tilt_degrees == [0.0; 2]
    }

    /// Bounds that hold the box at any yaw.
    pub fn bounds(&self) -> Bounds {
        let across = self.size.with_y(0.0).length();
        let size =
            if self.is_upright() { DVec3::new(across, self.size.y, across) } else { DVec3::splat(self.size.length()) };
        Bounds { min: self.center - size / 2.0, max: self.center + size / 2.0 }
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
