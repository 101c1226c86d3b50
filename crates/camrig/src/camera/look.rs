//! The player's choice of yaw, pitch, distance and shoulder.

use glam::{Vec2, Vec3};

use super::pitch_curves;
use super::steps::Steps;
use crate::Settings;
use crate::input::Tick;
use crate::math::angles::{Angles, wrap};
use crate::math::damping::{Spring, remaining, settle, smoothstep};
use crate::math::portable::Portable;
use crate::settings::lower::{Aim, Body, CameraSpec, Kind};

const LOOK_DOWN_DEGREES: f32 = 74.5;
const MAP_DISTANCE: f32 = 450.0;
/// A camera's distance may change by up to this factor, as for a sprint, and keep the player's zoom.
const SMALL_CHANGE: f32 = 1.3;
/// Degrees between a subject's facing and its travel. Past the first it may be strafing, and at the second it is.
const STRAFE: (f32, f32) = (15.0, 40.0);

/// A special view of the chase or the vehicle camera. Switching is instant, and going back restores what was there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub enum View {
    /// From behind the subject.
    #[default]
    Behind,
    /// From 0.18 m ahead of the pivot, with no lag in position.
    InHead,
    /// Looking 74.5° down.
    LookDown,
    /// The same, from 450 m.
    Map,
    /// From ahead of the subject, looking back.
    Back,
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Choice {
    pub yaw_degrees: f32,
    pub pitch_degrees: f32,
    pub distance: f32,
}

impl Choice {
    fn new(settings: &Settings) -> Self {
        Self { yaw_degrees: settings.yaw_degrees, pitch_degrees: settings.pitch_degrees, distance: settings.distance }
    }
}

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Look {
    pub choice: Choice,
    /// The yaw was set outright since the last frame, so nothing else may turn it.
    pub yaw_is_set: bool,
    /// 1 for the authored shoulder, and −1 for the other.
    pub side: f32,
    pub view: View,
    before_view: Choice,
    /// Each kind of camera's authored and chosen distance, so that the player's zoom is still there after aiming.
    zooms: [Option<(f32, f32)>; Kind::COUNT],
    eased_distance: Spring,
    eased_side: Spring,
    /// The share of the boom that a solid left it in the last frame.
    pub room: f32,
    steps: Steps,
    /// Seconds since the player last turned the view, unless that was in this frame.
    idle: Option<f32>,
    /// The same, but endless until they first do, and counting angles that the game sets.
    unattended_for: f32,
    /// No frame has run with it.
    is_new: bool,
}

impl Look {
    pub fn new(settings: &Settings) -> Self {
        Self {
            choice: Choice::new(settings),
            yaw_is_set: false,
            side: 1.0,
            view: View::Behind,
            before_view: Choice::new(settings),
            zooms: [None; Kind::COUNT],
            eased_distance: Spring::at(settings.distance),
            eased_side: Spring::at(1.0),
            room: 1.0,
            steps: Steps::default(),
            idle: Some(0.0),
            unattended_for: f32::INFINITY,
            is_new: true,
        }
    }

    pub fn angles(&self) -> Angles {
        let yaw_degrees = self.choice.yaw_degrees + self.steps.behind();
        Angles::from_degrees(yaw_degrees, self.choice.pitch_degrees)
    }

    pub fn eased_distance(&self) -> f32 {
        self.eased_distance.value
    }

    pub fn eased_side(&self) -> f32 {
        self.eased_side.value
    }

    /// Turns by the player's hand, in degrees to the right and down. Returns the turn that shows at once, in radians
    /// of yaw and pitch.
    pub fn turn(&mut self, degrees: Vec2, camera: &CameraSpec) -> Vec2 {
        let look = &camera.settings.look;
        let sign = |inverted| if inverted { -1.0 } else { 1.0 };
        let yaw = -(degrees.x * sign(look.invert_x));
        if camera.aim == Aim::Stepped && yaw != 0.0 {
            let step = self.steps.push(yaw, camera.settings.top_down.step_degrees);
            self.add_yaw_degrees(step);
        }
        if matches!(camera.aim, Aim::Fixed | Aim::Stepped) {
            return Vec2::ZERO;
        }
        self.add_yaw(yaw.to_radians());
        // A pitch that was set past a limit may stay there, but goes no further.
        let pitch = self.choice.pitch_degrees;
        let turn = degrees.y * sign(look.invert_y);
        let room = if turn > 0.0 { look.max_pitch_degrees - pitch } else { pitch - look.min_pitch_degrees };
        let turn = pitch_curves::eased(turn.abs(), room, camera.settings.pitch.ease_degrees).copysign(turn);
        self.choice.pitch_degrees =
            (pitch + turn).clamp(look.min_pitch_degrees.min(pitch), look.max_pitch_degrees.max(pitch));
        (self.idle, self.unattended_for) = (None, 0.0);
        Vec2::new(yaw.to_radians(), (self.choice.pitch_degrees - pitch).to_radians())
    }

    /// Turns by the camera's own will, in radians of yaw and pitch.
    pub fn steer(&mut self, radians: Vec2, camera: &CameraSpec) {
        let (look, pitch) = (&camera.settings.look, self.choice.pitch_degrees);
        self.add_yaw(radians.x);
        self.choice.pitch_degrees = (pitch + radians.y.to_degrees())
            .clamp(look.min_pitch_degrees.min(pitch), look.max_pitch_degrees.max(pitch));
    }

    pub fn unattended_for(&self) -> f32 {
        self.unattended_for
    }

    /// Turns by radians of yaw and pitch, as far as straight up or down.
    pub fn add(&mut self, turn: Vec2) {
        let steepest = self.choice.pitch_degrees.abs().max(90.0);
        self.add_yaw(turn.x);
        self.choice.pitch_degrees = (self.choice.pitch_degrees + turn.y.to_degrees()).clamp(-steepest, steepest);
    }

    fn add_yaw(&mut self, radians: f32) {
        self.add_yaw_degrees(radians.to_degrees());
    }

    fn add_yaw_degrees(&mut self, degrees: f32) {
        let yaw = self.choice.yaw_degrees + degrees;
        self.choice.yaw_degrees = if yaw.abs() > 180.0 { (yaw + 180.0).rem_euclid(360.0) - 180.0 } else { yaw };
    }

    /// Multiplies the distance, within its limits. Zooming in starts from where a solid holds the eye, so that it shows.
    pub fn zoom(&mut self, ratio: f32, settings: &Settings) {
        if ratio < 1.0 && self.room < 1.0 {
            let held = (self.eased_distance.value * std::mem::replace(&mut self.room, 1.0)).max(settings.min_distance);
            self.eased_distance.value = self.eased_distance.value.min(held);
            self.choice.distance = self.choice.distance.min(held);
        }
        let distance = self.choice.distance;
        self.choice.distance = (distance * ratio.min(f32::MAX))
            .clamp(settings.min_distance.min(distance), settings.max_distance.max(distance));
    }

    /// Chooses a distance, with no easing.
    pub fn jump_to_distance(&mut self, distance: f32) {
        (self.choice.distance, self.eased_distance) = (distance, Spring::at(distance));
    }

    pub fn set_view(&mut self, view: View) {
        if self.view == View::Behind {
            self.before_view = self.choice;
        }
        let before = self.before_view;
        self.view = view;
        self.choice = match view {
            View::Behind => before,
            View::InHead => Choice { yaw_degrees: 0.0, pitch_degrees: 0.0, ..before },
            View::LookDown => Choice { pitch_degrees: LOOK_DOWN_DEGREES, ..before },
            View::Map => Choice { pitch_degrees: LOOK_DOWN_DEGREES, distance: MAP_DISTANCE, ..before },
            View::Back => Choice { yaw_degrees: 180.0, ..before },
        };
        self.eased_distance = Spring::at(self.choice.distance);
    }

    /// Carries the player's choice over to another camera. `heading` is the yaw of the view, once there is one.
    pub fn change_camera(&mut self, from: &CameraSpec, to: &CameraSpec, heading: Option<f32>) {
        let (old, new, changes_kind) = (&from.settings, &to.settings, from.kind != to.kind);
        if changes_kind && self.view != View::Behind {
            self.set_view(View::Behind);
        }
        if changes_kind || old.distance != new.distance {
            self.zooms[usize::from(from.kind.0)] = Some((old.distance, self.choice.distance));
            let distance = self.zooms[usize::from(to.kind.0)].map_or(new.distance, |zoom| kept_zoom(zoom, new));
            self.jump_to_distance(distance);
        }
        if changes_kind {
            self.steps = Steps::default();
            if to.body != Body::Orbit || to.aim == Aim::Stepped {
                self.choice.yaw_degrees = new.yaw_degrees;
            } else if let (true, Some(heading)) = (from.body.has_heading(), heading) {
                self.choice.yaw_degrees = wrap(heading).to_degrees();
            }
            self.choice.pitch_degrees = if (to.body, to.aim) == (Body::Orbit, Aim::Player) {
                self.choice.pitch_degrees.clamp(new.look.min_pitch_degrees, new.look.max_pitch_degrees)
            } else {
                new.pitch_degrees
            };
        } else {
            if old.yaw_degrees != new.yaw_degrees {
                self.choice.yaw_degrees = new.yaw_degrees;
            }
            if old.pitch_degrees != new.pitch_degrees {
                self.choice.pitch_degrees = new.pitch_degrees;
            }
        }
    }

    /// Applies a zoom that is held down, and what turns the view unasked.
    pub fn advance(&mut self, tick: &Tick<'_>, zoom: f32) {
        let (camera, settings, real_dt) = (tick.camera, tick.settings, tick.input.real_dt);
        self.unattended_for =
            if self.yaw_is_set || self.idle.is_none() { 0.0 } else { self.unattended_for + tick.input.dt };
        if std::mem::take(&mut self.is_new) && camera.starts_behind && !self.yaw_is_set {
            let facing = Angles::along(tick.input.subject.facing, tick.motion.horizon);
            self.add_yaw(facing.map_or(0.0, |facing| facing.yaw));
        }
        if zoom != 0.0 {
            self.zoom(if camera.is_classic() { (1.0 - zoom).max(1e-3) } else { (-zoom).exponential() }, settings);
        }
        if !std::mem::take(&mut self.yaw_is_set) {
            if settings.turn_with_platform && tick.motion.twist != 0.0 && !camera.body.has_heading() {
                self.add_yaw(tick.motion.twist);
            }
            if settings.recenter.enabled && matches!(camera.aim, Aim::Player | Aim::Target) {
                self.recenter(tick);
            }
        }
        self.idle = Some(self.idle.map_or(0.0, |idle| idle + tick.input.dt));
        if camera.aim == Aim::Stepped {
            self.steps.advance(tick);
        }
        // The classic law eases the eye's whole position, and the zoom with it.
        let zoom_time = if tick.restart || camera.is_classic() { 0.0 } else { settings.zoom_time };
        self.eased_distance.approach(self.choice.distance, zoom_time, real_dt);
        self.eased_side.approach(self.side, if tick.restart { 0.0 } else { settings.swap_time }, real_dt);
    }

    fn recenter(&mut self, tick: &Tick<'_>) {
        let (settings, motion) = (tick.settings, tick.motion);
        let travel = motion.velocity.reject_from_normalized(motion.up());
        // At the middle of the frame, so that any frame rate turns alike.
        let idle = self.idle.map_or(0.0, |idle| idle + tick.input.dt / 2.0);
        let begun = smoothstep((idle - settings.recenter.wait_time) / settings.recenter.turn_time);
        let moving = smoothstep(travel.length() / tick.scale);
        let share =
            |keenness: f32| 1.0 - remaining(settings.recenter.turn_time, tick.input.dt * begun * moving * keenness);

        if !tick.camera.body.has_heading() {
            if let Some((gap, keenness)) = self.turn_behind(tick, travel) {
                self.add_yaw(gap * share(keenness));
            }
        } else if self.view == View::Behind {
            // The heading is behind the subject already, so only the player's glance is left to undo.
            let authored = Angles::new(settings.yaw_degrees.to_radians(), settings.pitch_degrees.to_radians());
            self.add(authored.since(self.angles()).truncate().map(settle) * share(1.0));
        }
    }

    /// The turn that puts the view behind a travelling subject, and how much it is wanted, from 0 to 1.
    fn turn_behind(&self, tick: &Tick<'_>, travel: Vec3) -> Option<(f32, f32)> {
        let (subject, horizon) = (&tick.input.subject, tick.motion.horizon);
        let travel = Angles::along(travel, horizon)?.yaw;
        // A subject that aims where the view looks is then never turned, however it moves.
        let facing = Angles::along(subject.facing, horizon).filter(|_| subject.has_facing);
        let facing = facing.map_or(travel, |facing| facing.yaw);
        let strafes = smoothstep((wrap(facing - travel).abs().to_degrees() - STRAFE.0) / (STRAFE.1 - STRAFE.0));
        let gap = wrap(facing - self.angles().yaw);
        // Turning behind someone who runs at the camera would steer them in a circle.
        let comes_at_it = smoothstep((gap.abs().to_degrees() - 100.0) / 40.0);
        Some((gap, (1.0 - strafes) * (1.0 - comes_at_it)))
    }
}

/// The distance for `settings`, given what the player chose when the authored one was last another.
fn kept_zoom((authored, chosen): (f32, f32), settings: &Settings) -> f32 {
    let distance = settings.distance;
    if distance == authored {
        chosen
    } else if (authored / SMALL_CHANGE..=authored * SMALL_CHANGE).contains(&distance) {
        (distance * (chosen / authored)).clamp(settings.min_distance.min(distance), settings.max_distance.max(distance))
    } else {
        distance
    }
}
