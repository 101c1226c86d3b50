//! Hears of an edited mesh in the frame of the edit.
//!
//! Bevy holds asset events back until `AssetEventSystems`. Running after that set would close a loop in any game with
//! a system between it and transform propagation or [`CamrigSystems::Fade`](crate::CamrigSystems::Fade). The system
//! that sends them is private, so a copy is taken from an empty app, and run early.

use std::sync::Arc;

use bevy::asset::io::AssetSourceBuilders;
use bevy::asset::{AssetServerMode, UnapprovedPathMode};
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;

/// A system that sends the waiting `AssetEvent<Mesh>` messages now.
pub(super) fn send_mesh_events() -> impl FnMut(&mut World) {
    let mut sources = AssetSourceBuilders::default();
    sources.init_default_source("", None);
    let sources = Arc::new(sources.build_sources(false, false));
    let server = AssetServer::new(sources, AssetServerMode::Unprocessed, false, UnapprovedPathMode::Forbid);
    let mut donor = App::empty();
    donor.init_resource::<AppTypeRegistry>().insert_resource(server).init_asset::<Mesh>();
    let mut schedule = donor.world_mut().resource_mut::<Schedules>().remove(PostUpdate).unwrap_or_default();
    schedule.set_executor(SingleThreadedExecutor::new());
    move |world| schedule.run(world)
}
