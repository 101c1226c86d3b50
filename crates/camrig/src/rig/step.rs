//! One frame: the list of stages.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::setups::Chosen;
use super::{Rig, State, publish};
use crate::blend::Elapsed;
use crate::camera::{Cameras, Hooks};
use crate::guard::guard;
use crate::input::{Held, Motion, Tick};
use crate::keep_in_view::Duty;
use crate::math::tolerance::Skin;
use crate::placed::PlacedStage;
use crate::settings::lower::CameraSpec;
use crate::state::CameraState;
use crate::world::scene::Scene;
use crate::{BadInput, Cache, Filter, Frame, Input, OwnerId, Region, Subject, View, World};

impl Rig {
    /// Advances by `dt` seconds. `aspect` is the viewport's width over its height.
    ///
    /// This never panics. Input that makes no sense gives the last good pose, and a [`Status`](crate::Status) that
    /// says why.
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

    /// A frame that is refused half way is undone.
    pub(super) fn advance(&mut self, input: &Input, world: &dyn World) -> Frame {
        self.backup.copy_stages_from(&self.state);
        match (self.run_stages(input, world), &self.frame) {
            (Ok(()), Some(frame)) => frame.clone(),
            (outcome, _) => {
                self.state.copy_stages_from(&self.backup);
                self.refused(outcome.err().unwrap_or(BadInput::Pose))
            }
        }
    }

    /// Leaves the frame in `self.frame`.
    fn run_stages(&mut self, input: &Input, world: &dyn World) -> Result<(), BadInput> {
        // Input, and the choice of camera.
        let has_choice = self.begin_frame();
        let input = &self.check(input)?;
        let (motion, restart) = self.track_subject(input, world)?;
        let chosen = if has_choice { self.choose_camera(input, &motion, restart, world)? } else { Chosen::default() };
        let live = Arc::clone(self.state.live());
        let tick = &Tick { actors: &self.actors, ..Tick::new(&live, input, &motion, restart || chosen.is_cut) };
        let held = self.state.take_controls(tick);

        // Cameras on a boom, and their blend. They rest while a placed camera has the whole frame.
        let State { cameras, boom, placed, edge, effects, last, .. } = &mut self.state;
        let beneath_placed: Option<Arc<CameraSpec>> = placed.live().map(|_| Arc::clone(&cameras.live().spec));
        let boom_tick = placed.boom_tick(tick, beneath_placed.as_deref());
        let boom_held = if beneath_placed.is_some() { Held::default() } else { held };
        let state = &mut match &boom_tick {
            Some(tick) => cameras.update(tick, boom_held, &mut self.hooks)?,
            None => PlacedStage::without_boom(tick),
        };

        // Avoid, blend in the placed cameras, and keep in view.
        let scene = &mut open_scene(world, &self.owners, &mut self.cache, tick, state);
        scene.queries = chosen.queries;
        if let Some(tick) = &boom_tick {
            boom.run(scene, tick, placed.last_boom(last.as_ref()), cameras, state);
        }
        placed.apply(scene, tick, last.as_ref(), (held, &self.hooks, &self.mounts), &mut self.trees, state)?;
        edge.apply(scene, tick, duty(tick, cameras, placed, &self.hooks), state);

        // Shots, kicks and the guard.
        if let Some(shots) = &mut self.shots {
            shots.apply(scene, tick, last.as_ref(), self.director.as_deref_mut(), state)?;
        }
        effects.apply(scene, tick, &self.kicks, state);
        guard(scene, tick, last.as_ref(), state);

        let occluders = publish::occluders(scene, state);
        if scene.nonsense {
            return Err(BadInput::World);
        }
        #[cfg(feature = "save")]
        if !state.is_finite() {
            self.recover();
            return Err(BadInput::Pose);
        }
        *last = Some(*state);
        let is_first = self.frame.is_none();
        let frame = self.frame.insert(publish::frame(scene, tick, state, occluders, cameras.fading_by_cover()));
        self.state.follow_view(tick, state, frame);
        self.commit(Elapsed::of(input), is_first);
        Ok(())
    }

    /// Forgets the last frame's events, and says whether there are cameras to choose from.
    fn begin_frame(&mut self) -> bool {
        if let Some(shots) = &mut self.shots {
            shots.open();
        }
        self.chooser.open()
    }

    fn check(&mut self, input: &Input) -> Result<Input, BadInput> {
        if std::mem::take(&mut self.bad_control) { Err(BadInput::Control) } else { input.checked() }
    }

    /// The subject's motion, and whether the frame starts afresh.
    fn track_subject(&mut self, input: &Input, world: &dyn World) -> Result<(Motion, bool), BadInput> {
        let State { subject, cameras, placed, last, .. } = &mut self.state;
        let live = placed.live().unwrap_or(&cameras.live().spec);
        let (motion, mut restart) =
            subject.track(input, live, last.as_ref().map_or(Quat::IDENTITY, |last| last.raw.rotation));
        if self.state.subject_change.is_some() {
            let live = Arc::clone(self.state.live());
            restart |= self.leave_old_subject(&Tick::new(&live, input, &motion, restart), world)?;
        }
        Ok((motion, restart))
    }

    fn choose_camera(
        &mut self,
        input: &Input,
        motion: &Motion,
        restart: bool,
        world: &dyn World,
    ) -> Result<Chosen, BadInput> {
        let before = Arc::clone(self.state.live());
        self.choose(&Tick::new(&before, input, motion, restart), world)
    }

    /// Makes a good frame's choice of camera final, and lets go of the kicks and shots that it has used up.
    fn commit(&mut self, elapsed: Elapsed, is_first: bool) {
        self.chooser.commit(is_first);
        if let Some(frame) = &mut self.frame {
            frame.camera = self.chooser.live_name();
        }
        self.kicks.commit(&self.state.effects);
        if let Some(shots) = &mut self.shots {
            shots.commit(elapsed);
        }
    }
}

impl State {
    /// The player does not turn a camera that nobody sees.
    fn take_controls(&mut self, tick: &Tick<'_>) -> Held {
        let held = self.controls.take(tick);
        if self.shows_game_camera() { held } else { Held::default() }
    }
}

fn duty(tick: &Tick<'_>, cameras: &Cameras, placed: &PlacedStage, hooks: &Hooks) -> Duty {
    let is_games_own = hooks.has_mode() || !hooks.constraints.is_empty();
    Duty {
        frames_subject: tick.camera.frames_subject && !is_games_own && cameras.live().look.view == View::Behind,
        is_blending: placed.shows_blend(cameras.is_blending()),
    }
}

/// Tells the world the box round the chain, now and as far ahead as the forecast looks, and gets ready to query it.
#[inline]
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
