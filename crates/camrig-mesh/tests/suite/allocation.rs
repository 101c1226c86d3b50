//! A frame's work allocates nothing.

use camrig::{Cache, Probe, Region, Sweep, World};
use camrig_mesh::{Collider, MeshWorld};

use crate::colliders::tiles;

#[test]
fn queries_and_moves_allocate_nothing() {
    let mut world = MeshWorld::from_triangles(&tiles([0.0; 3], 60));
    let ids: Vec<_> =
        (0..600_u16).map(|x| world.add(Collider::cuboid([1.0; 3]).at([f32::from(x) / 12.0, 1.0, 9.0]))).collect();
    let mut cache = Cache::default();
    world.gather(&Region::new([0.0; 3], [1.0; 3]), &mut cache);

    let mut answers = 0;
    let counted = allocation_counter::measure(|| {
        for x in (1..50_u8).map(f32::from) {
            world.set_pose(ids[0], [x, 1.0, 7.0]);
            world.gather(&Region::new([0.0; 3], [x + 1.0; 3]), &mut cache);
            let (mut sweep, mut probe) =
                (Sweep::new([x, 2.0, 5.0], [x, -1.0, 12.0], 0.2), Probe::new([x, 0.5, 5.0], 1.0));
            (sweep.cache, probe.cache) = (Some(&cache), Some(&cache));
            answers += usize::from(world.sweep(&sweep).unwrap().hit.is_some() && world.nearest(&probe).is_some());
            world.occluders(&sweep, &mut |_| ());
        }
    });
    assert_eq!((counted.count_total, answers), (0, 49));
}
