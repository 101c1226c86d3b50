//! The player can see the subject, and is not blinded by it.

use camrig::{Frame, Input, Preset, Settings, Shot, Subject};
use glam::{Vec3, vec3};

use crate::support::*;

const FOLLOWING: [Preset; 6] =
    [Preset::Orbit, Preset::Chase, Preset::Sidescroll, Preset::LockOn, Preset::Vehicle, Preset::TopDown];

fn climb(a: &Frame, b: &Frame) -> f32 {
    (eye(b).y - eye(a).y).abs()
}

#[test]
fn no_speed_and_no_lag_loses_the_subject_or_its_feet() {
    for preset in FOLLOWING {
        for way in [Vec3::X, Vec3::NEG_Y, Vec3::Y, Vec3::Z, Vec3::NEG_Z, vec3(0.6, -0.8, 0.0)] {
            for follow_time in [Settings::new(preset).follow_time, 1.0] {
                let mut rig =
                    rig(tuned(Settings::new(preset), |s| (s.follow_time, s.sidescroll.depth) = (follow_time, 1e4)));
                // Out at up to 90 m/s, and back as fast.
                let feet = |t: f32| way * 60.0 * (1.0 - (1.5 * t).cos());
                for (t, frame) in times(4.0, 60).zip(walk(&mut rig, 4.0, &(), feet)) {
                    assert!(
                        shows(&frame, feet(t) + PIVOT) && shows(&frame, feet(t)),
                        "{preset} {way} {follow_time} {t}"
                    );
                    // A vehicle's distance grows by a fifth, and the two lags are at right angles.
                    assert!(
                        boom(&frame) < 1.2 * (1.0 + 2_f32.sqrt()) * rig.distance(),
                        "{preset} {way} {follow_time} {t}"
                    );
                }
            }
        }
    }
}

#[test]
fn the_subject_fades_by_its_size_and_the_lens() {
    let opacity = |distance: f32, change: fn(&mut Settings)| {
        let settings = tuned(Settings::orbit(), |s| {
            s.distance = distance;
            change(s);
        });
        stand(&mut rig(settings), 0.0, &()).subject_opacity()
    };
    assert_eq!((opacity(1.1, |_| ()), opacity(0.5, |_| ())), (1.0, 0.0));
    assert_near(opacity(0.7, |_| ()), 0.6, 0.08);
    assert_near(opacity(2.1, |s| s.pivot_height = 4.5), opacity(0.7, |_| ()), 1e-3);
    assert_eq!(opacity(0.7, |s| s.pivot_height = 0.5), 1.0);
    assert!(opacity(2.0, |s| s.lens.fov_degrees = 15.0) < 0.2);
    // Over the shoulder, the same lens does not have it in the picture.
    assert_eq!(opacity(2.0, |s| (s.lens.fov_degrees, s.shoulder) = (15.0, 0.8)), 1.0);

    assert_eq!(opacity(0.5, |s| s.fade.by_cover = false), 1.0);
    assert_eq!(opacity(0.5, |s| s.fade.opaque_beyond = 0.4), 1.0);
    assert_eq!(stand(&mut rig(tuned(Settings::chase(), |s| s.distance = 0.5)), 0.0, &()).subject_opacity(), 1.0);
}

#[test]
fn a_close_up_is_not_faded() {
    let mut rig = rig(Settings::orbit());
    rig.play(Shot::fixed([0.0, 1.6, -0.8], [0.0, 1.6, 0.0]).fov_degrees(30.0)).unwrap();
    assert_eq!(stand(&mut rig, 0.1, &world_of([wall_at(0.7)])).subject_opacity(), 1.0);
}

#[test]
fn steps_stay_out_of_every_view_but_a_rigid_one() {
    for sign in [1.0, -1.0] {
        let stairs = |t: f32| vec3(0.0, sign * 0.18 * (4.0 * t).floor(), -t);
        for preset in FOLLOWING.into_iter().chain([Preset::Shoulder]) {
            let steepest = greatest_step(&walk(&mut rig(Settings::new(preset)), 4.0, &(), stairs), climb);
            assert!(steepest < 0.07, "{preset} {sign}: {steepest}");
        }
        for preset in [Preset::Shoulder, Preset::Chase] {
            let rigid = tuned(Settings::new(preset), |s| s.follow_time = 0.0);
            assert_near(greatest_step(&walk(&mut rig(rigid), 2.0, &(), stairs), climb), 0.18, 1e-5);
        }
    }
    let running = walk(&mut rig(Settings::shoulder()), 1.0, &(), |t| Vec3::X * 6.0 * t).pop().unwrap();
    assert_at(eye(&running), vec3(6.5, 1.5, 2.0), 0.015);
}

#[test]
fn a_crouch_is_eased_whether_by_a_setting_or_by_a_bone() {
    for preset in FOLLOWING.into_iter().chain([Preset::Shoulder]) {
        for by_bone in [false, true] {
            let mut rig = rig(Settings::new(preset));
            let mut frames = vec![stand(&mut rig, 0.1, &())];
            let mut subject = Subject::at(Vec3::ZERO);
            if by_bone {
                subject = subject.with_pivot([0.0, 1.1, 0.0]);
            } else {
                rig.set_settings(tuned(rig.settings().clone(), |s| (s.pivot_height, s.body_height) = (1.1, 0.6)))
                    .unwrap();
            }
            frames.extend(times(3.0, 60).map(|_| rig.update(DT, &subject, WIDE, &())));
            let most = if by_bone { 0.1 } else { 0.04 };
            assert!(greatest_step(&frames, climb) < most, "{preset} {by_bone}: {}", greatest_step(&frames, climb));
            assert_near(climb(&frames[0], &frames[181]), 0.4, 1e-3);
        }
    }
}

#[test]
fn a_subject_that_crawls_under_something_takes_the_eye_with_it() {
    let world = world_of([block([-9.0, -1.0, -40.0], [9.0, 0.0, 9.0]), block([-9.0, 0.8, -30.0], [9.0, 4.0, -2.0])]);
    for preset in [Preset::Orbit, Preset::Shoulder, Preset::Chase] {
        // The game may lower the pivot as well, or only the body.
        for pivot_height in [0.5, 1.5] {
            let crawling = tuned(Settings::new(preset), |s| (s.pivot_height, s.body_height) = (pivot_height, 0.35));
            let frames = walk(&mut rig(crawling), 10.0, &world, |t| Vec3::NEG_Z * 1.2 * t);
            assert!(frames[1..].iter().all(|frame| !frame.is_cut() && frame.status().is_safe()));
            let (last, body) = (&frames[600], vec3(0.0, 0.35, -12.0));
            assert!(eye(last).y < 0.8 && (-12.0..-7.0).contains(&eye(last).z), "{preset}: {}", eye(last));
            assert!(shows(last, body) || last.subject_opacity() == 0.0, "{preset} {pivot_height}: {}", eye(last));
        }
    }
}

#[test]
fn a_jump_on_the_spot_does_not_nod_the_chase_camera_even_on_a_slope() {
    let mut rig = rig(Settings::chase());
    let standing = Subject::at(Vec3::ZERO).on_ground([0.0, 0.9, 0.4]);
    let before = rig.update(DT, &standing, WIDE, &());
    for t in times(0.7, 60) {
        let frame = rig.update(DT, &Subject::at(Vec3::Y * (7.0 * t - 10.0 * t * t)).in_air(), WIDE, &());
        assert!(turn(&before, &frame) < 1e-3);
    }
}

#[test]
fn a_subject_that_outruns_the_teleport_distance_is_cut_to_once() {
    for (speed, told) in [(700.0, true), (700.0, false), (3000.0, false)] {
        let mut rig = rig(Settings::orbit());
        let cuts = |frames: Vec<Frame>| frames.iter().filter(|frame| frame.is_cut()).count();
        // The first frame, and then one to learn the speed.
        assert_eq!(cuts(walk(&mut rig, 1.0, &(), |t| Vec3::NEG_Z * speed * t)), 2);
        if told {
            rig.teleport();
        }
        assert_eq!(cuts(walk(&mut rig, 1.0, &(), |t| Vec3::X * (500.0 + speed * t))), 1);
    }
}

#[test]
fn lock_on_uncovers_a_close_target_of_any_height_on_any_screen() {
    for aspect in [WIDE, 9.0 / 16.0] {
        for target in [
            vec3(0.0, 1.2, -1.2),
            vec3(0.0, 0.3, -1.0),
            vec3(1.5, 0.8, 1.5),
            vec3(0.0, 6.0, -3.0),
            vec3(0.0, -5.0, -4.0),
        ] {
            let mut rig = rig(Settings::lock_on());
            let input = Input::new(DT, &Subject::at(Vec3::ZERO), aspect).with_target(target);
            let frame = std::iter::repeat_with(|| rig.step(&input, &())).nth(60).unwrap();
            assert!(shows(&frame, PIVOT) && shows(&frame, target), "{aspect} {target}");
            let sight = (0..=200).map(|step| eye(&frame).lerp(target, step as f32 / 200.0));
            let clearance = sight.map(|at| at.distance(Vec3::Y * at.y.clamp(0.25, 1.55))).fold(f32::MAX, f32::min);
            assert!(clearance > 0.25, "{aspect} {target}: {clearance}");
        }
    }
}

#[test]
fn a_side_view_keeps_its_lead_through_a_stop_and_a_step_back() {
    let mut rig = rig(Settings::sidescroll());
    // A run, a gradual stop at 21 m, a step back, and then a run back.
    let x = |t: f32| match t {
        ..3.0 => 6.0 * t,
        ..4.0 => 21.0 - 3.0 * (4.0 - t).powi(2),
        ..7.0 => 21.0 - 2.0 * (t - 5.0).clamp(0.0, 1.0),
        _ => 19.0 - 6.0 * (t - 7.0),
    };
    let frames = walk(&mut rig, 10.0, &(), |t| Vec3::X * x(t));
    assert!(frames[..300].windows(2).all(|pair| eye(&pair[1]).x >= eye(&pair[0]).x - 1e-5));
    let lead = |t: f32| eye(&frames[(t * 60.0) as usize]).x - x(t);
    assert!(
        lead(5.0) > 0.5 && lead(7.0) > lead(5.0) && lead(10.0) < -1.0,
        "{} {} {}",
        lead(5.0),
        lead(7.0),
        lead(10.0)
    );
}

#[test]
fn a_side_view_shows_what_is_under_a_fall() {
    let feet = |t: f32| Vec3::NEG_Y * 10.0 * t * t;
    let frame = walk(&mut rig(Settings::sidescroll()), 1.5, &(), feet).pop().unwrap();
    assert_near(on_screen(&frame, feet(1.5) + PIVOT).unwrap().y, 0.3, 0.05);
}
