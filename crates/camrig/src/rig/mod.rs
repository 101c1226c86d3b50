//! The camera that a game holds. `step` has the order of its stages.

/// Tells the recorder of a call. Every public method that changes a rig does this, or calls one that does.
macro_rules! record {
    ($rig:ident, $($call:tt)*) => {
        #[cfg(feature = "save")]
        if let Some(recorder) = &mut $rig.recorder {
            #[allow(unused_imports)]
            use std::borrow::Cow::Borrowed;
            recorder.note(&crate::record::Call::$($call)*);
        }
    };
}

mod boom;
mod controls;
mod player;
mod publish;
#[cfg(feature = "save")]
mod recording;
#[cfg(feature = "save")]
mod saving;
mod setups;
mod staging;
mod step;
mod switch;
mod tuning;

use std::sync::Arc;

use boom::BoomStages;
use player::SubjectChange;
#[cfg(feature = "save")]
pub use saving::Loaded;

use crate::camera::{Cameras, Hooks, PlayersView};
use crate::choose::Chooser;
use crate::director::route::Trees;
use crate::director::{ShotStage, StoredDirector};
use crate::effects::{Effects, Pending};
use crate::input::{Controls, Movement, Tracker};
use crate::keep_in_view::Edge;
use crate::placed::{Mounts, PlacedStage};
use crate::settings::lower::CameraSpec;
use crate::state::CameraState;
use crate::{Actor, BadInput, Cache, Error, Frame, OwnerId, Settings, Setup, Status};

/// A camera. Call [`update`](Self::update) once a frame, after the subject has moved.
///
/// A rig has no clock and no hidden inputs, so the same calls give the same frames. A clone is a snapshot: keep one,
/// and put it back to roll back.
#[derive(Clone, Debug)]
pub struct Rig {
    state: State,
    /// The state from before the frame that is running, which a refused frame goes back to.
    backup: State,
    chooser: Chooser,
    actors: Vec<Actor>,
    mounts: Mounts,
    hooks: Hooks,
    director: Option<Box<dyn StoredDirector>>,
    shots: Option<Box<ShotStage>>,
    /// For the placed cameras' searches. A search only adds to it, so it needs no backup.
    trees: Trees,
    kicks: Pending,
    owners: Vec<OwnerId>,
    cache: Cache,
    /// The last good frame.
    frame: Option<Frame>,
    /// A control was given a number that is not finite.
    bad_control: bool,
    #[cfg(feature = "save")]
    recorder: Option<Box<crate::record::Recorder>>,
}

/// All that the stages carry from one frame to the next.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct State {
    controls: Controls,
    movement: Movement,
    subject: Tracker,
    subject_change: Option<SubjectChange>,
    cameras: Cameras,
    /// The view that the live camera was given by the one before.
    handed_on: Option<PlayersView>,
    boom: BoomStages,
    placed: PlacedStage,
    edge: Edge,
    effects: Effects,
    /// What the last good frame ended as.
    last: Option<CameraState>,
}

impl Rig {
    /// A camera with these settings. Its first frame is a cut, with nothing eased. For many cameras, use
    /// [`from_setup`](Self::from_setup).
    ///
    /// # Errors
    /// Names the setting that is out of range.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        Self::from_setup(settings.into())
    }

    /// A rig with many cameras. See [`setup`](crate::setup).
    ///
    /// # Errors
    /// Names the camera and the field that is wrong.
    pub fn from_setup(setup: Setup) -> Result<Self, Error> {
        setup.validate()?;
        let chooser = Chooser::new(setup);
        let first = Arc::clone(chooser.first());
        Ok(Self::of(chooser, &first))
    }

    fn of(chooser: Chooser, live: &Arc<CameraSpec>) -> Self {
        let state = State::new(live);
        let (hooks, kicks, owners, cache) = Default::default();
        let backup = state.clone();
        Self {
            state,
            backup,
            chooser,
            actors: Vec::new(),
            mounts: Mounts::default(),
            hooks,
            director: None,
            shots: None,
            trees: Trees::default(),
            kicks,
            owners,
            cache,
            frame: None,
            bad_control: false,
            #[cfg(feature = "save")]
            recorder: None,
        }
    }

    /// The last good frame, once there is one.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }

    fn refused(&self, cause: BadInput) -> Frame {
        let frame = self.frame.clone().unwrap_or_else(|| publish::before_the_first(self.settings()));
        Frame { status: Status::BadInput(cause), cut: false, camera: self.chooser.live_name(), ..frame }
    }
}

impl State {
    fn new(live: &Arc<CameraSpec>) -> Self {
        let (cameras, placed) = (Cameras::new(Arc::clone(live)), PlacedStage::new(live));
        let (controls, movement, subject, boom, edge, effects) = Default::default();
        Self {
            controls,
            movement,
            subject,
            subject_change: None,
            cameras,
            handed_on: None,
            boom,
            placed,
            edge,
            effects,
            last: None,
        }
    }

    /// Copies all that a frame may change before it is known to be good. This reuses the blend stacks' memory.
    fn copy_stages_from(&mut self, source: &Self) {
        let Self {
            controls,
            movement,
            subject,
            subject_change,
            cameras,
            handed_on,
            boom,
            placed,
            edge,
            effects,
            last: _,
        } = source;
        self.controls = *controls;
        self.movement = *movement;
        self.subject = *subject;
        self.subject_change = *subject_change;
        self.cameras.clone_from(cameras);
        self.handed_on = *handed_on;
        self.boom = *boom;
        self.placed.clone_from(placed);
        self.edge = *edge;
        self.effects = *effects;
    }
}
