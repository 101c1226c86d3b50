//! A level from the user's glTF file.

use avian3d::prelude::*;
use bevy::asset::{AssetPath, RecursiveDependencyLoadState};
use bevy::gltf::Gltf;
use bevy::prelude::*;
use bevy::world_serialization::WorldInstanceReady;
use bevy_camrig::{CameraLevel, LevelRole, Obstacle};

use super::{LEVEL_SOURCE, Landmark, Level, LevelFile, Place};

const HEADROOM: f32 = 2.0;
/// A floor's normal points at least this much upward.
const FLAT: f32 = 0.8;

#[derive(Resource)]
struct Loading(Handle<Gltf>);

/// By the time that a system sees this, the meshes have their roles.
#[derive(Resource)]
struct Spawned;

pub fn plugin(app: &mut App) {
    let load = |mut commands: Commands, file: Res<LevelFile>, server: Res<AssetServer>| {
        commands.insert_resource(Loading(server.load(AssetPath::from(file.name.clone()).with_source(LEVEL_SOURCE))));
    };
    app.add_systems(Startup, load).add_systems(
        Update,
        (spawn.run_if(resource_exists::<Loading>), make_walkable.run_if(resource_added::<Spawned>)),
    );
}

fn give_up(commands: &mut Commands, file: &LevelFile, cause: impl std::fmt::Display) {
    eprintln!("error: {}: {cause}", file.name.display());
    commands.write_message(AppExit::from_code(2));
}

fn spawn(
    mut commands: Commands,
    loading: Res<Loading>,
    file: Res<LevelFile>,
    server: Res<AssetServer>,
    files: Res<Assets<Gltf>>,
) {
    if let Some(gltf) = files.get(&loading.0) {
        match gltf.default_scene.as_ref().or(gltf.scenes.first()) {
            Some(scene) => {
                let place = Transform::from_scale(Vec3::splat(file.scale));
                let level = (WorldAssetRoot(scene.clone()), CameraLevel::new(file.roles.clone()), place);
                commands
                    .spawn(level)
                    .observe(|_: On<WorldInstanceReady>, mut commands: Commands| commands.insert_resource(Spawned));
            }
            None => give_up(&mut commands, &file, "it has no scene"),
        }
    } else if let RecursiveDependencyLoadState::Failed(error) = server.recursive_dependency_load_state(&loading.0) {
        give_up(&mut commands, &file, error);
    } else {
        return;
    }
    commands.remove_resource::<Loading>();
}

fn make_walkable(
    mut commands: Commands,
    (file, meshes): (Res<LevelFile>, Res<Assets<Mesh>>),
    drawn: Query<(Entity, &Mesh3d, &LevelRole)>,
    mut cameras: Query<&mut Camera, With<ChildOf>>,
    poses: TransformHelper,
) {
    cameras.iter_mut().for_each(|mut camera| camera.is_active = false);
    let mut triangles = Vec::new();
    for (entity, mesh, _) in drawn.iter().filter(|(.., role)| role.stops_player()) {
        let (Some(mesh), Ok(pose)) = (meshes.get(mesh), poses.compute_global_transform(entity)) else { continue };
        let mut mesh = mesh.clone();
        if mesh.indices().is_none() {
            mesh.insert_indices(bevy::mesh::Indices::U32((0..mesh.count_vertices() as u32).collect()));
        }
        let placed = mesh.triangles().into_iter().flatten().map(|it| it.vertices.map(|v| pose.transform_point(v)));
        triangles.extend(placed.filter(|&[a, b, c]| Triangle3d::new(a, b, c).normal().is_ok()));
    }
    if triangles.is_empty() {
        return give_up(&mut commands, &file, "it has no triangles to stand on");
    }

    let corners = triangles.as_flattened();
    let (min, max) = corners.iter().fold((Vec3::MAX, Vec3::MIN), |(min, max), &v| (min.min(v), max.max(v)));
    let indices = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner)).collect();
    let collider = Collider::trimesh(corners.to_vec(), indices);
    let mut spots: Vec<_> = file.start.into_iter().chain(standing_room(&triangles, &collider)).collect();
    if spots.is_empty() {
        spots.push(min.midpoint(max).with_y(max.y));
    }
    // The camera meets the meshes themselves, by their roles.
    commands.spawn((RigidBody::Static, collider, Transform::IDENTITY, Obstacle::Ignored));
    commands.insert_resource(Level {
        places: spots.into_iter().map(|feet| Place { name: "", feet, yaw_degrees: 0.0 }).collect(),
        bottom: min.y - 20.0,
        landmark: Landmark { center: min.midpoint(max), radius: min.distance(max) * 0.6 },
    });
}

/// A few spots on the largest floors that have headroom. Those under a roof come first: the rest may be roofs.
fn standing_room(triangles: &[[Vec3; 3]], level: &Collider) -> Vec<Vec3> {
    let mut floors: Vec<_> = triangles.iter().map(|&[a, b, c]| Triangle3d::new(a, b, c)).collect();
    floors.retain(|floor| floor.normal().is_ok_and(|normal| normal.y > FLAT));
    floors.sort_by(|a, b| b.area().total_cmp(&a.area()));
    let ceiling = |feet: Vec3| {
        let hit = level.cast_ray(Vec3::ZERO, Quat::IDENTITY, feet + Vec3::Y * 0.01, Vec3::Y, f32::MAX, false);
        hit.map(|(height, _)| height)
    };
    let mut spots: Vec<Vec3> = Vec::new();
    for feet in floors.iter().map(Triangle3d::centroid) {
        let is_new = spots.iter().all(|spot| spot.distance(feet) > 4.0);
        if spots.len() < 12 && is_new && ceiling(feet).is_none_or(|height| height > HEADROOM) {
            spots.push(feet);
        }
    }
    spots.sort_by_key(|&feet| ceiling(feet).is_none());
    spots
}
