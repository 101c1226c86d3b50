//! Dithering copies of the pipelines that Bevy has made.

use bevy::asset::load_embedded_asset;
use bevy::platform::collections::{HashMap, HashSet};
use bevy::prelude::*;
use bevy::render::Extract;
use bevy::render::render_resource::{CachedRenderPipelineId, PipelineCache, RenderPipelineDescriptor};
use bevy::shader::{ShaderDefVal, ShaderImport};

use super::levels::SHIFTS;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variant {
    Ready(CachedRenderPipelineId),
    Compiling,
    /// The pipeline has no fragment shader, or a game's own that does not import the fade.
    Unsupported,
}

#[derive(Resource)]
pub(super) struct Variants {
    /// Each of Bevy's fragment shaders, and ours that dithers it.
    wrappers: [(Handle<Shader>, Handle<Shader>); 2],
    /// By the pipeline that is copied, and the field that the copy reads.
    queued: HashMap<(CachedRenderPipelineId, usize), Option<CachedRenderPipelineId>>,
}

/// The shaders that import `bevy_camrig::fade`.
#[derive(Resource, Default)]
pub(super) struct Importers(HashSet<AssetId<Shader>>);

/// This runs again if the device is lost, along with every pipeline.
pub(super) fn init(mut commands: Commands, server: Res<AssetServer>) {
    let wrappers = [
        (server.load("embedded://bevy_pbr/render/pbr.wgsl"), load_embedded_asset!(&*server, "standard.wgsl")),
        (
            server.load("embedded://bevy_pbr/render/pbr_prepass.wgsl"),
            load_embedded_asset!(&*server, "standard_prepass.wgsl"),
        ),
    ];
    commands.insert_resource(Variants { wrappers, queued: HashMap::new() });
}

pub(super) fn extract_importers(
    mut events: Extract<MessageReader<AssetEvent<Shader>>>,
    shaders: Extract<Res<Assets<Shader>>>,
    mut importers: ResMut<Importers>,
) {
    if events.read().count() > 0 {
        let is_fade = |import: &ShaderImport| import.module_name().starts_with("bevy_camrig::fade");
        importers.0 =
            shaders.iter().filter(|(_, shader)| shader.imports.iter().any(is_fade)).map(|(id, _)| id).collect();
    }
}

impl Variants {
    /// Starts to compile it, the first time that it is asked for.
    pub fn get(
        &mut self,
        base: CachedRenderPipelineId,
        field: usize,
        cache: &PipelineCache,
        importers: &Importers,
    ) -> Variant {
        // Until then its descriptor may not be in the cache, nor its shader loaded.
        if cache.get_render_pipeline(base).is_none() {
            return Variant::Compiling;
        }
        let queue = || {
            let descriptor = dithering(cache.get_render_pipeline_descriptor(base), field, &self.wrappers, importers)?;
            Some(cache.queue_render_pipeline(descriptor))
        };
        match *self.queued.entry((base, field)).or_insert_with(queue) {
            Some(id) if cache.get_render_pipeline(id).is_some() => Variant::Ready(id),
            Some(_) => Variant::Compiling,
            None => Variant::Unsupported,
        }
    }
}

fn dithering(
    base: &RenderPipelineDescriptor,
    field: usize,
    wrappers: &[(Handle<Shader>, Handle<Shader>)],
    importers: &Importers,
) -> Option<RenderPipelineDescriptor> {
    let mut descriptor = base.clone();
    let fragment = descriptor.fragment.as_mut()?;
    if let Some((_, wrapper)) = wrappers.iter().find(|(standard, _)| *standard == fragment.shader) {
        (fragment.shader, fragment.entry_point) = (wrapper.clone(), Some("dithered".into()));
    } else if !importers.0.contains(&fragment.shader.id()) {
        return None;
    }
    fragment.shader_defs.push(ShaderDefVal::UInt("CAMRIG_FADE_SHIFT".into(), SHIFTS[field]));
    Some(descriptor)
}
