//! When the plugin's systems run.

use bevy::app::AnimationSystems;
use bevy::asset::AssetEventSystems;
use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;

/// The plugin's systems, in order. They run in [`PostUpdate`]: after physics, its interpolation and animation, and
/// before transforms propagate.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum CamrigSystems {
    /// Reads [`CameraBindings`](crate::CameraBindings). Give it a run condition to keep a menu's input from the camera.
    Bindings,
    /// Notes where every solid is drawn. Move things before this.
    Solids,
    /// Finds each camera's frame, and writes its transform and projection.
    Rig,
    /// Fades subjects and occluders.
    Fade,
}

/// The parts of [`CamrigSystems::Rig`], in order.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum RigStage {
    /// Hands each rig its setup, flags and actors.
    Prepare,
    Step,
}

pub(crate) fn plugin(app: &mut App) {
    let sets = (
        CamrigSystems::Bindings,
        CamrigSystems::Solids.after(AnimationSystems),
        // A resize must be known in the frame that is drawn at the new size.
        CamrigSystems::Rig.after(CameraUpdateSystems).before(TransformSystems::Propagate),
        // So that a game can pass `Faded` on to a material in time for this frame.
        CamrigSystems::Fade.before(AssetEventSystems),
    );
    app.configure_sets(PostUpdate, sets.chain())
        .configure_sets(PostUpdate, (RigStage::Prepare, RigStage::Step).chain().in_set(CamrigSystems::Rig));
}
