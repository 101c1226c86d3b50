use camrig::{Frame, Loaded, OwnerId, Rig, Settings, Setup, Subject};
use glam::Vec3;

use crate::busy::*;
use crate::support::*;

const SAMPLE: &[u8] = include_bytes!("../samples/state-v1.bin");

fn frames(game: &mut Game, rig: &mut Rig, from: usize, count: usize) -> Vec<Frame> {
    (from..from + count).map(|frame| game.play(rig, frame)).collect()
}

/// Where the part that only this build reads begins: at its layout.
fn running_part(bytes: &[u8]) -> usize {
    let other = rig(Settings::chase()).save();
    // In a new rig's state, that follows the live camera's name, two empty lists, three numbers and two flags.
    let name = other.windows(8).position(|window| window == b"\x04\0\0\0main").unwrap();
    let layout = &other[name + 8 + 8 + 12 + 2..][..8];
    bytes.windows(8).position(|window| window == layout).unwrap()
}

fn as_from_another_release(mut bytes: Vec<u8>) -> Vec<u8> {
    let layout = running_part(&bytes);
    bytes[layout] ^= 1;
    reseal(&mut bytes);
    bytes
}

#[test]
fn a_loaded_rig_gives_the_same_bits_in_mid_blend_mid_shot_and_mid_kick() {
    let (mut game, mut rig) = Game::new();
    let (mut later, mut all_at_once) = (rig.clone(), 0);
    for now in 0..game.frames() {
        if now % 3 == 0 {
            assert_eq!(later.load(&rig.save()), Ok(Loaded::Exact));
            assert_eq!((later.frame(), later.save()), (rig.frame(), rig.save()));
            let expected = frames(&mut game, &mut rig.clone(), now, 60);
            assert_eq!(frames(&mut game, &mut later, now, 60), expected, "from frame {now}");
            let is_kicked = expected[0].aim_ray().origin != expected[0].eye();
            all_at_once += usize::from(rig.is_blending() && rig.is_directed() && is_kicked);
        }
        game.play(&mut rig, now);
    }
    assert!(all_at_once >= 10, "{all_at_once}");
}

#[test]
fn state_from_another_release_keeps_the_setup_the_live_camera_and_the_view() {
    let (mut game, mut rig) = Game::new();
    for now in 0..game.frames() {
        let frame = game.play(&mut rig, now);
        if now % 25 == 24 {
            let mut later = Rig::new(Settings::chase()).unwrap();
            assert_eq!(later.load(&as_from_another_release(rig.save())), Ok(Loaded::ViewOnly));
            assert_eq!(later.setup(), rig.setup());
            assert!(later.flags().eq(rig.flags()));
            if frame.camera() != "free" {
                assert_eq!((later.yaw_degrees(), later.pitch_degrees()), (rig.yaw_degrees(), rig.pitch_degrees()));
                assert_eq!(later.distance(), rig.distance());
            }
            let next = later.update(DT, &Subject::at(Vec3::from(frame.pivot()) - PIVOT), WIDE, &game.world);
            assert!(next.is_cut() && next.status().is_safe() && next.camera() == frame.camera(), "{now}");
        }
    }
}

#[test]
fn the_kept_sample_loads() {
    let mut rig = Rig::from_saved(SAMPLE).unwrap();
    let setup: Setup = toml::from_str(include_str!("../samples/setup-v1.toml")).unwrap();
    assert_eq!(
        rig.setup().cameras.iter().map(|camera| &camera.zones).collect::<Vec<_>>(),
        setup.cameras.iter().map(|camera| &camera.zones).collect::<Vec<_>>()
    );
    assert_eq!((rig.setup().blends, &rig.settings().compose), (setup.blends, &setup.cameras[0].settings.compose));
    assert_eq!((rig.live_camera(), rig.flags().collect()), ("aim", vec!["aiming"]));
    assert_eq!((rig.yaw_degrees(), rig.pitch_degrees(), rig.distance()), (40.0, 10.0, 3.0));
    assert!(rig.settings().look.invert_y);

    // It is 0.3 m outside the arena, which still holds it, and the zoom is half as much again.
    let outside = Vec3::X * 7.7;
    assert!(
        on_screen(walk(&mut rig, 1.0, &(), |_| outside).last().unwrap(), outside + PIVOT).unwrap().x > 0.0,
        "the shoulder is swapped"
    );
    rig.set_flag("aiming", false).unwrap();
    assert_eq!((step(&mut rig, outside, &()).camera(), rig.distance()), ("boss", 6.0));
}

#[test]
fn loading_keeps_the_games_own_closures_and_owners() {
    let mut saved = rig(Settings::orbit());
    saved.set_owners([OwnerId(1)]);
    let world = world_of([wall_at(2.0).owner(OwnerId(1)), wall_at(3.0).owner(OwnerId(2))]);
    assert!(boom(&stand(&mut Rig::from_saved(&saved.save()).unwrap(), 0.0, &world)) > 2.5);

    let mut later = rig(Settings::chase());
    later.set_owners([OwnerId(2)]);
    later.add_constraint(|_, wish| wish.set_fov_degrees(33.0));
    later.load(&saved.save()).unwrap();
    let frame = stand(&mut later, 0.0, &world);
    assert!(boom(&frame) < 2.0 && frame.lens().fov_degrees == 33.0);
}

#[test]
fn state_that_is_cut_short_or_damaged_is_refused_and_the_rig_runs_on() {
    let mut rig = rig(Settings::orbit());
    let (bytes, mut twin) = (Rig::new(Settings::chase()).unwrap().save(), rig.clone());
    let mut refusal = |bytes: &[u8]| rig.load(bytes).unwrap_err().to_string();
    for length in (0..40).chain((40..bytes.len()).step_by(37)) {
        assert!(refusal(&bytes[..length]).contains("`state` is cut short"), "{length}");
    }
    for place in (20..bytes.len()).step_by(13).chain(8..12) {
        let mut damaged = bytes.clone();
        damaged[place] ^= 1 << (place % 8);
        assert!(refusal(&damaged).contains("is damaged"), "{place}");
    }
    assert!(refusal(&[&bytes[..], b"\n"].concat()).contains("is damaged"));
    assert!(refusal(b"version = 1\n").contains("some other kind of data"));
    let mut newer = bytes.clone();
    newer[8] = 2;
    reseal(&mut newer);
    assert!(refusal(&newer).contains("is version 2"));
    assert_eq!(stand(&mut rig, 0.2, &()), stand(&mut twin, 0.2, &()));
}

/// Set `CAMRIG_FORGERIES` for a longer run.
#[test]
fn forged_state_never_leads_to_a_panic_or_a_frame_that_is_not_finite() {
    let tries = std::env::var("CAMRIG_FORGERIES").map_or(1500, |count| count.parse().unwrap());
    let floats = [0.0, -1.0, 1e-30, 3e4, -3e8, 1e14, -1e14, f32::INFINITY, f32::NEG_INFINITY];
    let patches: Vec<Vec<u8>> = floats
        .map(|float| float.to_le_bytes().to_vec())
        .into_iter()
        .chain([0, 1, 2, 9, 255].map(|byte| vec![byte]))
        .collect();
    let (mut game, mut rig) = Game::new();
    let mut states = Vec::new();
    for now in 0..game.frames() {
        if now % 11 == 0 {
            let bytes = rig.save();
            states.push((now, running_part(&bytes), bytes));
        }
        game.play(&mut rig, now);
    }

    let (mut seed, mut loaded, mut panics) = (1_u64, 0, 0);
    let mut random = |below: usize| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 33) as usize % below
    };
    for _ in 0..tries {
        let (now, start, bytes) = &states[random(states.len())];
        let mut forged = bytes.clone();
        for _ in 0..=random(4) {
            let patch = &patches[random(patches.len())];
            forged[start + random(bytes.len() - start - 12)..][..patch.len()].copy_from_slice(patch);
        }
        reseal(&mut forged);
        let run = std::panic::AssertUnwindSafe(|| {
            loaded += usize::from(rig.load(&forged) == Ok(Loaded::Exact));
            for frame in frames(&mut game, &mut rig, *now, 30) {
                assert!(eye(&frame).is_finite() && rotation(&frame).is_finite() && frame.lens().near.is_finite());
            }
        });
        // Each is reported, so that one run shows every place that needs a check.
        panics += usize::from(std::panic::catch_unwind(run).is_err());
    }
    assert_eq!(panics, 0);
    assert!(loaded > tries / 5, "only {loaded} forgeries were taken");
}
