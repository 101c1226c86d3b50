//! The hulls of a mesh that marks out a room.

use camrig_mesh::Triangle;

use crate::Error;
use crate::geometry::{Hull, distinct_corners, mean, widen};
use crate::tolerance::MISPLACED;

pub struct Room {
    pub hulls: Vec<Vec<[f32; 3]>>,
    pub is_convex: bool,
}

/// Meshes of one name are one volume cut up by its materials, or else several volumes.
pub fn hulls(meshes: &[&[Triangle]]) -> Result<Room, Error> {
    let whole = volume(&meshes.concat());
    if whole.as_ref().is_ok_and(|whole| whole.is_convex) {
        return whole;
    }
    match meshes.iter().map(|mesh| volume(mesh)).collect::<Result<Vec<_>, _>>() {
        Ok(each) if each.iter().all(|room| room.is_convex) => {
            Ok(Room { hulls: each.into_iter().flat_map(|room| room.hulls).collect(), is_convex: true })
        }
        _ => whole,
    }
}

fn volume(triangles: &[Triangle]) -> Result<Room, Error> {
    let corners = distinct_corners(triangles);
    let hull = Hull::new(&corners)?;
    if hull.distance(hull.center) > -MISPLACED / 10.0 {
        return Err(Error::new("it is flat, and a room must be a volume, from its floor to its ceiling"));
    }
    let is_convex = triangles.iter().all(|triangle| hull.distance(mean(&triangle.map(widen))) > -MISPLACED);
    Ok(Room { hulls: vec![corners], is_convex })
}
