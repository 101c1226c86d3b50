//! The component that a game puts on its camera.

use std::ops::{Deref, DerefMut};

use bevy::asset::UntypedAssetId;
use bevy::prelude::*;
use camrig::{Error, Rig, Settings, Setup};

use crate::opacity::{CameraFade, FadedMeshes};
use crate::reflect::{Mirror, ReflectedSettings};
use crate::state::RigState;
use crate::tracking::Tracking;

/// Makes this entity a third-person camera. From then on, the plugin writes its [`Transform`] and [`Projection`].
///
/// It dereferences to the [`Rig`], for look input, settings, shots and the last [`Frame`](camrig::Frame). With the
/// `serde` feature, a scene file holds the whole of it, and it carries on from there with no cut.
#[derive(Component, Reflect, Clone, Debug)]
#[reflect(Component, Clone, Debug)]
#[require(Camera3d, CameraFade, FadedMeshes, Tracking)]
pub struct CameraRig {
    /// Who is followed. While it does not exist, the camera holds its last pose, unless the player turns it, a solid
    /// pushes it or a shot takes over.
    #[entities]
    pub target: Entity,
    /// How long a change of [`target`](Self::target) takes, in seconds. Default 0, which is a cut.
    #[reflect(default)]
    pub target_blend: f32,
    /// What a [lock-on](Settings::lock_on) camera keeps on screen, by its origin.
    #[entities]
    pub lock_on: Option<Entity>,
    /// What else the camera passes through, descendants included, such as the target's vehicle.
    #[entities]
    pub ignore: Vec<Entity>,
    /// Turn it off to move the camera yourself. Turning it back on is a cut.
    pub enabled: bool,
    /// The target of the last frame, if it had one.
    #[entities]
    #[reflect(default)]
    pub(crate) followed: Option<Entity>,
    #[reflect(ignore)]
    pub(crate) applied: Applied,
    /// What an inspector edits.
    settings: ReflectedSettings,
    /// The same, as it last agreed with the rig.
    #[reflect(ignore)]
    agreed: ReflectedSettings,
    #[cfg_attr(feature = "serde", reflect(default))]
    #[cfg_attr(not(feature = "serde"), reflect(ignore))]
    state: RigState,
}

/// What other components have done to a rig. A rig that is replaced, or loaded, has it all done again.
#[derive(Clone, Debug, Default)]
pub(crate) struct Applied {
    pub setup: Option<UntypedAssetId>,
    pub has_rails: bool,
    /// The seconds that it keeps.
    #[cfg(feature = "serde")]
    pub recording: Option<f32>,
}

impl Deref for CameraRig {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.state.0
    }
}

impl DerefMut for CameraRig {
    fn deref_mut(&mut self) -> &mut Rig {
        &mut self.state.0
    }
}

impl CameraRig {
    /// An [orbit](Settings::orbit) camera.
    pub fn new(target: Entity) -> Self {
        Self::from_rig(target, RigState::default().0)
    }

    /// A camera with these settings.
    ///
    /// # Errors
    /// Names the setting that is out of range.
    pub fn with_settings(target: Entity, settings: Settings) -> Result<Self, Error> {
        Ok(Self::from_rig(target, Rig::new(settings)?))
    }

    /// A camera that is many cameras. To read them from a file, see [`CameraSetup`](crate::CameraSetup).
    ///
    /// # Errors
    /// Names the camera and the setting that is wrong.
    pub fn with_setup(target: Entity, setup: Setup) -> Result<Self, Error> {
        Ok(Self::from_rig(target, Rig::from_setup(setup)?))
    }

    fn from_rig(target: Entity, rig: Rig) -> Self {
        let settings = ReflectedSettings::mirror(rig.settings());
        Self {
            target,
            target_blend: 0.0,
            followed: None,
            applied: default(),
            lock_on: None,
            ignore: Vec::new(),
            enabled: true,
            agreed: settings.clone(),
            settings,
            state: RigState(rig),
        }
    }

    /// Turns a walk on the screen, such as a stick's tilt to the right and up, into one in the world.
    ///
    /// Shots and shake do not change it. Under a fixed camera, or through cuts, use [`Rig::move_direction`].
    pub fn movement(&self, on_screen: Vec2) -> Vec3 {
        let basis = self.frame().map(|frame| frame.movement_basis());
        let (right, forward) = basis.map_or((Vec3::X, Vec3::NEG_Z), |it| (it.right.into(), it.forward.into()));
        right * on_screen.x + forward * on_screen.y
    }

    /// Hands an inspector's edits to the rig, and shows it the rig's settings. A refused edit is undone.
    pub(crate) fn sync_settings(&mut self) -> Result<(), Error> {
        let mut outcome = Ok(());
        if self.settings != self.agreed {
            let mut edited = self.state.0.settings().clone();
            self.settings.write_edits(&self.agreed, &mut edited);
            // A rig that was loaded whole has these settings already.
            if edited != *self.state.0.settings() {
                outcome = self.state.0.set_settings(edited);
            }
        }
        self.settings = Mirror::mirror(self.state.0.settings());
        self.agreed.clone_from(&self.settings);
        outcome
    }
}
