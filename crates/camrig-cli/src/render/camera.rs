//! The point of view.

use glam::{DMat3, DVec2, DVec3, Mat3, Quat, Vec3};

/// A pose and a lens. The aspect is the picture's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub eye: [f32; 3],
    pub rotation: [f32; 4],
    /// Vertical.
    pub fov_degrees: f32,
    pub near: f32,
}

impl Camera {
    /// With Y up.
    pub fn looking_at(eye: [f32; 3], target: [f32; 3], fov_degrees: f32) -> Self {
        let back = (Vec3::from(eye) - Vec3::from(target)).normalize_or(Vec3::Z);
        let right = Vec3::Y.cross(back).normalize_or(Vec3::X);
        let rotation = Quat::from_mat3(&Mat3::from_cols(right, back.cross(right), back)).into();
        Self { eye, rotation, fov_degrees, near: 0.1 }
    }
}

/// Takes the world to a grid of samples, whose first row is at the top, and back.
#[derive(Clone, Copy, Debug)]
pub struct Projection {
    pub eye: DVec3,
    to_grid: DMat3,
    from_grid: DMat3,
}

impl Projection {
    pub fn new(camera: &Camera, size: [usize; 2]) -> Self {
        let middle = DVec2::new(size[0] as f64, size[1] as f64) / 2.0;
        let focal = middle.y / (f64::from(camera.fov_degrees).to_radians() / 2.0).tan();
        let lens = DMat3::from_cols(DVec3::X * focal, DVec3::NEG_Y * focal, -middle.extend(1.0));
        let to_grid = lens * DMat3::from_quat(Quat::from_array(camera.rotation).as_dquat().normalize()).transpose();
        Self { eye: Vec3::from(camera.eye).as_dvec3(), to_grid, from_grid: to_grid.inverse() }
    }

    /// `(x, y, w)`, which is seen at `(x / w, y / w)` and depth `w`.
    #[inline]
    pub fn point(&self, point: Vec3) -> DVec3 {
        self.to_grid * (point.as_dvec3() - self.eye)
    }

    /// From the eye through the middle of a sample, to a depth of 1.
    #[inline]
    pub fn ray(&self, x: usize, y: usize) -> DVec3 {
        self.from_grid * DVec3::new(x as f64 + 0.5, y as f64 + 0.5, 1.0)
    }
}
