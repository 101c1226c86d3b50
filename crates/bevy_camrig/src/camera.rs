//! The component that a game puts on its camera.

use bevy::prelude::*;
use camrig::{Error, Rig, Settings};

use crate::opacity::{CameraFade, FadedMeshes};
use crate::reflect::{Mirror, ReflectedSettings};
use crate::tracking::Tracking;

/// Makes this entity a third-person camera. From then on, the plugin writes its [`Transform`] and [`Projection`].
///
/// It dereferences to the [`Rig`], for look input, settings, shots and the last [`Frame`](camrig::Frame).
#[derive(Component, Reflect, Clone, Debug, Deref, DerefMut)]
#[reflect(Component, Clone, Debug)]
#[require(Camera3d, CameraFade, FadedMeshes, Tracking)]
pub struct CameraRig {
    /// Who is followed. Changing it is a cut. While it does not exist, the camera holds its last pose, unless
    /// the player turns it, a solid pushes it or a shot takes over.
    #[entities]
    pub target: Entity,
    /// What a [lock-on](Settings::lock_on) camera keeps on screen, by its origin.
    #[entities]
    pub lock_on: Option<Entity>,
    /// What else the camera passes through, descendants included, such as the target's vehicle.
    #[entities]
    pub ignore: Vec<Entity>,
    /// Turn it off to move the camera yourself. Turning it back on is a cut.
    pub enabled: bool,
    /// What an inspector edits.
    settings: ReflectedSettings,
    /// The same, as it last agreed with the rig.
    #[reflect(ignore)]
    agreed: ReflectedSettings,
    #[deref]
    #[reflect(ignore, default = "orbit")]
    rig: Rig,
}

fn orbit() -> Rig {
    Rig::new(Settings::orbit()).expect("a preset is valid")
}

impl CameraRig {
    /// An [orbit](Settings::orbit) camera.
    pub fn new(target: Entity) -> Self {
        Self::from_rig(target, orbit())
    }

    /// A camera with these settings.
    ///
    /// # Errors
    /// Names the setting that is out of range.
    pub fn with_settings(target: Entity, settings: Settings) -> Result<Self, Error> {
        Ok(Self::from_rig(target, Rig::new(settings)?))
    }

    fn from_rig(target: Entity, rig: Rig) -> Self {
        let settings = ReflectedSettings::mirror(rig.settings());
        Self { target, lock_on: None, ignore: Vec::new(), enabled: true, agreed: settings.clone(), settings, rig }
    }

    /// Turns a walk on the screen, such as a stick's tilt to the right and up, into one in the world.
    ///
    /// Shots and shake do not change it.
    pub fn movement(&self, on_screen: Vec2) -> Vec3 {
        let basis = self.frame().map(|frame| frame.movement_basis());
        let (right, forward) = basis.map_or((Vec3::X, Vec3::NEG_Z), |it| (it.right.into(), it.forward.into()));
        right * on_screen.x + forward * on_screen.y
    }

    /// Hands an inspector's edits to the rig, and shows it the rig's settings. A refused edit is undone.
    pub(crate) fn sync_settings(&mut self) -> Result<(), Error> {
        let mut outcome = Ok(());
        if self.settings != self.agreed {
            let mut edited = self.rig.settings().clone();
            self.settings.write_edits(&self.agreed, &mut edited);
            outcome = self.rig.set_settings(edited);
        }
        self.settings = Mirror::mirror(self.rig.settings());
        self.agreed.clone_from(&self.settings);
        outcome
    }
}
