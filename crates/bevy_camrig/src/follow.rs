//! Steps each rig, and puts its frame on the camera.

use bevy::math::bounding::{Aabb3d, BoundingVolume};
use bevy::math::{Affine3A, Vec3A};
use bevy::prelude::*;
use camrig::{Filter, Frame, Input, Probe};

use crate::affine;
use crate::camera::CameraRig;
use crate::describe::{Describer, Stance};
use crate::events::CameraEvent;
use crate::measure::Measure;
use crate::opacity::CameraFade;
use crate::sets::CamrigSystems;
use crate::solids::owner_of;
use crate::tracking::Tracking;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<CameraEvent>().add_systems(PostUpdate, (step, place).chain().in_set(CamrigSystems::Rig));
}

fn step(
    mut cameras: Query<(Entity, &mut CameraRig, &mut Tracking, &Camera, &Projection)>,
    fades: Query<&CameraFade>,
    mut events: MessageWriter<CameraEvent>,
    scene: Describer,
    (game_time, real_time): (Res<Time>, Res<Time<Real>>),
) {
    for (entity, mut rig, mut tracking, camera, projection) in &mut cameras {
        let tracking = &mut *tracking;
        if let Err(error) = rig.sync_settings() {
            warn!("camera {entity} keeps its settings: {error}");
        }
        let Some(stance) = find_target(tracking, &mut rig, &scene) else {
            tracking.local = None;
            continue;
        };
        let expected = tracking.asked.unwrap_or(Aabb3d { min: Vec3A::ZERO, max: Vec3A::ZERO });
        let world = scene.world.around(expected.translated_by(stance.feet), &mut tracking.nearby);

        let layers = rig.settings().collision.layers;
        tracking.subject = tracking.target.map(|target| scene.holder(target, &stance, rig.settings(), &world));
        let owners: Vec<_> = rig.ignore.iter().copied().chain(tracking.subject).chain([entity]).map(owner_of).collect();
        let filter = Filter::new(&owners, layers);
        if tracking.subject.is_some() {
            tracking.warnings.check_filter(entity, &filter, &scene.world, game_time.delta_secs());
            rig.set_owners(owners.iter().copied());
        }

        // With no target the rig is paused, not stopped: it still keeps clear of solids, and a shot can take over.
        let dt = if tracking.target.is_some() || rig.is_directed() { game_time.delta_secs() } else { 0.0 };
        let input = Input::new(dt, &stance.subject(), aspect(camera, projection)).with_real_dt(real_time.delta_secs());
        let input = scene.with_company(input, &stance, rig.lock_on);
        let was_blending = rig.is_blending();
        let frame = rig.step(&input, &world);

        tracking.characters.clear();
        if let Some(distance) =
            fades.get(entity).ok().map(|fade| fade.character_distance).filter(|&distance| distance > 0.0)
        {
            let mut probe = Probe::new(frame.eye(), distance);
            probe.filter = Filter::new(&owners, u32::MAX);
            world.characters(&probe, |character, distance| tracking.characters.push((character, distance)));
        }
        tracking.asked = world.asked().map(|asked| asked.translated_by(-stance.feet));

        tracking.warnings.check_status(entity, frame.status());
        let send = |kind| _ = events.write(CameraEvent { camera: entity, kind });
        tracking.reported.report(&rig, &frame, was_blending, send);
        tracking.pivot = frame.pivot().into();
        let parent = scene.hierarchy.parent(entity).and_then(|parent| scene.hierarchy.drawn_pose(parent));
        tracking.local = rig.frame().and_then(|frame| relative_to(parent, frame));
    }
}

/// None if the rig is disabled, or has never had a target.
fn find_target(tracking: &mut Tracking, rig: &mut CameraRig, scene: &Describer) -> Option<Stance> {
    let target = rig.target;
    let Some(pose) = scene.hierarchy.drawn_pose(target).filter(|_| rig.enabled) else {
        (tracking.target, tracking.subject) = (None, None);
        let rebased = Vec3::from(rig.frame()?.pivot()) - tracking.pivot;
        tracking.stance = tracking.stance.filter(|_| rig.enabled).map(|stance| stance.left_behind(rebased));
        return tracking.stance;
    };
    if tracking.target.replace(target) != Some(target) {
        tracking.measure = Measure::default();
        rig.teleport();
    }
    Some(*tracking.stance.insert(scene.stance(target, pose, &mut tracking.measure)))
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
    affine::to_transform(affine::inverse(parent)? * wanted.compute_affine())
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
