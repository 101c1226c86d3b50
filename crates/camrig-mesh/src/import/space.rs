//! From a file's units and axes to the world's.

use glam::DVec3;

use super::error::{Result, refuse};
use super::limits::FARTHEST;

/// Which of a file's axes points up.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum UpAxis {
    /// As in camrig and glTF.
    #[default]
    Y,
    /// As in Blender and 3ds Max: x, y, z becomes x, z, −y.
    Z,
}

#[derive(Clone, Copy, Debug)]
pub struct Space {
    pub scale: f64,
    pub up: UpAxis,
}

impl Space {
    /// A point of the file, in the world. This is the only place where it is rounded to f32.
    pub fn place(&self, point: DVec3) -> Result<[f32; 3]> {
        let DVec3 { x, y, z } = point * self.scale;
        if !point.is_finite() {
            refuse!("the vertex {point} is not finite");
        }
        if x.abs().max(y.abs()).max(z.abs()) > FARTHEST {
            refuse!("the vertex [{x:e}, {y:e}, {z:e}] is beyond the limit of {FARTHEST:e} m from the origin");
        }
        let upright = match self.up {
            UpAxis::Y => [x, y, z],
            UpAxis::Z => [x, z, 0.0 - y],
        };
        Ok(upright.map(|coordinate| coordinate as f32))
    }
}
