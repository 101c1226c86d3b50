//! A triangle with a finish.

use glam::Vec3;

pub type Color = [u8; 3];

#[derive(Clone, Copy, Debug)]
pub struct Face {
    pub corners: [Vec3; 3],
    /// Toward the side from which the corners run counter-clockwise.
    pub normal: Vec3,
    /// With none, it is coloured as a floor, a wall or a ceiling, by its slope.
    pub color: Option<Color>,
    /// A solid's faces are not drawn from within, so a camera that gets inside sees through it, as in a game.
    pub is_solid: bool,
    /// Whether a game would draw it from behind too.
    pub is_two_sided: bool,
    /// Its colour from behind, if that is another.
    pub back: Option<Color>,
}

impl Face {
    /// A triangle that is seen from both sides.
    pub fn sheet(corners: [[f32; 3]; 3]) -> Self {
        let corners @ [a, b, c] = corners.map(Vec3::from);
        let normal = (b - a).cross(c - a).normalize_or_zero();
        Self { corners, normal, color: None, is_solid: false, is_two_sided: false, back: None }
    }

    /// A triangle of a solid, wound counter-clockwise from outside.
    pub fn solid(corners: [[f32; 3]; 3], color: Option<Color>) -> Self {
        Self { color, is_solid: true, ..Self::sheet(corners) }
    }

    /// The normal of the side that an eye sees.
    #[inline]
    pub fn normal_toward(&self, eye: Vec3) -> Vec3 {
        if self.normal.dot(eye - self.corners[0]) < 0.0 { -self.normal } else { self.normal }
    }
}

/// Something that moves or fades, and so is not part of the level.
#[derive(Clone, Debug)]
pub struct Thing {
    pub faces: Vec<Face>,
    pub opacity: f32,
}

/// The centre and the radius of a sphere round some points.
pub fn sphere_round(points: impl Iterator<Item = Vec3> + Clone) -> (Vec3, f32) {
    let (min, max) = points.clone().fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
    let center = min.midpoint(max);
    (center, points.map(|point| point.distance(center)).fold(0.0, f32::max))
}
