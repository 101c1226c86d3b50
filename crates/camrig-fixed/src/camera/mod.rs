mod aim;
mod follow;
mod frame;
mod goal;
mod guard;
mod probe;
mod push;
mod rest;
mod trail;

pub use frame::{Acceleration, Frame, Subject};
pub use push::wall_push;

use crate::error::require_in_world;
use crate::vector::Vector;
use crate::{Error, Line, Settings, World};
use follow::Follow;
use probe::Probe;
use rest::Rest;

/// The follow camera. A clone is a snapshot, for rollback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Camera {
    settings: Settings,
    follow: Option<Follow>,
}

impl Camera {
    /// A camera whose first step cuts to the subject.
    ///
    /// # Errors
    /// [`Error::Setting`].
    pub fn new(settings: Settings) -> Result<Self, Error> {
        settings.validate()?;
        Ok(Self { settings, follow: None })
    }

    /// The settings in use.
    pub const fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings, as for a zoom. The eye travels to its new place.
    ///
    /// # Errors
    /// [`Error::Setting`].
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        settings.validate()?;
        if let Some(follow) = self.follow.as_mut().filter(|_| settings != self.settings) {
            follow.rest = Rest::default();
        }
        self.settings = settings;
        Ok(())
    }

    /// Makes the next step a cut to the place behind the subject.
    pub fn teleport(&mut self) {
        self.follow = None;
    }

    /// Moves the camera by one fixed step. Call it after the subject and the world have moved.
    ///
    /// It makes some 30 line tests as a rule, and never more than 600.
    ///
    /// # Errors
    /// [`Error::OutOfWorld`] for the subject's feet. The camera is then as it was.
    pub fn step<W: World + ?Sized>(&mut self, subject: Subject, world: &W) -> Result<Frame, Error> {
        require_in_world!(subject.feet);
        let line_test = |line: &Line| world.line_test(line);
        let probe = Probe::new(&line_test, &self.settings);
        let followed = self.follow.as_mut().and_then(|follow| {
            let stride = Vector::from(subject.feet) - follow.subject.feet.into();
            let teleported = stride.length() > self.settings.teleport_distance.into();
            if teleported { None } else { follow.step(&probe, subject, stride) }
        });
        Ok(followed.unwrap_or_else(|| {
            let (follow, frame) = Follow::cut(&probe, subject);
            self.follow = Some(follow);
            frame
        }))
    }

    /// A hash of all that the camera remembers, settings aside, for lockstep peers to compare. It is the same on every
    /// machine that runs the same version of this crate.
    pub fn checksum(&self) -> u64 {
        // FNV-1a. `core::hash` would feed it in the machine's own byte order.
        let bytes = self.follow.iter().flat_map(Follow::words).flat_map(i64::to_le_bytes);
        bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3))
    }
}
