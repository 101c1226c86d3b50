//! Whether the camera comes to rest once all else has.

use camrig::Frame;
use glam::{DVec3, Quat, Vec3};

use super::fault::FaultKind;
use super::tally::Tally;
use crate::actors::Actors;
use crate::scenario::Scenario;
use crate::scene::{Scene, SceneBox};
use crate::timeline::{Controls, Cue};

/// All that may still happen at rest: the eye's travel in metres, and the view's turns and zooms in degrees.
const TRAVEL: f64 = 0.01;
const TURN_DEGREES: f64 = 0.1;

pub struct Rest<'a> {
    movers: Vec<&'a SceneBox>,
    actors: Actors,
    last: Option<(Cue, View)>,
    /// When something last happened.
    since: f64,
    /// Since the camera should have settled.
    travel: f64,
    turn_degrees: f64,
}

#[derive(Clone, Copy)]
struct View {
    eye: DVec3,
    rotation: Quat,
    fov_degrees: f32,
}

impl<'a> Rest<'a> {
    pub fn new(scenario: &Scenario, scene: &'a Scene) -> Self {
        let movers = scene.boxes.iter().filter(|block| block.moves()).collect();
        Self { movers, actors: Actors::new(scenario), last: None, since: 0.0, travel: 0.0, turn_degrees: 0.0 }
    }

    /// `is_busy` says that an event, a blend or a shot has this frame.
    pub fn fault_in(
        &mut self,
        frame: &Frame,
        cue: &Cue,
        is_busy: bool,
        settling_time: f64,
        tally: &mut Tally,
    ) -> Option<FaultKind> {
        let (eye, rotation) = (Vec3::from(frame.eye()).as_dvec3(), Quat::from_array(frame.rotation()));
        let view = View { eye, rotation, fov_degrees: frame.lens().fov_degrees };
        let (last_cue, last) = self.last.replace((*cue, view))?;
        if is_busy || self.has_changed(&last_cue, cue) {
            (self.since, self.travel, self.turn_degrees) = (cue.t, 0.0, 0.0);
        }
        if last_cue.t - self.since < settling_time {
            return None;
        }
        tally.due_at_rest += 1;
        self.travel += view.eye.distance(last.eye);
        let turn = 2.0 * (last.rotation.as_dquat().conjugate() * rotation.as_dquat()).xyz().length().min(1.0).asin();
        self.turn_degrees += turn.to_degrees() + f64::from(view.fov_degrees - last.fov_degrees).abs();
        (self.travel > TRAVEL || self.turn_degrees > TURN_DEGREES).then_some(FaultKind::Restless)
    }

    fn has_changed(&self, last: &Cue, cue: &Cue) -> bool {
        let Cue { index, t, dt, before, .. } = *cue;
        *cue != Cue { index, t, dt, before, ..*last }
            || cue.controls != Controls::default()
            || self.movers.iter().any(|block| block.pose_at(last.t) != block.pose_at(t))
            || self.actors.at(last.t).ne(self.actors.at(t))
    }
}
