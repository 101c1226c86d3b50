//! `measure SCENARIO TRACE` prints a line of the trace's metrics, and fails if a frame clips.

use std::error::Error;
use std::path::PathBuf;

use camrig_check::{Metric, Scenario, Trace};

fn main() -> Result<(), Box<dyn Error>> {
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let [scenario, trace] = &paths[..] else { return Err("usage: measure SCENARIO TRACE".into()) };
    let report = Scenario::load(scenario)?.measure(&Trace::load(trace)?)?;
    let [clipped, jolt, boom] =
        [Metric::ClippedFrames, Metric::Jolt, Metric::BoomMean].map(|metric| report.value(metric));
    let name = trace.file_stem().unwrap_or_default().to_string_lossy();
    println!("{name:36} {clipped} clipped, jolt {jolt:6.1} m/s², mean boom {boom:.2} m");
    if clipped > 0.0 { Err("the near plane crossed a solid".into()) } else { Ok(()) }
}
