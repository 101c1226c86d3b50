//! Guesses whether a level was loaded at the wrong scale, or on its side.

use glam::Vec3;

use super::Triangle;
use super::floor::Character;

/// In character heights.
const SMALLEST_LEVEL: f32 = 2.0;
const WIDEST_LEVEL: f32 = 500.0;
const HIGHEST_USUAL_WALL: f32 = 25.0;

pub(super) fn bounds(triangles: &[Triangle]) -> (Vec3, Vec3) {
    let corners = triangles.iter().flatten();
    corners.fold((Vec3::MAX, Vec3::MIN), |(min, max), &corner| (min.min(corner), max.max(corner)))
}

/// `other_up` is the value of `--up` that is not in use.
pub(super) fn warnings(triangles: &[Triangle], character: &Character, other_up: &str) -> Vec<String> {
    let (min, max) = bounds(triangles);
    let size = max - min;
    let described = format!("the level is {:.1} × {:.1} m, and {:.1} m high", size.x, size.z, size.y);
    let mut warnings = Vec::new();
    if size.max_element() < SMALLEST_LEVEL * character.height {
        warnings.push(format!("{described}, which is tiny for a character of {} m: raise --scale?", character.height));
    } else if size.max_element() > WIDEST_LEVEL * character.height
        || usual_wall_height(triangles) > HIGHEST_USUAL_WALL * character.height
    {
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

/// Twice the area, along the normal.
fn area_vector(&[a, b, c]: &Triangle) -> Vec3 {
    (b - a).cross(c - a)
}

/// The median height of the upright triangles.
fn usual_wall_height(triangles: &[Triangle]) -> f32 {
    let upright = triangles.iter().filter(|triangle| area_vector(triangle).normalize_or(Vec3::Y).y.abs() < 0.2);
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
