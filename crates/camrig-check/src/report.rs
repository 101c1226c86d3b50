//! What was measured.

use std::fmt;

use crate::internal::metrics::{self, Measure, Sample};
use crate::internal::scenario::Expect;
use crate::internal::table;
use crate::metric::Metric;

/// A trace's metrics, and whether its scenario's expectations hold. It prints as `camrig run` does.
#[derive(Clone)]
pub struct Report {
    pub(crate) summary: metrics::Report,
    pub(crate) samples: Vec<Sample>,
}

impl Report {
    /// The number of frames.
    pub fn frames(&self) -> usize {
        self.summary.frames
    }

    /// A metric over the whole run.
    pub fn value(&self, metric: Metric) -> f64 {
        self.summary.value(metric)
    }

    /// A metric over the frames from `from` to `to` seconds, both included, or nothing if no frame falls there.
    pub fn value_between(&self, metric: Metric, from: f64, to: f64) -> Option<f64> {
        let expect = Expect { metric, min: None, max: None, from: Some(from), to: Some(to) };
        let window = expect.window(&self.samples, |sample| sample.t);
        (!window.is_empty()).then(|| metric.of(window))
    }

    /// Whether every expectation holds. Unless the scenario says otherwise, no frame may be clipped.
    pub fn holds(&self) -> bool {
        self.summary.holds()
    }

    /// A line for each expectation that does not hold, with its value, its bounds and the first times at fault.
    pub fn failures(&self) -> impl Iterator<Item = String> {
        self.summary.failures().map(|check| format!("{}: {check}", self.summary.name))
    }

    /// # Panics
    /// With the [`failures`](Self::failures), unless every expectation holds.
    #[track_caller]
    pub fn assert_holds(&self) {
        assert!(self.holds(), "{}", self.failures().collect::<Vec<_>>().join("\n"));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&table::describe(std::slice::from_ref(&self.summary)))
    }
}

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.summary.fmt(f)
    }
}
