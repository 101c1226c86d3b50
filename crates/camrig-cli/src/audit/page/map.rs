//! Draws a storey from above, coloured by how much of its distance the camera keeps.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use image::{Rgb, RgbImage};
use rayon::prelude::*;

use crate::audit::survey::Survey;
use crate::floor::SpotId;

const MOST_PIXELS: i32 = 1200;
/// Columns of empty space round the floor.
const MARGIN: i32 = 12;

/// A place at which the camera keeps less of its distance than this is worth a look.
const BUSY: f32 = 0.8;

const EMPTY: [u8; 3] = [20, 23, 28];
const OTHER_STOREY: [u8; 3] = [33, 38, 46];
const NOT_REACHED: [u8; 3] = [66, 71, 80];
/// From no distance kept to all of it. Brightness falls throughout, so it reads without colour too.
const HEAT: [[u8; 3]; 5] = [[255, 240, 170], [250, 160, 70], [200, 85, 100], [95, 75, 140], [45, 80, 120]];
/// Bands read like contours, and pack small.
const BANDS: f32 = 24.0;

/// The part of the plan that the maps show. It is the same for every storey, so that they line up.
pub(super) struct Frame {
    corner: IVec2,
    columns_per_pixel: i32,
    column: f32,
    pub pixels: IVec2,
}

impl Frame {
    pub fn new(survey: &Survey) -> Self {
        let Survey { floor, reach, .. } = survey;
        let columns = floor.ids().filter(|&id| reach.holds(id)).map(|id| floor.spot(id).column);
        let (min, max) = columns.fold((IVec2::MAX, IVec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        let size = max - min + 2 * MARGIN;
        let columns_per_pixel = 1 + size.max_element() / MOST_PIXELS;
        Self { corner: min - MARGIN, columns_per_pixel, column: floor.column, pixels: size / columns_per_pixel + 1 }
    }

    pub fn metres(&self) -> Vec2 {
        (self.pixels * self.columns_per_pixel).as_vec2() * self.column
    }

    /// Where a point is, from 0 to 1 across and down.
    pub fn fraction(&self, point: Vec3) -> Vec2 {
        (point.xz() - self.corner.as_vec2() * self.column) / self.metres()
    }

    /// The middle of the part in which anything gets in the camera's way, as a [`fraction`](Self::fraction), and the
    /// zoom that fits it. A house in a field opens on the house.
    pub fn focus(&self, survey: &Survey, kept: &[f32]) -> (Vec2, f32) {
        let busy = survey.places.all.iter().zip(kept).filter(|&(_, &kept)| kept < BUSY);
        let points = busy.map(|(place, _)| self.fraction(place.feet));
        let bounds = points.map(|at| (at, at)).reduce(|(min, max), (at, _)| (min.min(at), max.max(at)));
        let (min, max) = bounds.unwrap_or((Vec2::ZERO, Vec2::ONE));
        let margin = 2.0 * MARGIN as f32 * self.column / self.metres();
        ((min + max) / 2.0, (max - min + margin).max_element().recip().clamp(1.0, 4.0))
    }

    /// `kept` has, for each spot, the share of its distance that the camera keeps.
    pub fn draw(&self, survey: &Survey, kept: &[f32], storey: usize) -> RgbImage {
        let Survey { floor, reach, places, storeys, .. } = survey;
        let mut image = RgbImage::from_pixel(self.pixels.x as u32, self.pixels.y as u32, Rgb(EMPTY));
        let mut layers = vec![0; (self.pixels.x * self.pixels.y) as usize];
        let mut paint = |column: IVec2, layer: u8, color: [u8; 3]| {
            let at = (column - self.corner).div_euclid(IVec2::splat(self.columns_per_pixel));
            let index = (at.min_element() >= 0 && at.cmplt(self.pixels).all()).then(|| at.y * self.pixels.x + at.x);
            if let Some(top) = index.map(|index| &mut layers[index as usize]).filter(|top| layer >= **top) {
                *top = layer;
                image.put_pixel(at.x as u32, at.y as u32, Rgb(color));
            }
        };
        let [low, high] = storeys.heights[storey];
        let heights = low - survey.character.height..=high + survey.character.height;
        for id in floor.ids() {
            let (spot, island) = (floor.spot(id), reach.island(id));
            let (layer, color) = match places.of(id) {
                Some(place) if storeys.of(place) == storey => (6, heat(kept[id.index()])),
                Some(_) => (2, OTHER_STOREY),
                None if heights.contains(&spot.y) && !island.is_underside && !island.is_roof => (4, NOT_REACHED),
                None => continue,
            };
            paint(spot.column, layer, color);
            // The character's middle stops short of a wall, but the floor does not.
            if floor.is_edge(id) {
                (0..25).for_each(|n| paint(spot.column + IVec2::new(n % 5, n / 5) - 2, layer - 1, color));
            }
        }
        image
    }

    /// A round length for a scale bar, in metres.
    pub fn yardstick(&self) -> f32 {
        let most = self.metres().max_element() / 10.0;
        let power = 10_f32.powf(most.log10().floor());
        [5.0, 2.0].map(|times| times * power).into_iter().find(|&length| length <= most).unwrap_or(power)
    }
}

/// Spreads each place's figure over its spots, and blurs it along the floor, so that none seeps through a wall.
pub(super) fn spread(survey: &Survey, kept: &[f32]) -> Vec<f32> {
    let Survey { floor, places, .. } = survey;
    let ids: Vec<_> = floor.ids().collect();
    let mut values: Vec<f32> = ids.iter().map(|&id| places.of(id).map_or(0.0, |place| kept[place])).collect();
    for _ in 0..(places.side * places.side / 4).min(25) {
        let blurred = |&id: &SpotId| {
            let own = values[id.index()];
            own + floor.neighbours(id).map(|other| values[other.index()] - own).sum::<f32>() / 5.0
        };
        values = ids.par_iter().map(blurred).collect();
    }
    values
}

fn heat(kept: f32) -> [u8; 3] {
    let along = (kept.clamp(0.0, 1.0) * BANDS).round() / BANDS * (HEAT.len() - 1) as f32;
    let stop = (along as usize).min(HEAT.len() - 2);
    let [from, to] = [HEAT[stop], HEAT[stop + 1]].map(|color| Vec3::from(color.map(f32::from)));
    from.lerp(to, along - stop as f32).to_array().map(|channel| channel as u8)
}

/// The maps' colours, as CSS variables for the legend.
pub(super) fn palette() -> String {
    let css = |[r, g, b]: [u8; 3]| format!("#{r:02x}{g:02x}{b:02x}");
    let (heat, empty) = (HEAT.map(css).join(","), css(EMPTY));
    format!(":root{{--heat:{heat};--empty:{empty};--other:{};--unreached:{}}}", css(OTHER_STOREY), css(NOT_REACHED))
}
