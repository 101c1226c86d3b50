//! Blends the placed cameras with each other, and with the boom.

use std::sync::Arc;

use glam::{Vec2, Vec3};

use super::camera::{PlacedCamera, Surroundings};
use super::mount::Mounts;
use crate::blend::{Around, Blend, Elapsed, Stack, Viewpoint};
use crate::camera::Hooks;
use crate::director::route::{Intent, NoWay, RouteFollower, Trees};
use crate::guard::{Fallback, fit};
use crate::input::{Held, Tick};
use crate::math::angles::Angles;
use crate::settings::lower::{CameraSpec, Placement};
use crate::state::{CameraState, Correction, RawPose};
use crate::world::scene::{Scene, Spot};
use crate::{BadInput, Lens, Status};

#[derive(Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct PlacedStage {
    /// A source of none is the boom.
    stack: Stack<Option<PlacedCamera>, Viewpoint>,
    /// There is none while the boom has the whole frame.
    running: Option<Running>,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Running {
    follower: Option<RouteFollower>,
    /// The boom's own last frame, which its stages carry on from.
    boom: Option<CameraState>,
    /// The boom has missed a frame.
    boom_is_stale: bool,
    /// A blend has begun since the last frame.
    fresh: bool,
    real_time: bool,
}

/// Switching, and the player's hands.
impl PlacedStage {
    pub fn new(spec: &Arc<CameraSpec>) -> Self {
        let source = spec.is_placed().then(|| PlacedCamera::new(Arc::clone(spec)));
        Self { running: source.is_some().then(Running::default), stack: Stack::new(source, Viewpoint::default()) }
    }

    /// The live camera, unless that is on the boom.
    pub fn live(&self) -> Option<&Arc<CameraSpec>> {
        self.stack.top().source.as_ref().map(|camera| &camera.spec)
    }

    pub fn specs_mut(&mut self) -> impl Iterator<Item = &mut Arc<CameraSpec>> {
        self.stack.sources_mut().flatten().map(|camera| &mut camera.spec)
    }

    fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// Whether any blend shows: one of its own, or one of the cameras on the boom.
    pub fn shows_blend(&self, boom_is_blending: bool) -> bool {
        self.is_blending() || (boom_is_blending && self.uses_boom())
    }

    pub fn is_blending(&self) -> bool {
        let follower = self.running.as_ref().and_then(|running| running.follower.as_ref());
        self.stack.is_blending() || follower.is_some_and(|follower| self.live().is_none() || !follower.is_on_course())
    }

    /// Whether the boom has any part in the view. If not, its stages are not run.
    pub fn uses_boom(&self) -> bool {
        self.stack.sources().any(Option::is_none)
    }

    /// What the boom's stages take for the last frame, given the rig's own.
    pub fn last_boom<'a>(&'a self, last: Option<&'a CameraState>) -> Option<&'a CameraState> {
        self.running.as_ref().map_or(last, |running| running.boom.as_ref())
    }

    /// The frame as the boom's stages see it, unless they are not run. `spec` is their camera, if that is not the live one.
    pub fn boom_tick<'a>(&self, tick: &Tick<'a>, spec: Option<&'a CameraSpec>) -> Option<Tick<'a>> {
        let Some(running) = &self.running else { return Some(*tick) };
        let tick = spec.map_or(*tick, |spec| tick.for_camera(spec));
        self.uses_boom()
            .then_some(Tick { restart: tick.restart || running.boom_is_stale || running.boom.is_none(), ..tick })
    }

    /// Starts a blend to a placed camera, or back to the boom. `last` is the rig's last frame.
    pub fn blend_to(&mut self, spec: &Arc<CameraSpec>, mut blend: Blend, last: Option<&CameraState>) {
        let from = self.stack.top().source.as_ref();
        if from.is_none() && !spec.is_placed() {
            return;
        }
        // A photo mode is entered and left in a pause.
        let is_free = |spec: &CameraSpec| spec.placement == Placement::Free;
        blend.real_time |= is_free(spec) || from.is_some_and(|from| is_free(&from.spec));
        let source = spec.is_placed().then(|| match from {
            Some(from) => from.succeeded_by(Arc::clone(spec)),
            None => PlacedCamera::new(Arc::clone(spec)),
        });
        self.stack.push(source, blend);
        self.stack.elapse(Elapsed::ZERO);
        let running = self.running.get_or_insert_with(|| Running { boom: last.copied(), ..Running::default() });
        (running.fresh, running.real_time) = (true, blend.real_time);
    }

    /// Changes the live camera in place, and says whether it is a placed one.
    pub fn retune(&mut self, spec: &Arc<CameraSpec>) -> bool {
        let live = self.stack.top_mut().source.as_mut();
        live.map(|camera| *camera = camera.succeeded_by(Arc::clone(spec))).is_some()
    }

    /// Turns a free camera, in degrees to the right and down.
    pub fn turn(&mut self, degrees: Vec2) {
        for PlacedCamera { spec, free, .. } in self.stack.sources_mut().flatten() {
            free.iter_mut().for_each(|free| free.turn(degrees, &spec.settings));
        }
    }

    /// Multiplies the tangent of a free camera's lens.
    pub fn zoom(&mut self, ratio: f32) {
        for PlacedCamera { spec, free, .. } in self.stack.sources_mut().flatten() {
            free.iter_mut().for_each(|free| free.zoom(ratio, &spec.settings));
        }
    }

    /// The live camera's, if it is a free one that has started.
    pub fn free_angles(&self) -> Option<Angles> {
        Some(self.stack.top().source.as_ref()?.free?.angles)
    }

    pub fn free_angles_mut(&mut self) -> Option<&mut Angles> {
        Some(&mut self.stack.top_mut().source.as_mut()?.free.as_mut()?.angles)
    }

    pub fn rebase(&mut self, offset: Vec3) {
        let flying = self.stack.sources_mut().flatten().filter_map(|camera| camera.free.as_mut());
        flying.for_each(|free| free.rebase(offset));
        if let Some(Running { follower, boom, .. }) = &mut self.running {
            follower.iter_mut().for_each(|follower| follower.rebase(offset));
            boom.iter_mut().for_each(|boom| boom.origin += offset);
        }
    }

    /// Where a camera's eye would be after a cut to it, if it is fixed or on a rail. This changes nothing.
    pub fn preview(tick: &Tick<'_>, spec: &CameraSpec, mounts: &Mounts) -> Option<Vec3> {
        PlacedCamera::preview(tick, spec, mounts)
    }
}

/// The frame.
impl PlacedStage {
    /// Stands in for the boom's wish while it is not run.
    pub fn without_boom(tick: &Tick<'_>) -> CameraState {
        let raw = RawPose { pivot: tick.pivot(), lens: tick.lens, ..RawPose::UNSET };
        CameraState::new(tick.input.subject.feet, raw, tick.restart)
    }

    /// Makes the game camera the blend of the boom, which `state` holds, and the placed cameras.
    pub fn apply(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: Option<&CameraState>,
        (held, hooks, mounts): (Held, &Hooks, &Mounts),
        trees: &mut Trees,
        state: &mut CameraState,
    ) -> Result<(), BadInput> {
        let Self { stack, running: Some(running) } = self else { return Ok(()) };
        let has_boom = stack.sources().any(Option::is_none);
        if has_boom {
            running.boom = Some(*state);
        } else {
            state.correction = find_subject(scene, tick, last);
        }
        running.boom_is_stale = !has_boom;

        if tick.restart {
            stack.finish();
        }
        stack.elapse(Elapsed::of(tick.input));
        let (boom_eye, dt) = (state.correction.eye, Elapsed::of(tick.input).on(running.real_time) as f32);
        let boom = Viewpoint { eye: boom_eye.at, rotation: state.rotation, fov_degrees: state.raw.lens.fov_degrees };
        let around = &mut Surroundings { last, body: state.correction.body, held, hooks, mounts, jumped: tick.restart };
        stack.update(dt, Around::subject(tick, tick.pivot()), |source, _| {
            source.as_mut().map_or(Ok(boom), |camera| camera.update(scene, tick, around))
        })?;
        if around.jumped {
            stack.finish();
        }
        let (fresh, real_time) = (std::mem::take(&mut running.fresh), running.real_time);
        let mut intent = Intent { fresh, real_time, cut: around.jumped, ..Intent::of(stack, boom_eye) };

        let start = last.map_or(boom_eye, |last| last.recall(last.correction.eye, scene.origin));
        let follower = running.follower.get_or_insert_with(|| RouteFollower::new(scene.origin, start));
        let moved = follower.follow(scene, tick, &intent, tick.lens, trees).unwrap_or_else(|NoWay| {
            stack.finish();
            intent.give_up();
            follower.jump(scene, &intent, tick.lens)
        });
        (state.route, state.cut) = (Some(moved.route), intent.cut);
        if stack.top().source.is_none() && !stack.is_blending() && follower.is_on_course() {
            stack.rest();
            self.running = None;
            return Ok(());
        }
        state.raw.pivot = state.raw.pivot.lerp(tick.pivot(), stack.weigh(|source| f32::from(source.is_some())));
        let aimed_from = if follower.is_on_course() { intent.wanted.eye } else { moved.eye.at };
        let view = Viewpoint { eye: aimed_from, rotation: moved.rotation, ..intent.wanted };
        show(scene, tick, moved.eye, view, intent.watched, state);
        Ok(())
    }
}

/// What later stages need to know of the subject. It takes no query that a world counts.
fn find_subject(scene: &mut Scene<'_>, tick: &Tick<'_>, last: Option<&CameraState>) -> Correction {
    let body = match (tick.input.subject.cell, last.filter(|_| !tick.restart)) {
        (Some(cell), _) => Spot { at: tick.body(), cell: Some(cell) },
        (None, Some(last)) => scene.locate(last.recall(last.correction.body, scene.origin), tick.body()),
        (None, None) => scene.find(tick.body()),
    };
    let anchor = scene.walk_loosely(body, tick.pivot());
    Correction::unchecked(body, anchor, anchor, Status::Clear)
}

/// Makes a pose the game camera's. It is guarded where it is, and never drawn in toward the subject. If a
/// solid has pushed the eye from the view's, the point that is `watched` keeps its place on the screen.
fn show(
    scene: &mut Scene<'_>,
    tick: &Tick<'_>,
    eye: Spot,
    mut view: Viewpoint,
    watched: Option<Vec3>,
    state: &mut CameraState,
) {
    let (Correction { body, anchor, .. }, lens) =
        (state.correction, Lens { fov_degrees: view.fov_degrees, ..tick.lens });
    state.view = fit(scene, Fallback::new(&state.correction, tick.settings.lens.min_near), eye, lens, true);
    state.correction = Correction::unchecked(body, anchor, state.view.eye, state.view.status);
    if let Some(point) = watched.filter(|_| state.view.eye.at != view.eye) {
        view = Viewpoint { eye: state.view.eye.at, ..view }.framing(view.sees(point), point, tick.motion.up());
    }
    (state.rotation, state.chase_rotation, state.checked) = (view.rotation, view.rotation, true);
    state.raw = RawPose::seen_from(Viewpoint { eye: state.view.eye.at, ..view }, state.raw.pivot, tick);
    state.wished_boom = state.raw.boom;
}

/// `clone_from` reuses the stack's memory, and copies no route while there is none.
impl Clone for PlacedStage {
    fn clone(&self) -> Self {
        Self { stack: self.stack.clone(), running: self.running }
    }

    fn clone_from(&mut self, source: &Self) {
        if self.is_running() || source.is_running() {
            self.stack.clone_from(&source.stack);
            self.running = source.running;
        }
    }
}
