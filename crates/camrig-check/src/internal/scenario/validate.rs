//! Refuses a scenario that parses but cannot be run.

use std::collections::BTreeMap;
use std::path::Path;

use glam::DVec3;

use super::rules::{ensure, fov, list, not_negative, number, optional, point, positive, track, within};
use super::{Actor, Block, Event, Expect, Round, Scenario, frame_times, integer};
use crate::internal::document::{BACKSLASH, nearest};
use crate::internal::error::{Error, Result};
use crate::internal::limits;

impl Scenario {
    /// The error names the field.
    pub fn validate(&self) -> Result<()> {
        self.validate_clock()?;
        fov("lens.fov", self.lens.fov)?;
        aspect("lens.aspect", self.lens.aspect)?;
        positive("lens.near", self.lens.near)?;
        self.validate_world()?;
        self.validate_tracks()?;
        if integer::is_chosen(self) {
            integer::settings(self)?;
        } else {
            drop(self.rig_setup()?);
        }
        optional("setup", self.setup.as_deref(), path)?;
        let has_its_own = self.has_setup() || !self.blends.is_empty() || self.stored_shots.is_some();
        ensure(self.setup.is_none() || !has_its_own, "setup", || "give this or `cameras`, not both".to_owned())?;
        ensure(self.has_setup() || self.blends.is_empty(), "blends", || "needs `cameras` to blend between".to_owned())?;
        ensure(self.has_setup() || self.stored_shots.is_none(), "shots", || {
            "needs `cameras`; did you mean `shot`?".to_owned()
        })?;
        list("event", &self.events, limits::ITEMS, |event| self.validate_event(event))?;
        list("shot", &self.shots, limits::ITEMS_PER_FRAME, super::Shot::validate)?;
        let times: Vec<f64> = frame_times(self).take(limits::FRAMES + 1).collect();
        ensure(times.len() <= limits::FRAMES, "duration", || {
            format!("at this frame rate, makes more frames than the limit of {}", limits::FRAMES)
        })?;
        list("expect", &self.expect, limits::ITEMS_PER_FRAME, |expect| validate_expect(expect, &times))
    }

    fn validate_clock(&self) -> Result<()> {
        not_negative("duration", self.duration)?;
        ensure(self.duration <= limits::DURATION, "duration", || {
            format!("{} s is over the limit of {} s", self.duration, limits::DURATION)
        })?;
        optional("hz", self.hz, positive)?;
        let Some(steps) = &self.frame_times else { return Ok(()) };
        for (index, &step) in steps.iter().enumerate() {
            not_negative(&format!("frame_times[{index}]"), step)?;
        }
        ensure(steps.iter().any(|&step| step > 0.0), "frame_times", || "needs at least one time above 0".to_owned())
    }

    fn validate_world(&self) -> Result<()> {
        if let Some(level) = &self.level {
            ensure(level.mesh.is_some() || level.cells.is_some(), "level", || "`mesh` is missing".to_owned())?;
            optional("level.mesh", level.mesh.as_deref(), path)?;
            optional("level.cells", level.cells.as_deref(), path)?;
            positive("level.scale", level.scale)?;
            list("level.roles", &level.roles, limits::ITEMS_PER_FRAME, |_| Ok(()))?;
            level.parsed_roles().map(drop)?;
        }
        list("box", &self.boxes, limits::ITEMS, validate_box)?;
        list("sphere", &self.spheres, limits::ITEMS, |sphere| {
            ensure(sphere.length.is_none(), "length", || "a sphere has none: make it a `capsule`".to_owned())?;
            validate_round(sphere)
        })?;
        list("capsule", &self.capsules, limits::ITEMS, |capsule| {
            not_negative("length", capsule.length.ok_or_else(|| Error::new("`length` is missing"))?)?;
            validate_round(capsule)
        })?;
        let tracks = self.boxes.iter().map(|block| &block.keys).chain(self.rounds().map(|round| &round.keys));
        let moving = tracks.filter(|keys| !keys.is_empty()).count();
        ensure(moving <= limits::ITEMS_PER_FRAME, "box", || {
            format!("{moving} solids move, over the limit of {}", limits::ITEMS_PER_FRAME)
        })?;
        list("quad", &self.quads, limits::ITEMS, |quad| quad.corners.iter().try_for_each(|&at| point("corners", at)))
    }

    fn validate_tracks(&self) -> Result<()> {
        let (mut up, boxes) = (DVec3::Y, self.boxes_by_name());
        track(
            "subject",
            &self.subject,
            |key| key.t,
            |key| {
                optional("position", key.position, point)?;
                optional("facing", key.facing, number)?;
                optional("span", key.span, |field, span| within(field, span, 1e-4..=1e5))?;
                optional("ground", key.ground, point)?;
                optional("up", key.up, point)?;
                if let Some(next) = key.up.map(DVec3::from) {
                    ensure(next.length() > 1e-6, "up", || "has no direction".to_owned())?;
                    let passes_zero =
                        up.dot(next.normalize()) < -0.999_999 && !key.teleport && key.t > self.subject[0].t;
                    ensure(!passes_zero, "up", || {
                        "is opposite the key before: add a key to say which way it turns".into()
                    })?;
                    up = next.normalize();
                }
                key.platform
                    .as_deref()
                    .filter(|name| !name.is_empty())
                    .map_or(Ok(()), |name| validate_platform(name, &boxes))
            },
        )?;
        optional("water", self.water.map(|height| [0.0, height, 0.0]), point)?;
        track("target", &self.target, |key| key.t, |key| optional("position", key.position, point))?;
        list("actor", &self.actors, limits::ACTORS, validate_actor)?;
        track(
            "orbit",
            &self.orbit,
            |key| key.t,
            |key| {
                optional("yaw", key.yaw, number)?;
                optional("pitch", key.pitch, number)?;
                optional("distance", key.distance, not_negative)
            },
        )?;
        track(
            "input",
            &self.input,
            |key| key.t,
            |key| {
                key.mouse.iter().flatten().try_for_each(|&counts| number("mouse", counts))?;
                key.stick.iter().flatten().try_for_each(|&axis| within("stick", axis, -1.0..=1.0))?;
                key.keys.iter().flatten().try_for_each(|&axis| within("keys", axis, -1.0..=1.0))
            },
        )
    }

    fn validate_event(&self, event: &Event) -> Result<()> {
        number("t", event.t)?;
        optional("fov", event.fov, fov)?;
        optional("aspect", event.aspect, aspect)?;
        optional("wheel", event.wheel, number)?;
        optional("blend", event.blend, |field, seconds| within(field, seconds, 0.0..=3600.0))?;
        ensure(event.blend.is_none() || event.camera.is_some(), "blend", || "needs a `camera` to blend to".into())?;
        event.camera.iter().try_for_each(|camera| self.settings_from(camera).map(drop))?;
        if !event.cameras.is_empty() || !event.blends.is_empty() {
            drop(self.setup_from(&event.cameras, &event.blends)?);
        }
        let is_a_name = |flag: &String| (1..=256).contains(&flag.len());
        ensure(event.flags.keys().all(is_a_name), "flags", || "a name must be from 1 to 256 bytes long".to_owned())?;
        event.validate_kicks()
    }
}

fn validate_platform(name: &str, boxes: &BTreeMap<&str, Vec<usize>>) -> Result<()> {
    let cause = match boxes.get(name).map(Vec::len) {
        Some(1) => return Ok(()),
        Some(several) => format!("{several} boxes are named `{name}`"),
        None => match nearest(name, boxes.keys().copied()) {
            Some(like) => format!("no box is named `{name}`; did you mean `{like}`?"),
            None => format!("no box is named `{name}`"),
        },
    };
    Err(Error::new(cause).at("platform"))
}

fn validate_box(block: &Block) -> Result<()> {
    let placed = block.center.is_some() || block.keys.first().is_some_and(|key| key.center.is_some());
    if !placed {
        return Err(Error::new("`center` is missing"));
    }
    optional("center", block.center, point)?;
    block.size.iter().try_for_each(|&side| not_negative("size", side))?;
    number("yaw", block.yaw)?;
    number("pitch", block.pitch)?;
    number("roll", block.roll)?;
    track(
        "keys",
        &block.keys,
        |key| key.t,
        |key| {
            optional("center", key.center, point)?;
            optional("yaw", key.yaw, number)?;
            optional("pitch", key.pitch, number)?;
            optional("roll", key.roll, number)
        },
    )
}

fn validate_round(round: &Round) -> Result<()> {
    not_negative("radius", round.radius)?;
    validate_box(&Block { size: [0.0; 3], ..round.block() })
}

fn validate_actor(actor: &Actor) -> Result<()> {
    not_negative("radius", actor.radius)?;
    ensure(!actor.keys.is_empty(), "keys", || "an actor needs at least one".to_owned())?;
    track(
        "keys",
        &actor.keys,
        |key| key.t,
        |key| {
            optional("position", key.position, point)?;
            optional("weight", key.weight, |field, weight| within(field, weight, 0.0..=1.0))
        },
    )
}

fn validate_expect(expect: &Expect, times: &[f64]) -> Result<()> {
    if expect.min.is_none() && expect.max.is_none() {
        return Err(Error::new("needs a `min` or a `max`"));
    }
    ensure(expect.min.zip(expect.max).is_none_or(|(min, max)| min <= max), "min", || "is above `max`".to_owned())?;
    if expect.window(times, |&t| t).is_empty() {
        let end = times.last().copied().unwrap_or_default();
        return Err(Error::new(format!("no frame falls between `from` and `to`; frames run from 0 to {end:.3} s")));
    }
    Ok(())
}

/// In `"levels\tower.glb"`, the `\t` is a tab.
fn path(field: &str, value: &Path) -> Result<()> {
    ensure(!value.to_string_lossy().contains(char::is_control), field, || BACKSLASH.to_owned())
}

fn aspect(field: &str, value: f64) -> Result<()> {
    within(field, value, 0.01..=100.0)
}
