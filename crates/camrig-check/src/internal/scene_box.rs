//! A scenario's box, sphere or capsule, and where it is at each time.

use glam::DVec3;

use crate::internal::exact::{Capsule, Cuboid, Volume};
use crate::internal::scenario::{Block, BoxKind, Round};
use crate::internal::track::{Between, Key, Track};

#[derive(Clone, Debug)]
pub struct SceneBox {
    pub name: String,
    pub kind: BoxKind,
    pub layers: Option<u32>,
    pub color: Option<[u8; 3]>,
    pub size: DVec3,
    /// It is the upright capsule that fills its box.
    pub is_round: bool,
    moves: bool,
    track: Track<Pose>,
}

#[derive(Clone, Copy, Debug)]
struct Pose {
    center: DVec3,
    /// Yaw, pitch and roll.
    degrees: DVec3,
}

impl Between for Pose {
    fn between(self, next: Self, share: f64) -> Self {
        Self { center: self.center.between(next.center, share), degrees: self.degrees.between(next.degrees, share) }
    }
}

impl SceneBox {
    pub fn new(block: &Block) -> Self {
        let Block { center, size, yaw, pitch, roll, kind, layers, color, .. } = *block;
        let start = Pose { center: center.unwrap_or_default().into(), degrees: DVec3::new(yaw, pitch, roll) };
        let track = Track::new(start, &block.keys, |key, before| {
            let [yaw, pitch, roll] = before.degrees.into();
            let degrees = DVec3::new(key.yaw.unwrap_or(yaw), key.pitch.unwrap_or(pitch), key.roll.unwrap_or(roll));
            let value = Pose { center: key.center.map_or(before.center, DVec3::from), degrees };
            Key { t: key.t, value, teleport: key.teleport }
        });
        let (name, moves) = (block.name.clone(), !block.keys.is_empty());
        Self { name, kind, layers, color, size: size.into(), is_round: false, moves, track }
    }

    pub fn round(round: &Round) -> Self {
        Self { is_round: true, ..Self::new(&round.block()) }
    }

    pub fn moves(&self) -> bool {
        self.moves
    }

    /// If it is round: its radius, and the length between the centres of its ends.
    pub fn radius_and_length(&self) -> Option<(f64, f64)> {
        self.is_round.then_some((self.size.x / 2.0, self.size.y - self.size.x))
    }

    /// Its box.
    pub fn pose_at(&self, t: f64) -> Cuboid {
        let Pose { center, degrees } = self.track.at(t);
        Cuboid { center, size: self.size, yaw_degrees: degrees.x, tilt_degrees: [degrees.y, degrees.z] }
    }

    pub fn volume_at(&self, t: f64) -> Volume {
        let cuboid = self.pose_at(t);
        let Some((radius, length)) = self.radius_and_length() else { return Volume::Cuboid(cuboid) };
        let half = cuboid.turn().y_axis * (length / 2.0);
        Volume::Capsule(Capsule { ends: [cuboid.center - half, cuboid.center + half], radius })
    }
}
