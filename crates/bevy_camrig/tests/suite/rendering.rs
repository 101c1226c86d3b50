//! The dither, drawn by a real renderer and counted pixel by pixel.

use std::sync::{Arc, Mutex};

use bevy::asset::uuid_handle;
use bevy::camera::RenderTarget;
use bevy::core_pipeline::prepass::{DeferredPrepass, DepthPrepass, MotionVectorPrepass, NormalPrepass};
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::log::LogPlugin;
use bevy::material::OpaqueRendererMethod;
use bevy::prelude::*;
use bevy::render::batching::gpu_preprocessing::{GpuPreprocessingMode, GpuPreprocessingSupport};
use bevy::render::gpu_readback::{Readback, ReadbackComplete};
use bevy::render::pipelined_rendering::PipelinedRenderingPlugin;
use bevy::render::render_resource::{AsBindGroup, TextureFormat, TextureUsages};
use bevy::render::{RenderApp, RenderPlugin, RenderStartup};
use bevy::shader::ShaderRef;
use bevy::window::ExitCondition;
use bevy::winit::WinitPlugin;
use bevy_camrig::prelude::*;

const SIDE: usize = 64;
const SHADER: Handle<Shader> = uuid_handle!("6c1b3c5e-0d0b-4f43-9a41-3f0d6f1f7c21");
const SOURCE: &str = "
#import bevy_pbr::forward_io::VertexOutput
#import bevy_camrig::fade::dither

@fragment
fn fragment(in: VertexOutput) -> @location(0) vec4<f32> {
    dither(in.position, in.instance_index);
    return vec4(1.0, 0.0, 0.0, 1.0);
}";

#[derive(Asset, AsBindGroup, TypePath, Clone)]
struct OwnMaterial {}

impl Material for OwnMaterial {
    fn fragment_shader() -> ShaderRef {
        SHADER.into()
    }
}

/// The shares of the middle of a camera's picture that were red and green, in each frame so far.
type Shares = Arc<Mutex<Vec<[f32; 2]>>>;

fn add_camera(app: &mut App, target: Entity, extras: impl Bundle) -> (Entity, Shares) {
    let mut image = Image::new_target_texture(SIDE as u32, SIDE as u32, TextureFormat::Rgba8UnormSrgb, None);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let image = app.world_mut().resource_mut::<Assets<Image>>().add(image);
    let shares = Shares::default();
    let seen = shares.clone();
    app.world_mut().spawn(Readback::texture(image.clone())).observe(move |picture: On<ReadbackComplete>| {
        let middle = || (24..40).flat_map(|y| (24..40).map(move |x| 4 * (y * SIDE + x)));
        let share = |channel: usize| middle().filter(|at| picture.data[at + channel] > 200).count() as f32 / 256.0;
        seen.lock().unwrap().push([share(0), share(1)]);
    });
    let camera = (CameraRig::new(target), CameraFade::NONE, RenderTarget::from(image), Msaa::Off, Tonemapping::None);
    (app.world_mut().spawn((camera, extras)).id(), shares)
}

/// Runs until each camera shows this much of the red bush, and the green wall through the rest of it.
fn wait_for(app: &mut App, cameras: &[(Entity, Shares)], opacities: [f32; 3]) {
    let latest = || cameras.iter().map(|(_, shares)| shares.lock().unwrap().last().copied()).collect::<Vec<_>>();
    let wanted = opacities.map(|opacity| Some([opacity, 1.0 - opacity]));
    for _ in 0..200 {
        app.update();
        if latest() == wanted {
            return;
        }
    }
    panic!("{:?} is not {wanted:?}", latest());
}

fn check<Extras: Bundle + Default>(name: &str, is_own_material: bool, method: OpaqueRendererMethod, uses_gpu: bool) {
    println!("{name}");
    let mut app = App::new();
    let plugins =
        DefaultPlugins.set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() });
    let plugins = plugins.set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() });
    app.add_plugins(plugins.disable::<WinitPlugin>().disable::<PipelinedRenderingPlugin>().disable::<LogPlugin>())
        .add_plugins((CamrigPlugin, MaterialPlugin::<OwnMaterial>::default()));
    while app.plugins_state() == bevy::app::PluginsState::Adding {
        bevy::tasks::tick_global_task_pools_on_main_thread();
    }
    if !uses_gpu {
        let support = GpuPreprocessingSupport { max_supported_mode: GpuPreprocessingMode::None };
        let keep = move |mut commands: Commands| commands.insert_resource(support);
        app.sub_app_mut(RenderApp).insert_resource(support).add_systems(RenderStartup, keep);
    }
    app.finish();
    app.cleanup();

    let world = app.world_mut();
    world.resource_mut::<Assets<Shader>>().insert(&SHADER, Shader::from_wgsl(SOURCE, "own.wgsl")).unwrap();
    let slab = Mesh3d(world.add_asset(Cuboid::new(3.0, 3.0, 0.2)));
    let [red, green] = [LinearRgba::RED, LinearRgba::GREEN].map(|color| {
        let material = StandardMaterial { unlit: true, cull_mode: None, opaque_render_method: method, ..default() };
        MeshMaterial3d(world.add_asset::<StandardMaterial>(StandardMaterial { base_color: color.into(), ..material }))
    });
    let own = MeshMaterial3d(world.add_asset::<OwnMaterial>(OwnMaterial {}));
    world.spawn((slab.clone(), green, Transform::from_xyz(0.0, 1.5, -0.5)));
    let mut bush = world.spawn((slab, Obstacle::Foliage, Transform::from_xyz(0.0, 1.5, 2.0)));
    match is_own_material {
        true => bush.insert(own),
        false => bush.insert(red),
    };
    let target = world.spawn(Transform::IDENTITY).id();
    let cameras = [(); 3].map(|()| add_camera(&mut app, target, Extras::default()));
    wait_for(&mut app, &cameras, [1.0; 3]);
    cameras.iter().for_each(|(_, shares)| shares.lock().unwrap().clear());

    for opacities in [[0.25, 0.75, 1.0], [1.0, 0.5, 0.0], [1.0; 3]] {
        for ((camera, _), opacity) in cameras.iter().zip(opacities) {
            let mut fade = app.world_mut().get_mut::<CameraFade>(*camera).unwrap();
            (fade.occluder_opacity, fade.occluder_time) = (opacity, 0.0);
        }
        wait_for(&mut app, &cameras, opacities);
    }
    for (_, shares) in &cameras[..2] {
        let shares = shares.lock().unwrap();
        assert!(shares.iter().all(|&[red, green]| red >= 0.25 && red + green == 1.0), "it blinked: {shares:?}");
    }
}

#[test]
#[ignore = "needs a GPU, or a software driver such as lavapipe"]
fn each_camera_draws_its_own_share_of_a_faded_mesh_and_it_never_blinks() {
    use OpaqueRendererMethod::{Deferred, Forward};
    check::<()>("forward", false, Forward, true);
    check::<DepthPrepass>("depth prepass, with meshes prepared on the CPU, as in WebGL", false, Forward, false);
    check::<(DepthPrepass, NormalPrepass, MotionVectorPrepass)>("every prepass", false, Forward, true);
    check::<(DepthPrepass, DeferredPrepass)>("deferred", false, Deferred, true);
    check::<(DepthPrepass, NormalPrepass)>("a material of the game's own", true, Forward, true);
}
