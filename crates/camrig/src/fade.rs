//! How opaque the subject is drawn.

use glam::{Quat, Vec2, Vec3};

use crate::input::Tick;
use crate::math::lens::half_tan;
use crate::settings::FadeSettings;
use crate::state::CameraState;

/// Shares of the screen. The subject starts to fade when it covers the first, and has gone at the second.
const COVER: (f32, f32) = (0.2, 0.52);
/// The subject is taken to be a capsule. These are its radius and the centres of its ends, for a pivot 1.5 m up.
const RADIUS: f32 = 0.25;
const ENDS: [f32; 2] = [0.25, 1.55];
/// Its cover is summed over this many rows of the screen.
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
        if self.at(level).length() <= self.radius {
            return 1.0;
        }
        // The outline of a near cylinder is nearer than its axis, by this factor.
        let outline = (1.0 - self.radius.powi(2) / (self.base + self.axis * level).length_squared()).max(0.0);
        let row_cover = |row: usize| {
            let height = half_size.y * ((2 * row + 1) as f32 / ROWS as f32 - 1.0);
            let ahead = Vec3::new(0.0, height, -1.0);
            let normal = Vec3::new(0.0, 1.0, height) / ahead.length();
            let crossing = -self.base.dot(normal) / self.axis.dot(normal);
            let widest = if crossing.is_finite() { level + (crossing - level) * outline } else { level };
            let centres = [0.0, self.length, widest].map(|along| self.at(along));
            let spans = centres.into_iter().filter_map(|centre| self.span(centre, ahead, normal, half_size.x));
            let span = spans.reduce(|a, b| Vec2::new(a.x.min(b.x), a.y.max(b.y))).unwrap_or_default();
            (span.y - span.x) / (2.0 * half_size.x)
        };
        (0..ROWS).map(row_cover).sum::<f32>() / ROWS as f32
    }

    /// From where to where one of its spheres lies across a row of the screen, if it does.
    fn span(&self, centre: Vec3, ahead: Vec3, normal: Vec3, half_width: f32) -> Option<Vec2> {
        let radius_squared = self.radius.powi(2) - centre.dot(normal).powi(2);
        if radius_squared <= 0.0 {
            return None;
        }
        // The row's plane cuts the sphere in a circle, and the span lies between the two tangents to that.
        let (radius, middle) = (radius_squared.sqrt(), Vec2::new(centre.x, centre.dot(ahead) / ahead.length()));
        let tangent = (middle.length_squared() - radius_squared).max(0.0).sqrt();
        let [left, right] = [1.0, -1.0].map(|side| middle * tangent + middle.perp() * (side * radius));
        let across = |way: Vec2, behind: f32| if way.y > 0.0 { way.x / way.y * ahead.length() } else { behind };
        let span = Vec2::new(across(left, -half_width), across(right, half_width));
        (left.y > 0.0 || right.y > 0.0).then(|| span.clamp(Vec2::splat(-half_width), Vec2::splat(half_width)))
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
            .flat_map(|distance| [-50.0_f32, 0.0, 35.0, 80.0].map(|pitch| (distance, pitch)))
            .flat_map(|(distance, pitch)| [0.0, 0.5].map(|shoulder| (distance, pitch, shoulder)))
        {
            let rotation = Angles::new(1.0, pitch.to_radians()).rotation(Quat::IDENTITY);
            let eye = Vec3::Y * 1.5 + rotation * vec3(shoulder, 0.0, distance);
            let figure = Figure::seen_from(eye, rotation, Vec3::Y, 1.0);
            for half_size in [Vec2::new(1.03, 0.58), Vec2::new(0.33, 0.58), Vec2::new(0.24, 0.13)] {
                let (cover, truth) = (figure.cover(half_size), counted(&figure, half_size));
                assert!((cover - truth).abs() < 0.06, "{distance} {pitch} {shoulder} {half_size}: {cover} {truth}");
                assert!(!figure.is_small(half_size) || truth < COVER.0);
            }
        }
    }
}
