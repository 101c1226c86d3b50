//! What a game tells a rig on each frame.

use camrig::{Input, Platform, Subject};

use crate::memory::Growable;
use crate::space::{CamrigQuat, CamrigVec3, Space};

/// All that a frame depends on. Only `dt`, `aspect` and `feet` are needed.
#[repr(C)]
pub struct CamrigInput {
    pub size: u32,
    /// Seconds of game time since the last frame.
    pub dt: f32,
    /// Seconds of real time, in a pause or slow motion. The default is `dt`.
    pub real_dt: f32,
    /// The viewport's width over its height.
    pub aspect: f32,
    /// Where the subject stands, as it is drawn.
    pub feet: CamrigVec3,
    /// The way that it faces. The default is the space's forward.
    pub facing: CamrigVec3,
    /// Which way is up for it. The default is the space's up.
    pub up: CamrigVec3,
    /// A vehicle's roof, whose roll and pitch the `vehicle` preset takes a share of.
    pub body_up: CamrigVec3,
    /// The normal of the ground under it, if you know it.
    pub ground_normal: CamrigVec3,
    /// Its longest dimension, for a setup that has an `authored_span`.
    pub span: f32,
    /// Whether it is in the air.
    pub airborne: bool,
    pub has_pivot: bool,
    pub has_target: bool,
    pub has_water: bool,
    /// With `has_pivot`: the point that the camera turns about, in place of the setup's `pivot_height`.
    pub pivot: CamrigVec3,
    /// With `has_target`: the point that a lock-on camera keeps on screen.
    pub target: CamrigVec3,
    /// With `has_water`: any point on a level surface that the near plane must not straddle.
    pub water: CamrigVec3,
    /// With `platform`: its pose on this frame.
    pub platform_position: CamrigVec3,
    pub platform_rotation: CamrigQuat,
    /// Any number but 0, for a lift, deck or vehicle that carries the subject.
    pub platform: u64,
}

// SAFETY: numbers and flags alone, ending in the widest.
unsafe impl Growable for CamrigInput {}

impl CamrigInput {
    pub(crate) fn convert(&self, space: &Space) -> Input {
        let mut input = Input::new(self.dt, &self.subject(space), self.aspect);
        if self.real_dt != 0.0 {
            input = input.with_real_dt(self.real_dt);
        }
        if self.has_target {
            input = input.with_target(space.point_in(self.target));
        }
        if self.has_water {
            input = input.with_water(space.point_in(self.water));
        }
        if self.platform != 0 {
            let (position, rotation) = (self.platform_position, self.platform_rotation);
            input =
                input.on_platform(Platform::new(self.platform, space.point_in(position), space.rotation_in(rotation)));
        }
        input
    }

    fn subject(&self, space: &Space) -> Subject {
        let mut subject = Subject::at(space.point_in(self.feet));
        if let Some(facing) = self.facing.given() {
            subject = subject.facing_along(space.direction_in(facing));
        }
        if let Some(up) = self.up.given() {
            subject = subject.with_up(space.direction_in(up));
        }
        if let Some(roof) = self.body_up.given() {
            subject = subject.with_body_up(space.direction_in(roof));
        }
        if self.airborne {
            subject = subject.in_air();
        } else if let Some(normal) = self.ground_normal.given() {
            subject = subject.on_ground(space.direction_in(normal));
        }
        if self.span != 0.0 {
            subject = subject.with_span(space.length_in(self.span));
        }
        if self.has_pivot {
            subject = subject.with_pivot(space.point_in(self.pivot));
        }
        subject
    }
}
