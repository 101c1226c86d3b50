//! A level's parts, as faces.

use camrig_mesh::Role;
use glam::DVec3;

use super::face::{Color, Face, Thing};
use crate::exact::{Bounds, distance_to_triangle};
use crate::level_mesh::LevelMesh;

/// What the camera meets is drawn, whether or not a game would show it.
pub fn solids(level: &LevelMesh) -> impl Iterator<Item = Face> {
    level.parts().filter(|(part, _)| part.role.stops_camera()).flat_map(|(part, triangles)| {
        triangles.iter().map(|&corners| Face { is_two_sided: part.is_two_sided, ..Face::sheet(corners) })
    })
}

/// One thing for each part, since a game fades a whole part at once.
pub fn foliage(level: &LevelMesh, color: Color) -> Vec<Thing> {
    let face = |&corners| Face { color: Some(color), ..Face::sheet(corners) };
    let parts = level.parts().filter(|(part, _)| part.role == Role::Foliage);
    parts.map(|(_, triangles)| Thing { faces: triangles.iter().map(face).collect(), opacity: 1.0 }).collect()
}

/// Whether a thing comes within about `radius` of a segment.
pub fn is_near(thing: &Thing, [from, to]: [DVec3; 2], radius: f64) -> bool {
    const STEPS: u32 = 16;
    let region = Bounds::around(from.midpoint(to), from.distance(to) / 2.0 + radius);
    let triangles = thing.faces.iter().map(|face| face.corners.map(|corner| corner.as_dvec3()));
    triangles.filter(|&triangle| Bounds::of(triangle).overlaps(&region)).any(|triangle| {
        (0..=STEPS)
            .any(|step| distance_to_triangle(from.lerp(to, f64::from(step) / f64::from(STEPS)), &triangle) < radius)
    })
}
