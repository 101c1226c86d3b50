//! Draws each camera's fades, by dithering.
//!
//! Bevy keeps a pipeline for each mesh in each view. Between the choice of those and the queueing of draws, a faded
//! mesh's is swapped for a copy that discards some fragments. So no material is touched, other cameras and shadows see
//! the mesh whole, and until the copy has compiled the mesh is drawn as it was.

mod levels;
mod variants;

use bevy::asset::embedded_asset;
use bevy::ecs::system::SystemParam;
use bevy::pbr::{PbrPlugin, SpecializedMaterialPipelineCache, SpecializedPrepassMaterialPipelineCache};
use bevy::prelude::*;
use bevy::render::camera::DirtySpecializationSystems;
use bevy::render::render_resource::{CachedRenderPipelineId, PipelineCache};
use bevy::render::view::RetainedViewEntity;
use bevy::render::{Render, RenderApp, RenderStartup, RenderSystems};
use bevy::shader::{ShaderDefVal, load_shader_library};

use levels::{Fades, OPAQUE};
use variants::{Importers, Variant, Variants};

pub(crate) struct DitherPlugin;

impl Plugin for DitherPlugin {
    fn build(&self, _: &mut App) {}

    /// By now the renderer is there, if there is to be one, whichever plugin was added first.
    fn finish(&self, app: &mut App) {
        if app.get_sub_app(RenderApp).is_none() || !app.is_plugin_added::<PbrPlugin>() {
            return;
        }
        load_shader_library!(app, "fade.wgsl");
        embedded_asset!(app, "standard.wgsl");
        embedded_asset!(app, "standard_prepass.wgsl");
        app.sub_app_mut(RenderApp)
            .init_resource::<Fades>()
            .init_resource::<Importers>()
            .add_systems(RenderStartup, variants::init)
            .add_systems(
                ExtractSchedule,
                (levels::extract.in_set(DirtySpecializationSystems::CheckForChanges), variants::extract_importers),
            )
            .add_systems(
                Render,
                (levels::write_flags, swap_pipelines).after(RenderSystems::Specialize).before(RenderSystems::Queue),
            );
    }
}

#[derive(SystemParam)]
struct Pipelines<'w> {
    variants: ResMut<'w, Variants>,
    cache: Res<'w, PipelineCache>,
    importers: Res<'w, Importers>,
}

impl Pipelines<'_> {
    fn variant(&mut self, base: CachedRenderPipelineId, field: usize) -> Variant {
        self.variants.get(base, field, &self.cache, &self.importers)
    }

    fn is_deferred(&self, base: CachedRenderPipelineId) -> bool {
        let deferred = ShaderDefVal::from("DEFERRED_PREPASS");
        self.cache.get_render_pipeline_descriptor(base).vertex.shader_defs.contains(&deferred)
    }

    /// The dithering pipelines for the main pass and the prepass, once both are ready. A prepass that cannot dither is
    /// left out, or its depth would show through the holes.
    fn both(
        &mut self,
        main: CachedRenderPipelineId,
        prepass: Option<CachedRenderPipelineId>,
        field: usize,
    ) -> Option<(CachedRenderPipelineId, Option<CachedRenderPipelineId>)> {
        let prepass = prepass.map(|base| (base, self.variant(base, field)));
        let Variant::Ready(main) = self.variant(main, field) else { return None };
        match prepass {
            Some((_, Variant::Ready(prepass))) => Some((main, Some(prepass))),
            Some((_, Variant::Compiling)) => None,
            // That pass is the only one that draws it.
            Some((base, Variant::Unsupported)) if self.is_deferred(base) => None,
            Some((_, Variant::Unsupported)) | None => Some((main, None)),
        }
    }
}

fn swap_pipelines(
    fades: Res<Fades>,
    mut main_passes: ResMut<SpecializedMaterialPipelineCache>,
    mut prepasses: ResMut<SpecializedPrepassMaterialPipelineCache>,
    mut pipelines: Pipelines,
) {
    for fade in &fades.all {
        let view = RetainedViewEntity::new(fade.camera, None, 0);
        let Some(main_pass) = main_passes.get_mut(&view) else { continue };
        let Some(&main) = main_pass.get(&fade.mesh) else { continue };
        let mut no_prepass = default();
        let prepass = prepasses.get_mut(&view).unwrap_or(&mut no_prepass);
        let prepass_base = prepass.get(&fade.mesh).map(|&(_, pipeline, _)| pipeline);

        // While the second field's pipeline compiles, the other camera's level is better than none.
        let dithering =
            pipelines.both(main, prepass_base, fade.field).or_else(|| pipelines.both(main, prepass_base, 0));
        let (main, prepass_pipeline) = match (fade.level, dithering) {
            (0, _) => (None, None),
            (1..OPAQUE, Some((main, prepass))) => (Some(main), prepass),
            _ => continue,
        };
        match main {
            Some(pipeline) => main_pass.insert(fade.mesh, pipeline),
            None => main_pass.remove(&fade.mesh),
        };
        match (prepass.get_mut(&fade.mesh), prepass_pipeline) {
            (Some((_, slot, _)), Some(pipeline)) => *slot = pipeline,
            _ => _ = prepass.remove(&fade.mesh),
        }
    }
}
