//! The things that a player might do, each written as a scenario.

use camrig::{Preset, Settings, World};
use glam::{DVec3, Vec3, Vec3Swizzles};

use super::walks::Path;
use crate::error::{Error, Result};
use crate::run::RigCamera;
use crate::scenario::{BEHIND_THE_FACING, Event, OrbitKey, Scenario, SubjectKey};
use crate::timeline::Timeline;
use crate::words::thousandths;

pub(super) const HZ: f64 = 60.0;
const STAND_SECONDS: f64 = 0.5;
/// In degrees a second.
const TURN_RATE: f64 = 120.0;
pub(super) const TURN_SECONDS: f64 = 360.0 / TURN_RATE;
/// Players look a little down. It is used where the settings start level.
const USUAL_PITCH_DEGREES: f64 = 12.0;

/// The player's angles, in degrees.
#[derive(Clone, Copy, Debug)]
pub(super) struct View {
    pub yaw: f64,
    pub pitch: f64,
}

impl View {
    /// From the pivot toward the eye.
    pub fn direction(self) -> DVec3 {
        let (yaw, pitch) = (self.yaw.to_radians(), self.pitch.to_radians());
        DVec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos())
    }
}

#[derive(Clone, Debug)]
pub(super) enum Trial {
    /// Cuts to each view for one frame, which shows what each would settle to.
    Glance {
        feet: Vec3,
        views: Vec<View>,
    },
    Stand {
        feet: Vec3,
        view: View,
    },
    /// Turns the camera once round. Then it may cut to a view, and to the opposite one, and hold each.
    Turn {
        feet: Vec3,
        across: Option<View>,
    },
    /// Walks, with a view whose yaw is to the left of the way ahead.
    Walk {
        path: Path,
        speed: f32,
        view: View,
    },
}

/// One of the game's cameras.
pub(super) struct Player {
    /// Holds only the cameras, the flags and the lens.
    base: Scenario,
    pub settings: Settings,
    /// Its place in the setup.
    pub index: usize,
    /// Its name, if the game has a setup.
    pub name: Option<String>,
}

impl Player {
    /// One for each camera.
    pub fn all(game: &Scenario, flags: &[String]) -> Result<Vec<Self>> {
        let Scenario { camera, cameras, blends, lens, .. } = game.clone();
        let mut base = Scenario { camera, cameras, blends, lens, ..Scenario::new(0.0) };
        let setup = base.rig_setup()?;
        if let Some(flag) =
            flags.iter().find(|&flag| setup.cameras.iter().all(|camera| camera.when.as_ref() != Some(flag)))
        {
            return Err(Error::new(format!("--flag {flag:?}: no camera's `when` is that")));
        }
        if !flags.is_empty() {
            base.events
                .push(Event { flags: flags.iter().map(|flag| (flag.clone(), true)).collect(), ..Event::default() });
        }
        let player = |(index, camera): (usize, camrig::setup::Camera)| Self {
            base: base.clone(),
            settings: camera.settings,
            index,
            name: base.has_setup().then_some(camera.name),
        };
        Ok(setup.cameras.into_iter().enumerate().map(player).collect())
    }

    /// Which of the cameras is live for a subject that starts here.
    pub fn live_at<'a>(players: &'a [Self], feet: Vec3, world: &dyn World) -> Result<&'a Self> {
        let first = &players[0];
        if players.len() == 1 {
            return Ok(first);
        }
        let scenario = Scenario { subject: vec![SubjectKey::at(0.0, feet.as_dvec3())], ..first.base.clone() };
        let Some(cue) = Timeline::new(&scenario).cues().next() else { return Ok(first) };
        let frame = RigCamera::new(&scenario)?.step(&cue, world)?;
        Ok(players.iter().find(|player| player.name.as_deref() == Some(frame.camera())).unwrap_or(first))
    }

    /// Whether its eye has a place in the world, and not on a boom.
    pub fn is_placed(&self) -> bool {
        matches!(self.settings.preset, Preset::Fixed | Preset::Rail | Preset::Free)
    }

    /// Whether the player chooses the view.
    pub fn can_turn(&self) -> bool {
        !self.is_placed() && !matches!(self.settings.preset, Preset::Sidescroll | Preset::TopDown)
    }

    /// The pitch that most of the game is played at.
    pub fn pitch(&self) -> f64 {
        let (low, high) = self.pitch_limits();
        let authored = thousandths(self.settings.pitch_degrees.into());
        if authored == 0.0 { USUAL_PITCH_DEGREES } else { authored }.max(low).min(high)
    }

    pub fn pitch_limits(&self) -> (f64, f64) {
        (self.settings.look.min_pitch_degrees.into(), self.settings.look.max_pitch_degrees.into())
    }

    /// In metres: how far from the feet a thing can get in the camera's way, with a margin for its forecast.
    pub fn reach(&self) -> f32 {
        1.5 * self.settings.distance + self.settings.pivot_height
    }

    pub fn pivot(&self, feet: Vec3) -> DVec3 {
        (feet + Vec3::Y * self.settings.pivot_height).as_dvec3()
    }

    /// The trial, with no level and no expectations.
    pub fn scenario(&self, trial: &Trial) -> Scenario {
        let mut scenario = self.base.clone();
        let mut key = |t: f64, feet: Vec3, facing: f64, view: View, teleport: bool| {
            let position = feet.as_dvec3().to_array().map(thousandths);
            scenario.subject.push(SubjectKey { teleport, ..SubjectKey::at(t, position).facing(thousandths(facing)) });
            let yaw =
                if BEHIND_THE_FACING.contains(&self.settings.preset.name()) { view.yaw - facing } else { view.yaw };
            let [yaw, pitch, distance] = [yaw, view.pitch, self.settings.distance.into()].map(thousandths);
            scenario
                .orbit
                .extend(self.can_turn().then_some(OrbitKey { teleport, ..OrbitKey::new(t, yaw, pitch, distance) }));
            scenario.duration = t;
        };
        let usual = |yaw: f64| View { yaw, pitch: self.pitch() };
        match *trial {
            Trial::Glance { feet, ref views } => {
                // Each key comes just before its frame, whichever way the clock rounds.
                let time = |index: usize| (index as f64 - 0.25).max(0.0) / HZ;
                views.iter().enumerate().for_each(|(index, &view)| key(time(index), feet, view.yaw, view, index > 0));
                scenario.duration += 0.5 / HZ;
            }
            Trial::Stand { feet, view } => {
                key(0.0, feet, view.yaw, view, false);
                scenario.duration = STAND_SECONDS;
            }
            Trial::Turn { feet, across } => {
                [0.0, 360.0].into_iter().for_each(|yaw| key(yaw / TURN_RATE, feet, yaw, usual(yaw), false));
                let views = across.into_iter().flat_map(|view| [view, View { yaw: view.yaw + 180.0, ..view }]);
                for (view, start) in views.zip([TURN_SECONDS, TURN_SECONDS + STAND_SECONDS]) {
                    key(start + 0.01, feet, view.yaw, view, true);
                    key(start + STAND_SECONDS, feet, view.yaw, view, false);
                }
            }
            Trial::Walk { ref path, speed, view } => {
                for (t, feet, facing) in strides(path, speed.into()) {
                    key(t, feet, facing, View { yaw: facing + view.yaw, ..view }, false);
                }
            }
        }
        scenario
    }
}

/// The time and the facing at each point. The facing turns no faster than a player turns.
fn strides(path: &Path, speed: f64) -> impl Iterator<Item = (f64, Vec3, f64)> {
    let heading = |index: usize| {
        let way = (path[(index + 1).min(path.len() - 1)] - path[index.saturating_sub(1)]).xz().as_dvec2();
        (-way.x).atan2(-way.y).to_degrees()
    };
    (0..path.len()).scan((0.0, heading(0)), move |(t, facing), index| {
        if index > 0 {
            let dt = (f64::from(path[index].distance(path[index - 1])) / speed).max(0.002);
            let turn = (heading(index) - *facing + 180.0).rem_euclid(360.0) - 180.0;
            (*t, *facing) = (*t + dt, *facing + turn.clamp(-TURN_RATE * dt, TURN_RATE * dt));
        }
        Some((thousandths(*t), path[index], *facing))
    })
}
