//! The sideways leg.

use glam::Vec3;

use super::leg::{Leg, Outlook};
use crate::input::Tick;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::world::scene::{Scene, Spot};
use crate::{ProbeKind, Unavailable};

/// Metres. A player whose wished eye stays this near to one place is standing, even with an idle animation.
const STANDING: f32 = 0.1;

/// The shoulder's and the boom's offsets, as wished.
#[derive(Clone, Copy)]
pub(super) struct Offsets {
    pub side: Vec3,
    pub boom: Vec3,
    pub radius: f32,
}

/// The offset that keeps the eye on the subject's side of a lasting wall that runs between the two, along the boom.
pub(super) fn sight_room(
    scene: &mut Scene<'_>,
    tick: &Tick<'_>,
    anchor: Spot,
    offsets: Offsets,
) -> Result<f32, Unavailable> {
    let eye = anchor.at + offsets.side + offsets.boom;
    // Such a wall reaches the eye's end first if the subject is backing, and only later crosses the line of sight.
    let behind = scene.travel(ProbeKind::Sight, anchor, anchor.at + offsets.boom, SIGHT_RADIUS);
    let mut room = f32::INFINITY;
    for from in [Some(anchor), behind].into_iter().flatten() {
        let line = scene.sweep(ProbeKind::Sight, from, eye, SIGHT_RADIUS)?;
        if line.hit.is_some_and(|hit| hit.moving == tick.motion.carried) {
            let across = (line.end.at - anchor.at).dot(offsets.side.normalize_or_zero());
            room = room.min((across - offsets.radius).max(0.0));
        }
    }
    Ok(room)
}

/// The shoulder's room depends on the boom's length, and the boom's on the shoulder. By some corners the two would take
/// turns for ever, so an offset that has had to give back what it gained stays in until the player moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
enum Settling {
    #[default]
    Free,
    HasGrown,
    Held,
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Shoulder {
    pub leg: Leg,
    settling: Settling,
    /// Where the eye was wished for when the player last moved.
    stood: Vec3,
    /// Seconds for which the subject has been hidden from an eye that can see the shoulder.
    pub hidden_for: f32,
}

impl Shoulder {
    /// Where the boom starts. `offsets.boom` has the boom's present length.
    pub fn place(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        anchor: Spot,
        offsets: Offsets,
        wished_eye: Vec3,
        mut outlook: Outlook,
    ) -> Result<Spot, Unavailable> {
        let (full, before) = (offsets.side.length(), self.leg.length());
        let (outward, margin) = (offsets.side.normalize_or_zero(), scene.skin.margin);
        let mut room = scene.sweep(ProbeKind::Chain, anchor, anchor.at + offsets.side, offsets.radius + margin)?.room;
        let mut widest = Offsets { side: outward * room.min(full), ..offsets };
        if tick.restart {
            // The boom has no length of its own yet.
            let shoulder = scene.walk(anchor, anchor.at + widest.side);
            let reach = scene.sweep(ProbeKind::Chain, shoulder, shoulder.at + widest.boom, offsets.radius)?;
            widest.boom = reach.end.at - shoulder.at;
        }
        if tick.settings.collision.pull_in_for_occlusion {
            let sight = sight_room(scene, tick, anchor, widest)?;
            outlook.arrive(&self.leg, 0.0, sight);
            room = if tick.restart { room.min(sight) } else { room };
        }

        self.stood = tick.motion.left_behind(self.stood);
        if self.stood.distance(wished_eye) > STANDING * tick.scale {
            (self.stood, self.settling) = (wished_eye, Settling::Free);
        }
        if self.settling == Settling::Held {
            outlook.ceiling = outlook.ceiling.min(before);
        } else if self.leg.is_short() && before < room {
            outlook.ceiling = outlook.ceiling.min(before + free_growth(scene, anchor, outward * before, widest)?);
        }
        self.leg.ease(tick, full, room, outlook);
        let length = self.leg.limit(room);
        self.note_change(before);
        Ok(scene.walk(anchor, anchor.at + outward * length))
    }

    /// Brings the offset in at once.
    pub fn cut_to(&mut self, length: f32) {
        let before = self.leg.length();
        self.leg.limit(length);
        self.note_change(before);
    }

    fn note_change(&mut self, before: f32) {
        self.settling = match self.settling {
            Settling::Free if self.leg.length() > before => Settling::HasGrown,
            Settling::HasGrown if self.leg.length() < before => Settling::Held,
            same => same,
        };
    }
}

/// How far the offset can come back from `side`, with the whole boom.
fn free_growth(scene: &mut Scene<'_>, anchor: Spot, side: Vec3, widest: Offsets) -> Result<f32, Unavailable> {
    let (Offsets { boom, radius, .. }, margin) = (widest, scene.skin.margin);
    let eye = scene.walk(anchor, anchor.at + side + boom);
    let across = scene.sweep(ProbeKind::Chain, eye, anchor.at + widest.side + boom, radius - margin / 2.0)?;
    let growth = (across.room - margin).max(0.0);
    // The rest of the boom must have room there too. Its end may lie against a wall, and has just been swept.
    let shoulder = scene.walk(anchor, anchor.at + side.move_towards(widest.side, growth));
    let along = scene.sweep(ProbeKind::Chain, shoulder, shoulder.at + boom.move_towards(Vec3::ZERO, radius), radius)?;
    Ok(if along.is_free() { growth } else { 0.0 })
}
