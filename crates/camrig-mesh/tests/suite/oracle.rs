//! Slow distances in f64 that share nothing with the kernels: they search where the kernels solve.

use camrig_mesh::Triangle;
use glam::{DQuat, DVec3, Quat, Vec3};

pub fn widen(point: [f32; 3]) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

/// The least value, from 0 to 1, of a function with one trough.
pub fn least(function: impl Fn(f64) -> f64) -> f64 {
    let (mut low, mut high) = (0.0, 1.0);
    for _ in 0..44 {
        let (early, late) = (low + 0.499 * (high - low), low + 0.501 * (high - low));
        if function(early) < function(late) { high = late } else { low = early }
    }
    function(low)
}

#[derive(Clone, Copy, Debug)]
pub enum Form {
    Triangle(Triangle),
    Cuboid([f32; 3]),
    Capsule { radius: f32, length: f32 },
}

#[derive(Clone, Copy, Debug)]
pub struct Body {
    pub form: Form,
    pub position: Vec3,
    pub rotation: Quat,
}

impl Body {
    /// Negative inside.
    pub fn distance(&self, point: DVec3) -> f64 {
        let rotation: DQuat = self.rotation.as_dquat().normalize();
        let point = rotation.inverse() * (point - self.position.as_dvec3());
        match self.form {
            Form::Triangle(triangle) => {
                // The triangle is a family of segments from one corner to the opposite edge.
                let [a, b, c] = triangle.map(|corner| widen(corner) - point);
                least(|t| from_origin(a.lerp(b, t), a.lerp(c, t)))
            }
            Form::Cuboid(size) => {
                let outside = (point.abs() - widen(size) / 2.0).to_array();
                let deepest = outside.into_iter().fold(f64::MIN, f64::max);
                if deepest < 0.0 { deepest } else { outside.iter().map(|x| x.max(0.0).powi(2)).sum::<f64>().sqrt() }
            }
            Form::Capsule { radius, length } => {
                let top = DVec3::Y * f64::from(length) / 2.0;
                from_origin(top - point, -top - point) - f64::from(radius)
            }
        }
    }

    pub fn least_distance(&self, from: DVec3, to: DVec3) -> f64 {
        least(|t| self.distance(from.lerp(to, t)))
    }
}

fn from_origin(a: DVec3, b: DVec3) -> f64 {
    if a.dot(b - a) >= 0.0 {
        a.length()
    } else if b.dot(a - b) >= 0.0 {
        b.length()
    } else {
        a.cross(b - a).length() / a.distance(b)
    }
}
