use camrig::{Input, Preset, Settings, Subject};
use glam::vec3;

use crate::support::*;

#[test]
fn a_steady_update_allocates_nothing() {
    let mut world =
        world_of((0..20).map(|i| block([i as f32, 0.0, 1.0], [i as f32 + 0.1, 3.0, 1.1])).chain([wall_at(3.0)]));
    world.add(block([4.0, 0.0, 0.5], [6.0, 3.0, 1.5]).foliage());
    world.add(camrig_mesh::Collider::mesh(camrig_mesh::Mesh::new(&[[
        [-50.0, 0.0, 50.0],
        [50.0, 0.0, 50.0],
        [0.0, 0.0, -90.0],
    ]])));
    for &preset in Preset::ALL {
        let mut rig = rig(Settings::new(preset));
        rig.add_constraint(|_, wish| wish.set_fov_degrees(65.0));
        step(&mut rig, vec3(0.0, 0.0, 0.0), &world);
        let mut obstructed = 0;
        let counted = allocation_counter::measure(|| {
            for t in times(5.0, 60) {
                rig.look([9.0, (3.0 * t).sin()]);
                let subject = Subject::at([4.0 * t, 0.0, 0.9 * t.sin()]).facing(t);
                let frame = rig.step(&Input::new(DT, &subject, WIDE).with_target([9.0, 1.0, -4.0]), &world);
                obstructed += usize::from(frame.status() != camrig::Status::Clear || !frame.occluders().is_empty());
            }
        });
        assert_eq!(counted.count_total, 0, "{preset}");
        assert!(obstructed > 0, "{preset} met nothing");
    }
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(vec![1]))).count_total, 1);
}
