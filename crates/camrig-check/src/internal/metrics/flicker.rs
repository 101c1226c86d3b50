//! Finds flickers: quick trips of the boom, out and back.

use std::collections::BinaryHeap;

use super::sample::{NOTICEABLE, Sample};
use crate::internal::timeline::END_SLACK;

/// The longest that a flicker takes, in seconds.
const QUICK: f64 = 0.3;

/// The time at which each flicker ends. None shares a step with another, or spans a cut.
pub fn flickers(samples: &[Sample]) -> Vec<f64> {
    let mut ends = Vec::new();
    // Frames whose boom is shorter than every later one so far: the only places at which a trip need begin.
    let mut troughs: Vec<&Sample> = Vec::new();
    // Each way out so far: how long the boom got, and the latest trough that it rose from. Neither a boom nor a time is
    // negative, so their bits sort as they do.
    let mut peaks: BinaryHeap<(u64, u64)> = BinaryHeap::new();
    for sample in samples {
        while peaks.peek().is_some_and(|&(_, began)| f64::from_bits(began) < sample.t - QUICK - END_SLACK) {
            peaks.pop();
        }
        let is_back = peaks.peek().is_some_and(|&(boom, _)| f64::from_bits(boom) - sample.boom >= NOTICEABLE);
        if is_back && !sample.cut {
            ends.push(sample.t);
        }
        if is_back || sample.cut {
            troughs.clear();
            peaks.clear();
        }
        let far_below = troughs.partition_point(|trough| sample.boom - trough.boom >= NOTICEABLE);
        if let Some(trough) = troughs[..far_below].last() {
            peaks.push((sample.boom.to_bits(), trough.t.to_bits()));
        }
        troughs.truncate(troughs.partition_point(|trough| trough.boom < sample.boom));
        troughs.push(sample);
    }
    ends
}
