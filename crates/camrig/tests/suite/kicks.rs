//! Shake, recoil, kicks of the lens and the boom, and sway.

use camrig::{Frame, Kick, Preset, Rig, Settings, World};
use glam::{Vec3, vec3};

use crate::support::*;

fn every_kind() -> [Kick; 4] {
    [Kick::shake(1.0), Kick::recoil([0.3, 1.0], 5.0), Kick::fov(20.0), Kick::distance(1.0)]
}

fn kicked(settings: Settings, kicks: impl IntoIterator<Item = Kick>) -> Rig {
    let mut rig = rig(settings);
    kicks.into_iter().for_each(|kick| rig.kick(kick).unwrap());
    rig
}

/// Standing in the open, from t = 0.
fn play(mut rig: Rig, seconds: f32, hz: u32) -> Vec<Frame> {
    let subject = camrig::Subject::at(Vec3::ZERO);
    times(seconds, hz).map(|t| rig.update(if t > 0.0 { 1.0 / hz as f32 } else { 0.0 }, &subject, WIDE, &())).collect()
}

fn offset(frame: &Frame) -> Vec3 {
    eye(frame) - Vec3::from(frame.chase_pose().eye)
}

fn degrees_off(frame: &Frame) -> f32 {
    forward(frame).distance(frame.chase_pose().forward().into()).to_degrees()
}

fn peak(frames: &[Frame], measure: impl Fn(&Frame) -> f32) -> f32 {
    frames.iter().map(measure).fold(0.0, f32::max)
}

/// Along a wall and past posts, with a burst of every kind of kick each second.
fn run_the_gauntlet(mut rig: Rig, kicks: &[Kick]) -> Vec<Frame> {
    let posts = (0..8).map(|i| block([2.0 * i as f32, 0.0, 1.0], [2.0 * i as f32 + 0.3, 3.0, 1.3]));
    let world: &dyn World = &world_of(posts.chain([wall_at(2.5)]));
    for second in 0..5u8 {
        kicks.iter().for_each(|kick| rig.kick(kick.delay(second.into())).unwrap());
    }
    walk(&mut rig, 6.0, world, |t| vec3(3.0 * t, 0.0, 0.5 * t.sin()))
}

#[test]
fn a_crash_is_about_fifteen_centimetres_and_three_degrees() {
    for seed in 0..20 {
        let settings = tuned(Settings::orbit(), |settings| settings.effects.seed = seed);
        let [crash, tap] = [1.0, 0.05].map(|size| play(kicked(settings.clone(), [Kick::shake(size)]), 1.0, 240));
        assert_near(peak(&crash, |frame| offset(frame).length()), 0.15, 0.06);
        assert_near(peak(&crash, degrees_off), 3.0, 1.2);
        assert_near(peak(&tap, degrees_off) / peak(&crash, degrees_off), 0.05, 1e-3);
    }
}

#[test]
fn each_kick_peaks_at_its_size() {
    let alone = |kick| play(kicked(Settings::orbit(), [kick]), 1.0, 240);
    assert_near(peak(&alone(Kick::fov(20.0)), |frame| frame.lens().fov_degrees), 80.0, 0.01);
    assert_near(peak(&alone(Kick::fov(-20.0)), |frame| 60.0 - frame.lens().fov_degrees), 20.0, 0.01);
    assert_near(peak(&alone(Kick::distance(1.5)), boom), 5.5, 1e-3);
    assert_near(peak(&alone(Kick::recoil([0.0, 1.0], 5.0)), |frame| forward(frame).y.asin().to_degrees()), 5.0, 0.01);
    assert_near(peak(&alone(Kick::recoil([2.0, 0.0], 5.0)), |frame| forward(frame).x.asin().to_degrees()), 5.0, 0.01);
}

#[test]
fn kicks_die_away_within_four_seconds_and_then_leave_no_trace() {
    let frames = play(kicked(Settings::orbit(), every_kind()), 8.0, 60);
    assert!(peak(&frames[240..], |frame| offset(frame).length()) < 0.001 * 0.15);
    assert!(peak(&frames[240..], degrees_off) < 0.001 * 3.0);
    assert!(peak(&frames[240..], |frame| frame.lens().fov_degrees - 60.0) < 0.001 * 20.0);
    assert_eq!(frames[480].pose(), frames[480].chase_pose());
}

#[test]
fn kicks_add_up_to_a_limit() {
    let widest = |count| {
        let rig = kicked(Settings::orbit(), std::iter::repeat_n(Kick::fov(10.0), count));
        peak(&play(rig, 1.0, 240), |frame| frame.lens().fov_degrees - 60.0)
    };
    assert_near(widest(2), 20.0, 0.01);
    assert_near(widest(1000), Settings::orbit().effects.max_fov_kick_degrees, 0.01);
}

#[test]
fn thirty_and_two_hundred_and_forty_hertz_agree() {
    let swaying = tuned(Settings::orbit(), |settings| settings.effects.sway = 2.0);
    let bursts = || [0.0, 0.21, 1.007].into_iter().flat_map(|delay| every_kind().map(|kick| kick.delay(delay)));
    let [slow, fast] = [30, 240].map(|hz| play(kicked(swaying.clone(), bursts()), 4.0, hz));
    assert!(peak(&slow, |frame| offset(frame).truncate().length()) > 0.1);
    for (slow, fast) in slow.iter().zip(fast.iter().step_by(8)) {
        assert_at(eye(slow), eye(fast), 1e-4);
        assert!(turn(slow, fast) < 1e-3);
        assert_near(slow.lens().fov_degrees, fast.lens().fov_degrees, 1e-3);
    }
}

#[test]
fn the_chase_pose_is_the_same_with_and_without_kicks() {
    for &preset in Preset::ALL {
        let [calm, shaken] = [&[][..], &every_kind()].map(|kicks| run_the_gauntlet(rig(Settings::new(preset)), kicks));
        assert!(peak(&shaken, |frame| offset(frame).length()) > 0.05, "{preset}");
        for (calm, shaken) in calm.iter().zip(&shaken) {
            assert_eq!((calm.chase_pose(), calm.movement_basis()), (shaken.chase_pose(), shaken.movement_basis()));
        }
    }
}

#[test]
fn sliders_at_zero_give_the_same_bits_as_no_kicks() {
    for &preset in Preset::ALL {
        let muted = tuned(Settings::new(preset), |settings| {
            let comfort = &mut settings.comfort;
            (comfort.shake, comfort.sway, comfort.fov_kick, comfort.recoil) = (0.0, 0.0, 0.0, 0.0);
            settings.effects.sway = 3.0;
        });
        // That slider scales what a vehicle's lens gains with speed, too.
        let plain = tuned(Settings::new(preset), |settings| settings.vehicle.extra_fov_degrees = 0.0);
        // Unlike `==`, the text tells 0 from −0.
        let [muted, plain] = [run_the_gauntlet(rig(muted), &every_kind()), run_the_gauntlet(rig(plain), &[])];
        muted.iter().zip(&plain).for_each(|(muted, plain)| assert_eq!(format!("{muted:?}"), format!("{plain:?}")));
    }
}

#[test]
fn the_roll_slider_at_zero_keeps_the_horizon_level() {
    let tilt = |roll| {
        let rig = kicked(tuned(Settings::orbit(), |settings| settings.comfort.roll = roll), [Kick::shake(1.0)]);
        peak(&play(rig, 1.0, 60), |frame| (rotation(frame) * Vec3::X).y.abs())
    };
    assert!(tilt(0.0) < 1e-6 && tilt(1.0) > 0.01, "{} {}", tilt(0.0), tilt(1.0));
}

#[test]
fn only_recoil_steers_the_aim() {
    let [shake, recoil, fov, distance] = every_kind();
    let frames = play(kicked(Settings::shoulder(), [shake, fov, distance]), 1.0, 60);
    assert!(frames.iter().all(|frame| frame.aim_ray() == frames[0].aim_ray()));
    let frame = &play(kicked(Settings::shoulder(), [recoil]), 0.05, 60)[3];
    assert_at(frame.aim_ray().direction.into(), forward(frame), 1e-6);
    assert!(degrees_off(frame) > 4.0);
}

#[test]
fn a_shake_from_a_place_falls_off_with_distance() {
    let felt = |metres: f32| {
        let rig = kicked(Settings::orbit(), [Kick::shake(1.0).at([metres, 1.5, 4.0], 20.0)]);
        peak(&play(rig, 0.5, 60), |frame| offset(frame).length())
    };
    assert_near(felt(10.0) / felt(0.0), 0.5, 1e-3);
    assert_eq!(felt(20.0), 0.0);
}

#[test]
fn sway_is_slow_and_seeded() {
    let sway = |amount, seed| {
        let settings = |settings: &mut Settings| (settings.effects.sway, settings.effects.seed) = (amount, seed);
        play(rig(tuned(Settings::orbit(), settings)), 10.0, 60)
    };
    let frames = sway(1.0, 7);
    assert_near(peak(&frames, degrees_off), 0.5, 0.25);
    assert!(greatest_step(&frames, turn) < 2.0 * DT);
    assert_near(peak(&sway(3.0, 7), degrees_off) / peak(&frames, degrees_off), 3.0, 0.01);
    assert!(frames == sway(1.0, 7) && frames != sway(1.0, 8));
}

#[test]
fn a_shake_against_a_wall_is_no_rougher_than_in_the_open() {
    let roughest = |world: &dyn World| {
        let mut rig = rig(Settings::orbit());
        stand(&mut rig, 1.0, world);
        rig.shake(1.0).unwrap();
        let frames = walk(&mut rig, 2.0, world, |_| Vec3::ZERO);
        greatest_step(&frames, |a, b| eye(a).distance(eye(b)))
    };
    let corner = world_of([wall_at(2.0), block([0.17, -9.0, -9.0], [1.0, 9.0, 9.0])]);
    let (cornered, open) = (roughest(&corner), roughest(&()));
    assert!(cornered > 0.3 * open && cornered <= 1.02 * open, "{cornered} against {open}");
}

#[test]
fn a_bad_kick_is_refused_and_the_others_go_on() {
    let cases = [
        (Kick::shake(f32::NAN), "strength"),
        (Kick::shake(-1.0), "strength"),
        (Kick::fov(f32::INFINITY), "degrees"),
        (Kick::distance(f32::NAN), "metres"),
        (Kick::recoil([0.0, 0.0], 1.0), "direction"),
        (Kick::recoil([f32::NAN, 1.0], 1.0), "direction"),
        (Kick::shake(1.0).delay(-0.1), "delay"),
        (Kick::shake(1.0).at([f32::NAN; 3], 5.0), "place"),
        (Kick::shake(1.0).at([0.0; 3], -5.0), "reach"),
    ];
    let mut rig = kicked(Settings::orbit(), every_kind());
    let untouched = rig.clone();
    for (kick, field) in cases {
        assert_eq!(rig.kick(kick).unwrap_err().field(), field);
    }
    assert_eq!(play(rig, 1.0, 60), play(untouched, 1.0, 60));
}

#[test]
fn kicks_can_be_cleared() {
    let mut rig = kicked(Settings::orbit(), [Kick::shake(1.0), Kick::fov(9.0).delay(0.5)]);
    stand(&mut rig, 0.1, &());
    rig.clear_kicks();
    assert!(play(rig, 1.0, 60).iter().all(|frame| frame.pose() == frame.chase_pose()));
}

#[test]
fn a_kick_that_makes_room_gives_the_near_plane_back() {
    let shaft = [-1.0, 1.0].map(|side| block([0.7 * side - 0.5, -9.0, -9.0], [0.7 * side + 0.5, 9.0, 9.0]));
    let (world, mut rig) = (world_of(shaft), rig(tuned(Settings::orbit(), |s| s.lens.fov_degrees = 100.0)));
    let authored = rig.settings().lens.near;
    assert!(stand(&mut rig, 0.5, &world).lens().near < authored);
    rig.kick(Kick::fov(-60.0)).unwrap();
    let frames = walk(&mut rig, 1.0, &world, |_| Vec3::ZERO);
    assert!(frames.iter().any(|frame| frame.lens().near == authored && frame.status() != camrig::Status::NearPlaneIn));
    assert!(frames.iter().all(|frame| eye(frame).x.abs() + frame.lens().radius() < 0.2));
}
