//! Turning the stages' results into a frame.

use glam::{Quat, Vec3};

use super::Rig;
use crate::fade::subject_opacity;
use crate::guard::{Fallback, clear_of_water, fit};
use crate::input::Tick;
use crate::math::tolerance::{ASPECTS, Skin};
use crate::state::CameraState;
use crate::world::record::{Occluders, Probes};
use crate::world::scene::{Scene, Spot};
use crate::{BadInput, ColliderId, Filter, Frame, Lens, Pose, ProbeRecord, Settings, Status, World};

/// What stands between the eye and the subject. This is the frame's last query.
#[inline]
pub(super) fn occluders(scene: &mut Scene<'_>, state: &CameraState) -> Occluders {
    let CameraState { raw, correction, view, rotation, .. } = state;
    // A shot of something else has no reason to fade what stands between it and the subject.
    if state.route.is_none() || view.lens.shows(rotation.inverse() * (raw.pivot - view.eye.at)) {
        scene.occluders(correction.anchor, view.eye.at, view.lens.radius())
    } else {
        Occluders::new(ColliderId(0))
    }
}

/// `fading_by_cover` is the share of the boom's blend that cameras which fade by cover have.
#[inline]
pub(super) fn frame(
    scene: &Scene<'_>,
    tick: &Tick<'_>,
    state: &CameraState,
    occluders: Occluders,
    fading_by_cover: f32,
) -> Frame {
    let by_cover = if state.route.is_some() { f32::from(tick.camera.fades_by_cover) } else { fading_by_cover };
    let subject_opacity = subject_opacity(tick, state, by_cover);
    let CameraState { origin, ref raw, ref correction, ref view, rotation, .. } = *state;
    let steady = state.steady();
    Frame {
        eye: origin + view.eye.at,
        rotation,
        lens: view.lens,
        chase: Pose::new(origin + correction.eye.at, state.chase_rotation, raw.lens.fov_degrees),
        steady: Pose::new(origin + steady.eye, steady.rotation, steady.fov_degrees),
        pivot: origin + raw.pivot,
        focus_distance: focus_distance(state),
        movement: tick.motion.horizon * Quat::from_rotation_y(raw.angles.yaw),
        subject_opacity,
        underwater: state.water.is_some_and(|water| water.height_of(view.eye.at) < 0.0),
        obstruction: correction.obstruction,
        occluders,
        eye_cell: view.eye.cell,
        subject_cell: correction.body.cell,
        status: view.status,
        cut: state.cut,
        camera: None,
        probes: scene.probes,
        queries: scene.queries,
    }
}

fn focus_distance(state: &CameraState) -> Option<f32> {
    let steady = state.steady();
    let way = state.focus.unwrap_or(state.raw.pivot) - steady.eye;
    // What is over 45° off the axis counts as that far off, so that the focus does not collapse as the view turns away.
    let depth = way.dot(steady.rotation * Vec3::NEG_Z).max(way.length() * std::f32::consts::FRAC_1_SQRT_2);
    (depth > state.raw.lens.near).then_some(depth)
}

/// Stands in for the last good frame when the very first is refused.
pub(super) fn before_the_first(settings: &Settings) -> Frame {
    let lens = settings.lens.framed(1.0);
    let pose = Pose::new(Vec3::ZERO, Quat::IDENTITY, lens.fov_degrees);
    Frame {
        eye: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        lens,
        chase: pose,
        steady: pose,
        pivot: Vec3::ZERO,
        focus_distance: None,
        movement: Quat::IDENTITY,
        subject_opacity: 1.0,
        underwater: false,
        obstruction: None,
        occluders: Occluders::new(ColliderId(0)),
        eye_cell: None,
        subject_cell: None,
        status: Status::Unsafe,
        cut: false,
        camera: None,
        probes: Probes::new(ProbeRecord::BLANK),
        queries: 0,
    }
}

impl Rig {
    /// Makes any pose safe, and changes nothing in the rig.
    ///
    /// This is for a game that steps the rig at its physics rate, and draws from poses between two frames: those were
    /// never checked. All but the pose, the lens, the status and where the eye is (its cell, and its side of the
    /// water) is the last frame's.
    pub fn guard(&self, pose: Pose, aspect: f32, world: &dyn World) -> Frame {
        if !pose.is_sound() {
            return self.refused(BadInput::Pose);
        } else if !ASPECTS.contains(&aspect) {
            return self.refused(BadInput::Viewport);
        }
        let frame = self.frame.clone().unwrap_or_else(|| before_the_first(self.settings()));
        let last = self.state.last.as_ref();
        let origin = last.map_or(pose.eye.into(), |last| last.origin);
        let at = Vec3::from(pose.eye) - origin;
        let settings = &self.state.live().settings;
        let filter = Filter::new(&self.owners, settings.collision.layers);
        let scene = &mut Scene::new(world, filter, &self.cache, origin, Skin::at(origin, at.length()));

        let eye = scene.locate(last.map_or(Spot { at, cell: None }, |last| last.view.eye), at);
        let (body, anchor) = last.map_or((eye, eye), |last| (last.correction.body, last.correction.anchor));
        let near = last.map_or(settings.lens.near, |last| last.raw.lens.near);
        let lens = Lens { fov_degrees: pose.fov_degrees, aspect, near };
        let mut guarded = fit(scene, Fallback { anchor, body, min_near: settings.lens.min_near }, eye, lens, true);
        let water = last.and_then(|last| last.water);
        if let Some(water) = water {
            guarded = clear_of_water(scene, water, water.height_of(guarded.eye.at).signum(), guarded);
        }
        if scene.nonsense {
            return self.refused(BadInput::World);
        }
        Frame {
            eye: if guarded.eye.at == at { pose.eye.into() } else { origin + guarded.eye.at },
            rotation: Quat::from_array(pose.rotation).normalize(),
            lens: guarded.lens,
            underwater: water.is_some_and(|water| water.height_of(guarded.eye.at) < 0.0),
            eye_cell: guarded.eye.cell,
            status: guarded.status,
            ..frame
        }
    }
}
