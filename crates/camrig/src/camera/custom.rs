//! A game's own modes and constraints.

use std::fmt;
use std::sync::Arc;

use glam::{Quat, Vec3};

use crate::input::Tick;
use crate::math::angles::Angles;
use crate::math::pose::look_along;
use crate::state::RawPose;
use crate::{BadInput, Input};

/// A camera of your own. It says where the eye wishes to be; the rig then follows, collides and guards as ever.
///
/// Any closure that can be cloned is one. See [`Rig::set_mode`](crate::Rig::set_mode).
pub trait Mode: Send + Sync + 'static {
    /// Changes `wish`, which starts as the preset's.
    fn wish(&mut self, input: &Input, wish: &mut Wish);
}

impl<F: FnMut(&Input, &mut Wish) + Send + Sync + 'static> Mode for F {
    fn wish(&mut self, input: &Input, wish: &mut Wish) {
        self(input, wish);
    }
}

/// The camera that is wished for, before collision. Positions are in world space.
#[derive(Clone, Debug)]
pub struct Wish {
    raw: RawPose,
    origin: Vec3,
    horizon: Quat,
}

impl Wish {
    /// The point on the subject that the boom starts from.
    pub fn pivot(&self) -> [f32; 3] {
        (self.origin + self.raw.pivot).into()
    }

    /// Where the eye wishes to be.
    pub fn eye(&self) -> [f32; 3] {
        (self.origin + self.raw.eye()).into()
    }

    /// Moves the eye, and does not turn it.
    pub fn set_eye(&mut self, eye: impl Into<[f32; 3]>) {
        self.raw.set_eye(Vec3::from(eye.into()) - self.origin);
    }

    /// The view's rotation, as `[x, y, z, w]`.
    pub fn rotation(&self) -> [f32; 4] {
        self.raw.rotation.to_array()
    }

    /// Turns the view, and does not move the eye.
    pub fn set_rotation(&mut self, rotation: impl Into<[f32; 4]>) {
        let (eye, rotation) = (self.raw.eye(), Quat::from_array(rotation.into()));
        self.raw.set_angles(Angles::of(rotation / rotation.length(), self.horizon), self.horizon);
        self.raw.set_eye(eye);
    }

    /// Turns the view toward a point, with the horizon level.
    pub fn look_at(&mut self, point: impl Into<[f32; 3]>) {
        let direction = Vec3::from(point.into()) - self.origin - self.raw.eye();
        self.set_rotation(look_along(direction, self.horizon * Vec3::Y, self.raw.rotation));
    }

    /// The vertical field of view.
    pub fn fov_degrees(&self) -> f32 {
        self.raw.lens.fov_degrees
    }

    /// Changes the field of view, within 1° to 179°.
    pub fn set_fov_degrees(&mut self, degrees: f32) {
        self.raw.lens.fov_degrees = degrees.clamp(1.0, 179.0);
    }
}

/// A mode that can be copied into a snapshot.
trait StoredMode: Mode {
    fn copy(&self) -> Box<dyn StoredMode>;
}

impl<M: Mode + Clone> StoredMode for M {
    fn copy(&self) -> Box<dyn StoredMode> {
        Box::new(self.clone())
    }
}

type Constraint = Arc<dyn Fn(&Input, &mut Wish) + Send + Sync>;

#[derive(Default)]
pub(crate) struct Hooks {
    mode: Option<Box<dyn StoredMode>>,
    pub constraints: Vec<Constraint>,
}

impl Hooks {
    pub fn set_mode(&mut self, mode: impl Mode + Clone) {
        self.mode = Some(Box::new(mode));
    }

    pub fn clear_mode(&mut self) {
        self.mode = None;
    }

    pub fn has_mode(&self) -> bool {
        self.mode.is_some()
    }

    pub fn run_mode(&mut self, tick: &Tick<'_>, raw: RawPose) -> Result<RawPose, BadInput> {
        self.mode.as_mut().map_or(Ok(raw), |mode| edit(tick, raw, |wish| mode.wish(tick.input, wish)))
    }

    pub fn constrain(&self, tick: &Tick<'_>, raw: RawPose) -> Result<RawPose, BadInput> {
        self.constraints.iter().try_fold(raw, |raw, constraint| edit(tick, raw, |wish| constraint(tick.input, wish)))
    }
}

fn edit(tick: &Tick<'_>, raw: RawPose, change: impl FnOnce(&mut Wish)) -> Result<RawPose, BadInput> {
    let mut wish = Wish { raw, origin: tick.input.subject.feet, horizon: tick.motion.horizon };
    change(&mut wish);
    if wish.raw.is_sound() && wish.raw.lens.fov_degrees.is_finite() { Ok(wish.raw) } else { Err(BadInput::Pose) }
}

impl Clone for Hooks {
    fn clone(&self) -> Self {
        Self { mode: self.mode.as_ref().map(|mode| mode.copy()), constraints: self.constraints.clone() }
    }
}

impl fmt::Debug for Hooks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Hooks")
            .field("mode", &self.mode.is_some())
            .field("constraints", &self.constraints.len())
            .finish()
    }
}
