//! Many cameras as data: setup files, and the entities that say which camera is live and what it frames.

mod actors;
mod asset;
mod flags;
#[cfg(feature = "serde")]
mod loader;
mod marks;

use bevy::prelude::*;

pub use actors::CameraActor;
pub use asset::{CameraSetup, SetupAsset};
pub use flags::{CameraFlags, CameraZone};
pub use marks::{CameraMark, CameraRail};

use crate::sets::RigStage;

pub(crate) struct SetupPlugin;

impl Plugin for SetupPlugin {
    fn build(&self, app: &mut App) {
        let systems = (asset::apply, marks::lay_rails, marks::follow, flags::update, actors::update);
        app.add_systems(PostUpdate, systems.chain().in_set(RigStage::Prepare))
            .register_type::<CameraActor>()
            .register_type::<CameraFlags>()
            .register_type::<CameraMark>()
            .register_type::<CameraRail>()
            .register_type::<CameraZone>();
        init_assets(app);
    }

    /// In case Bevy's own plugins were added after this one.
    fn finish(&self, app: &mut App) {
        init_assets(app);
    }
}

fn init_assets(app: &mut App) {
    if app.world().contains_resource::<AssetServer>() && !app.world().contains_resource::<Assets<SetupAsset>>() {
        app.init_asset::<SetupAsset>();
        #[cfg(feature = "serde")]
        app.register_asset_loader(loader::SetupLoader);
    }
}
