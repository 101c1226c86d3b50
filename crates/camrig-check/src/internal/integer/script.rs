//! What a scenario tells the integer camera on each of its steps.

use camrig_fixed::{Camera, Frame, Settings, Subject, TURN, World};

use super::{STEPS_PER_SECOND, in_metres, point, units};
use crate::internal::error::{Error, Result};
use crate::internal::limits;
use crate::internal::scenario::Scenario;
use crate::internal::scenario::integer::settings;
use crate::internal::timeline::{Cue, Timeline};

/// The steps have a clock of their own, so they are the same whatever the scenario's frame rate.
pub struct Script {
    steps: Timeline,
    settings: Settings,
    near: f64,
    yaw_is_relative: bool,
}

/// One step's input, in integers.
#[derive(Clone, Copy, Debug)]
pub struct Order {
    pub t: f64,
    pub subject: Subject,
    pub teleported: bool,
    settings: Settings,
}

impl Script {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let longest = (limits::FRAMES - 1) as f64 / STEPS_PER_SECOND;
        if scenario.duration > longest {
            return Err(Error::new(format!("is over the integer camera's limit of {longest} s")).at("duration"));
        }
        Ok(Self {
            steps: Timeline::new(&Scenario { hz: Some(STEPS_PER_SECOND), frame_times: None, ..scenario.clone() }),
            settings: settings(scenario)?,
            near: scenario.lens.near,
            yaw_is_relative: scenario.has_preset("chase"),
        })
    }

    pub fn camera(&self) -> Result<Camera> {
        in_metres(Camera::new(self.settings))
    }

    pub fn orders(&self) -> impl Iterator<Item = Order> {
        self.steps.cues().map(|cue| self.order(&cue))
    }

    pub(super) fn order(&self, cue: &Cue) -> Order {
        let mut settings = self.settings;
        let half_height = self.near * (cue.fov_degrees / 2.0).to_radians().tan();
        settings.near_plane = [half_height * cue.aspect, half_height, self.near].map(units);
        let mut yaw = cue.facing_degrees;
        if let Some(orbit) = cue.orbit {
            let (rise, run) = orbit.pitch.to_radians().sin_cos();
            (settings.distance, settings.height) = (units(orbit.distance * run.abs()), units(orbit.distance * rise));
            yaw = orbit.yaw + if self.yaw_is_relative { yaw } else { 0.0 };
        }
        let facing = (yaw.rem_euclid(360.0) / 360.0 * f64::from(TURN)).round() as i32 % TURN;
        Order { t: cue.t, subject: Subject::at(point(cue.feet)).facing(facing), teleported: cue.teleported, settings }
    }
}

impl Order {
    pub fn give(&self, camera: &mut Camera, world: &(impl World + ?Sized)) -> Result<Frame> {
        if self.teleported {
            camera.teleport();
        }
        camera.set_settings(self.settings).map_err(|_| {
            Error::new(format!("at {:.3} s, the orbit or the near plane is over the integer camera's 1024 m", self.t))
        })?;
        in_metres(camera.step(self.subject, world)).map_err(|error| error.at("subject"))
    }
}
