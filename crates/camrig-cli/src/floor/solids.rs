//! A scene's still solids, for the character and for the camera.

use glam::Vec3;

use super::geometry::Triangle;
use crate::scene::Scene;

pub(crate) struct Solids {
    /// What stops the character.
    pub walked: Vec<Triangle>,
    /// What stops the camera.
    pub obstacles: Vec<Triangle>,
}

impl Solids {
    pub fn of(scene: &Scene) -> Self {
        let triangle = |corners: &[[f32; 3]; 3]| corners.map(Vec3::from);
        let obstacles: Vec<Triangle> = scene.static_triangles().iter().map(triangle).collect();
        let props = &obstacles[scene.level.triangles().len()..];
        let parts = scene.level.parts().filter(|(part, _)| part.role.stops_player());
        let walked = parts.flat_map(|(_, triangles)| triangles).map(triangle).chain(props.iter().copied()).collect();
        Self { walked, obstacles }
    }
}
