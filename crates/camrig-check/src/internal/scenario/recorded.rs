//! A recording from a game, as a scenario.

use std::path::Path;
use std::sync::Arc;

use camrig::{RecordedFrame, RecordedShape, Recording, Settings, Setup};
use glam::{DVec3, EulerRot, Quat, Vec3};
use serde_json::{Map, Value};

use super::{
    Actor, ActorKey, Block, BoxKind, CameraTable, Event, InputKey, OrbitKey, Quad, Round, Scenario, SubjectKey,
    TargetKey,
};
use crate::internal::document::{from_value, read_bytes};
use crate::internal::error::{Error, Result};
use crate::internal::limits;

/// How the name of a recording ends.
pub const RECORDING_EXTENSION: &str = "camrec";
const MOST_BYTES: u64 = 512 << 20;
/// Metres. A cut across a longer step than this was a teleport.
const TELEPORT: f64 = 2.0;

/// A recording, and the scenario that it became.
#[derive(Debug, PartialEq)]
pub struct Recorded {
    pub recording: Recording,
    pub moments: Vec<Moment>,
    scenario: Scenario,
}

/// One of a recording's frames that the rig did not refuse.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Moment {
    pub index: usize,
    pub t: f64,
    /// What the game added to every position afterwards, by moving its origin.
    pub shift: DVec3,
}

impl Scenario {
    pub(super) fn load_recording(path: &Path) -> Result<Self> {
        let read = read_bytes(path, MOST_BYTES).and_then(|bytes| Self::of_recording(&bytes));
        Ok(Self { path: Some(path.to_owned()), ..read.map_err(|error| error.in_file(path))? })
    }

    /// The solids, the subject's way, the player's view and the cameras of a `.camrec` file.
    pub fn of_recording(bytes: &[u8]) -> Result<Self> {
        let restated = |error: camrig::Error| Error::new(format!("the {} {}", error.field(), error.problem()));
        let recording = Recording::from_bytes(bytes).map_err(restated)?;
        let moments = moments(recording.frames());
        let (Some(first), Some(last)) = (moments.first(), moments.last()) else {
            return Err(Error::new("the rig refused every frame of this recording, as bad input"));
        };
        let mut setup = recording.rig().map_err(restated)?.setup();
        setup.rebase(recording.frames().iter().map(|frame| Vec3::from(frame.rebased)).sum::<Vec3>());

        let mut scenario = Self::new(last.t);
        // The last step only ends the clock.
        let steps = moments.windows(2).map(|pair| pair[1].t - pair[0].t).chain([1.0]);
        scenario.frame_times = Some(steps.collect());
        scenario.lens.aspect = recording.frames()[first.index].lens.aspect.into();
        scenario.add_cameras(&setup)?;
        recording.solids().iter().for_each(|solid| scenario.add_solid(solid));
        scenario.add_tracks(recording.frames(), &moments);
        scenario.add_events(recording.frames(), &moments);
        scenario.validate()?;
        let recorded = Recorded { recording, moments, scenario: scenario.clone() };
        Ok(Self { recorded: Some(Arc::new(recorded)), ..scenario })
    }

    /// The recording that it came from, unless it has been changed since, and must be run afresh.
    pub fn recording(&self) -> Option<&Recorded> {
        let is_as_loaded =
            |recorded: &&Recorded| Self { recorded: None, path: None, ..self.clone() } == recorded.scenario;
        self.recorded.as_deref().filter(is_as_loaded)
    }

    /// Each camera holds only what differs from its preset, so that `--set` can change the rest.
    fn add_cameras(&mut self, setup: &Setup) -> Result<()> {
        let first = &setup.cameras[0].settings;
        (self.lens.fov, self.lens.near) = (first.lens.fov_degrees.into(), first.lens.near.into());
        let build = Map::from_iter(table(first)?.into_iter().filter(|(name, _)| super::BUILD.contains(&name.as_str())));
        for camera in &setup.cameras {
            let mut base = Settings::new(camera.settings.preset);
            (base.lens.fov_degrees, base.lens.near) = (first.lens.fov_degrees, first.lens.near);
            let mut base = table(&base)?;
            base.extend(build.clone());
            base.remove("preset");
            self.cameras.push(differences(table(camera)?, &base));
        }
        self.camera = build;
        let mut rest = table(setup)?;
        self.blends = from_value(&rest.remove("blends").unwrap_or_default())?;
        self.stored_shots = rest.remove("shots");
        if let [only] = self.cameras.as_mut_slice() {
            let is_a_setting = table(first)?;
            let (settings, rules) =
                std::mem::take(only).into_iter().partition(|(name, _)| is_a_setting.contains_key(name));
            *only = rules;
            self.camera.extend::<CameraTable>(settings);
        }
        Ok(())
    }

    /// What moved is known only where it ended, so it is drawn there, and nothing meets it.
    fn add_solid(&mut self, solid: &camrig::RecordedSolid) {
        let bounds = solid.bounds();
        if !bounds.min.iter().chain(&bounds.max).all(|side| f64::from(side.abs()) < limits::MAGNITUDE / 2.0) {
            return;
        }
        let kind = if solid.is_foliage || solid.is_moving { BoxKind::Foliage } else { BoxKind::Solid };
        let layers = Some(solid.layers);
        let degrees = |rotation: Quat| {
            <[f32; 3]>::from(rotation.to_euler(EulerRot::YXZ)).map(|angle| f64::from(angle).to_degrees())
        };
        match solid.shape {
            RecordedShape::Triangle([a, b, c]) if kind == BoxKind::Solid => {
                self.quads.push(Quad {
                    corners: [a, b, c, c].map(|corner| wide(corner).into()),
                    layers,
                    ..Quad::default()
                });
            }
            RecordedShape::Cuboid { center, size, rotation } => {
                let rotation = glam::Vec4::from(rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4);
                let [yaw, pitch, roll] = degrees(rotation);
                self.boxes.push(Block {
                    yaw,
                    pitch,
                    roll,
                    kind,
                    layers,
                    ..Block::new("", wide(center), wide(size).abs())
                });
            }
            RecordedShape::Capsule { ends, radius } => {
                let [from, to] = ends.map(wide);
                let [yaw, pitch, roll] =
                    degrees(Quat::from_rotation_arc(Vec3::Y, (to - from).normalize_or(DVec3::Y).as_vec3()));
                let (center, length) = (Some(from.midpoint(to).into()), Some(from.distance(to)));
                self.capsules.push(Round {
                    center,
                    length,
                    radius: radius.abs().into(),
                    yaw,
                    pitch,
                    roll,
                    kind,
                    layers,
                    ..Round::default()
                });
            }
            _ => {}
        }
    }

    fn add_tracks(&mut self, frames: &[RecordedFrame], moments: &[Moment]) {
        let shown = || moments.iter().map(|moment| (moment, &frames[moment.index]));
        let (mut facing, mut yaw, mut before) = (0.0, 0.0, None);
        for (&Moment { t, shift, .. }, frame) in shown() {
            let (feet, forward, up) = (wide(frame.feet) + shift, wide(frame.forward), wide(frame.up));
            let has_jumped = |(last, last_up): (DVec3, DVec3)| {
                frame.is_cut && last.distance(feet) > TELEPORT || last_up.dot(up) < 0.0
            };
            let teleport = before.replace((feet, up)).is_some_and(has_jumped);
            facing = nearest_turn((-forward.x).atan2(-forward.z).to_degrees(), facing);
            yaw = nearest_turn(frame.yaw_degrees.into(), yaw);
            let key = SubjectKey::at(t, feet).facing(facing);
            self.subject.push(SubjectKey { up: Some(up.into()), airborne: Some(frame.is_airborne), teleport, ..key });
            self.orbit.push(OrbitKey::new(t, yaw, frame.pitch_degrees.into(), frame.distance.into()));
            self.input.push(InputKey { t, paused: Some(frame.dt == 0.0), ..InputKey::default() });
        }
        if shown().any(|(_, frame)| frame.target.is_some()) {
            self.target.extend(shown().map(|(moment, frame)| {
                let position = frame.target.map(|target| (wide(target) + moment.shift).into());
                TargetKey { t: moment.t, position, present: Some(position.is_some()), teleport: false }
            }));
        }
        for place in 0..shown().map(|(_, frame)| frame.actors.len()).max().unwrap_or(0).min(limits::ACTORS) {
            let radius =
                shown().find_map(|(_, frame)| frame.actors.get(place)).map_or(0.0, |actor| actor.radius.into());
            let keys = shown().map(|(moment, frame)| {
                let actor = frame.actors.get(place);
                let position = actor.map(|actor| (wide(actor.center) + moment.shift).into());
                let weight = Some(actor.map_or(0.0, |actor| actor.weight.min(1.0).into()));
                ActorKey { t: moment.t, position, weight, teleport: false }
            });
            self.actors.push(Actor { name: String::new(), radius, keys: keys.collect() });
        }
    }

    fn add_events(&mut self, frames: &[RecordedFrame], moments: &[Moment]) {
        let (mut unread, mut aspect) = (0, self.lens.aspect);
        for &Moment { index, t, .. } in moments {
            let flags = frames[unread..=index].iter().flat_map(|frame| frame.flags.iter().cloned()).collect();
            let now = f64::from(frames[index].lens.aspect);
            let event = Event { t, flags, aspect: (now != aspect).then_some(now), ..Event::default() };
            if event.aspect.is_some() || !event.flags.is_empty() {
                self.events.push(event);
            }
            (unread, aspect) = (index + 1, now);
        }
    }
}

fn moments(frames: &[RecordedFrame]) -> Vec<Moment> {
    let mut shift: DVec3 = frames.iter().map(|frame| wide(frame.rebased)).sum();
    let mut moments: Vec<Moment> = Vec::new();
    for (index, frame) in frames.iter().enumerate() {
        shift -= wide(frame.rebased);
        if frame.status != "bad-input" {
            let t = moments.last().map_or(0.0, |last| last.t + f64::from(frame.real_dt));
            moments.push(Moment { index, t, shift });
        }
    }
    moments
}

fn wide(point: [f32; 3]) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

/// `degrees`, give or take whole turns, as near as can be to `near`.
fn nearest_turn(degrees: f64, near: f64) -> f64 {
    degrees + 360.0 * ((near - degrees) / 360.0).round()
}

fn table(value: &impl serde::Serialize) -> Result<CameraTable> {
    from_value(&serde_json::to_value(value).map_err(Error::new)?)
}

fn differences(table: CameraTable, base: &CameraTable) -> CameraTable {
    let difference = |(name, value): (String, Value)| match (value, base.get(&name)) {
        (value, Some(same)) if value == *same => None,
        (Value::Object(group), Some(Value::Object(base))) => Some((name, differences(group, base).into())),
        (value, _) => Some((name, value)),
    };
    table.into_iter().filter_map(difference).collect()
}
