//! The hard limit on the time for which the subject is hidden.
//!
//! The chain keeps its own start in sight. A wall or a ceiling can move that start to where it is seen and the subject
//! is not. When that has gone on too long, the chain starts at the body itself, with whatever probe fits there.

use glam::Vec3;

use super::passing::PassersBy;
use crate::ProbeKind;
use crate::input::Tick;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::state::{Correction, RawPose};
use crate::world::scene::{Scene, Spot};

/// The subject is looked for at its body, and at this many even steps from there to its pivot.
const STEPS: u8 = 4;
/// Metres. The usual chain is tried again once the wished eye has moved this far.
const RETRY_DISTANCE: f32 = 1.0;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Sight {
    pub hidden_for: f32,
    /// Where the eye was wished for when the chain fell back on the body.
    fell_back_at: Option<Vec3>,
}

impl Sight {
    /// Whether the chain still starts at the body.
    pub fn keeps_to_body(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, raw: &RawPose, body: Spot) -> bool {
        let Some(stood) = self.fell_back_at.take().map(|stood| tick.motion.left_behind(stood)) else { return false };
        let radius = scene.skin.probe(raw.lens.radius()).max(raw.min_radius) + 2.0 * scene.skin.margin;
        let stays = stood.distance(raw.eye()) < RETRY_DISTANCE * tick.scale
            && scene.travel(ProbeKind::Sight, body, raw.pivot, radius).is_none();
        self.fell_back_at = stays.then_some(stood);
        stays
    }

    /// Counts the time for which the subject has been hidden, and says whether the chain must now start at the body.
    pub fn runs_out(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        raw: &RawPose,
        chain: &Correction,
        passers_by: &PassersBy,
    ) -> bool {
        let is_watched =
            chain.anchor.at != raw.pivot && chain.anchor != chain.body && tick.settings.collision.pull_in_for_occlusion;
        let before = std::mem::replace(&mut self.hidden_for, chain.hidden_for);
        if !is_watched || is_seen(scene, tick, chain, passers_by) {
            return false;
        }
        self.hidden_for = chain.hidden_for.max(before + tick.input.real_dt);
        let has_run_out = self.hidden_for > tick.settings.calm.max_hidden_time;
        if has_run_out {
            self.fell_back_at = Some(raw.eye());
        }
        has_run_out
    }
}

fn is_seen(scene: &mut Scene<'_>, tick: &Tick<'_>, chain: &Correction, passers_by: &PassersBy) -> bool {
    let (body, pivot, eye) = (chain.body, tick.pivot(), chain.eye.at);
    let is_clear = |scene: &mut Scene<'_>, from: Spot, to: Vec3| {
        let hit = scene.sweep(ProbeKind::Sight, from, to, SIGHT_RADIUS).ok().and_then(|reach| reach.hit);
        // Nothing can be told of a buried body. A passer-by is faded, but a wall behind it is not.
        hit.is_none_or(|hit| {
            let is_buried = hit.normal.is_none() && from == body;
            is_buried || passers_by.has(hit.collider) && scene.is_free_of_still(from, to, SIGHT_RADIUS)
        })
    };
    // The body is nearly always seen, and needs no second sweep to show that no ceiling cuts it off.
    is_clear(scene, body, eye)
        || (1..=STEPS).rev().any(|step| {
            let point = scene.walk_loosely(body, body.at.lerp(pivot, f32::from(step) / f32::from(STEPS)));
            is_clear(scene, point, eye) && (step == STEPS || is_clear(scene, body, point.at))
        })
}
