//! The components that a game puts on its camera and on its character.

use bevy::prelude::*;
use camrig::{Error, Rig, Settings};

use crate::CameraFade;
use crate::follow::Tracking;
use crate::reflect::{Mirror, ReflectedSettings};

/// Makes this entity a third-person camera. From then on, the plugin writes its [`Transform`] and [`Projection`].
///
/// It dereferences to the [`Rig`], for look input, settings, shots and the last [`Frame`](camrig::Frame).
#[derive(Component, Reflect, Clone, Debug, Deref, DerefMut)]
#[reflect(Component, Clone, Debug)]
#[require(Camera3d, CameraFade, Tracking)]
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

/// Tells cameras more about their target. It goes on the target, and is optional.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[non_exhaustive]
pub struct CameraSubject {
    /// The height of its origin above its feet. By default it is measured from its colliders, or else its meshes.
    pub origin_height: Option<f32>,
    /// Its longest dimension, for [`Settings::authored_span`]. By default it is measured from its meshes, once loaded.
    pub span: Option<f32>,
    /// Its front, in its own space. Default −Z; most glTF characters face +Z.
    pub forward: Dir3,
    /// Which way is up for it, in the world. Default +Y, however it tumbles.
    pub up: Dir3,
    /// An entity to turn about, such as a child of the head bone, in place of [`Settings::pivot_height`].
    #[entities]
    pub pivot: Option<Entity>,
    /// The lift or vehicle that carries it. The camera lags in that frame of reference.
    #[entities]
    pub platform: Option<Entity>,
    /// The normal of the slope that it stands on, for a chase camera to tilt with.
    pub ground_normal: Option<Dir3>,
    /// Whether it is in the air, where a chase camera tilts a little with its flight.
    pub airborne: bool,
}

impl Default for CameraSubject {
    fn default() -> Self {
        Self {
            origin_height: None,
            span: None,
            forward: Dir3::NEG_Z,
            up: Dir3::Y,
            pivot: None,
            platform: None,
            ground_normal: None,
            airborne: false,
        }
    }
}
