//! Finds where two traces part.

use std::collections::BTreeSet;

use glam::DVec4;
use serde::Serialize;
use serde_json::{Map, Value};

use crate::integer::Step;
use crate::trace::{Trace, TraceFrame};

/// A tenth of a millimetre, where it is a length.
pub const DEFAULT_TOLERANCE: f64 = 1e-4;
/// The field that holds a frame's steps.
const STEPS: &str = "integer";
/// These are compared first, and then the rest by name.
const MAIN_FIELDS: [&str; 8] = ["t", STEPS, "eye", "rotation", "fov", "aspect", "near", "cut"];

#[derive(Debug, Serialize)]
pub struct Comparison {
    /// How many frames each has.
    pub frames: [usize; 2],
    /// How far numbers could differ. It never applies to the integer camera's steps.
    pub tolerance: f64,
    /// Fields that only one of the traces has.
    pub not_compared: Vec<String>,
    pub parting: Option<Parting>,
}

#[derive(Debug, PartialEq, Serialize)]
pub struct Parting {
    /// Counted from 0.
    pub frame: usize,
    pub t: f64,
    pub field: String,
    /// The integer camera's step, counted from 0, and the stage of it.
    pub step: Option<usize>,
    pub stage: Option<&'static str>,
    pub values: [Value; 2],
}

/// With no `tolerance`, two traces of the integer camera must be the same, and others within [`DEFAULT_TOLERANCE`].
pub fn compare(traces: [&Trace; 2], tolerance: Option<f64>) -> Comparison {
    let [ours, theirs] = traces.map(field_names);
    let shared = &ours & &theirs;
    let tolerance = tolerance.unwrap_or(if shared.contains(STEPS) { 0.0 } else { DEFAULT_TOLERANCE });
    let goes_with_steps = |name: &str| name.starts_with(STEPS) && name != STEPS && !shared.contains(STEPS);
    let mut not_compared: Vec<_> = (&ours ^ &theirs).into_iter().filter(|name| !goes_with_steps(name)).collect();
    let rules = Rules { shared, tolerance };
    not_compared.retain(|name| !rules.compares(name));
    Comparison {
        frames: traces.map(|trace| trace.frames.len()),
        tolerance,
        not_compared,
        parting: rules.first_parting(traces),
    }
}

fn fields(record: &impl Serialize) -> Map<String, Value> {
    match serde_json::to_value(record) {
        Ok(Value::Object(fields)) => fields,
        _ => Map::new(),
    }
}

fn step_field(name: &str) -> String {
    format!("{STEPS}.{name}")
}

fn steps(frame: &TraceFrame) -> &[Step] {
    frame.integer.as_deref().unwrap_or_default()
}

/// The fields that have a value anywhere in the trace.
fn field_names(trace: &Trace) -> BTreeSet<String> {
    let given =
        |fields: Map<String, Value>| fields.into_iter().filter(|(_, value)| !value.is_null()).map(|(name, _)| name);
    let mut names = BTreeSet::new();
    for frame in &trace.frames {
        names.extend(given(fields(frame)).filter(|name| name != "cut" || !frame.lacks_cut));
        names.extend(steps(frame).iter().map(fields).flat_map(given).map(|name| step_field(&name)));
    }
    names
}

struct Rules {
    shared: BTreeSet<String>,
    tolerance: f64,
}

impl Rules {
    fn first_parting(&self, [ours, theirs]: [&Trace; 2]) -> Option<Parting> {
        let mut steps_before = 0;
        for (index, pair) in ours.frames.iter().zip(&theirs.frames).enumerate() {
            if let Some(parting) = self.within_frame(index, steps_before, pair.into()) {
                return Some(parting);
            }
            steps_before += steps(pair.0).len();
        }
        let frame = ours.frames.len().min(theirs.frames.len());
        let t = ours.frames.get(frame).or(theirs.frames.get(frame))?.t;
        let values = [ours, theirs].map(|trace| trace.frames.len().into());
        Some(Parting { frame, t, field: "frames".to_owned(), step: None, stage: None, values })
    }

    fn within_frame(&self, frame: usize, steps_before: usize, pair: [&TraceFrame; 2]) -> Option<Parting> {
        if pair[0] == pair[1] {
            return None;
        }
        let at = |field: String, values| Parting { frame, t: pair[0].t, field, step: None, stage: None, values };
        let records = pair.map(fields);
        let others = records.iter().flat_map(Map::keys).map(String::as_str).filter(|name| !MAIN_FIELDS.contains(name));
        let mut names = MAIN_FIELDS.into_iter().chain(BTreeSet::from_iter(others)).filter(|name| self.compares(name));
        names.find_map(|name| {
            let values = values_of(&records, name);
            let agree = match name {
                STEPS => return self.within_steps(pair.map(steps), steps_before, at),
                // The first frame follows no other, so cameras differ on whether to call it a cut.
                "cut" if frame == 0 => true,
                "rotation" => self.same_rotation(pair.map(|frame| frame.rotation.into())),
                _ => self.same(&values[0], &values[1]),
            };
            (!agree).then(|| at(name.to_owned(), values))
        })
    }

    /// An obstruction that only one run of the rig met is a difference, not a field that the other does not write.
    fn compares(&self, name: &str) -> bool {
        self.shared.contains(name) || (matches!(name, "obstruction" | "normal") && self.shared.contains("chase_eye"))
    }

    fn within_steps(
        &self,
        [ours, theirs]: [&[Step]; 2],
        steps_before: usize,
        at: impl Fn(String, [Value; 2]) -> Parting,
    ) -> Option<Parting> {
        for (step, pair) in (steps_before..).zip(ours.iter().zip(theirs)) {
            let records = [pair.0, pair.1].map(fields);
            for (name, stage) in Step::STAGES {
                let (field, values) = (step_field(name), values_of(&records, name));
                if values[0] != values[1] && self.compares(&field) {
                    return Some(Parting { step: Some(step), stage: Some(stage), ..at(field, values) });
                }
            }
        }
        (ours.len() != theirs.len()).then(|| at("steps".to_owned(), [ours, theirs].map(|steps| steps.len().into())))
    }

    /// A quaternion and its negative are one rotation.
    fn same_rotation(&self, [a, b]: [DVec4; 2]) -> bool {
        a.abs_diff_eq(b, self.tolerance) || a.abs_diff_eq(-b, self.tolerance)
    }

    fn same(&self, a: &Value, b: &Value) -> bool {
        match (a, b, a.as_f64().zip(b.as_f64())) {
            (Value::Array(a), Value::Array(b), _) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.same(a, b))
            }
            (.., Some((a, b))) => (a - b).abs() <= self.tolerance,
            _ => a == b,
        }
    }
}

fn values_of(records: &[Map<String, Value>; 2], name: &str) -> [Value; 2] {
    records.each_ref().map(|record| record.get(name).cloned().unwrap_or_default())
}
