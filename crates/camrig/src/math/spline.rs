//! A smooth curve through points, one segment at a time.

use std::ops::{Add, Mul, Sub};

use glam::{Vec3, Vec4};

use super::damping::smoothstep;

/// The keys that shape a segment: the one before it, its two ends, and the one after.
pub(crate) fn neighbours(segment: usize, keys: usize) -> [usize; 4] {
    [segment.saturating_sub(1), segment, segment + 1, segment + 2].map(|index| index.min(keys - 1))
}

/// A cubic Hermite curve from one key to the next. Its tangents go by the distances between keys, so uneven keys make no loops.
pub(crate) struct Segment {
    pub points: [Vec3; 4],
    /// This segment's share of itself and the one before, and of itself and the one after.
    shares: [f32; 2],
}

impl Segment {
    pub fn new(points: [Vec3; 4]) -> Self {
        let [before, own, after] = [0, 1, 2].map(|index| points[index].distance(points[index + 1]));
        Self { points, shares: [before, after].map(|other| own / (own + other).max(f32::MIN_POSITIVE)) }
    }

    fn tangents<T: Copy + Sub<Output = T> + Mul<f32, Output = T>>(&self, [a, b, c, d]: [T; 4]) -> [T; 2] {
        [(c - a) * self.shares[0], (d - b) * self.shares[1]]
    }

    pub fn at(&self, t: f32) -> Vec3 {
        hermite([self.points[1], self.points[2]], self.tangents(self.points), t)
    }

    /// Other values along the segment. They never overshoot their keys, so a lens stays between the two authored.
    pub fn between<T: Channels>(&self, values: [T; 4], t: f32) -> T {
        let [a, b, c, d] = values;
        let [start, end] = self.tangents(values);
        hermite([b, c], [start.within(b - a, c - b), end.within(d - c, c - b)], t)
    }

    pub fn velocity(&self, t: f32) -> Vec3 {
        let ([start, end], chord) = (self.tangents(self.points), self.points[2] - self.points[1]);
        chord * (6.0 * t * (1.0 - t)) + start * ((1.0 - t) * (1.0 - 3.0 * t)) + end * (t * (3.0 * t - 2.0))
    }

    fn speed(&self, t: f32) -> f32 {
        self.velocity(t).length()
    }

    /// By Gauss's rule of five points.
    pub fn length_to(&self, t: f32) -> f32 {
        const RULE: [(f32, f32); 5] = [
            (0.046_910, 0.118_463),
            (0.230_765, 0.239_314),
            (0.5, 0.284_446),
            (0.769_235, 0.239_314),
            (0.953_090, 0.118_463),
        ];
        t * RULE.iter().map(|(node, weight)| weight * self.speed(t * node)).sum::<f32>()
    }

    /// The parameter at this share of the segment's length, by Newton's method.
    pub fn parameter_at(&self, share: f32) -> f32 {
        let whole = self.length_to(1.0);
        let step = |t: f32, _| {
            let miss = self.length_to(t) - share * whole;
            (t - miss / self.speed(t).max(0.25 * whole).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
        };
        (0..6).fold(share, step)
    }
}

/// Numbers that are carried along a path side by side.
pub(crate) trait Channels: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {
    /// This slope, held to what keeps the curve monotonic, given the change over the next segment and over its own.
    fn within(self, other: Self, own: Self) -> Self;
}

impl Channels for f32 {
    fn within(self, other: Self, own: Self) -> Self {
        if other * own < 0.0 { 0.0 } else { self.clamp(3.0 * own.min(0.0), 3.0 * own.max(0.0)) }
    }
}

impl Channels for Vec4 {
    fn within(self, other: Self, own: Self) -> Self {
        Self::from_array(std::array::from_fn(|lane| self[lane].within(other[lane], own[lane])))
    }
}

fn hermite<T>([from, to]: [T; 2], [start, end]: [T; 2], t: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    let rest = 1.0 - t;
    from + (to - from) * smoothstep(t) + start * (t * rest * rest) - end * (t * t * rest)
}
