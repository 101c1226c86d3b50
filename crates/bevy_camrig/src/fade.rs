//! Chooses each camera's opacity for its subject, for what stands in the way, and for characters near the eye.

use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use camrig::Frame;

use crate::camera::CameraRig;
use crate::hierarchy::Hierarchy;
use crate::opacity::{CameraFade, Faded, FadedMeshes};
use crate::sets::CamrigSystems;
use crate::solids::{CameraWorld, entity_of};
use crate::tracking::Tracking;

pub(crate) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, (choose, mark).chain().in_set(CamrigSystems::Fade));
}

#[derive(SystemParam)]
struct Scenery<'w, 's> {
    hierarchy: Hierarchy<'w, 's>,
    world: CameraWorld<'w, 's>,
    meshes: Query<'w, 's, (), With<Mesh3d>>,
}

impl Scenery<'_, '_> {
    fn meshes_under(&self, root: Entity) -> impl Iterator<Item = Entity> {
        self.hierarchy.family(root).filter(|&entity| self.meshes.contains(entity))
    }

    /// A collider with nothing to show stands in for its parent's mesh, or for the body whose only collider it is.
    fn drawn_for(&self, solid: Entity) -> Entity {
        if self.meshes_under(solid).next().is_some() {
            return solid;
        }
        let parent = self.hierarchy.parent(solid).filter(|&parent| self.meshes.contains(parent));
        let is_alone =
            |&body: &Entity| self.hierarchy.family(body).all(|it| it == solid || self.world.bounds(it).is_none());
        parent.or_else(|| self.world.rigid_body(solid).filter(is_alone)).unwrap_or(solid)
    }
}

fn choose(
    mut cameras: Query<(&Camera, &CameraRig, &Tracking, &CameraFade, &mut FadedMeshes)>,
    scenery: Scenery,
    time: Res<Time<Real>>,
) {
    for (camera, rig, tracking, fade, mut faded) in &mut cameras {
        let FadedMeshes { meshes, occluders } = &mut *faded;
        let view = rig.frame().zip(tracking.subject).filter(|_| camera.is_active);
        let in_the_way = view.map_or(&[][..], |(frame, _)| frame.occluders());
        let in_the_way: Vec<_> = in_the_way.iter().filter_map(|&id| Some(scenery.drawn_for(entity_of(id)?))).collect();
        ease_occluders(occluders, &in_the_way, fade, time.delta_secs());

        meshes.clear();
        let mut fade_out = |root: Entity, opacity: f32| {
            for mesh in scenery.meshes_under(root) {
                meshes.entry(mesh).and_modify(|least| *least = least.min(opacity)).or_insert(opacity);
            }
        };
        occluders.iter().for_each(|(&root, &opacity)| fade_out(root, opacity));
        let Some((frame, subject)) = view else { continue };
        if fade.subject {
            fade_out(subject, frame.subject_opacity());
        }
        for &(character, distance) in &tracking.characters {
            fade_out(character, opacity_near_eye(distance, frame, fade));
        }
    }
}

fn ease_occluders(occluders: &mut EntityHashMap<f32>, in_the_way: &[Entity], fade: &CameraFade, dt: f32) {
    for &root in in_the_way {
        occluders.entry(root).or_insert(1.0);
    }
    let step = if fade.occluder_time > 0.0 { dt / fade.occluder_time } else { 1.0 };
    occluders.retain(|root, opacity| {
        let goal = if in_the_way.contains(root) { fade.occluder_opacity.max(0.0) } else { 1.0 };
        *opacity = goal.clamp(*opacity - step, *opacity + step);
        *opacity < 1.0
    });
}

/// By distance alone, so that however fast a character comes it is gone before the eye is inside it.
fn opacity_near_eye(distance: f32, frame: &Frame, fade: &CameraFade) -> f32 {
    // A model reaches a little beyond its capsule, and the near plane beyond the eye.
    let gone_within = (fade.character_distance / 3.0).max(frame.lens().radius());
    ((distance - gone_within) / (fade.character_distance - gone_within).max(1e-3)).clamp(0.0, 1.0)
}

fn mark(
    mut commands: Commands,
    cameras: Query<&FadedMeshes, With<CameraRig>>,
    mut marked: Query<(Entity, &mut Faded)>,
) {
    let mut least = EntityHashMap::<f32>::new();
    for (&mesh, &opacity) in cameras.iter().flat_map(|faded| &faded.meshes).filter(|&(_, &opacity)| opacity < 1.0) {
        least.entry(mesh).and_modify(|least| *least = least.min(opacity)).or_insert(opacity);
    }
    for (mesh, mut faded) in &mut marked {
        match least.remove(&mesh) {
            Some(opacity) => _ = faded.set_if_neq(Faded { opacity }),
            None => _ = commands.entity(mesh).try_remove::<Faded>(),
        }
    }
    for (mesh, opacity) in least {
        commands.entity(mesh).try_insert(Faded { opacity });
    }
}
