//! Says once what a camera cannot do its job without.

use bevy::prelude::*;
use camrig::{BadInput, Filter, Status};

use crate::solids::CameraWorld;

/// A level gets this many seconds to load before a camera that can meet nothing is warned of.
const LOADING_GRACE: f32 = 5.0;

#[derive(Default)]
pub(crate) struct Warnings {
    blind_time: f32,
    warned_blind: bool,
    refusal: Option<BadInput>,
}

impl Warnings {
    pub fn check_filter(&mut self, camera: Entity, filter: &Filter, world: &CameraWorld, dt: f32) {
        if self.warned_blind {
            return;
        }
        self.blind_time = if world.has_any(filter) { 0.0 } else { self.blind_time + dt };
        self.warned_blind = filter.layers == 0 || self.blind_time > LOADING_GRACE;
        if !self.warned_blind {
            return;
        }
        if filter.layers == 0 || world.has_any(&Filter::new(filter.owners, u32::MAX)) {
            warn!("camera {camera} can hit nothing: no solid is on its `collision.layers`, {:#b}", filter.layers);
        } else {
            warn!(
                "camera {camera} can hit nothing: turn on bevy_camrig's `avian` or `rapier` feature, or put \
                 `CameraSolid` on the level"
            );
        }
    }

    pub fn check_status(&mut self, camera: Entity, status: Status) {
        let refusal = if let Status::BadInput(cause) = status { Some(cause) } else { None };
        if let Some(cause) = refusal.filter(|_| refusal != self.refusal) {
            warn!("camera {camera} holds its last pose: {cause}");
        }
        self.refusal = refusal;
    }
}
