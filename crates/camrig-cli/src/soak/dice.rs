//! Seeded random numbers, in the shapes that the generator needs.

use std::ops::Range;

use glam::DVec3;

pub struct Dice(fastrand::Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// Rounded to four places, so that a saved case can be read.
    pub fn within(&mut self, range: Range<f64>) -> f64 {
        ((range.start + (range.end - range.start) * self.0.f64()) * 1e4).round() / 1e4
    }

    /// From `-reach` to `reach`.
    pub fn about(&mut self, reach: f64) -> f64 {
        self.within(-reach..reach)
    }

    /// Each doubling is as likely as the next.
    pub fn scale(&mut self, range: Range<f64>) -> f64 {
        (self.within(range.start.ln()..range.end.ln()).exp() * 1e4).round() / 1e4
    }

    pub fn count(&mut self, range: Range<usize>) -> usize {
        self.0.usize(range)
    }

    pub fn chance(&mut self, odds: f64) -> bool {
        self.0.f64() < odds
    }

    pub fn maybe<T>(&mut self, odds: f64, roll: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(odds).then(|| roll(self))
    }

    pub fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[self.count(0..options.len())]
    }

    /// In the cube from `-reach` to `reach`.
    pub fn offset(&mut self, reach: f64) -> DVec3 {
        DVec3::new(self.about(reach), self.about(reach), self.about(reach))
    }

    /// Rising times from 0 to past `duration`, with gaps in the range.
    pub fn times(&mut self, duration: f64, gaps: Range<f64>) -> Vec<f64> {
        std::iter::successors(Some(0.0), |&t| (t < duration).then(|| t + self.scale(gaps.clone()))).collect()
    }
}
