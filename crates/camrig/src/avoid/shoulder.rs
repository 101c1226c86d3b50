//! The sideways leg.

use glam::Vec3;

use super::leg::{Leg, Outlook};
use crate::input::Tick;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::world::scene::{Scene, Spot};
use crate::{ProbeKind, Unavailable};

/// The shoulder's and the boom's offsets, as wished.
#[derive(Clone, Copy)]
pub(super) struct Offsets {
    pub side: Vec3,
    pub boom: Vec3,
    pub radius: f32,
}

/// The offset that keeps the eye on the subject's side of a wall that runs between the two, along the boom,
/// and whether that wall is moving.
pub(super) fn sight_room(scene: &mut Scene<'_>, anchor: Spot, offsets: Offsets) -> Result<(f32, bool), Unavailable> {
    let eye = anchor.at + offsets.side + offsets.boom;
    // Such a wall reaches the eye's end first if the subject is backing, and only later crosses the line of sight.
    let behind = scene.travel(ProbeKind::Sight, anchor, anchor.at + offsets.boom, SIGHT_RADIUS);
    let mut room = (f32::INFINITY, false);
    for from in [Some(anchor), behind].into_iter().flatten() {
        let line = scene.sweep(ProbeKind::Sight, from, eye, SIGHT_RADIUS)?;
        let across = ((line.end.at - anchor.at).dot(offsets.side.normalize_or_zero()) - offsets.radius).max(0.0);
        if let Some(hit) = line.hit.filter(|_| across < room.0) {
            room = (across, hit.moving);
        }
    }
    Ok(room)
}

/// Where the boom starts. `offsets.boom` has the boom's present length.
pub(super) fn place(
    scene: &mut Scene<'_>,
    tick: &Tick<'_>,
    anchor: Spot,
    offsets: Offsets,
    leg: &mut Leg,
    mut outlook: Outlook,
) -> Result<Spot, Unavailable> {
    let full = offsets.side.length();

    let (outward, margin) = (offsets.side.normalize_or_zero(), scene.skin.margin);
    let mut room = scene.sweep(ProbeKind::Chain, anchor, anchor.at + offsets.side, offsets.radius + margin)?.room;
    let mut widest = Offsets { side: outward * room.min(full), ..offsets };
    if tick.restart {
        // The boom has no length of its own yet.
        let shoulder = scene.walk(anchor, anchor.at + widest.side);
        widest.boom =
            scene.sweep(ProbeKind::Chain, shoulder, shoulder.at + widest.boom, offsets.radius)?.end.at - shoulder.at;
    }
    let sight = if tick.settings.collision.pull_in_for_occlusion {
        sight_room(scene, anchor, widest)?.0
    } else {
        f32::INFINITY
    };
    outlook.goal = outlook.goal.min(sight);

    if leg.is_short() && leg.length() < room {
        // It comes back only as far as the whole boom can come with it.
        let eye = scene.walk(anchor, anchor.at + outward * leg.length() + offsets.boom);
        let shoulder = scene.walk(anchor, anchor.at + widest.side);
        let across = scene.sweep(ProbeKind::Chain, eye, shoulder.at + offsets.boom, offsets.radius - margin / 2.0)?;
        let along = scene.sweep(ProbeKind::Chain, shoulder, shoulder.at + offsets.boom, offsets.radius - margin)?;
        let gain = if across.is_free() && !along.is_free() { 0.0 } else { (across.room - margin).max(0.0) };
        outlook.ceiling = outlook.ceiling.min(leg.length() + gain);
    }
    if tick.restart {
        room = room.min(sight);
    }
    leg.ease(tick, full, room, outlook);
    let length = leg.limit(room);
    Ok(scene.walk(anchor, anchor.at + outward * length))
}
