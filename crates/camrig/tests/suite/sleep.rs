//! A camera that has gone to sleep against a solid wakes when that goes, whenever it does.

use camrig::Settings;
use glam::Vec3;

use crate::support::*;

#[test]
fn the_boom_and_the_shoulder_come_back_after_a_stand_of_any_length() {
    let (behind, beside) = (wall_at(1.0), block([0.4, -9.0, -9.0], [1.0, 9.0, 9.0]));
    for (settings, solid) in [(Settings::orbit(), behind), (Settings::shoulder(), beside)] {
        let (open, world) = (eye(&step(&mut rig(settings.clone()), Vec3::ZERO, &())), world_of([solid]));
        let mut standing = rig(settings);
        for _ in 0..150 {
            assert!(eye(&step(&mut standing, Vec3::ZERO, &world)).distance(open) > 0.2);
            assert_at(eye(&stand(&mut standing.clone(), 5.0, &())), open, 1e-3);
        }
    }
}
