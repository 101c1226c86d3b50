//! Where the chain starts: at the body, unless that has sunk through a sheet and left the pivot behind.

use glam::Vec3;

use crate::ProbeKind;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::world::scene::{Scene, Spot};

/// Last frame's root and anchor, from where the feet are now.
#[derive(Clone, Copy)]
pub(super) struct Before {
    pub root: Spot,
    pub anchor: Spot,
}

/// The place nearest to a sunken body on the pivot's side, or none if the body has not sunk.
///
/// A ragdoll's body has crossed the sheet on its own way. One that a solid has come over has crossed nothing.
pub(super) fn above_sunken_body(
    scene: &mut Scene<'_>,
    before: Before,
    body: Vec3,
    pivot: Vec3,
    radius: f32,
) -> Option<Spot> {
    let crossed = scene.sweep(ProbeKind::Chain, before.root, body, SIGHT_RADIUS).ok()?.hit?;
    if crossed.moving {
        return None;
    }
    let pivot = scene.travel(ProbeKind::Chain, before.anchor, pivot, SIGHT_RADIUS)?;
    scene.sweep(ProbeKind::Chain, pivot, body, SIGHT_RADIUS).ok()?.hit?;
    let down = scene.sweep(ProbeKind::Chain, pivot, body, radius).ok()?;
    Some(scene.walk(pivot, down.end.at))
}
