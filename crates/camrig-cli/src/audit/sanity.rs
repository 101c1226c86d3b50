//! Guesses whether a level was loaded at the wrong scale, or on its side.

use glam::Vec3;

use crate::floor::Character;
use crate::floor::geometry::{Bounds, Triangle, area_vector, is_upright};

/// In character heights.
const SMALLEST_LEVEL: f32 = 2.0;
const WIDEST_LEVEL: f32 = 500.0;
const HIGH_WALL: f32 = 4.0;
const HIGHEST_USUAL_WALL: f32 = 25.0;

/// `other_up` is the value of `--up` that is not in use.
pub(super) fn warnings(triangles: &[Triangle], character: &Character, other_up: &str) -> Vec<String> {
    let size = Bounds::of(triangles.iter().flatten()).size();
    let walls = Bounds::of(triangles.iter().filter(|triangle| is_upright(triangle)).flatten()).size();
    let described = format!("the level is {:.1} × {:.1} m, and {:.1} m high", size.x, size.z, size.y);
    let mut warnings = Vec::new();
    if size.max_element() < SMALLEST_LEVEL * character.height {
        warnings.push(format!("{described}, which is tiny for a character of {} m: raise --scale?", character.height));
    } else if is_huge(triangles, walls, character) {
        warnings.push(format!(
            "{described}, which is huge for a character of {} m: lower --scale? Centimetres need 0.01, and inches 0.0254",
            character.height
        ));
    }
    if lies_on_its_side(triangles, size) {
        warnings.push(format!("{described}, and seems to lie on its side: try --up {other_up}"));
    }
    warnings
}

/// A backdrop makes a level wide at any scale, so it is the walls that are measured.
fn is_huge(triangles: &[Triangle], spread_of_walls: Vec3, character: &Character) -> bool {
    let usual_wall = usual_wall_height(triangles) / character.height;
    usual_wall > HIGHEST_USUAL_WALL
        || usual_wall > HIGH_WALL && spread_of_walls.max_element() > WIDEST_LEVEL * character.height
}

/// The median height of the upright triangles.
fn usual_wall_height(triangles: &[Triangle]) -> f32 {
    let upright = triangles.iter().filter(|triangle| is_upright(triangle));
    let mut heights: Vec<f32> = upright.map(|&[a, b, c]| a.max(b).max(c).y - a.min(b).min(c).y).collect();
    heights.sort_by(f32::total_cmp);
    heights.get(heights.len() / 2).copied().unwrap_or(0.0)
}

/// Levels are flatter than they are wide, and have more floor than wall facing any one way. A tower is neither, but
/// it is as deep as it is wide.
fn lies_on_its_side(triangles: &[Triangle], size: Vec3) -> bool {
    let facing: Vec3 = triangles.iter().map(|triangle| area_vector(triangle).abs()).sum();
    size.z < 0.7 * size.y.min(size.x) && facing.z > facing.y
}
