//! Tells a rig what a scenario says, one frame at a time, through the calls that a game would make.

mod staging;

use camrig::{Actor, ActorId, Frame, Input, Platform, Rig, Settings, Setup, Subject, World};

use crate::internal::actors::Actors;
use crate::internal::error::{Error, Result};
use crate::internal::scenario::{self, Event, Scenario};
use crate::internal::stage::{SUBJECT, rotation};
use crate::internal::timeline::{Cue, sorted_events};

/// Holds no state of a run, so one serves any number of rigs.
#[derive(Clone, Debug)]
pub struct Feed {
    setup: Setup,
    /// In order of time.
    events: Vec<Change>,
    shots: staging::Shots,
    actors: Actors,
    actor_ids: Vec<ActorId>,
    water: Option<f64>,
}

/// An event, with its `camera` and its `cameras` read.
#[derive(Clone, Debug)]
struct Change {
    event: Event,
    settings: Option<Box<Settings>>,
    setup: Option<Setup>,
}

impl Feed {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let change = |event: Event| {
            let settings = event.camera.as_ref().map(|camera| scenario.settings_from(camera)).transpose()?;
            let setup = (!event.cameras.is_empty()).then(|| scenario.setup_from(&event.cameras, &event.blends));
            Ok(Change { settings: settings.map(Box::new), setup: setup.transpose()?, event })
        };
        let id = |(index, actor): (u64, &scenario::Actor)| {
            if actor.name.is_empty() { ActorId(index) } else { ActorId::named(&actor.name) }
        };
        Ok(Self {
            setup: scenario.rig_setup()?,
            events: sorted_events(scenario).into_iter().map(change).collect::<Result<_>>()?,
            shots: staging::Shots::new(scenario),
            water: scenario.water,
            actors: Actors::new(scenario),
            actor_ids: (0..).zip(&scenario.actors).map(id).collect(),
        })
    }

    /// A rig as the scenario starts it.
    pub fn rig(&self) -> Result<Rig> {
        let mut rig = Rig::from_setup(self.setup.clone()).map_err(Error::new)?;
        rig.set_owners([SUBJECT]);
        Ok(rig)
    }

    /// One whole frame.
    pub fn step(&self, cue: &Cue, rig: &mut Rig, world: &dyn World) -> Result<Frame> {
        self.apply(cue, rig)?;
        Ok(rig.step(&self.input(cue), world))
    }

    /// Makes the calls that come before a frame's update.
    pub fn apply(&self, cue: &Cue, rig: &mut Rig) -> Result<()> {
        if !self.actor_ids.is_empty() {
            let actors = self.actors.at(cue.t).zip(&self.actor_ids).map(|(actor, &id)| {
                Actor::new(actor.center.as_vec3(), actor.radius as f32).weight(actor.weight as f32).id(id)
            });
            rig.set_actors(actors).map_err(|error| Error::new(error).at("actor"))?;
        }
        for change in cue.due(&self.events, |change| change.event.t) {
            let applied = apply_change(change, rig).and_then(|()| staging::apply_event(&change.event, cue, rig));
            applied.map_err(|error| Error::new(error).at("event"))?;
        }
        self.shots.play(cue, rig).map_err(|error| Error::new(error).at("shot"))?;
        if cue.teleported {
            rig.teleport();
        }
        if let Some(orbit) = cue.orbit {
            rig.set_yaw_degrees((orbit.yaw % 360.0) as f32);
            rig.set_pitch_degrees(orbit.pitch as f32);
            rig.set_distance(orbit.distance as f32);
        }
        let controls = cue.controls;
        if controls.mouse != glam::DVec2::ZERO {
            rig.look((controls.mouse * cue.dt).as_vec2());
        }
        rig.stick(controls.stick.as_vec2());
        let [right, up, zoom_in] = controls.keys.as_vec3().into();
        rig.keys(right, up, zoom_in);
        Ok(())
    }

    /// What the update is given.
    pub fn input(&self, cue: &Cue) -> Input {
        let mut subject =
            Subject::at(cue.feet.as_vec3()).facing_along(cue.forward().as_vec3()).with_up(cue.up.as_vec3());
        if cue.airborne {
            subject = subject.in_air();
        } else if let Some(normal) = cue.ground {
            subject = subject.on_ground(normal.as_vec3());
        }
        if let Some(span) = cue.span {
            subject = subject.with_span(span as f32);
        }
        let game_dt = if cue.controls.paused { 0.0 } else { cue.dt };
        let mut input = Input::new(game_dt as f32, &subject, cue.aspect as f32).with_real_dt(cue.dt as f32);
        if let Some(height) = self.water {
            input = input.with_water(cue.feet.with_y(height).as_vec3());
        }
        if let Some(target) = cue.target {
            input = input.with_target(target.as_vec3());
        }
        if let Some(platform) = cue.platform {
            let rotation = rotation(platform.yaw_degrees, platform.tilt_degrees);
            input = input.on_platform(Platform::new(platform.index as u64, platform.center.as_vec3(), rotation));
        }
        input
    }
}

fn apply_change(change: &Change, rig: &mut Rig) -> std::result::Result<(), camrig::Error> {
    let (event, settings) = (&change.event, change.settings.as_deref());
    if let Some(setup) = &change.setup {
        rig.set_setup(setup.clone())?;
    }
    for (name, &is_set) in &event.flags {
        rig.set_flag(name, is_set)?;
    }
    if settings.is_some() || event.fov.is_some() {
        let mut settings = settings.unwrap_or(rig.settings()).clone();
        settings.lens.fov_degrees = event.fov.map_or(rig.settings().lens.fov_degrees, |fov| fov as f32);
        rig.blend_to(settings, event.blend.unwrap_or(0.0) as f32)?;
    }
    if let Some(view) = event.view {
        rig.set_view(view.into());
    }
    if event.swap_shoulder {
        rig.swap_shoulder();
    }
    if let Some(steps) = event.wheel {
        rig.wheel(steps as f32);
    }
    Ok(())
}
