//! Times the plugin's systems against Bevy's own transform propagation, in the same frames.

use std::time::{Duration, Instant};

use avian3d::prelude::Collider;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_camrig::prelude::*;

const ENTITIES: usize = 20_000;
/// So many are within 10 m of the subject. The rest are from 30 to 500 m away.
const NEAR: usize = 50;
const WARM_UP_FRAMES: usize = 120;
const FRAMES: usize = 600;

#[derive(Clone, Copy)]
enum Crowd {
    Meshes,
    Colliders,
    ChildColliders,
}

/// Walks in a circle of 1 m round this point, and turns as it goes.
#[derive(Component)]
struct Walker(Vec3);

#[derive(Resource, Default)]
struct Stamps(Vec<Instant>);

fn main() {
    println!("{ENTITIES} moving entities, of which {NEAR} are near. Medians of {FRAMES} frames.\n");
    println!("| Entities | Plugin, µs | Propagation, µs | Ratio |\n|---|---|---|---|");
    for (name, crowd) in [
        ("Meshes that are not solids", Crowd::Meshes),
        ("Colliders", Crowd::Colliders),
        ("Bodies, each with a collider as its child", Crowd::ChildColliders),
    ] {
        let [plugin, propagation] = measure(crowd).map(|time| time.as_secs_f64() * 1e6);
        println!("| {name} | {plugin:.0} | {propagation:.0} | {:.2} |", plugin / propagation);
    }
}

fn measure(crowd: Crowd) -> [Duration; 2] {
    let stamp = || |mut stamps: ResMut<Stamps>| stamps.0.push(Instant::now());
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, TransformPlugin, AssetPlugin::default(), CamrigPlugin))
        .init_asset::<Mesh>()
        .init_resource::<Stamps>()
        .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(1.0 / 60.0)))
        .add_systems(Update, walk)
        .add_systems(
            PostUpdate,
            (
                stamp().before(CamrigSystems::Bindings),
                stamp().after(CamrigSystems::Fade).before(TransformSystems::Propagate),
                stamp().after(TransformSystems::Propagate),
            ),
        )
        // One system at a time, so that each stamp falls between them. Propagation still uses every core.
        .edit_schedule(PostUpdate, |schedule| _ = schedule.set_executor(SingleThreadedExecutor::new()));
    populate(app.world_mut(), crowd);
    app.finish();
    (0..WARM_UP_FRAMES + FRAMES).for_each(|_| app.update());

    let frames = app.world().resource::<Stamps>().0.chunks(3).skip(WARM_UP_FRAMES);
    [0, 1].map(|stage| {
        let mut times: Vec<_> = frames.clone().map(|stamps| stamps[stage + 1] - stamps[stage]).collect();
        times.sort();
        times[times.len() / 2]
    })
}

fn populate(world: &mut World, crowd: Crowd) {
    world.spawn((Collider::cuboid(1000.0, 1.0, 1000.0), Transform::from_xyz(0.0, -0.5, 0.0)));
    world.spawn((Collider::cuboid(8.0, 3.0, 0.5), Transform::from_xyz(0.0, 1.5, 4.5)));
    let player = world.spawn((Walker(Vec3::ZERO), Transform::IDENTITY)).id();
    world.spawn(CameraRig::new(player));

    let (mesh, collider) = (Mesh3d(world.add_asset(Capsule3d::new(0.3, 1.2))), Collider::capsule(0.3, 1.2));
    for index in 0..ENTITIES {
        let distance = match index < NEAR {
            true => 3.0 + 6.0 * index as f32 / NEAR as f32,
            false => 30.0 + 470.0 * index as f32 / ENTITIES as f32,
        };
        let center = Quat::from_rotation_y(index as f32 * 2.4) * vec3(0.0, 0.9, distance);
        let mut entity = world.spawn((Walker(center), Transform::from_translation(center)));
        match crowd {
            Crowd::Meshes => entity.insert(mesh.clone()),
            Crowd::Colliders => entity.insert(collider.clone()),
            Crowd::ChildColliders => entity.with_child((collider.clone(), Transform::IDENTITY)),
        };
    }
}

fn walk(mut walkers: Query<(&Walker, &mut Transform)>, time: Res<Time>) {
    for (Walker(center), mut transform) in &mut walkers {
        transform.rotation = Quat::from_rotation_y(time.elapsed_secs() * 1.5 + center.x);
        transform.translation = center + transform.rotation * Vec3::X;
    }
}
