//! Steps each rig, and puts its frame on the camera.

use bevy::math::Affine3A;
use bevy::prelude::*;
use camrig::{Filter, Frame, Input};

use crate::describe::{Describer, Stance};
use crate::measure::Measure;
use crate::messages::Reported;
use crate::solids::owner_of;
use crate::warnings::Warnings;
use crate::{CameraEvent, CameraRig, CamrigSystems};

/// What the plugin remembers of one camera.
#[derive(Component, Default)]
pub(crate) struct Tracking {
    /// The target of the last frame, if there was one.
    target: Option<Entity>,
    /// That target, or the body that it is a part of.
    pub subject: Option<Entity>,
    measure: Measure,
    /// The target as it was last seen.
    stance: Option<Stance>,
    /// As the last frame left it. If the rig's has moved since, the world was rebased.
    pivot: Vec3,
    /// The frame's pose, relative to the camera's parent.
    local: Option<Transform>,
    reported: Reported,
    warnings: Warnings,
}

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (step, place).chain().in_set(CamrigSystems::Rig));
}

fn step(
    mut cameras: Query<(Entity, &mut CameraRig, &mut Tracking, &Camera, &Projection)>,
    mut events: MessageWriter<CameraEvent>,
    scene: Describer,
    (game_time, real_time): (Res<Time>, Res<Time<Real>>),
) {
    for (entity, mut rig, mut tracking, camera, projection) in &mut cameras {
        if let Err(error) = rig.sync_settings() {
            warn!("camera {entity} keeps its settings: {error}");
        }
        let Some(stance) = tracking.find_target(entity, &mut rig, &scene, game_time.delta_secs()) else {
            tracking.local = None;
            continue;
        };
        // With no target the rig is paused, not stopped: it still keeps clear of solids, and a shot can take over.
        let dt = if tracking.target.is_some() || rig.is_directed() { game_time.delta_secs() } else { 0.0 };
        let input = Input::new(dt, &stance.subject(), aspect(camera, projection)).with_real_dt(real_time.delta_secs());
        let input = scene.with_company(input, &stance, rig.lock_on);

        let was_blending = rig.is_blending();
        let frame = rig.step(&input, &scene.world);
        tracking.warnings.check_status(entity, frame.status());
        tracking
            .reported
            .report(&rig, &frame, was_blending, |kind| _ = events.write(CameraEvent { camera: entity, kind }));
        tracking.pivot = frame.pivot().into();
        let parent = scene.hierarchy.parent(entity).and_then(|parent| scene.hierarchy.drawn_pose(parent));
        tracking.local = rig.frame().and_then(|frame| relative_to(parent, frame));
    }
}

impl Tracking {
    /// Tells the rig who its subject is. None if the rig is disabled, or has never had one.
    fn find_target(&mut self, camera: Entity, rig: &mut CameraRig, scene: &Describer, dt: f32) -> Option<Stance> {
        let target = rig.target;
        let Some(pose) = scene.hierarchy.drawn_pose(target).filter(|_| rig.enabled) else {
            (self.target, self.subject) = (None, None);
            let rebased = Vec3::from(rig.frame()?.pivot()) - self.pivot;
            self.stance = self.stance.filter(|_| rig.enabled).map(|stance| stance.left_behind(rebased));
            return self.stance;
        };
        if self.target.replace(target) != Some(target) {
            self.measure = Measure::default();
            rig.teleport();
        }
        let stance = *self.stance.insert(scene.stance(target, pose, &mut self.measure));
        let subject = *self.subject.insert(scene.holder(target, &stance, rig.settings()));
        let owners: Vec<_> = rig.ignore.iter().copied().chain([subject, camera]).map(owner_of).collect();
        self.warnings.check_filter(camera, &Filter::new(&owners, rig.settings().collision.layers), &scene.world, dt);
        rig.set_owners(owners);
        Some(stance)
    }
}

/// With no viewport, as in a minimised window, the projection has the last shape that there was.
fn aspect(camera: &Camera, projection: &Projection) -> f32 {
    let size = camera.sub_camera_view.map(|view| view.full_size).or(camera.physical_viewport_size());
    match (size.filter(|size| size.min_element() > 0), projection) {
        (Some(size), _) => size.x as f32 / size.y as f32,
        (None, Projection::Perspective(lens)) => lens.aspect_ratio,
        (None, _) => 1.0,
    }
}

/// The parent's scale is undone too, or it would scale the near plane. None under a parent that is scaled to nothing.
fn relative_to(parent: Option<Affine3A>, frame: &Frame) -> Option<Transform> {
    let wanted = Transform::from_translation(frame.eye().into()).with_rotation(Quat::from_array(frame.rotation()));
    let Some(parent) = parent else { return Some(wanted) };
    let local = parent.inverse() * wanted.compute_affine();
    local.is_finite().then(|| GlobalTransform::from(local).compute_transform())
}

fn place(mut cameras: Query<(&CameraRig, &Tracking, &mut Transform, &mut Projection, &mut Camera)>) {
    for (rig, tracking, mut transform, mut projection, mut camera) in &mut cameras {
        let (Some(local), Some(frame)) = (tracking.local, rig.frame()) else { continue };
        transform.set_if_neq(local);

        let Projection::Perspective(old) = &*projection else { continue };
        let lens = frame.lens();
        let (fov, near, near_clip_plane) = (lens.fov_radians(), lens.near, vec4(0.0, 0.0, -1.0, -lens.near));
        let aspect_ratio = aspect(&camera, &projection);
        if (old.fov, old.near, old.near_clip_plane, old.aspect_ratio) != (fov, near, near_clip_plane, aspect_ratio) {
            *projection =
                Projection::Perspective(PerspectiveProjection { fov, near, near_clip_plane, aspect_ratio, ..*old });
            // Bevy has built this frame's matrix already, in the system that gave us the viewport.
            camera.computed.clip_from_view = match &camera.sub_camera_view {
                Some(view) => projection.get_clip_from_view_for_sub(view),
                None => projection.get_clip_from_view(),
            };
        }
    }
}
