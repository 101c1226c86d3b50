//! Turning the stages' results into a frame.

use glam::{Quat, Vec3};

use super::Rig;
use crate::aim::Aim;
use crate::collide::Collided;
use crate::frame::{Occluders, Probes};
use crate::guard::{Candidate, Guarded, guard};
use crate::scene::Scene;
use crate::tick::Tick;
use crate::tolerance::{ASPECTS, Skin};
use crate::{BadInput, ColliderId, Filter, Frame, Lens, Pose, ProbeRecord, Settings, Status, World};

pub(super) fn frame(
    scene: &mut Scene<'_>,
    tick: &Tick<'_>,
    aim: &Aim,
    chase: &Collided,
    guarded: &Guarded,
    rotation: Quat,
) -> Frame {
    let origin = scene.origin;
    // Under a low ceiling the eye can be inside the subject while far from the authored pivot.
    let apart = guarded.steady.at.distance(aim.pivot).min(guarded.steady.at.distance(chase.anchor.at)) / tick.scale;
    let fade = &tick.settings.fade;
    let subject_opacity = if apart >= fade.opaque_beyond && apart > 0.0 {
        1.0
    } else {
        ((apart - fade.invisible_within) / (fade.opaque_beyond - fade.invisible_within).max(f32::MIN_POSITIVE)).max(0.0)
    };
    let occluders = scene.occluders(chase.anchor, guarded.eye.at, guarded.lens.radius());
    Frame {
        eye: origin + guarded.eye.at,
        rotation,
        lens: guarded.lens,
        chase: Pose::new(origin + chase.eye.at, aim.rotation, aim.lens.fov_degrees),
        steady: Pose::new(origin + guarded.steady.at, aim.rotation, aim.lens.fov_degrees),
        pivot: origin + aim.pivot,
        movement: tick.motion.horizon * Quat::from_rotation_y(aim.angles.yaw),
        subject_opacity,
        obstruction: chase.obstruction,
        occluders,
        eye_cell: guarded.eye.cell,
        subject_cell: chase.body.cell,
        status: guarded.status,
        cut: tick.restart,
        probes: scene.probes,
        queries: scene.queries,
    }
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
        movement: Quat::IDENTITY,
        subject_opacity: 1.0,
        obstruction: None,
        occluders: Occluders::new(ColliderId(0)),
        eye_cell: None,
        subject_cell: None,
        status: Status::Unsafe,
        cut: false,
        probes: Probes::new(ProbeRecord::BLANK),
        queries: 0,
    }
}

impl Rig {
    /// Makes any pose safe, and changes nothing in the rig.
    ///
    /// This is for a game that steps the rig at its physics rate, and draws from poses between two frames: those were
    /// never checked. All but the pose, the lens, the eye's cell and the status is the last frame's.
    pub fn guard(&self, pose: Pose, aspect: f32, world: &dyn World) -> Frame {
        if !pose.is_sound() {
            return self.refused(BadInput::Pose);
        } else if !ASPECTS.contains(&aspect) {
            return self.refused(BadInput::Viewport);
        }
        let frame = self.frame.clone().unwrap_or_else(|| before_the_first(&self.settings));
        let last = self.state.last.as_ref();
        let origin = last.map_or(pose.eye.into(), |last| last.input.subject.feet);
        let at = Vec3::from(pose.eye) - origin;
        let filter = Filter::new(&self.owners, self.settings.collision.layers);
        let scene = &mut Scene::new(world, filter, &self.cache, origin, Skin::at(origin, at.length()));

        let known = last.map(|_| crate::scene::Spot { at: frame.eye - origin, cell: frame.eye_cell });
        let eye = scene.locate(known.unwrap_or_default(), at);
        let (body, anchor) = last.map_or((eye, eye), |last| (last.collided.body, last.collided.anchor));
        let chase = Collided::unchecked(body, anchor, eye, Status::Clear);
        let near = last.map_or(self.settings.lens.near, |last| last.published.aimed.lens.near);
        let lens = Lens { fov_degrees: pose.fov_degrees, aspect, near };
        let guarded =
            guard(scene, &chase, Candidate { eye, shake: Vec3::ZERO, lens, staged: true }, self.settings.lens.min_near);
        if scene.nonsense {
            return self.refused(BadInput::World);
        }
        Frame {
            eye: if guarded.eye.at == at { pose.eye.into() } else { origin + guarded.eye.at },
            rotation: Quat::from_array(pose.rotation).normalize(),
            lens: guarded.lens,
            eye_cell: guarded.eye.cell,
            status: guarded.status,
            ..frame
        }
    }
}
