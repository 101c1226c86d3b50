//! Steps each rig, and puts its frame on the camera.

use bevy::math::bounding::{Aabb3d, BoundingVolume};
use bevy::math::{Affine3A, Vec3A};
use bevy::prelude::*;
use camrig::{Filter, Frame, Input, Probe};

use crate::affine;
use crate::camera::CameraRig;
use crate::describe::{Describer, Stance};
use crate::events::{CameraEvent, CameraSwitch};
use crate::measure::Measure;
use crate::opacity::CameraFade;
use crate::sets::RigStage;
use crate::solids::owner_of;
use crate::tracking::Tracking;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<CameraEvent>().add_systems(PostUpdate, (step, place).chain().in_set(RigStage::Step));
}

fn step(
    mut cameras: Query<(Entity, &mut CameraRig, &mut Tracking, &Camera, &Projection)>,
    fades: Query<&CameraFade>,
    mut commands: Commands,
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

        if let Some(target) = tracking.target {
            let subject = scene.holder(target, &stance, rig.settings(), &world);
            tracking.handover -= game_time.delta_secs();
            let before = tracking.subject.replace(subject).filter(|&before| before != subject);
            tracking.last_subject = before.or(tracking.last_subject).filter(|_| tracking.handover > 0.0);
            let passed = rig.ignore.iter().copied().chain([subject, entity]).chain(tracking.last_subject);
            tracking.owners.clear();
            tracking.owners.extend(passed.map(owner_of));
            rig.set_owners(tracking.owners.iter().copied());
            let filter = Filter::new(&tracking.owners, rig.settings().collision.layers);
            tracking.warnings.check_filter(entity, &filter, &scene.world, game_time.delta_secs());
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
            probe.filter = Filter::new(&tracking.owners, u32::MAX);
            world.characters(&probe, |character, distance| tracking.characters.push((character, distance)));
        }
        tracking.asked = world.asked().map(|asked| asked.translated_by(-stance.feet));

        tracking.warnings.check_status(entity, frame.status());
        let send = |kind| _ = events.write(CameraEvent { camera: entity, kind });
        tracking.reported.report(&rig, &frame, was_blending, send);
        if let Some(switch) = CameraSwitch::of(entity, &rig) {
            commands.trigger(switch);
        }
        tracking.pivot = frame.pivot().into();
        let parent = scene.hierarchy.parent(entity).and_then(|parent| scene.hierarchy.drawn_pose(parent));
        tracking.local = rig.frame().and_then(|frame| relative_to(parent, frame));
    }
}

/// None if the rig is disabled, or has never had a target.
fn find_target(tracking: &mut Tracking, rig: &mut CameraRig, scene: &Describer) -> Option<Stance> {
    let target = rig.target;
    let Some(pose) = scene.hierarchy.drawn_pose(target).filter(|_| rig.enabled && !tracking.is_waiting) else {
        (tracking.target, tracking.subject) = (None, None);
        // A target that is gone can still be blended from.
        rig.followed = rig.followed.filter(|_| rig.enabled).map(|_| Entity::PLACEHOLDER);
        let rebased = Vec3::from(rig.frame()?.pivot()) - tracking.pivot;
        tracking.stance = tracking.stance.filter(|_| rig.enabled).map(|stance| stance.left_behind(rebased));
        return tracking.stance;
    };
    if tracking.target.replace(target) != Some(target) {
        tracking.measure = Measure::default();
    }
    match rig.followed.replace(target) {
        Some(before) if before == target => {}
        Some(_) if rig.target_blend > 0.0 => {
            tracking.handover = rig.target_blend;
            blend_to_target(rig);
        }
        _ => rig.teleport(),
    }
    Some(*tracking.stance.insert(scene.stance(target, pose, &mut tracking.measure)))
}

fn blend_to_target(rig: &mut CameraRig) {
    let (settings, seconds) = (rig.settings().clone(), rig.target_blend);
    if let Err(error) = rig.change_subject(settings, seconds) {
        warn!("a camera cuts to its new target: `target_blend`: {error}");
        rig.teleport();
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
