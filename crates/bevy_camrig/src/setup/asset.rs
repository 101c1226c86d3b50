//! A setup as an asset, and the component that gives it to a camera.

use bevy::prelude::*;
use camrig::Setup;

use crate::camera::CameraRig;
use crate::tracking::Tracking;

/// A [`Setup`] as an asset. With the `serde` feature it loads from a TOML or JSON file, or from a settings file.
#[derive(Asset, TypePath, Clone, Debug, PartialEq, Deref, DerefMut)]
pub struct SetupAsset(pub Setup);

/// Gives this entity's [`CameraRig`] its cameras, and again whenever the asset changes.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_camrig::prelude::*;
/// # fn spawn(mut commands: Commands, assets: Res<AssetServer>, player: Entity) {
/// commands.spawn((CameraRig::new(player), CameraSetup(assets.load("cameras.toml"))));
/// # }
/// ```
///
/// With Bevy's `file_watcher` feature, saving the file changes the running game. A bad edit is logged, and the old
/// setup runs on. A new rig waits for its setup, unless that fails to load.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct CameraSetup(pub Handle<SetupAsset>);

pub(super) fn apply(
    mut cameras: Query<(Entity, &mut CameraRig, &mut Tracking, Option<&CameraSetup>)>,
    mut events: Option<MessageReader<AssetEvent<SetupAsset>>>,
    assets: Option<Res<Assets<SetupAsset>>>,
    server: Option<Res<AssetServer>>,
) {
    let events: Vec<_> = events.iter_mut().flat_map(MessageReader::read).collect();
    for (camera, mut rig, mut tracking, handle) in &mut cameras {
        tracking.is_waiting = false;
        let Some(id) = handle.map(|handle| handle.id()) else { continue };
        let Some(SetupAsset(setup)) = assets.as_ref().and_then(|assets| assets.get(id)) else {
            let is_loading = server.as_ref().is_some_and(|server| server.load_state(id).is_loading());
            tracking.is_waiting = is_loading && rig.frame().is_none();
            continue;
        };
        let is_new = rig.applied.setup.replace(id.untyped()) != Some(id.untyped());
        if is_new || events.iter().any(|event| event.is_modified(id)) {
            match rig.set_setup(setup.clone()) {
                Ok(()) => rig.applied.has_rails = false,
                Err(error) => warn!("camera {camera} keeps its setup: {error}"),
            }
        }
    }
}
