//! A run's metrics, and whether its expectations hold.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde::{Serialize, Serializer};

use super::{Measure, Metric, Sample};
use crate::internal::scenario::{Expect, Scenario};

/// How many of the times behind a value a check keeps.
const TIMES_KEPT: usize = 5;

#[derive(Clone, Debug, Serialize)]
pub struct Report {
    pub name: String,
    #[serde(serialize_with = "as_text")]
    pub path: Option<PathBuf>,
    holds: bool,
    pub frames: usize,
    #[serde(serialize_with = "with_whole_counts")]
    metrics: BTreeMap<Metric, f64>,
    pub checks: Vec<Check>,
}

/// An expectation, and what was found.
#[derive(Clone, Debug, Serialize)]
pub struct Check {
    #[serde(flatten)]
    pub expect: Expect,
    pub value: f64,
    pub holds: bool,
    /// The first few times at which a count rose, or the time of a least or greatest value.
    pub times: Vec<f64>,
}

impl Report {
    pub fn new(scenario: &Scenario, samples: &[Sample]) -> Self {
        let check = |expect: Expect| {
            let mut reading = expect.metric.read(expect.window(samples, |sample| sample.t));
            reading.times.truncate(TIMES_KEPT);
            let value = reading.value;
            let holds = expect.min.is_none_or(|min| value >= min) && expect.max.is_none_or(|max| value <= max);
            Check { expect, value, holds, times: reading.times }
        };
        let checks: Vec<Check> = implied(scenario).chain(scenario.expect.iter().copied()).map(check).collect();
        Self {
            name: scenario.name(),
            path: scenario.path.clone(),
            holds: checks.iter().all(|check| check.holds),
            frames: samples.len(),
            metrics: Metric::ALL.iter().map(|&metric| (metric, metric.of(samples))).collect(),
            checks,
        }
    }

    /// The metric over the whole run.
    pub fn value(&self, metric: Metric) -> f64 {
        self.metrics[&metric]
    }

    pub fn holds(&self) -> bool {
        self.holds
    }

    pub fn failures(&self) -> impl Iterator<Item = &Check> {
        self.checks.iter().filter(|check| !check.holds)
    }
}

/// What is expected of every scenario that does not say otherwise.
fn implied(scenario: &Scenario) -> impl Iterator<Item = Expect> {
    let teleports = scenario.subject.iter().filter(|key| key.teleport).count()
        + scenario.orbit.iter().filter(|key| key.teleport).count();
    let cuts = teleports
        + 2 * scenario.shots.iter().map(|shot| 1 + shot.then.len()).sum::<usize>()
        + scenario.events.iter().filter(|event| event.may_cut()).count();
    [Expect::at_most(Metric::ClippedFrames, 0.0), Expect::at_most(Metric::Cuts, cuts as f64)]
        .into_iter()
        .filter(|implied| scenario.expect.iter().all(|named| named.metric != implied.metric))
}

/// The metrics of several runs together.
#[derive(Clone, Debug, Serialize)]
pub struct Totals {
    pub frames: usize,
    #[serde(serialize_with = "with_whole_counts")]
    metrics: BTreeMap<Metric, f64>,
}

impl Totals {
    pub fn new(reports: &[Report]) -> Self {
        let total = |&metric: &Metric| (metric, metric.total(reports.iter().map(|report| report.value(metric))));
        Self {
            frames: reports.iter().map(|report| report.frames).sum(),
            metrics: Metric::ALL.iter().map(total).collect(),
        }
    }

    pub fn value(&self, metric: Metric) -> f64 {
        self.metrics[&metric]
    }
}

fn with_whole_counts<S: Serializer>(metrics: &BTreeMap<Metric, f64>, out: S) -> Result<S::Ok, S::Error> {
    let number = |metric: &Metric, value: f64| -> serde_json::Value {
        if metric.is_count() { (value as u64).into() } else { value.into() }
    };
    out.collect_map(metrics.iter().map(|(metric, &value)| (metric, number(metric, value))))
}

/// A path that is not Unicode would otherwise fail the whole report.
fn as_text<S: Serializer>(path: &Option<PathBuf>, out: S) -> Result<S::Ok, S::Error> {
    path.as_ref().map(|path| path.to_string_lossy()).serialize(out)
}
