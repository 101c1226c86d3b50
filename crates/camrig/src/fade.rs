//! How opaque the subject is drawn.

use glam::{Quat, Vec2, Vec3, Vec4};

use crate::input::Tick;
use crate::math::lens::half_tan;
use crate::settings::FadeSettings;
use crate::state::CameraState;

/// Shares of the screen. The subject starts to fade when it covers the first, and has gone at the second.
const COVER: (f32, f32) = (0.2, 0.52);
/// The subject is taken to be a capsule. These are its radius and the centres of its ends, for a pivot 1.5 m up.
const RADIUS: f32 = 0.25;
const ENDS: [f32; 2] = [0.25, 1.55];
/// An eye within this many radii of its axis counts as inside it.
const GRAZING: f32 = 1.02;
/// Its cover is summed over this many rows of the screen, four at a time.
const ROWS: usize = 12;
/// Metres. A shot that has taken the eye this far from the game camera is composed as its author meant, close-ups too.
const STAGED: f32 = 1.0;

/// `by_cover` is the share of the view that cameras which fade by cover have.
pub(crate) fn subject_opacity(tick: &Tick<'_>, state: &CameraState, by_cover: f32) -> f32 {
    let (steady, raw, up) = (state.steady(), &state.raw, tick.input.subject.up);
    // Under a low ceiling the eye can be inside the subject while far from the authored pivot.
    let apart = steady.unshaken.distance(raw.pivot).min(steady.unshaken.distance(state.correction.anchor.at));
    let by_distance = ramp(&tick.settings.fade, apart / tick.scale);

    let staged = if state.route.is_some() { steady.eye.distance(state.correction.eye.at) } else { 0.0 };
    let share = by_cover * (1.0 - staged / (STAGED * tick.scale)).max(0.0);
    if share == 0.0 || by_distance == 0.0 {
        return by_distance;
    }
    let half_size = Vec2::new(state.view.lens.aspect, 1.0) * half_tan(steady.fov_degrees);
    let figure = Figure::seen_from(steady.unshaken, steady.rotation, up, tick.subject_size());
    if figure.is_small(half_size) {
        return by_distance;
    }
    let faded = ((figure.cover(half_size) - COVER.0) / (COVER.1 - COVER.0)).clamp(0.0, 1.0);
    by_distance.min(1.0 - faded * share)
}

fn ramp(fade: &FadeSettings, apart: f32) -> f32 {
    if apart >= fade.opaque_beyond && apart > 0.0 {
        1.0
    } else {
        ((apart - fade.invisible_within) / (fade.opaque_beyond - fade.invisible_within).max(f32::MIN_POSITIVE)).max(0.0)
    }
}

/// The subject's capsule, in view space.
struct Figure {
    /// The centre of its lower end, and the way from there to that of the upper one.
    base: Vec3,
    axis: Vec3,
    length: f32,
    radius: f32,
}

impl Figure {
    fn seen_from(eye: Vec3, rotation: Quat, up: Vec3, size: f32) -> Self {
        let into_view = rotation.inverse();
        let base = into_view * (up * (ENDS[0] * size) - eye);
        Self { base, axis: into_view * up, length: (ENDS[1] - ENDS[0]) * size, radius: RADIUS * size }
    }

    fn at(&self, along: f32) -> Vec3 {
        self.base + self.axis * along.clamp(0.0, self.length)
    }

    /// Whether even the box round it, at its nearest depth, covers too little to matter. This is the usual case.
    fn is_small(&self, half_size: Vec2) -> bool {
        let depth = -self.base.z.max(self.at(self.length).z) - self.radius;
        let area = 2.0 * self.radius * (self.length + 2.0 * self.radius);
        self.radius == 0.0 || depth > 0.0 && area < COVER.0 * 4.0 * half_size.element_product() * depth * depth
    }

    /// The share of the screen that it covers.
    fn cover(&self, half_size: Vec2) -> f32 {
        let level = -self.base.dot(self.axis);
        if self.at(level).length() <= GRAZING * self.radius {
            return 1.0;
        }
        let sides = self.sides(self.base + self.axis * level);
        let rows_cover = |first: usize| {
            let rows = Vec4::new(0.5, 1.5, 2.5, 3.5) + first as f32;
            let heights = (rows * (2.0 / ROWS as f32) - 1.0) * half_size.y;
            let ends = [0.0, self.length].map(|along| Spans::of_sphere(self.at(along), self.radius, heights));
            let between = sides.map_or(Spans::NONE, |sides| Spans::within(sides, heights));
            ends.into_iter().fold(between, Spans::union).widths_within(half_size.x).element_sum()
        };
        (0..ROWS).step_by(4).map(rows_cover).sum::<f32>() / (2.0 * half_size.x * ROWS as f32)
    }

    /// The outline between its ends is a quadrilateral. These are the inward normals of the planes from the eye through
    /// its sides. `nearest` is on the line of the axis.
    fn sides(&self, nearest: Vec3) -> Option<[Vec3; 4]> {
        let ratio = self.radius / nearest.length();
        if ratio >= 1.0 {
            return None;
        }
        let (inset, across) =
            (nearest * (ratio * ratio), self.axis.cross(nearest) * (ratio * (1.0 - ratio * ratio).sqrt()));
        let [low, high] = [0.0, self.length].map(|along| self.at(along) - inset);
        let corners = [low + across, low - across, high - across, high + across];
        Some(std::array::from_fn(|index| corners[(index + 1) % 4].cross(corners[index])))
    }
}

/// From where to where a shape lies across four rows of the screen, at a depth of 1.
#[derive(Clone, Copy)]
struct Spans {
    left: Vec4,
    right: Vec4,
}

impl Spans {
    const NONE: Self = Self { left: Vec4::INFINITY, right: Vec4::NEG_INFINITY };

    fn of_sphere(centre: Vec3, radius: f32, heights: Vec4) -> Self {
        // A row's plane cuts the sphere in a circle, and the span lies between the two tangents to that.
        let slant = (heights * heights + 1.0).sqrt();
        let (off_plane, ahead) = ((heights * centre.z + centre.y) / slant, (heights * centre.y - centre.z) / slant);
        let radius_squared = radius * radius - off_plane * off_plane;
        let radius = radius_squared.max(Vec4::ZERO).sqrt();
        let tangent = (ahead * ahead + centre.x * centre.x - radius_squared).max(Vec4::ZERO).sqrt();
        let [(left, left_depth), (right, right_depth)] = [-1.0, 1.0].map(|side| {
            let (x, depth) = (tangent * centre.x + ahead * radius * side, tangent * ahead - radius * (centre.x * side));
            (Vec4::select(depth.cmpgt(Vec4::ZERO), x / depth * slant, Vec4::INFINITY * side), depth)
        });
        Self { left, right }.where_positive(radius_squared.min(left_depth.max(right_depth)))
    }

    /// Of what is inside all of some planes through the eye.
    fn within(normals: [Vec3; 4], heights: Vec4) -> Self {
        let (mut left, mut right) = (Vec4::NEG_INFINITY, Vec4::INFINITY);
        for normal in normals {
            let crossing = (normal.z - heights * normal.y) / normal.x.abs().max(1e-12).copysign(normal.x);
            if normal.x.is_sign_positive() {
                left = left.max(crossing);
            } else {
                right = right.min(crossing);
            }
        }
        Self { left, right }.where_positive(right - left)
    }

    fn where_positive(self, numbers: Vec4) -> Self {
        let rows = numbers.cmpgt(Vec4::ZERO);
        Self {
            left: Vec4::select(rows, self.left, Self::NONE.left),
            right: Vec4::select(rows, self.right, Self::NONE.right),
        }
    }

    /// The figure is convex, so its parts leave no gap in a row.
    fn union(self, other: Self) -> Self {
        Self { left: self.left.min(other.left), right: self.right.max(other.right) }
    }

    fn widths_within(self, half_width: f32) -> Vec4 {
        (self.right.min(Vec4::splat(half_width)) - self.left.max(Vec4::splat(-half_width))).max(Vec4::ZERO)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;
    use crate::math::angles::Angles;

    /// The share of a fine grid of rays that pass within the radius of the axis.
    fn counted(figure: &Figure, half_size: Vec2) -> f32 {
        let grid = (0..96 * 54).map(|index| Vec2::new((index % 96) as f32 / 48.0, (index / 96) as f32 / 27.0) - 0.99);
        let hits = grid.filter(|at| {
            let ray = (*at * half_size).extend(-1.0).normalize();
            let mut centres = (0..=40).map(|step| figure.at(figure.length * step as f32 / 40.0));
            centres.any(|centre| centre.distance(ray * centre.dot(ray).max(0.0)) < figure.radius)
        });
        hits.count() as f32 / (96.0 * 54.0)
    }

    #[test]
    fn the_cover_is_that_of_a_count_of_rays() {
        for (distance, pitch, shoulder) in [0.4, 0.6, 1.0, 2.0]
            .into_iter()
            .flat_map(|distance| [-84.0_f32, -50.0, 0.0, 35.0, 80.0].map(|pitch| (distance, pitch)))
            .flat_map(|(distance, pitch)| [0.0, 0.5].map(|shoulder| (distance, pitch, shoulder)))
        {
            let rotation = Angles::new(1.0, pitch.to_radians()).rotation(Quat::IDENTITY);
            let eye = Vec3::Y * 1.5 + rotation * vec3(shoulder, 0.0, distance);
            let figure = Figure::seen_from(eye, rotation, Vec3::Y, 1.0);
            for half_size in [Vec2::new(1.03, 0.58), Vec2::new(0.33, 0.58), Vec2::new(0.24, 0.13), Vec2::new(3.1, 0.58)]
            {
                let (cover, truth) = (figure.cover(half_size), counted(&figure, half_size));
                assert!((cover - truth).abs() < 0.06, "{distance} {pitch} {shoulder} {half_size}: {cover} {truth}");
                assert!(!figure.is_small(half_size) || truth < COVER.0);
            }
        }
    }
}
