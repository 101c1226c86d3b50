//! A rig to bytes, and back.
//!
//! The bytes have two parts. Every later release reads the first, which holds the setup and the player's view. The second
//! holds all the rest, and is read only by a build that has the same layout.

use std::sync::Arc;

use super::{Rig, State};
use crate::bytes::{Format, Layout, Reader, Saved};
use crate::camera::PlayersView;
use crate::choose::Chooser;
use crate::director::ShotStage;
use crate::director::route::Trees;
use crate::effects::Pending;
use crate::placed::Mounts;
use crate::{Actor, Error, Frame, OwnerId, Setup};

const FORMAT: Format = Format { name: "state", magic: *b"camrig\0S", version: 1, most_bytes: 256 << 20 };

/// How much of a saved state was restored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Loaded {
    /// All of it. The rig gives the frames that the saved one would have given.
    Exact,
    /// The setup, the flags, the live camera and the player's view. Another release wrote it, so blends, shots, kicks and
    /// all that was being eased are dropped, and the next frame is a cut.
    ViewOnly,
}

/// Version 1 of the first part. It never changes.
#[derive(camrig_derive::Saved)]
struct Lasting {
    /// As JSON, which names its fields, so that later releases can add to them.
    setup: String,
    flags: Vec<String>,
    live: String,
    held_zones: Vec<(usize, usize)>,
    owners: Vec<u64>,
    /// The live camera's yaw and pitch, in degrees, and its distance.
    choice: [f32; 3],
    is_shoulder_swapped: bool,
    /// The yaw, the pitch and the zoom ratio for the next camera that the player turns.
    handed_on: Option<[f32; 3]>,
}

type Running =
    ((State, Option<Box<ShotStage>>, Trees, Pending), Mounts, (Vec<Actor>, Vec<OwnerId>, Option<Frame>, bool));

/// Saved state, with the `save` feature.
impl Rig {
    pub(super) const LAYOUT: Layout = Layout::RELEASE.and(Chooser::LAYOUT).and(Running::LAYOUT);

    /// Its whole state, bar your own mode, constraints and director, for a saved game or a replay. The bytes are opaque,
    /// and are the same on every platform. To roll back within one run, a clone is quicker.
    ///
    /// ```
    /// # use camrig::{Loaded, Rig, Settings, Subject};
    /// let mut rig = Rig::new(Settings::orbit())?;
    /// rig.look([300.0, 0.0]);
    /// let bytes = rig.save();
    ///
    /// let mut later = Rig::new(Settings::chase())?;
    /// assert_eq!(later.load(&bytes)?, Loaded::Exact);
    /// assert_eq!((later.settings(), later.yaw_degrees()), (rig.settings(), rig.yaw_degrees()));
    /// # Ok::<(), camrig::Error>(())
    /// ```
    pub fn save(&self) -> Vec<u8> {
        FORMAT.seal(|out| {
            self.lasting().write(out);
            Self::LAYOUT.write(out);
            self.write_running(out);
        })
    }

    /// Goes back to a [saved](Self::save) state, setup and all. It keeps its own mode, constraints and director, and its
    /// [owners](Self::set_owners) if it has any, since a game may number them anew.
    ///
    /// # Errors
    /// If the bytes are cut short, damaged, over 256 MiB, or from a later release than this can read. Nothing changes.
    pub fn load(&mut self, bytes: &[u8]) -> Result<Loaded, Error> {
        let (rig, loaded) = Self::open(bytes)?;
        let before = std::mem::replace(self, rig);
        (self.hooks, self.director) = (before.hooks, before.director);
        if self.director.is_some() {
            self.shots.get_or_insert_default();
        }
        if !before.owners.is_empty() {
            self.owners = before.owners;
        }
        if let Some(recorder) = before.recorder {
            self.start_recording(recorder.seconds())?;
        }
        Ok(loaded)
    }

    /// A rig in a [saved](Self::save) state.
    ///
    /// # Errors
    /// As [`load`](Self::load).
    pub fn from_saved(bytes: &[u8]) -> Result<Self, Error> {
        Ok(Self::open(bytes)?.0)
    }

    pub(super) fn open(bytes: &[u8]) -> Result<(Self, Loaded), Error> {
        let from = &mut Reader::of_state(FORMAT.open(bytes)?);
        let (lasting, layout) = from.read::<(Lasting, Layout)>().ok_or_else(|| FORMAT.malformed())?;
        let setup: Setup = serde_json::from_str(&lasting.setup)
            .map_err(|error| FORMAT.error(format!("holds a setup that this camrig cannot read: {error}")))?;
        setup.validate().map_err(|error| error.within(FORMAT.name))?;

        let chooser = Chooser::new(setup);
        match (layout == Self::LAYOUT).then(|| Self::read_running(chooser.clone(), from)).flatten() {
            Some(rig) => Ok((rig, Loaded::Exact)),
            None => Ok((Self::resume(chooser, lasting)?, Loaded::ViewOnly)),
        }
    }

    /// Writes all but the setup. It allocates nothing, once `out` has room.
    pub(super) fn write_running(&self, out: &mut Vec<u8>) {
        // A new field must be written here, or be named as one that is left out.
        let Self {
            state,
            chooser,
            actors,
            shots,
            trees,
            mounts,
            kicks,
            owners,
            frame,
            bad_control,
            backup: _,
            hooks: _,
            director: _,
            cache: _,
            recorder: _,
        } = self;
        chooser.write(out);
        state.write(out);
        shots.write(out);
        trees.write(out);
        kicks.write(out);
        mounts.write(out);
        actors.write(out);
        owners.write(out);
        frame.write(out);
        bad_control.write(out);
    }

    /// `chooser` is a new one, of the setup that the rig had.
    pub(super) fn read_running(mut chooser: Chooser, from: &mut Reader<'_>) -> Option<Self> {
        chooser.read(from)?;
        let ((state, shots, trees, kicks), mounts, (actors, owners, frame, bad_control)) = from.read::<Running>()?;
        // A clone has room for every layer of a blend.
        let (state, backup) = (state.clone(), state.clone());
        let first = Arc::clone(chooser.first());
        let mut rig = Self {
            state,
            backup,
            shots,
            trees,
            kicks,
            mounts,
            owners,
            frame,
            bad_control,
            ..Self::of(chooser, &first)
        };
        rig.set_actors(actors).ok()?;
        (from.rest().is_empty() && rig.frame.as_ref().is_none_or(Frame::is_finite)).then_some(rig)
    }

    /// Starts afresh from the live camera. Only forged state makes a frame that is not finite, and needs this.
    pub(super) fn recover(&mut self) {
        let Self { state, backup, shots, trees, kicks, .. } = Self::of(self.chooser.clone(), self.state.live());
        let shots = shots.or_else(|| self.director.as_ref().map(|_| Box::default()));
        (self.state, self.backup, self.shots, self.trees, self.kicks) = (state, backup, shots, trees, kicks);
    }

    fn lasting(&self) -> Lasting {
        Lasting {
            setup: serde_json::to_string(&self.setup()).unwrap_or_default(),
            flags: self.flags().map(str::to_owned).collect(),
            live: self.live_camera().to_owned(),
            held_zones: self.chooser.held_zones(),
            owners: self.owners.iter().map(|owner| owner.0).collect(),
            choice: [self.yaw_degrees(), self.pitch_degrees(), self.distance()],
            is_shoulder_swapped: self.state.cameras.live().look.side < 0.0,
            handed_on: self.state.players_view().map(PlayersView::numbers),
        }
    }

    fn resume(mut chooser: Chooser, lasting: Lasting) -> Result<Self, Error> {
        let live = Arc::clone(chooser.resume(&lasting.live, &lasting.held_zones));
        let mut rig = Self::of(chooser, &live);
        lasting.flags.iter().try_for_each(|flag| rig.set_flag(flag, true)).map_err(|_| FORMAT.malformed())?;
        rig.set_owners(lasting.owners.into_iter().map(OwnerId));
        let [yaw, pitch, distance] = lasting.choice;
        rig.set_yaw_degrees(yaw);
        rig.set_pitch_degrees(pitch);
        rig.set_distance(distance);
        if lasting.is_shoulder_swapped {
            rig.swap_shoulder();
        }
        rig.state.handed_on = lasting.handed_on.and_then(PlayersView::from_numbers);
        Ok(rig)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_lasting_part_has_the_layout_of_version_1() {
        assert_eq!(Lasting::LAYOUT, Layout(6_087_698_259_987_774_287));
    }
}
