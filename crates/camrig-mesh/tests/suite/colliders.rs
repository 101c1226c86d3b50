//! Adding, moving and removing, and the cases at the edge of touching.

use camrig::{ColliderId, Filter, Probe, Sweep, World};
use camrig_mesh::{Collider, Mesh, MeshWorld, Pose, Triangle};

/// A flat square of one-metre tiles, from `corner` toward +X and +Z.
pub fn tiles([x, y, z]: [f32; 3], side: u8) -> Vec<Triangle> {
    let tile = |i: u8, j: u8| {
        let [a, b, c, d] =
            [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(u, v)| [x + f32::from(i + u), y, z + f32::from(j + v)]);
        [[a, b, c], [a, c, d]]
    };
    (0..side).flat_map(|i| (0..side).flat_map(move |j| tile(i, j))).collect()
}

fn met_below(world: &MeshWorld, x: f32) -> Option<ColliderId> {
    world.sweep(&Sweep::new([x, 5.0, 0.0], [x, -5.0, 0.0], 0.1)).unwrap().hit.map(|hit| hit.collider)
}

#[test]
fn colliders_keep_their_names_as_others_come_and_go() {
    let mut world = MeshWorld::new();
    let ids: Vec<_> = (0..21_u8).map(|x| world.add(Collider::sphere(0.3).at([x.into(), 0.0, 0.0]))).collect();
    for &id in ids.iter().step_by(2) {
        assert!(world.remove(id));
        assert!(!world.remove(id) && !world.set_pose(id, [0.0; 3]));
    }
    for (x, &id) in (0_u8..).zip(&ids) {
        assert_eq!(met_below(&world, x.into()), (x % 2 == 1).then_some(id));
    }
    assert!(!ids.contains(&world.add(Collider::sphere(0.3))));
    assert!(!world.remove(MeshWorld::LEVEL));

    assert!(world.set_pose(ids[19], [40.0, 0.0, 0.0]));
    assert_eq!((met_below(&world, 19.0), met_below(&world, 40.0)), (None, Some(ids[19])));
}

#[test]
fn a_pose_that_is_not_finite_changes_nothing() {
    let mut world = MeshWorld::new();
    let id = world.add(Collider::cuboid([1.0; 3]));
    assert!(!world.set_pose(id, [f32::NAN, 0.0, 0.0]));
    assert!(!world.set_pose(id, Pose::at([9.0; 3]).rotated([0.0; 4])));
    assert_eq!(met_below(&world, 0.0), Some(id));
}

#[test]
fn a_collider_is_moving_while_its_pose_changes() {
    let mut world = MeshWorld::new();
    let id = world.add(Collider::cuboid([1.0; 3]));
    let down = Sweep::new([0.0, 5.0, 0.0], [0.0; 3], 0.1);
    let moving = [0.0, 0.1, 0.2, 0.2]
        .map(|y| world.set_pose(id, [0.0, y, 0.0]) && world.sweep(&down).unwrap().hit.unwrap().moving);
    assert_eq!(moving, [false, true, true, false]);
}

#[test]
fn a_positive_yaw_turns_x_toward_minus_z() {
    let mut world = MeshWorld::new();
    let flag = Mesh::new(&[[[2.0, -1.0, -1.0], [2.0, -1.0, 1.0], [2.0, 1.0, 0.0]]]);
    world.add(Collider::mesh(flag).at(Pose::default().yaw_radians(std::f32::consts::FRAC_PI_2)));
    let contact = world.nearest(&Probe::new([0.0; 3], 3.0)).unwrap();
    assert!(glam::Vec3::from(contact.point).abs_diff_eq([0.0, 0.0, -2.0].into(), 1e-6), "{contact:?}");
}

#[test]
fn the_level_is_on_the_first_layer_and_never_fades() {
    let world = MeshWorld::from_triangles(&tiles([-1.0, 0.0, -1.0], 2));
    assert_eq!(met_below(&world, 0.0), Some(MeshWorld::LEVEL));
    let mut down = Sweep::new([0.0, 1.0, 0.0], [0.0, -1.0, 0.0], 0.1);
    world.occluders(&down, &mut |id| panic!("{id:?} was reported"));
    down.filter = Filter::new(&[], !MeshWorld::DEFAULT_LAYERS);
    assert_eq!(world.sweep(&down).unwrap().hit, None);
}

#[test]
fn a_sphere_at_rest_slides_over_seams_and_a_ray_does_not_fall_through_them() {
    for corner in [[0.0, 1.0, 0.0], [5000.0, 5000.0, 5000.0]] {
        let world = MeshWorld::from_triangles(&tiles(corner, 8));
        let at = |x: f32, y: f32, z: f32| [corner[0] + x, corner[1] + y, corner[2] + z];
        let hit = |from, to, radius| world.sweep(&Sweep::new(from, to, radius)).unwrap().hit;
        for radius in [0.01, 0.16, 0.3] {
            assert_eq!(hit(at(0.5, radius, 0.2), at(7.0, radius, 6.0), radius), None);
            assert!(hit(at(0.5, radius, 0.2), at(7.0, 0.0, 6.0), radius).is_some_and(|hit| hit.normal.is_some()));
        }
        assert!(hit(at(1.0, 1.0, 2.0), at(5.0, -1.0, 4.0), 0.0).is_some());
    }
}

#[test]
fn a_point_on_a_triangle_is_still_shown_a_way_out() {
    let world = MeshWorld::from_triangles(&tiles([0.0; 3], 2));
    for center in [[0.3, 0.0, 0.6], [1.0, 0.0, 1.0]] {
        let contact = world.nearest(&Probe::new(center, 0.1)).unwrap();
        assert_eq!((contact.distance, contact.normal.map(|normal| normal[1].abs())), (0.0, Some(1.0)));
    }
}

#[test]
fn thousands_of_colliders_answer_as_each_does_alone_after_moves_and_removals() {
    let place =
        |n: u32, turn: u32| [n * 37 + turn * 11, n * 53, n * 71 + turn * 29].map(|value| (value % 997) as f32 / 16.0);
    let collider = |n: u32, turn| Collider::cuboid([0.5 + (n % 5) as f32, 1.0, 2.0]).at(place(n, turn));
    let mut world = MeshWorld::new();
    let ids: Vec<_> = (0..3000).map(|n| world.add(collider(n, 0))).collect();
    let mut alone = Vec::new();
    for (n, id) in (0..).zip(ids) {
        if n % 3 == 0 {
            world.remove(id);
            continue;
        }
        let turn = n % 2 * 4;
        (0..=turn).for_each(|turn| assert!(world.set_pose(id, place(n, turn))));
        let mut own = MeshWorld::new();
        own.add(collider(n, turn));
        alone.push((id, own));
    }

    let (mut cache, mut met) = (camrig::Cache::default(), 0);
    for n in 0..300 {
        let from = place(n * 7, 1);
        let to = from.map(|coordinate| coordinate + 4.0);
        let mut sweep = Sweep::new(from, to, 0.4);
        let wanted =
            Vec::from_iter(alone.iter().filter(|(_, own)| own.sweep(&sweep).unwrap().hit.is_some()).map(|each| each.0));
        let (mut plain, mut cached) = (Vec::new(), Vec::new());
        world.occluders(&sweep, &mut |id| plain.push(id));
        world.gather(&camrig::Region::new(from, to), &mut cache);
        sweep.cache = Some(&cache);
        world.occluders(&sweep, &mut |id| cached.push(id));
        assert_eq!(plain, cached);
        plain.sort();
        assert_eq!(plain, wanted);
        met += wanted.len();
    }
    assert!(met > 100, "{met}");
}
