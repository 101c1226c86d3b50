//! A model of the usual spring arm, to compare the rig with: a lens-sized sphere, in at once and eased out.

use camrig::{Filter, Sweep, World};
use glam::DVec3;

use crate::internal::build::Build;
use crate::internal::camera::Camera;
use crate::internal::error::Result;
use crate::internal::scenario::Scenario;
use crate::internal::stage::SUBJECT;
use crate::internal::timeline::Cue;
use crate::internal::trace::TraceFrame;

/// The usual time constant of easing out, in seconds.
pub const EASE_OUT: f64 = 0.11;
/// Kept between the lens and a solid, in metres.
const SKIN: f64 = 0.005;
/// How far short of a solid each sweep stops, so that the next starts free.
const STAND_OFF: f64 = 0.001;
/// A world's sweep needs some radius.
const RAY_RADIUS: f64 = 1e-4;

/// Follows the `subject` and `orbit` tracks rigidly, with +Y up. It knows no presets, shots or kicks.
#[derive(Clone, Debug)]
pub struct SpringArm {
    build: Build,
    near: f64,
    ease_out: f64,
    is_ray: bool,
    length: Option<f64>,
}

impl SpringArm {
    /// `ease_out` is a time constant, in seconds.
    pub fn new(scenario: &Scenario, ease_out: f64) -> Self {
        Self { build: scenario.build(), near: scenario.lens.near, ease_out, is_ray: false, length: None }
    }

    /// The same arm with a ray for its sphere. It keeps the eye out of walls, but not the near plane.
    pub fn ray(scenario: &Scenario) -> Self {
        Self { is_ray: true, ..Self::new(scenario, EASE_OUT) }
    }

    fn radius(&self, cue: &Cue) -> f64 {
        let half_height = (cue.fov_degrees.to_radians() / 2.0).tan();
        if self.is_ray {
            RAY_RADIUS
        } else {
            self.near * DVec3::new(half_height * cue.aspect, half_height, 1.0).length() + SKIN
        }
    }
}

impl Camera for SpringArm {
    fn frame(&mut self, cue: &Cue, world: &dyn World) -> Result<TraceFrame> {
        let radius = self.radius(cue);
        let free = |from: DVec3, to: DVec3| {
            let mut sweep = Sweep::new(from.as_vec3(), to.as_vec3(), radius as f32);
            sweep.filter = Filter::new(&[SUBJECT], u32::MAX);
            let hit = world.sweep(&sweep).ok().and_then(|swept| swept.hit);
            hit.map_or(from.distance(to), |hit| (f64::from(hit.distance) - STAND_OFF).max(0.0))
        };
        let (body, pivot, orbit) = (self.build.body(cue), self.build.pivot(cue), cue.orbit.unwrap_or_default());
        let pivot = body.move_towards(pivot, free(body, pivot));
        let back = orbit.rotation() * DVec3::Z;
        let room = free(pivot, pivot + back * orbit.distance);
        let shortfall = self.length.filter(|_| !cue.teleported).map_or(0.0, |before| (room - before).max(0.0));
        let remaining = if self.ease_out > 0.0 { (-cue.dt / self.ease_out).exp() } else { 0.0 };
        let length = *self.length.insert(room - shortfall * remaining);
        Ok(TraceFrame {
            t: cue.t,
            eye: (pivot + back * length).into(),
            rotation: orbit.rotation().to_array(),
            fov: cue.fov_degrees,
            aspect: cue.aspect,
            near: self.near,
            cut: cue.teleported,
            ..TraceFrame::default()
        })
    }
}
