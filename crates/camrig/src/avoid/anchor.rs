//! The start of the chain: from the body to a place by the pivot where the probe is free.

use glam::Vec3;

use super::leg::{Leg, Outlook};
use crate::input::Tick;
use crate::state::RawPose;
use crate::world::depenetrate::FreeSpace;
use crate::world::scene::{Scene, Spot};
use crate::{ProbeKind, Status, Unavailable};

/// The neck is swept with this share of the probe, so that a ledge beside it nudges the pivot and does not drop it.
const NECK_SHARE: f32 = 0.4;
/// A probe that does not fit shrinks to this share of the room that there is, so that the boom can still turn.
const TIGHT_SHARE: f32 = 0.75;

/// The radii that the probe would like, from the most to the least.
#[derive(Clone, Copy, Debug)]
pub(super) struct Radii {
    /// With the preset's least radius.
    pub wished: f32,
    /// For the authored near plane.
    pub lens: f32,
    /// For the least near plane.
    pub least: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Anchor {
    pub spot: Spot,
    /// The probe that is free here, with two margins to spare.
    pub radius: f32,
    pub status: Status,
}

/// How far from `body` toward `pivot` a probe can rise before it meets a ceiling.
pub(super) fn head_room(
    scene: &mut Scene<'_>,
    kind: ProbeKind,
    body: Spot,
    pivot: Vec3,
    radius: f32,
) -> Result<Option<(f32, bool)>, Unavailable> {
    let (thin, up) = (radius * NECK_SHARE, (pivot - body.at).normalize_or_zero());
    let reach = scene.sweep(kind, body, pivot + up * (radius - thin), thin)?;
    let moving = reach.hit.is_some_and(|hit| hit.moving);
    Ok((!reach.started_inside()).then_some(((reach.room - (radius - thin)).max(0.0), moving)))
}

pub(super) fn find(
    scene: &mut Scene<'_>,
    tick: &Tick<'_>,
    raw: &RawPose,
    body: Spot,
    radii: Radii,
    neck: &mut Leg,
    outlook: Outlook,
) -> Result<Anchor, Unavailable> {
    let spare = 2.0 * scene.skin.margin;
    let roomy = radii.wished + spare;
    let toward = |from: Spot, length: f32| from.at + (raw.pivot - from.at).clamp_length_max(length);
    let full = body.at.distance(raw.pivot);

    let direct = scene.sweep(ProbeKind::Chain, body, raw.pivot, roomy)?;
    if direct.is_free() {
        let length = neck.ease(tick, full, f32::INFINITY, outlook);
        let spot = if neck.is_short() { scene.walk(body, toward(body, length)) } else { direct.end };
        return Ok(Anchor { spot, radius: radii.wished, status: Status::Clear });
    }

    let (start, room) = match head_room(scene, ProbeKind::Chain, body, raw.pivot, roomy)? {
        Some((room, _)) => (body, room),
        None => {
            let space = scene.depenetrate(body, roomy * NECK_SHARE + spare);
            let thin = (space.clearance - spare).max(space.clearance / 2.0) / NECK_SHARE;
            let room = if thin > 0.0 { head_room(scene, ProbeKind::Chain, space.spot, raw.pivot, thin)? } else { None };
            (space.spot, room.map_or(0.0, |(room, _)| room))
        }
    };
    // A body that was pushed out of a wall leans back toward it on the way up. That is no ceiling.
    let upright = start.at + (raw.pivot - body.at);
    let leans = start != body && room < full;
    let upright_room = if leans { head_room(scene, ProbeKind::Chain, start, upright, roomy)? } else { None };
    let (top, room) = upright_room.map_or((raw.pivot, room), |(room, _)| (upright, room));
    neck.ease(tick, full, room, outlook);
    let length = neck.limit(room);
    let head =
        scene.walk(start, if neck.is_short() { start.at + (top - start.at).clamp_length_max(length) } else { top });

    let mut space = scene.depenetrate(head, roomy);
    if space.clearance < radii.lens + spare {
        let below = scene.depenetrate(start, roomy);
        if below.clearance >= radii.lens + spare || below.clearance * TIGHT_SHARE > space.clearance {
            let radius = fitted(below.clearance, spare, radii);
            space = below;
            if radius >= radii.least {
                let reach =
                    scene.sweep(ProbeKind::Chain, below.spot, below.spot.at + head.at - start.at, radius + spare)?;
                let spot = if reach.started_inside() { below.spot } else { scene.walk(below.spot, reach.end.at) };
                return Ok(Anchor { spot, radius, status: Status::PushedOut });
            }
        }
    }
    let radius = fitted(space.clearance, spare, radii);
    if radius < radii.wished && space.spot != head {
        // The place with the most room jumps about in a tight spot, so go only as far as the smaller probe needs.
        let nearer = scene.depenetrate(head, radius + spare);
        if nearer.clearance >= radius + spare {
            space = FreeSpace { spot: nearer.spot, ..space };
        }
    }
    let pushed = start != body || space.spot.at.distance(head.at) > spare;
    Ok(Anchor { spot: space.spot, radius, status: if pushed { Status::PushedOut } else { Status::Obstructed } })
}

/// The probe to use where there is `clearance`. The preset's least radius is given up before the near plane is.
pub(super) fn fitted(clearance: f32, spare: f32, radii: Radii) -> f32 {
    if clearance >= radii.wished + spare {
        return radii.wished;
    }
    let room = clearance - spare;
    let needed = [radii.lens, radii.least].into_iter().find(|&radius| radius <= room);
    needed.map_or(room.max(0.0), |radius| radius.max(room * TIGHT_SHARE))
}
