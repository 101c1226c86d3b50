//! A route as an elastic band: points with a free sweep from each to the next, drawn tight and pushed off solids.

use glam::Vec3;

use super::sweeper::{Plane, Sweeper};
use crate::math::list::List;
use crate::world::scene::Spot;

const MOST_POINTS: usize = 48;
/// Places kept free for ends that move.
const SPARE_POINTS: usize = 6;
/// The share of the band's pull that shortens it. The rest straightens it, which makes bends wide.
const TENSION: f32 = 0.08;
/// Passes over the points, between queries.
const SETTLING_PASSES: usize = 24;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct ElasticBand(List<Spot, MOST_POINTS>);

impl Default for ElasticBand {
    fn default() -> Self {
        Self(List::new(Spot::default()))
    }
}

impl FromIterator<Spot> for ElasticBand {
    fn from_iter<I: IntoIterator<Item = Spot>>(spots: I) -> Self {
        let mut band = Self::default();
        spots.into_iter().for_each(|spot| band.0.push(spot));
        band
    }
}

/// Reading it.
impl ElasticBand {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn end(&self) -> Vec3 {
        self.0.last().map_or(Vec3::ZERO, |end| end.at)
    }

    pub fn joins(&self, [start, end]: [Spot; 2]) -> bool {
        self.0.first().is_some_and(|first| first.at == start.at) && self.end() == end.at
    }

    fn segments(&self) -> impl Iterator<Item = f32> {
        self.0.windows(2).map(|segment| segment[0].at.distance(segment[1].at))
    }

    pub fn length(&self) -> f32 {
        self.segments().sum()
    }

    /// The place this far along. Each corner is rounded, by a parabola from the middle of one segment to that of the next.
    pub fn at(&self, mut along: f32) -> Vec3 {
        for (index, corner) in self.0.iter().enumerate() {
            let arm = |other: usize| (self.0[other.min(self.0.len() - 1)].at - corner.at) / 2.0;
            let (before, after) = (arm(index.saturating_sub(1)), arm(index + 1));
            let (a, b) = (before.length(), after.length());
            if along < a + b {
                let t = along / (a + (a * a + (b - a) * along).max(0.0).sqrt()).max(f32::MIN_POSITIVE);
                return corner.at + before * (1.0 - t).powi(2) + after * (t * t);
            }
            along -= a + b;
        }
        self.end()
    }

    /// From the last point that is no further along than this.
    pub fn beyond(&self, mut along: f32) -> Self {
        let is_behind = |segment: &f32| {
            along -= segment;
            along >= 0.0
        };
        let passed = self.segments().take_while(is_behind).count();
        self.0.iter().skip(passed.min(self.0.len().saturating_sub(2))).copied().collect()
    }

    pub fn queries_for_a_pass(&self) -> usize {
        3 * self.0.len() + 8
    }
}

/// Changing it.
impl ElasticBand {
    /// Says whether there was room.
    pub fn push(&mut self, spot: Spot) -> bool {
        self.0.push(spot);
        self.0.len() < MOST_POINTS
    }

    pub fn shift(&mut self, shift: Vec3) {
        self.0.iter_mut().for_each(|spot| spot.at += shift);
    }

    pub fn reverse(&mut self) {
        self.0.reverse();
    }

    pub fn backward<T>(&mut self, change: impl FnOnce(&mut Self) -> T) -> T {
        self.reverse();
        let result = change(self);
        self.reverse();
        result
    }

    /// Moves both ends, and says whether that could be done.
    pub fn attach(&mut self, sweeper: &mut Sweeper<'_, '_>, [start, end]: [Spot; 2]) -> bool {
        self.attach_start(sweeper, start) && self.backward(|band| band.attach_start(sweeper, end))
    }

    fn attach_start(&mut self, sweeper: &mut Sweeper<'_, '_>, start: Spot) -> bool {
        let apart = |index: usize| self.0[index].at.distance(start.at);
        if apart(0) < sweeper.scene.skin.stop_short {
            self.0[0] = start;
            return true;
        }
        let nearest = (1..self.0.len()).take_while(|&index| apart(index) < apart(index - 1)).count();
        let next = (nearest + 1).min(self.0.len() - 1);
        let mut choices = (1..=next).rev().take(3).chain((self.0.len() < MOST_POINTS).then_some(0));
        let seen = choices.find(|&index| sweeper.travel(start, self.0[index].at).is_some());
        if let Some(seen) = seen {
            *self = std::iter::once(start).chain(self.0[seen..].iter().copied()).collect();
        }
        seen.is_some()
    }

    /// Splits the segments that are long, as far as there are points for it. A new point's cell is only a hint.
    pub fn subdivide(&mut self, spacing: f32) {
        let pieces = |segment: f32, spacing: f32| ((segment / spacing).round() as usize).max(1);
        let most = (MOST_POINTS - SPARE_POINTS).max(self.0.len());
        let mut spacing = spacing.max(self.length() / most as f32);
        while self.segments().map(|segment| pieces(segment, spacing)).sum::<usize>() >= most {
            spacing *= 1.1;
        }
        let split = self.0.windows(2).flat_map(|segment| {
            let count = pieces(segment[0].at.distance(segment[1].at), spacing);
            (0..count).map(move |piece| Spot {
                at: segment[0].at.lerp(segment[1].at, piece as f32 / count as f32),
                ..segment[0]
            })
        });
        *self = split.chain(self.0.last().copied()).collect();
    }

    /// Drops the points that a sphere of this radius can cut past.
    pub fn shortcut(&mut self, sweeper: &mut Sweeper<'_, '_>, radius: f32) {
        let (mut taut, mut at, last) = (Self::default(), 0, self.0.len() - 1);
        while at < last {
            let from = self.0[at];
            taut.push(from);
            at += 1;
            // A loop may hide its next point and still show a later one.
            while let Some((further, spot)) = [at + 1, at + 4]
                .into_iter()
                .filter(|&further| further <= last)
                .find_map(|further| Some((further, sweeper.travel_as(from, self.0[further].at, radius)?)))
            {
                (at, self.0[further].cell) = (further, spot.cell.or(self.0[further].cell));
            }
        }
        taut.push(self.0[last]);
        *self = taut;
    }

    /// Lets the band straighten and stand off from solids, by a short step.
    pub fn relax(&mut self, sweeper: &mut Sweeper<'_, '_>) {
        let (before, last) = (*self, self.0.len() - 1);
        let stride = (self.length() / last as f32).max(sweeper.spacing) * 0.75;
        let mut walls = [[None; 2]; MOST_POINTS];
        // The second look finds the wall that the first one's push leads toward.
        for look in 0..2 {
            for (index, walls) in walls.iter_mut().enumerate().take(last).skip(1) {
                let (spot, was) = (self.0[index], before.0[index].at);
                let wall = sweeper.nearest(spot, sweeper.clearance + stride);
                walls[look] = wall.filter(|wall| wall.distance(was) > 0.0);
            }
            for _ in 0..SETTLING_PASSES {
                for (index, walls) in walls.iter().enumerate().take(last).skip(1) {
                    // An end may rest against a wall, so the band leaves it at a slant.
                    let clearance =
                        sweeper.clearance.min(sweeper.radius + 0.4 * stride * index.min(last - index) as f32);
                    let (was, eased) = (before.0[index].at, stand_off(self.eased(index), *walls, clearance));
                    self.0[index].at = was + (eased - was).clamp_length_max(stride);
                }
            }
        }
        self.keep_free(sweeper, &before);
    }

    /// Where a point's neighbours pull it.
    fn eased(&self, index: usize) -> Vec3 {
        let (previous, own, next) = (self.0[index - 1].at, self.0[index].at, self.0[index + 1].at);
        let beyond =
            |far: Option<usize>, near: Vec3| far.and_then(|far| self.0.get(far)).map_or(2.0 * near - own, |far| far.at);
        let outer = beyond(index.checked_sub(2), previous) + beyond(Some(index + 2), next);
        previous.midpoint(next) + (previous + next - outer) * ((1.0 - TENSION) / 6.0)
    }

    /// Puts points back where they were `before`, until every segment is free.
    fn keep_free(&mut self, sweeper: &mut Sweeper<'_, '_>, before: &Self) {
        let mut index = 1;
        while index < self.0.len() {
            let moved = |index: usize| self.0[index].at != before.0[index].at;
            if !moved(index - 1) && !moved(index) {
                index += 1;
            } else if let Some(spot) = sweeper.travel(self.0[index - 1], self.0[index].at) {
                self.0[index].cell = spot.cell.or(self.0[index].cell);
                index += 1;
            } else if moved(index) {
                self.0[index] = before.0[index];
            } else {
                index -= 1;
                self.0[index] = before.0[index];
            }
        }
    }
}

/// `point`, moved `clearance` away from each wall, or to the middle if they face each other.
fn stand_off(point: Vec3, walls: [Option<Plane>; 2], mut clearance: f32) -> Vec3 {
    if let [Some(a), Some(b)] = walls
        && a.normal.dot(b.normal) < -0.3
    {
        clearance = clearance.min(a.distance(point).midpoint(b.distance(point)));
    }
    walls
        .into_iter()
        .flatten()
        .fold(point, |point, wall| point + wall.normal * (clearance - wall.distance(point)).max(0.0))
}
