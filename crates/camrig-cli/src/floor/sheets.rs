//! Ground as whole triangles, which is all that is known of it between the tiles that are mapped.

use std::collections::HashMap;

use glam::{Vec3, Vec3Swizzles};

use super::character::Character;
use super::geometry::{Triangle, area_vector, crosses_square, normal};
use super::sets::Sets;

/// Names walkable triangles that are joined by their corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct SheetId(usize);

#[derive(Default)]
pub(super) struct Sheets {
    /// For each triangle, if it is walkable.
    of_triangle: Vec<Option<SheetId>>,
    /// In square metres, as seen from above.
    areas: HashMap<SheetId, f32>,
}

impl Sheets {
    pub fn new(triangles: &[Triangle], character: &Character) -> Self {
        let is_walkable = |triangle: &Triangle| character.stands_on(normal(triangle));
        let mut sheets = Self::default();
        for (triangle, root) in triangles.iter().zip(Sets::of_triangles(triangles, is_walkable).into_roots()) {
            let sheet = is_walkable(triangle).then_some(SheetId(root));
            sheets.of_triangle.push(sheet);
            if let Some(sheet) = sheet {
                *sheets.areas.entry(sheet).or_default() += area_vector(triangle).y.abs() / 2.0;
            }
        }
        sheets
    }

    pub fn area(&self, sheet: SheetId) -> f32 {
        self.areas[&sheet]
    }

    /// The sheet that these feet stand on, among some of the triangles.
    pub fn under(&self, feet: Vec3, triangles: &[Triangle], among: &[u32]) -> Option<SheetId> {
        let gap = |&index: &u32| {
            let (sheet, triangle) = ((*self.of_triangle.get(index as usize)?)?, &triangles[index as usize]);
            let normal = normal(triangle);
            crosses_square(triangle, feet.xz(), feet.xz())
                .then(|| ((normal.dot(feet - triangle[0]) / normal.y).abs(), sheet))
        };
        among.iter().filter_map(gap).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, sheet)| sheet)
    }
}
