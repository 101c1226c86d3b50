use camrig::{Frame, Rig, Settings};
use camrig_mesh::MeshWorld;
use glam::{Vec3, vec3};

use crate::support::*;

const OFFSET: Vec3 = Vec3::new(0.0, 1.5 + 10.392_305, 6.0);

/// A low house about the origin, with a door in each end wall.
fn house() -> (MeshWorld, camrig::ColliderId) {
    let ends = [-5.0, 5.0].into_iter().flat_map(|x: f32| {
        [([0.0, -4.0], [3.0, -0.12]), ([0.0, 0.6], [3.0, 4.0]), ([1.4, -0.12], [3.0, 0.6])]
            .map(|([y0, z0], [y1, z1])| block([x - 0.1, y0, z0], [x + 0.1, y1, z1]))
    });
    let mut world = world_of(ends.chain([block([-99.0, -1.0, -99.0], [99.0, 0.0, 99.0])]));
    let roof = world.add(block([-5.0, 3.0, -4.0], [5.0, 3.3, 4.0]));
    (world, roof)
}

#[test]
fn roofs_walls_and_low_doors_are_reported_and_do_not_move_it() {
    let (world, roof) = house();
    // From outside, and from indoors.
    for start in [-12.0, -2.0] {
        let feet = |t: f32| Vec3::X * (start + 4.0 * t);
        let frames = walk(&mut rig(Settings::top_down()), 7.0, &world, feet);
        let in_the_open = walk(&mut rig(Settings::top_down()), 7.0, &(), feet);
        for (t, (frame, open)) in times(7.0, 60).zip(frames.iter().zip(&in_the_open)) {
            assert_at(eye(frame), eye(open), 0.02);
            assert!(turn(frame, open) < 1e-3 && frame.is_cut() == (t == 0.0));
            assert!(frame.occluders().contains(&roof) || feet(t).x.abs() > 4.5, "{t}");
        }
    }
}

#[test]
fn a_switch_indoors_gets_over_the_roof_and_back_by_one_cut_each_way() {
    let (world, mut rig) = (house().0, rig(Settings::orbit()));
    stand(&mut rig, 0.1, &world);
    for (settings, place) in [(Settings::top_down(), Some(OFFSET)), (Settings::orbit(), None)] {
        rig.switch_to(settings, 0.5).unwrap();
        let frames = walk(&mut rig, 2.0, &world, |_| Vec3::ZERO);
        assert_eq!(frames.iter().filter(|frame| frame.is_cut()).count(), 1);
        match place {
            Some(place) => assert_at(eye(&frames[120]), place, 1e-3),
            None => assert!(eye(&frames[120]).y < 3.0),
        }
    }
}

#[test]
fn the_eye_does_not_enter_a_tower() {
    let world = world_of([block([5.0, 0.0, 3.0], [12.0, 30.0, 12.0])]);
    for frame in walk(&mut rig(Settings::top_down()), 7.0, &world, |t| Vec3::X * 4.0 * t) {
        let gap = eye(&frame).distance(eye(&frame).clamp(vec3(5.0, 0.0, 3.0), vec3(12.0, 30.0, 12.0)));
        assert!(gap > frame.lens().radius() && shows(&frame, frame.pivot().into()), "{}", eye(&frame));
    }
}

#[test]
fn the_yaw_is_fixed_or_turns_in_eased_steps() {
    let pushed = |rig: &mut Rig, frames: usize| -> Vec<Frame> {
        let push = |index| {
            rig.stick([if index < frames { -1.0 } else { 0.0 }, 0.4]);
            step(rig, Vec3::ZERO, &());
            rig.frame().unwrap().clone()
        };
        (0..120).map(push).collect()
    };
    assert_at(eye(&pushed(&mut rig(Settings::top_down()), 30)[119]), OFFSET, 1e-5);

    let mut rig = rig(tuned(Settings::top_down(), |s| s.top_down.step_degrees = 90.0));
    // A brush of the stick, a flick, and a push held for half a turn's worth.
    for (frames, yaw) in [(2, 0.0), (8, 90.0), (45, -90.0)] {
        let frames = pushed(&mut rig, frames);
        assert_eq!((rig.yaw_degrees(), rig.pitch_degrees()), (yaw, 60.0));
        assert!(greatest_step(&frames, turn) < 8.0);
        assert_at(
            eye(&frames[119]),
            vec3(6.0 * f32::sin(yaw.to_radians()), OFFSET.y, 6.0 * f32::cos(yaw.to_radians())),
            1e-3,
        );
    }
}
