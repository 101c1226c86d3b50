//! Each metric, on traces written out here.

use camrig_check::internal::metrics::{Measure, Metric, Report, Sample, measure};
use camrig_check::internal::scenario::Scenario;
use camrig_check::internal::scene::Scene;
use camrig_check::internal::timeline::Timeline;
use camrig_check::internal::trace::{Trace, TraceFrame};
use glam::DQuat;

use crate::support::{assert_near, scenario};

/// A camera behind the default pivot, at each of these distances in turn.
fn behind(scenario: &Scenario, booms: &[f64]) -> Trace {
    let frame = |(t, &boom): (f64, &f64)| TraceFrame {
        t,
        eye: [0.0, 1.5, boom],
        rotation: [0.0, 0.0, 0.0, 1.0],
        fov: 60.0,
        aspect: 1.0,
        near: 0.1,
        ..TraceFrame::default()
    };
    Trace { frames: Timeline::new(scenario).cues().map(|cue| cue.t).zip(booms).map(frame).collect() }
}

fn report(scenario: &Scenario, trace: &Trace) -> Report {
    Report::new(scenario, &measure(scenario, &Scene::load(scenario).unwrap(), trace).unwrap())
}

#[test]
fn the_boom_and_its_steps() {
    let scenario = scenario("duration = 0.5\nhz = 10");
    let mut trace = behind(&scenario, &[4.0, 2.0, 3.0, 3.0, 6.0, 6.0]);
    trace.frames[0].cut = true;
    trace.frames[4].cut = true;
    trace.frames[5].rotation = (-DQuat::from_rotation_y(45_f64.to_radians())).to_array();
    (trace.frames[2].fov, trace.frames[3].near) = (80.0, 0.02);
    let report = report(&scenario, &trace);
    for (metric, wanted) in [
        (Metric::Cuts, 1.0),
        (Metric::Pops, 1.0),
        (Metric::BoomMin, 2.0),
        (Metric::BoomMax, 6.0),
        (Metric::BoomRange, 4.0),
        (Metric::BoomMean, 20.0 / 6.0),
        (Metric::OutwardSpeed, 10.0),
        (Metric::EyeSpeed, 20.0),
        (Metric::EyeTravel, 3.0),
        (Metric::TurnSpeed, 450.0),
        (Metric::OffscreenFrames, 1.0),
        (Metric::FovMin, 60.0),
        (Metric::FovMax, 80.0),
        (Metric::NearMin, 0.02),
    ] {
        assert_near(report.value(metric), wanted);
    }
    assert_eq!(report.failures().map(|check| check.expect.metric).collect::<Vec<_>>(), [Metric::Cuts]);
}

#[test]
fn a_step_in_no_time_is_a_pop_but_has_no_speed() {
    let scenario = scenario("duration = 1\nframe_times = [0, 0, 1]");
    let report = report(&scenario, &behind(&scenario, &[4.0, 3.96, 3.0, 3.0, 3.0, 3.0]));
    assert_eq!((report.value(Metric::Pops), report.value(Metric::EyeSpeed)), (1.0, 0.0));
}

#[test]
fn only_solids_clip_and_hide_and_only_still_ones_are_tunnelled() {
    for (block, wanted) in [
        ("", [2.0, 3.0, 0.3, 2.0]),
        (", keys = [{ t = 0 }]", [2.0, 3.0, 0.3, 0.0]),
        (", kind = 'foliage'", [0.0; 4]),
        (", kind = 'owned'", [0.0; 4]),
    ] {
        let scenario =
            scenario(&format!("duration = 0.4\nhz = 10\nbox = [{{ center = [0, 0, 3], size = [9, 9, 2]{block} }}]"));
        // Before it, deep inside, with the near plane inside, and beyond. The last frame is a cut.
        let mut trace = behind(&scenario, &[1.9, 3.0, 4.05, 5.0, 1.0]);
        trace.frames[4].cut = true;
        let report = report(&scenario, &trace);
        let found = [Metric::ClippedFrames, Metric::HiddenFrames, Metric::LongestHidden, Metric::Tunnels];
        assert_eq!(found.map(|metric| report.value(metric)), wanted, "{block}");
    }
}

#[test]
fn a_pivot_above_a_ceiling_is_not_the_subject() {
    let ceiling = "duration = 0\nquad = [{ corners = [[-9, 1.3, -9], [9, 1.3, -9], [9, 1.3, 9], [-9, 1.3, 9]] }]";
    let scenario = scenario(ceiling);
    let mut trace = behind(&scenario, &[4.0]);
    assert_eq!(report(&scenario, &trace).value(Metric::HiddenFrames), 1.0);
    trace.frames[0].eye[1] = 1.0;
    assert_eq!(report(&scenario, &trace).value(Metric::HiddenFrames), 0.0);
}

#[test]
fn a_window_includes_its_ends_and_a_named_metric_replaces_the_implied_check() {
    let scenario = scenario(
        "duration = 0.4\nhz = 10
        expect = [{ metric = 'boom_max', min = 4, max = 4, from = 0.1, to = 0.3 }, { metric = 'boom_min', max = 1, from = 0.1 },
          { metric = 'cuts', min = 1 }]",
    );
    let report = report(&scenario, &behind(&scenario, &[1.0, 2.0, 3.0, 4.0, 5.0]));
    let found: Vec<_> =
        report.checks.iter().map(|check| (check.expect.metric.name(), check.value, check.holds)).collect();
    assert_eq!(
        found,
        [("clipped_frames", 0.0, true), ("boom_max", 4.0, true), ("boom_min", 2.0, false), ("cuts", 0.0, false)]
    );
}

/// Tries every three frames for a trip that ends at each frame.
fn flickers_by_search(samples: &[Sample]) -> f64 {
    let (mut count, mut free_from) = (0.0, 0);
    for (end, last) in samples.iter().enumerate() {
        let is_trip = |start: usize| {
            let base = samples[start].boom.max(last.boom);
            last.t - samples[start].t <= 0.3 + 1e-6 && samples[start..end].iter().any(|peak| peak.boom - base >= 0.05)
        };
        if last.cut {
            free_from = end;
        } else if (free_from..end).any(is_trip) {
            (count, free_from) = (count + 1.0, end);
        }
    }
    count
}

#[test]
fn flickers_are_quick_trips_out_and_back() {
    let count = |booms: &[f64]| {
        let samples = booms.iter().zip(0..).map(|(&boom, index)| Sample {
            t: f64::from(index) / 10.0,
            boom,
            ..Sample::default()
        });
        Metric::Flickers.of(&samples.collect::<Vec<_>>())
    };
    assert_eq!(count(&[1.0, 1.1, 1.1, 1.0]), 1.0);
    assert_eq!(count(&[1.0, 1.1, 1.0, 1.1, 1.0]), 2.0);
    assert_eq!(count(&[1.0, 1.1, 1.1, 1.1, 1.0]), 0.0, "too slow");
    assert_eq!(count(&[1.0, 1.04, 0.5]), 0.0, "too small");
    assert_eq!(count(&[1.1, 1.0, 1.1]), 0.0, "in and then out");

    let (rng, mut total) = (&mut fastrand::Rng::with_seed(4), 0.0);
    for _ in 0..200 {
        let mut last = Sample { boom: 9.0, ..Sample::default() };
        let wander = |_| {
            last = Sample {
                t: last.t + 0.02 * f64::from(rng.u8(..3)),
                boom: last.boom + 0.1 * (rng.f64() - 0.5),
                cut: rng.u8(..40) == 0,
                ..last
            };
            last
        };
        let samples: Vec<Sample> = (0..150).map(wander).collect();
        assert_eq!(Metric::Flickers.of(&samples), flickers_by_search(&samples));
        total += Metric::Flickers.of(&samples);
    }
    assert!(total > 200.0, "{total}");
}
