//! The camera, and the order of its stages.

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
mod switch;
mod tuning;

use std::sync::Arc;

use boom::BoomStages;
use glam::{Quat, Vec3};
use player::SubjectChange;
#[cfg(feature = "save")]
pub use saving::Loaded;
use setups::Chosen;

use crate::blend::Elapsed;
use crate::camera::{Cameras, Hooks, PlayersView};
use crate::choose::Chooser;
use crate::director::route::Trees;
use crate::director::{ShotStage, StoredDirector};
use crate::effects::{Effects, Pending};
use crate::fade::subject_opacity;
use crate::guard::guard;
use crate::input::{Controls, Held, Movement, Tick, Tracker};
use crate::math::tolerance::Skin;
use crate::placed::{Mounts, PlacedStage};
use crate::settings::lower::CameraSpec;
use crate::state::CameraState;
use crate::world::scene::Scene;
use crate::{
    Actor, BadInput, Cache, Error, Filter, Frame, Input, OwnerId, Region, Settings, Setup, Status, Subject, World,
};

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
#[derive(Debug)]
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
    effects: Effects,
    /// What the last good frame ended as.
    last: Option<CameraState>,
}

impl Rig {
    /// A camera with these settings. Its first frame is a cut, with nothing eased.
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
        let cameras = Cameras::new(Arc::clone(live));
        let placed = PlacedStage::new(live);
        let (controls, movement, subject, boom, effects) = Default::default();
        let state = State {
            controls,
            movement,
            subject,
            subject_change: None,
            cameras,
            handed_on: None,
            boom,
            placed,
            effects,
            last: None,
        };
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

    /// Advances by `dt` seconds. `aspect` is the viewport's width over its height.
    ///
    /// This never panics. Input that makes no sense gives the last good pose, and a [`Status`] that says why.
    pub fn update(&mut self, dt: f32, subject: &Subject, aspect: f32, world: &dyn World) -> Frame {
        self.step(&Input::new(dt, subject, aspect), world)
    }

    /// As [`update`](Self::update), for a frame that also has real time, a target or a platform.
    pub fn step(&mut self, input: &Input, world: &dyn World) -> Frame {
        #[cfg(feature = "save")]
        if let Some(recorder) = self.recorder.take() {
            return self.step_recorded(recorder, input, world);
        }
        self.advance(input, world)
    }

    fn advance(&mut self, input: &Input, world: &dyn World) -> Frame {
        if let Some(shots) = &mut self.shots {
            shots.open();
        }
        self.backup.clone_from(&self.state);
        match self.run_stages(input, world) {
            #[cfg(feature = "save")]
            Ok(frame) if !frame.is_finite() => {
                self.recover();
                self.refused(BadInput::Pose)
            }
            Ok(frame) => self.frame.insert(frame).clone(),
            Err(cause) => {
                std::mem::swap(&mut self.state, &mut self.backup);
                self.refused(cause)
            }
        }
    }

    /// The last good frame, once there is one.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }

    fn run_stages(&mut self, input: &Input, world: &dyn World) -> Result<Frame, BadInput> {
        let has_choice = self.chooser.open();
        if std::mem::take(&mut self.bad_control) {
            return Err(BadInput::Control);
        }
        let (input, mut live) = (&input.checked()?, Arc::clone(self.state.live()));
        let view = self.state.last.as_ref().map_or(Quat::IDENTITY, |last| last.raw.rotation);
        let (motion, mut restart) = self.state.subject.track(input, &live, view);
        if self.state.subject_change.is_some() {
            restart |= self.leave_old_subject(&Tick::new(&live, input, &motion, restart), world)?;
        }
        let mut chosen = Chosen::default();
        if has_choice {
            chosen = self.choose(&Tick::new(&live, input, &motion, restart), world)?;
            live = Arc::clone(self.state.live());
        }
        let tick = &Tick { actors: &self.actors, ..Tick::new(&live, input, &motion, restart || chosen.is_cut) };

        let held = self.state.controls.take(tick);
        let held = if self.state.shows_game_camera() { held } else { Held::default() };
        let State { cameras, boom, placed, effects, last, .. } = &mut self.state;
        let boom_spec = placed.live().map(|_| Arc::clone(&cameras.live().spec));
        let boom_tick = placed.boom_tick(tick, boom_spec.as_deref());
        let state = &mut match &boom_tick {
            Some(tick) => {
                cameras.update(tick, if boom_spec.is_some() { Held::default() } else { held }, &mut self.hooks)?
            }
            None => PlacedStage::without_boom(tick),
        };
        let scene = &mut open_scene(world, &self.owners, &mut self.cache, tick, state);
        scene.queries = chosen.queries;
        if let Some(tick) = &boom_tick {
            boom.run(scene, tick, placed.last_boom(last.as_ref()), cameras, state);
        }
        placed.apply(scene, tick, last.as_ref(), (held, &self.hooks, &self.mounts), &mut self.trees, state)?;
        if let Some(shots) = &mut self.shots {
            shots.apply(scene, tick, last.as_ref(), self.director.as_deref_mut(), state)?;
        }
        effects.apply(scene, tick, &self.kicks, state);
        guard(scene, tick, last.as_ref(), state);

        let by_cover = if state.route.is_some() { f32::from(live.fades_by_cover) } else { cameras.fading_by_cover() };
        let mut frame = publish::frame(scene, tick, state, subject_opacity(tick, state, by_cover));
        if scene.nonsense {
            return Err(BadInput::World);
        }
        *last = Some(*state);
        self.state.follow_view(tick, state, &frame);
        self.commit(Elapsed::of(input));
        frame.camera = self.chooser.live_name();
        Ok(frame)
    }

    /// Lets go of the kicks and shots that a good frame has used up.
    fn commit(&mut self, elapsed: Elapsed) {
        self.chooser.commit(self.frame.is_none());
        self.kicks.commit(&self.state.effects);
        if let Some(shots) = &mut self.shots {
            shots.commit(elapsed);
        }
    }

    fn refused(&self, cause: BadInput) -> Frame {
        let frame = self.frame.clone().unwrap_or_else(|| publish::before_the_first(self.settings()));
        Frame { status: Status::BadInput(cause), cut: false, camera: self.chooser.live_name(), ..frame }
    }
}

/// `clone_from` reuses the blend stack's memory, which a derived one would not.
impl Clone for State {
    fn clone(&self) -> Self {
        Self { cameras: self.cameras.clone(), placed: self.placed.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        let Self { controls, movement, subject, subject_change, cameras, handed_on, boom, placed, effects, last } =
            source;
        self.cameras.clone_from(cameras);
        self.controls = *controls;
        self.movement = *movement;
        self.subject = *subject;
        self.subject_change = *subject_change;
        self.handed_on = *handed_on;
        self.boom = *boom;
        self.placed.clone_from(placed);
        self.effects = *effects;
        self.last = *last;
    }
}

/// Tells the world the box round the chain, now and as far ahead as the forecast looks, and gets ready to query it.
fn open_scene<'a>(
    world: &'a dyn World,
    owners: &'a [OwnerId],
    cache: &'a mut Cache,
    tick: &Tick<'_>,
    state: &CameraState,
) -> Scene<'a> {
    let (raw, feet) = (&state.raw, state.origin);
    let reach = raw.eye().length().max((raw.pivot + state.wished_boom).length());
    let size = reach + 2.0 * raw.lens.radius().max(raw.min_radius);
    let ahead = tick.motion.velocity * (2.0 * tick.settings.calm.anticipation_time);
    world.gather(&Region::new(feet + ahead.min(Vec3::ZERO) - size, feet + ahead.max(Vec3::ZERO) + size), cache);
    Scene::new(world, Filter::new(owners, tick.settings.collision.layers), cache, feet, Skin::at(feet, reach))
}
