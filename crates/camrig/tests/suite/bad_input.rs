use camrig::{
    BadInput, ColliderId, Contact, Hit, Input, Platform, Preset, Probe, Rig, Settings, Status, Subject, Sweep, Swept,
    Unavailable, World,
};
use glam::{Vec3, vec3};
use proptest::prelude::*;

use crate::support::*;

const NAN: f32 = f32::NAN;

/// Answers every sweep with a hit at this distance, and this normal.
struct Nonsense(f32, [f32; 3]);

impl World for Nonsense {
    fn sweep(&self, _: &Sweep<'_>) -> Result<Swept, Unavailable> {
        Ok(Swept::new(Some(Hit::new(ColliderId(1), self.0, [0.0; 3], self.1))))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        Some(Contact::new(ColliderId(1), NAN, [0.0; 3], probe))
    }
}

#[test]
fn a_bad_frame_gives_the_last_pose_and_leaves_no_trace() {
    let world = world_of([wall_at(3.0)]);
    let good = Subject::at([1.0, 0.0, 0.0]);
    let input = |dt, subject: Subject, aspect| Input::new(dt, &subject, aspect);
    let fine = input(DT, good, WIDE);
    let cases: [(Input, &dyn World, BadInput); 16] = [
        (input(NAN, good, WIDE), &world, BadInput::Time),
        (input(-DT, good, WIDE), &world, BadInput::Time),
        (fine.with_real_dt(f32::INFINITY), &world, BadInput::Time),
        (input(DT, good, 0.0), &world, BadInput::Viewport),
        (input(DT, good, f32::INFINITY), &world, BadInput::Viewport),
        (input(DT, good, NAN), &world, BadInput::Viewport),
        (input(DT, Subject::at([NAN, 0.0, 0.0]), WIDE), &world, BadInput::Subject),
        (input(DT, Subject::at([f32::MAX; 3]), WIDE), &world, BadInput::Subject),
        (input(DT, good.facing(NAN), WIDE), &world, BadInput::Subject),
        (input(DT, good.with_up([0.0; 3]), WIDE), &world, BadInput::Subject),
        (fine.with_target([0.0, NAN, 0.0]), &world, BadInput::Target),
        (fine.on_platform(Platform::new(1, [0.0; 3], [0.0; 4])), &world, BadInput::Platform),
        (fine, &Nonsense(NAN, [0.0, 1.0, 0.0]), BadInput::World),
        (fine, &Nonsense(-3.0, [0.0, 1.0, 0.0]), BadInput::World),
        (fine, &Nonsense(1e9, [0.0, 1.0, 0.0]), BadInput::World),
        (fine, &Nonsense(0.1, [NAN; 3]), BadInput::World),
    ];
    for &preset in Preset::ALL {
        for (input, bad_world, cause) in cases {
            let mut rig = rig(Settings::new(preset));
            let last = walk(&mut rig, 0.5, &world, |t| vec3(t, 0.0, 2.0 * t)).pop().unwrap();
            let mut untouched = rig.clone();
            let frame = rig.step(&input, bad_world);
            assert_eq!(
                (frame.status(), frame.pose(), frame.lens()),
                (Status::BadInput(cause), last.pose(), last.lens())
            );
            assert!(!frame.status().is_safe());
            let on = |t| vec3(0.5 + t, 0.0, 1.0 - t);
            assert_eq!(walk(&mut rig, 0.5, &world, on), walk(&mut untouched, 0.5, &world, on), "{cause}");
        }
    }
}

#[test]
fn a_control_that_is_not_finite_is_dropped_and_named() {
    let calls: [fn(&mut Rig); 8] = [
        |rig| rig.look([NAN, 0.0]),
        |rig| rig.stick([0.0, f32::INFINITY]),
        |rig| rig.keys(0.0, 0.0, NAN),
        |rig| rig.wheel(NAN),
        |rig| rig.set_yaw_degrees(NAN),
        |rig| rig.set_pitch_degrees(f32::INFINITY),
        |rig| rig.set_distance(NAN),
        |rig| rig.rebase([NAN; 3]),
    ];
    for call in calls {
        let mut rig = rig(Settings::orbit());
        let before = stand(&mut rig, 0.1, &());
        call(&mut rig);
        assert_eq!(step(&mut rig, Vec3::ZERO, &()).status(), Status::BadInput(BadInput::Control));
        assert_eq!(step(&mut rig, Vec3::ZERO, &()), before);
    }
}

#[test]
fn a_bad_first_frame_is_finite_and_is_no_frame() {
    let mut rig = rig(Settings::orbit());
    let frame = rig.update(DT, &Subject::at([NAN; 3]), WIDE, &());
    assert!(eye(&frame).is_finite() && rotation(&frame).is_normalized() && rig.frame().is_none());
    assert!(step(&mut rig, Vec3::ZERO, &()).is_cut() && rig.frame().is_some());
}

#[test]
fn a_mode_that_wishes_for_nan_is_refused() {
    let mut rig = rig(Settings::orbit());
    rig.add_constraint(|_, wish| wish.set_rotation([0.0; 4]));
    assert_eq!(step(&mut rig, Vec3::ZERO, &()).status(), Status::BadInput(BadInput::Pose));
}

#[test]
fn bad_settings_are_refused_by_name_and_the_old_ones_stay() {
    let mut rig = rig(Settings::orbit());
    let error = rig.set_settings(tuned(Settings::chase(), |s| s.lens.fov_degrees = 200.0)).unwrap_err();
    assert_eq!(error.to_string(), "`lens.fov_degrees` must be from 1 to 179, not 200");
    assert_eq!(rig.set_settings(tuned(Settings::chase(), |s| s.distance = NAN)).unwrap_err().field(), "distance");
    assert_eq!(
        rig.set_settings(tuned(Settings::chase(), |s| s.min_distance = 99.0)).unwrap_err().field(),
        "min_distance"
    );
    assert_eq!(rig.blend_to(Settings::chase(), -1.0).unwrap_err().field(), "seconds");
    assert_eq!(rig.settings(), &Settings::orbit());
}

/// Ordinary numbers, and every kind of extreme one.
fn any_number() -> impl Strategy<Value = f32> {
    let extremes = vec![0.0, -0.0, 1e-30, 1e-7, 1e-4, 9e3, 9e8, -9e8, f32::MAX, f32::MIN_POSITIVE, NAN];
    prop_oneof![6 => 0.0_f32..3.0, 2 => -3.0_f32..0.0, 2 => prop::sample::select(extremes)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn no_numbers_make_a_frame_that_is_not_finite(
        first in prop::sample::select(Preset::ALL),
        frames in prop::collection::vec((0_usize..28, prop::array::uniform16(any_number())), 1..24),
    ) {
        let world = world_of([wall_at(1.0), block([-9.0, -1.0, -9.0], [9.0, 0.0, 9.0])]);
        let mut rig = rig(tuned(Settings::new(first), |s| (s.authored_span, s.top_down.step_degrees) = (Some(1.0), 45.0)));
        for (index, (action, n)) in frames.into_iter().enumerate() {
            let other = Settings::new(Preset::ALL[(index + action) % Preset::ALL.len()]);
            let mut subject = Subject::at([n[0], n[1], n[2]]).facing(n[3]);
            match action {
                0..5 => drop(rig.blend_to(other, n[4])),
                5 => drop(rig.change_subject(other, n[4])),
                6 => rig.look([n[4], n[5]]),
                7 => rig.stick([n[4], n[5]]),
                8 => rig.keys(n[4], n[5], n[6]),
                9 => rig.wheel(n[4]),
                10 => rig.set_distance(n[4]),
                11 => rig.set_pitch_degrees(n[4]),
                12 => rig.rebase([n[4], n[5], n[6]]),
                13 => subject = subject.with_up([n[4], n[5], n[6]]),
                14 => subject = subject.with_pivot([n[4], n[5], n[6]]),
                15 => subject = subject.with_span(n[4]),
                16 => subject = subject.on_ground([n[4], n[5], n[6]]),
                17 => subject = subject.in_air(),
                18 | 19 => drop(rig.set_settings(tuned(rig.settings().clone(), |s| {
                    (s.follow_time, s.calm.anticipation_time, s.calm.hold_time) = (n[4].abs(), n[5].abs(), n[6].abs());
                    (s.calm.recovery_time, s.calm.thin_width) = (n[14].abs(), n[15].abs());
                }))),
                20 => subject = subject.with_body_up([n[4], n[5], n[6]]),
                21 => rig.set_view(camrig::View::Back),
                22 => prop_assert!(Vec3::from(rig.move_direction([n[4], n[5]])).is_finite()),
                23 => prop_assert!(rig.aim_hit(n[4], &world).is_none_or(|hit| hit.distance.is_finite())),
                _ => {}
            }
            let mut input = Input::new(n[7].abs(), &subject, n[8].abs()).with_target([n[9], n[10], n[11]]);
            if action % 3 == 0 {
                input = input.on_platform(Platform::new(1, [n[12], 0.0, 0.0], [0.0, n[13], n[14], 1.0]));
            }
            if action % 4 == 0 {
                input = input.with_water([0.0, n[15], 0.0]);
            }
            let frame = rig.step(&input, &world);
            let lens = frame.lens();
            prop_assert!(eye(&frame).is_finite() && rotation(&frame).is_normalized(), "{frame:?}");
            prop_assert!(lens.near > 0.0 && lens.radius().is_finite() && (0.0..=1.0).contains(&frame.subject_opacity()));
            prop_assert!(frame.view_matrix().as_flattened().iter().all(|number| number.is_finite()));
            prop_assert!(Vec3::from(frame.listener().eye).is_finite());
            prop_assert_ne!(frame.status(), Status::BadInput(BadInput::World));
        }
    }
}
