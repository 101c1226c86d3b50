//! A scenario, worked out ahead so that none of that is timed.

use crate::Stopwatch;
use camrig::{Input, Rig, World};
use camrig_cli::error::Result;
use camrig_cli::feed::Feed;
use camrig_cli::scenario::Scenario;
use camrig_cli::scene::Scene;
use camrig_cli::stage::Stage;
use camrig_cli::timeline::{Cue, Orbit, Timeline};
use glam::DVec3;

pub struct Route {
    pub name: String,
    pub scene: Scene,
    pub booms: Vec<Boom>,
    frames: Vec<(Cue, Input)>,
    feed: Feed,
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
        let feed = Feed::new(scenario)?;
        Ok(Self {
            name: scenario.name().to_string(),
            scene: Scene::load(scenario)?,
            booms: cues.iter().map(boom).collect(),
            frames: cues.iter().map(|cue| (*cue, feed.input(cue))).collect(),
            feed,
        })
    }

    /// Times a new rig along the route. Setting its angles and moving the boxes count as part of the update.
    pub fn update(&self, watch: &mut Stopwatch, scene: &Scene) -> Result<()> {
        self.update_through(watch, scene, |world, step| step(world))
    }

    /// The same, with a say in which world each frame's step is given.
    pub fn update_through(
        &self,
        watch: &mut Stopwatch,
        scene: &Scene,
        through: impl FnMut(&dyn World, &mut dyn FnMut(&dyn World)),
    ) -> Result<()> {
        self.drive(self.rig()?, watch, scene, through)
    }

    /// A rig as the route starts it.
    pub fn rig(&self) -> Result<Rig> {
        self.feed.rig()
    }

    /// Times this rig along the route.
    pub fn drive(
        &self,
        mut rig: Rig,
        watch: &mut Stopwatch,
        scene: &Scene,
        mut through: impl FnMut(&dyn World, &mut dyn FnMut(&dyn World)),
    ) -> Result<()> {
        let mut stage = Stage::new(scene);
        let mut outcome = Ok(());
        watch.round(&self.frames, |(cue, input)| {
            stage.advance(cue.t);
            if let Err(error) = self.feed.apply(cue, &mut rig) {
                outcome = Err(error);
            }
            through(stage.world(), &mut |world| {
                std::hint::black_box(&rig.step(input, world));
            });
        });
        outcome
    }
}
