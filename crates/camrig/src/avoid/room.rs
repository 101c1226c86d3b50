//! The room that the chain would have at a place where the subject is not yet.

use glam::Vec3;

use super::anchor::head_room;
use super::shoulder::{Offsets, sight_room};
use crate::input::Tick;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::world::scene::{Scene, Spot};
use crate::{ProbeKind, Unavailable};

/// The room for each leg at one instant. It is infinite where the leg is free.
#[derive(Clone, Copy, Debug)]
pub(super) struct Room {
    pub neck: f32,
    pub shoulder: f32,
    pub boom: f32,
    /// How far along the boom its start can be seen from.
    pub sight: f32,
    /// What is in the boom's way will have moved by then.
    pub fleeting: bool,
    /// Where the boom starts, and its direction.
    pub start: Vec3,
    pub direction: Vec3,
}

impl Room {
    pub fn open(start: Vec3, direction: Vec3) -> Self {
        let free = f32::INFINITY;
        Self { neck: free, shoulder: free, boom: free, sight: free, fleeting: false, start, direction }
    }

    /// Sweeps the chain. The boom is swept from no further out than `shoulder`, which is as wide as that will be.
    ///
    /// What cannot be told is taken to be open: the real chain will find out in time.
    pub fn probe(
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        body: Spot,
        neck: Vec3,
        offsets: Offsets,
        shoulder: f32,
    ) -> Self {
        let mut room = Self::open(body.at + neck, offsets.boom.normalize_or_zero());
        let _ = room.sweep(scene, tick, body, offsets, shoulder);
        room
    }

    fn sweep(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        body: Spot,
        offsets: Offsets,
        shoulder: f32,
    ) -> Result<(), Unavailable> {
        let (kind, margin) = (ProbeKind::Forecast, scene.skin.margin);
        // From a platform, it is the ground that moves.
        let lasts = |moving: bool| moving == tick.motion.carried;

        let Some((neck, moving)) = head_room(scene, kind, body, self.start, offsets.radius + 2.0 * margin)? else {
            return Ok(());
        };
        if neck < f32::INFINITY {
            self.start = body.at + (self.start - body.at).clamp_length_max(neck);
            self.neck = if lasts(moving) { neck } else { f32::INFINITY };
        }
        let head = scene.walk_loosely(body, self.start);

        let (mut start, mut side) = (head, Vec3::ZERO);
        if offsets.side != Vec3::ZERO {
            let reach = scene.sweep(kind, head, head.at + offsets.side, offsets.radius + margin)?;
            if reach.hit.is_some_and(|hit| lasts(hit.moving)) && !reach.started_inside() {
                self.shoulder = reach.room;
            }
            side = reach.end.at - head.at;
            start = scene.walk_loosely(head, head.at + side.clamp_length_max(shoulder));
            self.start = start.at;
        }

        let end = start.at + offsets.boom;
        let mut reach = scene.sweep(kind, start, end, offsets.radius)?;
        if !reach.is_free() {
            let sight = scene.sweep(kind, start, end, SIGHT_RADIUS)?;
            self.sight = if sight.started_inside() { f32::INFINITY } else { sight.room };
            if reach.started_inside() {
                // The real pivot will be pushed out, so only what crosses the line itself is sure to be in the way.
                reach = sight;
                reach.room = (self.sight - offsets.radius).max(0.0);
            }
        }
        self.boom = reach.room;
        self.fleeting = reach.hit.is_some_and(|hit| !lasts(hit.moving));

        if side != Vec3::ZERO && tick.settings.collision.pull_in_for_occlusion {
            let reached = Offsets { side, boom: offsets.boom.clamp_length_max(self.boom), ..offsets };
            let sight = sight_room(scene, head, reached)?;
            self.shoulder = self.shoulder.min(if sight.1 == tick.motion.carried { sight.0 } else { f32::INFINITY });
        }
        Ok(())
    }
}
