//! One camera that is not on a boom.

use std::sync::Arc;

use glam::Vec3;

use super::free::FreeBody;
use super::mount::{Mount, Mounts};
use super::rail::RailBody;
use super::watch::Watch;
use crate::BadInput;
use crate::blend::Viewpoint;
use crate::camera::Hooks;
use crate::compose::{Confine, Turn};
use crate::input::{Held, Tick};
use crate::settings::lower::{CameraSpec, Placement};
use crate::state::{CameraState, RawPose};
use crate::world::scene::{Scene, Spot};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct PlacedCamera {
    pub spec: Arc<CameraSpec>,
    /// Each body starts in the first frame that needs it.
    rail: Option<RailBody>,
    pub free: Option<FreeBody>,
    watch: Watch,
    confine: Confine,
    compose: Turn,
}

/// What a placed camera reads in a frame, and what it has to report.
pub(super) struct Surroundings<'a> {
    pub last: Option<&'a CameraState>,
    pub body: Spot,
    pub held: Held,
    pub hooks: &'a Hooks,
    pub mounts: &'a Mounts,
    /// An eye had to start again in another place.
    pub jumped: bool,
}

impl PlacedCamera {
    pub fn new(spec: Arc<CameraSpec>) -> Self {
        Self {
            spec,
            rail: None,
            free: None,
            watch: Watch::default(),
            confine: Confine::default(),
            compose: Turn::default(),
        }
    }

    /// The camera that takes over from this one. On the same rail, or in free flight, it starts from the same place.
    pub fn succeeded_by(&self, spec: Arc<CameraSpec>) -> Self {
        let is_alike = spec.placement == self.spec.placement && spec.settings.mount == self.spec.settings.mount;
        if is_alike { Self { spec, confine: Confine::default(), ..*self } } else { Self::new(spec) }
    }

    /// Where its eye would be after a cut to it, unless that depends on what was shown before.
    pub fn preview(tick: &Tick<'_>, spec: &CameraSpec, mounts: &Mounts) -> Option<Vec3> {
        let (tick, mount) = (&tick.for_camera(spec), mounts.get(spec.settings.mount.as_deref()));
        match &spec.placement {
            Placement::Fixed => Some(fixed_eye(tick, mount)),
            Placement::Rail(curve) => Some(RailBody::new(tick, curve, mount).eye(tick, curve, mount)),
            Placement::Boom | Placement::Free => None,
        }
    }

    /// Its view, under the game's constraints.
    pub fn update(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        around: &mut Surroundings<'_>,
    ) -> Result<Viewpoint, BadInput> {
        let view = self.place(scene, tick, around);
        if around.hooks.constraints.is_empty() {
            return Ok(view);
        }
        let tick = &tick.for_camera(&self.spec);
        around.hooks.constrain(tick, RawPose::seen_from(view, tick.pivot(), tick)).map(Viewpoint::from)
    }

    fn place(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, around: &mut Surroundings<'_>) -> Viewpoint {
        let tick = &tick.for_camera(&self.spec);
        if tick.restart {
            (self.rail, self.watch, self.confine, self.compose) = Default::default();
        }
        let mount = around.mounts.get(tick.settings.mount.as_deref());
        let eye = match &self.spec.placement {
            Placement::Free => return fly(&mut self.free, scene, tick, around),
            Placement::Rail(curve) => {
                let rail = self.rail.get_or_insert_with(|| RailBody::new(tick, curve, mount));
                rail.advance(tick, curve, mount);
                rail.eye(tick, curve, mount)
            }
            Placement::Fixed | Placement::Boom => fixed_eye(tick, mount),
        };
        let eye = if tick.settings.confine.is_empty() { eye } else { self.confine.hold(tick, eye) };
        let compose = &tick.settings.compose;
        // A composition has its own easing, and its limits are for the pivot itself.
        let is_composed = compose.composes() || compose.has_limits() || compose.group;
        let point = if is_composed { tick.pivot() } else { self.watch.point(tick, eye) };
        let view =
            Viewpoint { eye, rotation: self.watch.rotation(tick, point - eye), fov_degrees: tick.lens.fov_degrees };
        if !is_composed {
            return view;
        }
        let mut raw = RawPose::seen_from(view, point, tick);
        self.compose.apply(tick, compose, &mut raw);
        Viewpoint { eye, ..raw.into() }
    }
}

fn fixed_eye(tick: &Tick<'_>, mount: Mount) -> Vec3 {
    mount.place(tick.settings.fixed.eye.into(), Vec3::ZERO, tick.input.subject.feet)
}

fn fly(
    kept: &mut Option<FreeBody>,
    scene: &mut Scene<'_>,
    tick: &Tick<'_>,
    around: &mut Surroundings<'_>,
) -> Viewpoint {
    let is_teleported = tick.restart && kept.is_some();
    let free = kept.get_or_insert_with(|| match around.last {
        Some(last) => {
            let (steady, eye) = (last.steady(), last.view.eye);
            let eye = last.recall(Spot { at: steady.eye, ..eye }, scene.origin);
            let view = Viewpoint { eye: eye.at, rotation: steady.rotation, fov_degrees: steady.fov_degrees };
            FreeBody::from_view(scene, tick, eye, view, steady.eye.distance(last.raw.pivot))
        }
        None => FreeBody::by_subject(scene, tick, around.body),
    });
    if is_teleported || free.is_lost(tick) {
        (*free, around.jumped) = (FreeBody::by_subject(scene, tick, around.body), true);
    }
    free.advance(scene, tick, around.held)
}
