//! One camera: a body that places the eye, an aim that turns the view, and a lag. It asks the world nothing,
//! but for the point under the crosshair as a blend into aiming begins.

mod aim_hold;
mod autopilot;
mod body;
mod cameras;
mod coast;
mod custom;
mod lag;
mod lock_on;
mod look;
mod pitch_curves;
mod steps;
mod switch;

use std::sync::Arc;

use autopilot::{Autopilot, JumpHold};
use body::heading::{self, HeadingBody};
use body::plane::PlaneBody;
use body::vehicle::VehicleBody;
pub(crate) use cameras::Cameras;
use coast::Coast;
pub(crate) use custom::Hooks;
pub use custom::{Mode, Wish};
use glam::{Vec2, Vec3};
use lag::{Pursuit, Swing, Trail};
use lock_on::LockOn;
use look::Look;
pub use look::View;
pub(crate) use switch::PlayersView;

use crate::blend::{Around, Blendable, Inertia};
use crate::compose::{Confine, Slide};
use crate::input::Tick;
use crate::math::damping::Spring;
use crate::settings::lower::{Aim, Body, CameraSpec, Lag};
use crate::state::RawPose;
use crate::{BadInput, Lens};

/// A camera that is live, or is being blended away from.
#[derive(Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Camera {
    pub spec: Arc<CameraSpec>,
    pub look: Look,
    eased: Eased,
}

/// All that a teleport forgets.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Eased {
    autopilot: Autopilot,
    jump: JumpHold,
    heading: HeadingBody,
    vehicle: VehicleBody,
    plane: PlaneBody,
    lock_on: LockOn,
    slide: Slide,
    confine: Confine,
    trail: Trail,
    swing: Swing,
    pursuit: Option<Pursuit>,
    pivot_height: Option<Spring>,
    /// The player's turn since a blend away from it began, if it does not take that at once. Radians of yaw and pitch.
    swung: Vec2,
    /// It followed a subject that the rig has left.
    coast: Option<Coast>,
    /// What the game's mode last did to the wish. Only the live camera runs the mode, so the others carry this on.
    mode: Option<Inertia>,
    /// The boom before lag.
    wished_boom: Vec3,
}

impl Camera {
    pub fn new(spec: Arc<CameraSpec>) -> Self {
        Self { look: Look::new(&spec.settings), spec, eased: Eased::default() }
    }

    /// The camera that takes over from this one. `heading` is the yaw of the view, once there is one.
    fn succeeded_by(&self, spec: Arc<CameraSpec>, heading: Option<f32>) -> Self {
        let mut look = self.look;
        look.change_camera(&self.spec, &spec, heading);
        let kept = Eased { swung: Vec2::ZERO, coast: None, ..self.eased };
        let fresh = Eased { trail: self.eased.trail, ..Eased::default() };
        Self { eased: if spec.kind == self.spec.kind { kept } else { fresh }, spec, look }
    }

    /// Turns a camera that is being blended away from, so that the blend neither delays nor absorbs a turn.
    fn turn_along(&mut self, turn: Vec2) {
        if (self.spec.aim, self.spec.lag) == (Aim::Player, Lag::Trail) && self.eased.coast.is_none() {
            self.look.add(turn);
        } else {
            self.eased.swung += turn;
        }
    }

    /// This frame's wish. `zoom` is what held keys ask for. Only the live camera is given the `hooks`.
    #[inline]
    fn update(&mut self, tick: &Tick<'_>, zoom: f32, hooks: Option<&mut Hooks>) -> Result<RawPose, BadInput> {
        let (tick, look, eased) = (&tick.for_camera(&self.spec), &mut self.look, &mut self.eased);
        if tick.restart {
            *eased = Eased::default();
        }
        let mut raw = if let Some(coast) = &mut eased.coast {
            coast.advance(tick)
        } else {
            look.advance(tick, zoom);
            eased.autopilot.turn(tick, look);
            let (mut wish, followed) = eased.place(tick, look);
            eased.autopilot.back_off(tick, look, &mut wish);
            let followed = eased.jump.apply(tick, &mut wish, followed);
            let followed = eased.slide.apply(tick, &mut wish, followed);
            let wish = eased.run_mode(tick, wish, hooks)?;
            let lagging = eased.lag(tick, look, wish, followed);
            eased.bound(tick, lagging)
        };
        raw.swing(eased.swung, tick.motion.horizon);
        Ok(raw)
    }
}

impl Clone for Camera {
    fn clone(&self) -> Self {
        Self { spec: Arc::clone(&self.spec), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        // Counting references costs more than the copy does.
        if !Arc::ptr_eq(&self.spec, &source.spec) {
            self.spec = Arc::clone(&source.spec);
        }
        self.look = source.look;
        self.eased = source.eased;
    }
}

impl Eased {
    /// The wish of the body and the aim, and how far the point that it follows moved in this frame.
    fn place(&mut self, tick: &Tick<'_>, look: &mut Look) -> (RawPose, Vec3) {
        let (camera, settings) = (tick.camera, tick.settings);
        let (nearer, wider) = pitch_curves::at(settings, look.choice.pitch_degrees);
        let distance = look.eased_distance() * nearer * tick.scale * settings.lens.stand_off(tick.lens.aspect);
        let angles = match (camera.body, camera.aim) {
            (Body::Heading, _) => heading::looking(self.heading.heading(tick), look),
            (Body::Vehicle, _) => heading::looking(self.vehicle.heading(tick), look),
            (_, Aim::Target) => self.lock_on.angles(tick, look, distance),
            _ => look.angles(),
        };
        let angles = if camera.lag == Lag::Swing { self.swing.follow(tick, angles) } else { angles };
        let rotation = angles.rotation(tick.motion.horizon);
        let mut raw = RawPose {
            pivot: self.pivot(tick),
            shoulder: settings.shoulder * look.eased_side() * tick.scale,
            boom: rotation * Vec3::Z * distance,
            angles,
            rotation,
            lens: Lens { fov_degrees: (tick.lens.fov_degrees + wider).min(179.0), ..tick.lens },
            min_radius: settings.collision.min_radius * tick.scale,
        };
        let mut followed = tick.motion.moved;
        match camera.body {
            Body::Orbit => {}
            Body::Heading => heading::place(tick, look.view, &mut raw),
            Body::Vehicle => {
                followed = self.vehicle.place(tick, &mut raw);
                heading::place(tick, look.view, &mut raw);
            }
            Body::Plane => followed = self.plane.place(tick, &mut raw),
        }
        if camera.aim == Aim::Target {
            self.lock_on.place(tick, distance, look.eased_side() * settings.shoulder.signum(), &mut raw);
        }
        (raw, followed)
    }

    /// The pivot, with a change of its height eased. A move of the game's own pivot is left to the lag.
    fn pivot(&mut self, tick: &Tick<'_>) -> Vec3 {
        let (settings, subject) = (tick.settings, &tick.input.subject);
        if subject.pivot.is_some() || settings.follow_time == 0.0 || tick.camera.is_classic() {
            self.pivot_height = None;
            return tick.pivot();
        }
        let height = self.pivot_height.get_or_insert(Spring::at(settings.pivot_height));
        height.approach(settings.pivot_height, 1.5 * settings.vertical_time, tick.input.real_dt);
        subject.up * (height.value * tick.scale)
    }

    /// Holds the pivot within its limits on the screen, and the eye within its volumes.
    fn bound(&mut self, tick: &Tick<'_>, mut raw: RawPose) -> RawPose {
        let boom = raw.boom;
        Slide::limit(tick, &mut raw);
        self.confine.apply(tick, &mut raw);
        if raw.boom != boom {
            self.wished_boom = raw.boom;
        }
        raw
    }

    fn run_mode(&mut self, tick: &Tick<'_>, wish: RawPose, hooks: Option<&mut Hooks>) -> Result<RawPose, BadInput> {
        let dt = tick.input.dt;
        match (hooks, &mut self.mode) {
            (Some(hooks), mode) if hooks.has_mode() => {
                let changed = hooks.run_mode(tick, wish)?;
                let offset = wish.offset_to(changed);
                let rate = mode.filter(|_| dt > 0.0).map(|last| (offset - last.offset) * dt.recip());
                *mode = Some(Inertia { offset, rate: rate.unwrap_or_default() });
                Ok(changed)
            }
            (None, Some(mode)) => {
                mode.coast(dt);
                Ok(wish.moved_by(mode.offset, Around { horizon: tick.motion.horizon, ..Around::default() }))
            }
            (_, mode) => {
                *mode = None;
                Ok(wish)
            }
        }
    }

    fn lag(&mut self, tick: &Tick<'_>, look: &Look, wish: RawPose, followed: Vec3) -> RawPose {
        let is_rigid = look.view == View::InHead;
        let Lag::Classic { stiffness } = tick.camera.lag else {
            let raw = if is_rigid { wish } else { self.trail.follow(tick, followed, wish) };
            (self.pursuit, self.wished_boom) = (None, raw.boom);
            return raw;
        };
        let raw = self.pursuit.map_or(wish, |last| last.step(tick, stiffness, is_rigid, wish));
        self.pursuit = Some(Pursuit { angles: raw.angles, eye: raw.eye() });
        self.wished_boom = wish.boom;
        raw
    }
}
