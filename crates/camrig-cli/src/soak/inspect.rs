//! Runs the rig through a case, with the oracle watching every frame.

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use camrig::settings::LensSettings;
use camrig::{Frame, Status};
use glam::{DVec3, Quat, Vec3};
use serde::Serialize;

use super::Case;
use super::staging::Steps;
use crate::build::Build;
use crate::error::Result;
use crate::exact::Pyramid;
use crate::feed::Feed;
use crate::oracle::Oracle;
use crate::stage::Stage;
use crate::timeline::{Cue, Timeline};

/// What the rig may ask for beyond its lens, in metres: the skin, and the margins of the chain's legs.
const SKIN: f64 = 0.012;
/// The same, for each metre from the origin, where `f32` is coarser.
const SKIN_GROWTH: f64 = 16.0 * f32::EPSILON as f64;
/// The near plane must be left alone where there is room for a lens this many times the size.
const AMPLE: f64 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    Clipped,
    GaveUp,
    NearPlaneIn,
    Tunnelled,
    NotFinite,
    Refused,
    Panicked,
}

impl fmt::Display for FaultKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Clipped => "clipped, in a frame reported safe",
            Self::GaveUp => "reported unsafe, though the body has room for the least probe",
            Self::NearPlaneIn => "brought the near plane in, though the authored lens fits",
            Self::Tunnelled => "stepped through a solid during a blend, with no cut",
            Self::NotFinite => "gave a number that is not finite",
            Self::Refused => "refused good input",
            Self::Panicked => "panicked",
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Fault {
    pub kind: FaultKind,
    pub frame: usize,
    pub t: f64,
}

/// How many frames were run, and how hard they were.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    pub frames: u64,
    pub obstructed: u64,
    pub pushed_out: u64,
    pub near_plane_in: u64,
    /// The rig said that it found no safe pose.
    pub reported_unsafe: u64,
    /// Of the world, in one frame.
    pub most_queries: u32,
}

impl Tally {
    fn count(&mut self, frame: &Frame) {
        let status = frame.status();
        self.most_queries = self.most_queries.max(frame.query_count());
        self.frames += 1;
        self.obstructed += u64::from(status == Status::Obstructed);
        self.pushed_out += u64::from(status == Status::PushedOut);
        self.near_plane_in += u64::from(status == Status::NearPlaneIn);
        self.reported_unsafe += u64::from(status == Status::Unsafe);
    }
}

impl std::ops::AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.frames += other.frames;
        self.obstructed += other.obstructed;
        self.pushed_out += other.pushed_out;
        self.near_plane_in += other.near_plane_in;
        self.reported_unsafe += other.reported_unsafe;
        self.most_queries = self.most_queries.max(other.most_queries);
    }
}

/// Stops at the first fault.
pub fn inspect(case: &Case) -> Result<(Tally, Option<Fault>)> {
    let (scene, feed) = (case.scene(), Feed::new(&case.scenario)?);
    let (mut stage, mut rig) = (Stage::new(&scene), feed.rig()?);
    let watch = Watch { oracle: Oracle::new(&scene), build: case.scenario.build() };
    let (mut tally, mut steps) = (Tally::default(), Steps::default());
    for cue in Timeline::new(&case.scenario).cues() {
        stage.advance(cue.t);
        let kind = match panic::catch_unwind(AssertUnwindSafe(|| feed.step(&cue, &mut rig, stage.world()))) {
            Ok(frame) => {
                let frame = frame?;
                tally.count(&frame);
                let tunnelled = steps.tunnels(&watch.oracle, &frame, rig.is_directed());
                watch.fault_in(&frame, &rig.settings().lens, &cue).or(tunnelled.then_some(FaultKind::Tunnelled))
            }
            Err(_) => Some(FaultKind::Panicked),
        };
        if let Some(kind) = kind {
            return Ok((tally, Some(Fault { kind, frame: cue.index, t: cue.t })));
        }
    }
    Ok((tally, None))
}

struct Watch<'a> {
    oracle: Oracle<'a>,
    build: Build,
}

impl Watch<'_> {
    fn fault_in(&self, frame: &Frame, authored: &LensSettings, cue: &Cue) -> Option<FaultKind> {
        let (eye, rotation, lens) = (Vec3::from(frame.eye()), Quat::from_array(frame.rotation()), frame.lens());
        if !(eye.is_finite()
            && rotation.is_finite()
            && lens.radius().is_finite()
            && frame.subject_opacity().is_finite())
        {
            return Some(FaultKind::NotFinite);
        }
        // The screen's shape is the scenario's, whatever the rig says that it is.
        let pyramid = |near: f32| {
            Pyramid::new(eye.as_dvec3(), rotation.as_dquat(), lens.fov_degrees.into(), cue.aspect, near.into())
        };
        let fits = |point: DVec3, radius: f64| {
            self.oracle.has_room(point, radius + SKIN + SKIN_GROWTH * point.abs().max_element(), cue.t)
        };
        match frame.status() {
            Status::BadInput(_) => Some(FaultKind::Refused),
            Status::Unsafe => fits(self.build.body(cue), pyramid(authored.min_near.min(authored.near)).reach())
                .then_some(FaultKind::GaveUp),
            _ if self.oracle.clips(&pyramid(lens.near), cue.t) => Some(FaultKind::Clipped),
            _ => {
                let places = [self.build.body(cue), self.build.pivot(cue), eye.as_dvec3()];
                let needless = lens.near < 0.99 * authored.near
                    && places.into_iter().all(|place| fits(place, AMPLE * pyramid(authored.near).reach()));
                needless.then_some(FaultKind::NearPlaneIn)
            }
        }
    }
}
