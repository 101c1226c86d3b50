//! One frame of a scenario, for a game to play.

use camrig::{Input, Rig};
use camrig_document::Error;
use glam::{DQuat, DVec3};

use crate::internal::feed::Feed;
use crate::internal::timeline::Cue;

/// All that a scenario says about one frame.
#[derive(Clone, Copy, Debug)]
pub struct Step<'a> {
    pub(crate) cue: Cue,
    pub(crate) feed: &'a Feed,
}

impl Step<'_> {
    /// The seconds since the first frame.
    pub fn time(&self) -> f64 {
        self.cue.t
    }

    /// The seconds since the frame before: 0 on the first.
    pub fn dt(&self) -> f64 {
        self.cue.dt
    }

    /// Where the subject's feet are.
    pub fn feet(&self) -> [f32; 3] {
        self.cue.feet.as_vec3().into()
    }

    /// The rotation (x, y, z, w) of a subject whose model faces −Z, with +Y up.
    pub fn rotation(&self) -> [f32; 4] {
        let facing = DQuat::from_rotation_y(self.cue.facing_degrees.to_radians());
        (DQuat::from_rotation_arc(DVec3::Y, self.cue.up) * facing).as_quat().into()
    }

    /// Whether the subject or the orbit has jumped since the frame before.
    pub fn is_teleport(&self) -> bool {
        self.cue.teleported
    }

    /// Where the target is, if there is one.
    pub fn target(&self) -> Option<[f32; 3]> {
        self.cue.target.map(|target| target.as_vec3().into())
    }

    /// The yaw and the pitch, in degrees, and the distance that the player chose, if there is an `orbit` track.
    pub fn orbit(&self) -> Option<[f32; 3]> {
        self.cue.orbit.map(|orbit| [orbit.yaw % 360.0, orbit.pitch, orbit.distance].map(|value| value as f32))
    }

    /// The authored vertical field of view.
    pub fn fov_degrees(&self) -> f32 {
        self.cue.fov_degrees as f32
    }

    /// The viewport's width over its height.
    pub fn aspect(&self) -> f32 {
        self.cue.aspect as f32
    }

    /// Makes the calls that come before a rig's update: the player's controls, the actors, and the events and shots that are due.
    ///
    /// # Errors
    /// If the rig refuses an event or a shot.
    pub fn apply(&self, rig: &mut Rig) -> Result<(), Error> {
        self.feed.apply(&self.cue, rig)
    }

    /// What to give [`Rig::step`].
    pub fn input(&self) -> Input {
        self.feed.input(&self.cue)
    }
}
