//! A scenario, worked out ahead so that none of that is timed.

use camrig_cli::error::Result;
use camrig_cli::scenario::Scenario;
use camrig_cli::scene::Scene;
use camrig_cli::timeline::{Cue, Orbit, Timeline};
use glam::DVec3;

pub struct Route {
    pub name: String,
    pub scene: Scene,
    pub booms: Vec<Boom>,
}

/// The one sweep of a plain camera: a sphere around the near plane, from the pivot to the wished eye.
pub struct Boom {
    pub pivot: [f32; 3],
    pub eye: [f32; 3],
    pub radius: f32,
    pub orbit: Orbit,
    pub dt: f32,
}

impl Route {
    pub fn new(scenario: &Scenario) -> Result<Self> {
        let cues: Vec<Cue> = Timeline::new(scenario).cues().collect();
        let pivot_height = scenario.camera.get("pivot_height").and_then(|height| height.as_f64()).unwrap_or(1.5);
        let boom = |cue: &Cue| {
            let (orbit, pivot) = (cue.orbit.unwrap_or_default(), cue.feet + cue.up * pivot_height);
            let eye = pivot + orbit.rotation() * DVec3::Z * orbit.distance;
            let half_height = (0.5 * cue.fov_degrees).to_radians().tan();
            let radius = scenario.lens.near * DVec3::new(half_height * cue.aspect, half_height, 1.0).length();
            Boom {
                pivot: pivot.as_vec3().into(),
                eye: eye.as_vec3().into(),
                radius: radius as f32,
                orbit,
                dt: cue.dt as f32,
            }
        };
        Ok(Self {
            name: scenario.name().to_string(),
            scene: Scene::load(scenario)?,
            booms: cues.iter().map(boom).collect(),
        })
    }
}
