//! The cameras that are not on a boom: `fixed`, `rail` and `free`.

use camrig::{Frame, Input, Rig, Settings, Status, Subject, World};
use glam::{Vec3, vec3};

use crate::support::*;

const HAIRPIN: [[f32; 3]; 5] =
    [[-6.0, 3.0, 8.0], [-6.0, 3.0, -6.0], [0.0, 3.0, -10.0], [6.0, 3.0, -6.0], [6.0, 3.0, 8.0]];

fn eye_step(a: &Frame, b: &Frame) -> f32 {
    eye(a).distance(eye(b))
}

fn cuts(frames: &[Frame]) -> usize {
    frames.iter().filter(|frame| frame.is_cut()).count()
}

/// Frames of a pause, with the stick held.
fn fly(rig: &mut Rig, [right, up, forward]: [f32; 3], seconds: f32, world: &dyn World) -> Vec<Frame> {
    let frames = times(seconds, 60).map(|_| {
        rig.fly(right, up, forward);
        rig.step(&Input::new(0.0, &Subject::at(Vec3::ZERO), WIDE).with_real_dt(DT), world)
    });
    frames.collect()
}

#[test]
fn a_fixed_camera_stays_put_behind_a_wall_watches_and_sweeps_no_boom() {
    let (world, mut rig) = (world_of([wall_at(2.0)]), rig(Settings::fixed([1.0, 3.0, 8.0])));
    for (t, frame) in times(3.0, 60).zip(walk(&mut rig, 3.0, &world, |t| Vec3::X * (30.0 * t - 45.0))) {
        assert_at(eye(&frame), vec3(1.0, 3.0, 8.0), 1e-4);
        assert!(on_screen(&frame, PIVOT + Vec3::X * (30.0 * t - 45.0)).unwrap().length() < 0.5);
        assert!(frame.status() == Status::Clear && frame.pose() == frame.chase_pose());
        assert!(frame.query_count() <= 10, "{}", frame.query_count());
    }
}

#[test]
fn a_fixed_camera_keeps_bob_out_of_the_view() {
    let frames = walk(&mut rig(Settings::fixed([0.0, 1.5, 5.0])), 3.0, &(), |t| Vec3::Y * 0.05 * (15.0 * t).sin());
    // Rigid, it would nod by 0.01 radians.
    assert!(frames[60..].iter().all(|frame| forward(frame).y.abs() < 0.004));
}

#[test]
fn a_fixed_camera_in_a_wall_is_pushed_out_where_it_is() {
    let frame = stand(&mut rig(Settings::fixed([0.0, 2.0, 2.9])), 0.2, &world_of([wall_at(2.0)]));
    assert_at(eye(&frame), vec3(0.0, 2.0, 3.0 + frame.lens().radius()), 0.01);
    assert!(on_screen(&frame, PIVOT).unwrap().length() < 1e-4);
}

#[test]
fn a_blend_to_a_fixed_camera_and_back_watches_the_subject_and_leaves_the_players_view_alone() {
    let mut rig = rig(Settings::orbit());
    rig.set_yaw_degrees(20.0);
    rig.wheel(2.0);
    let before = stand(&mut rig, 1.0, &());
    rig.blend_to(Settings::fixed([-2.0, 2.0, -5.0]), 1.5).unwrap();
    let mut frames = walk(&mut rig, 2.0, &(), |_| Vec3::ZERO);
    assert_at(eye(&frames[90]), vec3(-2.0, 2.0, -5.0), 1e-5);
    rig.look([300.0, 0.0]);
    rig.blend_to(Settings::orbit(), 1.5).unwrap();
    frames.extend(walk(&mut rig, 1.5, &(), |_| Vec3::ZERO));

    assert!(cuts(&frames) == 0 && !rig.is_blending());
    assert!(frames.iter().all(|frame| boom(frame) > 2.0 && on_screen(frame, PIVOT).unwrap().length() < 1e-3));
    assert_at(eye(frames.last().unwrap()), eye(&before), 1e-4);
}

#[test]
fn a_blend_to_a_camera_that_cannot_be_reached_is_one_cut_each_way() {
    let (world, mut rig) = (world_of([wall_at(6.0)]), rig(Settings::orbit()));
    stand(&mut rig, 0.0, &world);
    for (settings, end) in [(Settings::fixed([0.0, 2.0, 9.0]), 9.0), (Settings::orbit(), 4.0)] {
        rig.blend_to(settings, 1.0).unwrap();
        let frames = walk(&mut rig, 1.1, &world, |_| Vec3::ZERO);
        assert_eq!((cuts(&frames), eye(&frames[66]).z), (1, end));
        assert!(frames.windows(2).all(|pair| pair[1].is_cut() || (eye(&pair[0]).z < 6.0) == (eye(&pair[1]).z < 6.0)));
    }
}

#[test]
fn a_rail_camera_stands_nearest_the_subject_plus_its_lead() {
    let settings =
        tuned(Settings::rail([[-10.0, 3.0, 6.0], [1.0, 3.0, 6.0], [10.0, 3.0, 6.0]]), |s| s.rail.lead = -2.0);
    let frames = walk(&mut rig(settings), 12.0, &(), |t| {
        Vec3::X * if t < 6.0 { (3.0 * t).min(5.0) } else { -3.0 * (t - 6.0) + 5.0 }
    });
    assert_at(eye(&frames[0]), vec3(-2.0, 3.0, 6.0), 1e-2);
    assert_at(eye(&frames[350]), vec3(3.0, 3.0, 6.0), 1e-2);
    assert_eq!(frames[350].eye(), frames[351].eye());
    assert_at(eye(&frames[720]), vec3(-10.0, 3.0, 6.0), 1e-2);
}

#[test]
fn a_rail_camera_goes_round_to_the_other_arm_only_when_that_is_clearly_nearer() {
    for height in [0.0, -20.0] {
        let mut rig = rig(Settings::rail(HAIRPIN));
        let dithering = walk(&mut rig, 5.0, &(), |t| vec3(-(3.0 * t).cos(), height, 6.0));
        assert!(dithering.iter().all(|frame| eye(frame).x < -5.0));
        let crossed = walk(&mut rig, 6.0, &(), |t| vec3((1.0 + 3.0 * t).min(4.0), height, 6.0));
        assert!(eye(&crossed[360]).x > 5.0 && crossed.iter().any(|frame| eye(frame).z < -9.9));
        let fastest = greatest_step(&crossed, eye_step) / DT;
        assert!((11.0..12.1).contains(&fastest), "{fastest}");
    }
}

#[test]
fn a_closed_rail_has_no_seam() {
    let ring =
        (0..8).map(|step| (step as f32 * std::f32::consts::FRAC_PI_4).sin_cos()).map(|(x, z)| [8.0 * x, 3.0, 8.0 * z]);
    let mut rig = rig(tuned(Settings::rail(ring), |s| s.rail.closed = true));
    let frames = walk(&mut rig, 16.0, &(), |t| vec3(4.0 * t.sin(), 0.0, 4.0 * t.cos()));
    // A curve through eight points is not quite a circle.
    frames[120..].windows(2).for_each(|pair| assert_near(eye_step(&pair[0], &pair[1]) / DT, 8.0, 1.0));
}

#[test]
fn a_rail_that_is_no_curve_is_refused_by_field() {
    let problem = |points: &[[f32; 3]]| Rig::new(Settings::rail(points.iter().copied())).unwrap_err().to_string();
    assert_eq!(problem(&[]), "`rail.points` must have at least 2 points, not 0");
    assert_eq!(problem(&[[0.0; 3]]), "`rail.points` must have at least 2 points, not 1");
    assert!(problem(&[[0.0; 3], [f32::NAN; 3]]).starts_with("`rail.points[1]` must be finite"));
    assert!(problem(&[[0.0; 3]; 1001]).starts_with("`rail.points` must have at most 1000"));
    assert_eq!(Rig::new(Settings::fixed([f32::NAN; 3])).unwrap_err().field(), "fixed.eye");
    for closed in [false, true] {
        let mut rig = rig(tuned(Settings::rail([[1.0, 3.0, 4.0]; 3]), |s| s.rail.closed = closed));
        assert_eq!(stand(&mut rig, 0.1, &()).eye(), [1.0, 3.0, 4.0]);
    }
}

#[test]
fn a_free_camera_starts_from_the_view_flies_in_a_pause_and_gives_the_view_back() {
    let mut rig = rig(Settings::shoulder());
    let before = stand(&mut rig, 0.5, &());
    rig.blend_to(Settings::free(), 0.3).unwrap();
    assert!(
        fly(&mut rig, [0.0; 3], 0.5, &())
            .iter()
            .all(|frame| eye_step(frame, &before) < 1e-5 && turn(frame, &before) < 1e-3)
    );

    let frames = fly(&mut rig, [1.0, 0.0, 0.0], 6.0, &());
    assert_near(eye_step(&frames[60], &frames[61]) / DT, 4.0, 0.01);
    assert!(frames.iter().all(|frame| boom(frame) < 10.001) && boom(&frames[360]) > 9.9);
    rig.look([100.0, 0.0]);
    rig.wheel(5.0);
    let turned = fly(&mut rig, [0.0; 3], 1.0, &());
    assert!(turn(&turned[0], &before) > 5.0 && turned[60].lens().fov_degrees < 50.0);

    rig.blend_to(Settings::shoulder(), 0.5).unwrap();
    let back = fly(&mut rig, [0.0; 3], 0.5, &());
    assert!(cuts(&back) == 0 && eye_step(&back[30], &before) < 1e-5 && turn(&back[30], &before) < 1e-3);
}

#[test]
fn a_free_camera_slides_along_a_wall() {
    let (world, mut rig) = (world_of([wall_at(5.0)]), rig(Settings::free()));
    let frames = fly(&mut rig, [0.7, 0.0, -0.7], 2.0, &world);
    assert!(cuts(&frames) == 1 && frames.iter().all(|frame| eye(frame).z <= 5.0 - frame.lens().radius()));
    assert_near((eye(&frames[120]).x - eye(&frames[60]).x) / 2.8, 1.0, 0.02);
    assert!(frames[60..].iter().all(|frame| (eye(frame).z - eye(&frames[60]).z).abs() < 0.002));
}

#[test]
fn a_fixed_camera_and_a_rail_ride_their_mount_through_a_rebase() {
    for base in [Settings::fixed([0.0, 3.0, 6.0]), Settings::rail([[-9.0, 3.0, 6.0], [9.0, 3.0, 6.0]])] {
        let (mut rig, mut shift) = (rig(tuned(base, |s| s.mount = Some("train".into()))), Vec3::ZERO);
        for (index, t) in times(3.0, 60).enumerate() {
            if index == 90 {
                shift = vec3(-200.0, 0.0, 50.0);
                rig.rebase(shift);
            }
            let (position, turned) = (shift + Vec3::X * 30.0 * t, glam::Quat::from_rotation_y(0.3 * t));
            rig.move_mount("train", position, turned).unwrap();
            let frame = step(&mut rig, position, &());
            assert_at(eye(&frame), position + turned * vec3(0.0, 3.0, 6.0), 2e-3);
            assert_eq!(frame.is_cut(), index == 0);
        }
        assert_eq!(rig.move_mount("train", [0.0; 3], [0.0; 4]).unwrap_err().field(), "rotation");
    }
}

#[test]
fn rail_and_free_cameras_stay_in_their_volume() {
    let confined =
        |settings| rig(tuned(settings, |s| s.confine = vec![camrig::Zone::cuboid([0.0, 3.0, 5.0], [6.0; 3])]));
    let railed = walk(&mut confined(Settings::new(camrig::Preset::Rail)), 4.0, &(), |t| Vec3::X * 2.0 * t);
    assert!(railed.iter().all(|frame| shows(frame, frame.pivot().into())));
    for frames in [railed, fly(&mut confined(Settings::free()), [1.0, 0.0, 0.0], 4.0, &())] {
        assert!(frames.iter().all(|frame| eye(frame).x < 3.001) && eye(&frames[240]).x > 2.9);
    }
}
