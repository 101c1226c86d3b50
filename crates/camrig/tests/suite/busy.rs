//! A game that uses every stage, for the tests of saved state and recordings.

use camrig::director::{Key, Mark};
use camrig::setup::Camera;
use camrig::{Actor, ColliderId, Frame, Input, Kick, Preset, Rig, Settings, Setup, Shot, Subject, Zone};
use camrig_mesh::{Collider, MeshWorld};
use glam::{Vec3, vec3};

use crate::support::*;

/// Each of its cameras is live for this many frames.
pub const SPELL: usize = 50;

pub struct Game {
    pub world: MeshWorld,
    door: ColliderId,
    cameras: Vec<String>,
}

impl Game {
    pub fn new() -> (Self, Rig) {
        let mut world =
            world_of([block([-40.0, -1.0, -40.0], [40.0, 0.0, 40.0]), block([2.5, 0.0, 2.0], [5.0, 5.0, 5.0])]);
        world.add(Collider::capsule(0.1, 4.0).at([-1.0, 2.0, 2.0]));
        world.add(Collider::sphere(0.6).at([0.5, 1.5, 1.5]).foliage());
        let door = world.add(Collider::cuboid([2.0, 3.0, 0.1]));

        let of_preset = |&preset: &Preset| {
            let settings = tuned(Settings::new(preset), |settings| {
                settings.fixed.eye = [7.0, 2.0, 7.0];
                settings.rail.points = vec![[-6.0, 3.0, 6.0], [0.0, 3.0, 8.0], [-6.0, 3.0, -6.0]];
            });
            Camera::new(preset.name(), settings)
        };
        let composed = tuned(Settings::orbit(), |settings| {
            (settings.compose.dead_zone, settings.compose.time, settings.compose.group) = ([0.1, 0.1], 0.4, true);
            settings.confine = vec![Zone::cuboid([0.0; 3], [9.0; 3]), Zone::sphere([-6.0, 2.0, 0.0], 4.0)];
        });
        let flagged: Vec<Camera> = Preset::ALL.iter().map(of_preset).chain([Camera::new("group", composed)]).collect();
        let cameras = flagged.iter().map(|camera| camera.name.clone()).collect();

        let lift = Zone::cuboid([0.0; 3], [2.0, 4.0, 9.0]).named("lift");
        let mut setup = Setup::from(Settings::orbit()).with_camera(Camera::new("rival", Settings::chase()).zone(lift));
        setup.cameras.extend(flagged.into_iter().map(|camera| camera.priority(1).blend(0.6)));
        setup.cameras[2..].iter_mut().for_each(|camera| camera.when = Some(camera.name.clone()));
        (Self { world, door, cameras }, Rig::from_setup(setup).unwrap())
    }

    /// The frames in which each camera has a turn, and then none.
    pub fn frames(&self) -> usize {
        (self.cameras.len() + 1) * SPELL
    }

    /// One frame, which depends only on its number and the rig.
    pub fn play(&mut self, rig: &mut Rig, frame: usize) -> Frame {
        let t = frame as f32 * DT;
        for pose in [t - DT, t].map(|t| [-2.0 * (2.0 * t).sin(), 1.5, 3.0]) {
            self.world.set_pose(self.door, pose);
        }
        for (index, name) in self.cameras.iter().enumerate() {
            rig.set_flag(name, frame % self.frames() / SPELL == index + 1).unwrap();
        }
        rig.move_zone("lift", [3.0 * t.cos(), 1.0, 0.0], 10.0 * t).unwrap();
        rig.set_actors([Actor::new([5.0 * t.sin(), 1.0, -4.0], 1.0).id("boss")]).unwrap();
        rig.look([6.0 * t.sin(), 2.0 * t.cos()]);
        rig.stick([0.3, 0.0]);
        rig.fly(0.5, 0.0, 1.0);
        match frame % 170 {
            10 => rig.kick(Kick::shake(0.8).delay(0.2)).unwrap(),
            30 => rig.wheel(t.sin()),
            60 => assert!(rig.play(Shot::fixed([6.0, 2.0, 6.0], PIVOT).hold(0.5).blend_in(0.4).blend_out(0.4)).is_ok()),
            70 => rig.shake(0.5).unwrap(),
            120 => {
                let path = Shot::path(
                    [Key::CHASE, Key::new([-4.0, 3.0, 2.0], PIVOT), Key::new([-4.0, 2.0, -2.0], PIVOT)],
                    0.3,
                );
                let dialogue = Shot::two_shot(Mark::PIVOT, Mark::actor("boss")).hold(0.2).blend_in(0.1);
                rig.play_sequence([path.hold(0.0), dialogue]).unwrap();
            }
            90 => rig.swap_shoulder(),
            _ => {}
        }
        let subject = Subject::at(vec3(1.5 * t.sin(), 0.0, (0.7 * t).cos() - 1.0)).facing(t);
        rig.step(&Input::new(DT, &subject, WIDE).with_target(Vec3::NEG_Z * 6.0), &self.world)
    }
}

/// Mends the checksum of bytes that have been changed, as a forger would.
pub fn reseal(bytes: &mut [u8]) {
    let (hashed, hash) = bytes.split_at_mut(bytes.len() - 8);
    let step = |hash: u64, &byte: &u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    hash.copy_from_slice(&hashed.iter().fold(0xcbf2_9ce4_8422_2325, step).to_le_bytes());
}
