//! Timing that holds up on a busy machine.

use std::hint::black_box;
use std::time::{Duration, Instant};

/// Times the same work over several rounds, in short laps, and keeps the best time of each lap.
///
/// Another program can spoil a lap, but seldom the same lap in every round. Let contestants take turns in each round.
#[derive(Clone, Debug)]
pub struct Stopwatch {
    items_a_lap: usize,
    items: usize,
    best: Vec<Duration>,
}

impl Default for Stopwatch {
    /// With laps long enough that reading the clock adds next to nothing.
    fn default() -> Self {
        Self::with_laps_of(64)
    }
}

impl Stopwatch {
    /// With laps of this many items.
    pub fn with_laps_of(items_a_lap: usize) -> Self {
        Self { items_a_lap, items: 0, best: Vec::new() }
    }

    /// Does `work` on each item in turn. Every round must be given the same items.
    pub fn round<T, R>(&mut self, items: &[T], mut work: impl FnMut(&T) -> R) {
        self.items = items.len();
        self.best.resize(items.len().div_ceil(self.items_a_lap), Duration::MAX);
        for (lap, best) in items.chunks(self.items_a_lap).zip(&mut self.best) {
            let start = Instant::now();
            for item in lap {
                black_box(&work(black_box(item)));
            }
            *best = start.elapsed().min(*best);
        }
    }

    /// The time for all the items, in microseconds.
    pub fn total_micros(&self) -> f64 {
        self.best.iter().sum::<Duration>().as_secs_f64() * 1e6
    }

    /// The mean time for one item, in microseconds.
    pub fn mean_micros(&self) -> f64 {
        self.total_micros() / self.items as f64
    }

    /// The time that `percent` of the laps stay within, in microseconds.
    pub fn percentile_micros(&self, percent: usize) -> f64 {
        let mut laps = self.best.clone();
        laps.sort_unstable();
        laps.get((laps.len() * percent).div_ceil(100).saturating_sub(1)).map_or(0.0, |lap| lap.as_secs_f64() * 1e6)
    }
}

/// The mean that suits ratios: twice as fast on one level cancels twice as slow on another.
pub fn geometric_mean(ratios: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) = ratios.into_iter().fold((0.0, 0.0), |(sum, count), ratio| (sum + ratio.ln(), count + 1.0));
    (sum / count).exp()
}
