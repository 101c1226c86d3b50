//! Carries opacities to the shaders, in spare bits of each mesh's flags. `MeshTag` stays the game's.

use bevy::ecs::entity::EntityHashMap;
use bevy::pbr::{MeshInputUniform, MeshUniform, RenderMeshInstances};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::batching::gpu_preprocessing::BatchedInstanceBuffers;
use bevy::render::camera::DirtySpecializations;
use bevy::render::sync_world::MainEntity;

use crate::camera::CameraRig;
use crate::opacity::FadedMeshes;

/// Opacity is counted in 32nds, as in `fade.wgsl`.
pub(super) const OPAQUE: u32 = 32;
/// Bevy leaves bits 16 to 26 of the flags free, which is room for two levels.
pub(super) const SHIFTS: [u32; 2] = [16, 21];

/// One mesh, as one camera sees it.
pub(super) struct Fade {
    pub camera: MainEntity,
    pub mesh: MainEntity,
    pub level: u32,
    /// Which of [`SHIFTS`] holds its level.
    pub field: usize,
}

#[derive(Resource, Default)]
pub(super) struct Fades {
    pub all: Vec<Fade>,
    /// The highest and lowest levels of each mesh that is dithered. A camera between them takes the nearer.
    levels: EntityHashMap<[u32; 2]>,
}

pub(super) fn extract(
    cameras: Extract<Query<(Entity, &FadedMeshes), With<CameraRig>>>,
    mut fades: ResMut<Fades>,
    mut dirty: ResMut<DirtySpecializations>,
) {
    // Bevy then gives each its own pipeline again, whether or not that is to be replaced.
    let mut requeue = |all: &[Fade]| {
        dirty.changed_renderables.extend(all.iter().filter(|fade| fade.level < OPAQUE).map(|fade| fade.mesh));
    };
    let Fades { all, levels } = &mut *fades;
    requeue(all);
    all.clear();
    levels.clear();
    for (camera, faded) in &cameras {
        for (&mesh, &opacity) in &faded.meshes {
            let level = (opacity * OPAQUE as f32).round() as u32;
            if (1..OPAQUE).contains(&level) {
                let [most, least] = levels.entry(mesh).or_insert([level; 2]);
                (*most, *least) = (level.max(*most), level.min(*least));
            }
            all.push(Fade { camera: camera.into(), mesh: mesh.into(), level, field: 0 });
        }
    }
    for fade in all.iter_mut() {
        if let Some(&[most, least]) = levels.get(&fade.mesh.id()) {
            fade.field = usize::from(fade.level.abs_diff(least) < fade.level.abs_diff(most));
        }
    }
    requeue(all);
}

/// The bits are never cleared: only a dithering pipeline reads them.
pub(super) fn write_flags(
    fades: Res<Fades>,
    mut instances: ResMut<RenderMeshInstances>,
    buffers: Option<Res<BatchedInstanceBuffers<MeshUniform, MeshInputUniform>>>,
) {
    for (&mesh, levels) in &fades.levels {
        let write = |flags: &mut u32| {
            for (level, shift) in levels.iter().zip(SHIFTS) {
                *flags = *flags & !((OPAQUE - 1) << shift) | level << shift;
            }
        };
        if let RenderMeshInstances::CpuBuilding(instances) = &mut *instances {
            if let Some(instance) = instances.get_mut(&MainEntity::from(mesh)) {
                write(&mut instance.transforms.flags);
            }
        } else if let Some(buffers) = &buffers
            && let Some(index) = instances.render_mesh_queue_data(mesh.into()).map(|it| it.current_uniform_index.0)
            && let Some(mut input) = buffers.current_input_buffer.get(index)
        {
            write(&mut input.flags);
            buffers.current_input_buffer.set(index, input);
        }
    }
}
