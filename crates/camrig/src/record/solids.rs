//! Choosing the solids that go into a recording.

use std::collections::BTreeSet;

use glam::Vec3;

use super::answers::Answer;
use crate::bytes::Reader;
use crate::{ColliderId, OwnerId, RecordedSolid, Region, Swept, World};

/// Metres round the subject's way and the eye's.
const REACH: f32 = 30.0;
pub(super) const MOST_SOLIDS: usize = 100_000;

/// What stands round the points, but for the subject's own colliders. If that is too much, it is what is nearest the first.
pub(super) fn near(points: &[Vec3], answers: &[u8], owners: &[OwnerId], world: &dyn World) -> Vec<RecordedSolid> {
    let Some(&last) = points.first() else { return Vec::new() };
    let (least, most) = points.iter().fold((last, last), |(least, most), &at| (least.min(at), most.max(at)));
    let region = Region::new(least - REACH, most + REACH);
    let distance = |solid: &RecordedSolid| {
        let bounds = solid.bounds();
        last.max(bounds.min.into()).min(bounds.max.into()).distance_squared(last)
    };
    let keep_nearest = |solids: &mut Vec<RecordedSolid>| {
        if solids.len() > MOST_SOLIDS {
            solids.select_nth_unstable_by(MOST_SOLIDS, |a, b| distance(a).total_cmp(&distance(b)));
            solids.truncate(MOST_SOLIDS);
        }
    };

    let (movers, mut solids) = (movers(answers), Vec::new());
    world.solids(&region, &mut |solid| {
        if solid.owner.is_none_or(|owner| !owners.contains(&owner)) {
            solids.push(solid.moving(solid.is_moving || movers.contains(&solid.collider)));
        }
        if solids.len() == 2 * MOST_SOLIDS {
            keep_nearest(&mut solids);
        }
    });
    keep_nearest(&mut solids);
    solids
}

/// The colliders that were moving when a sweep met them.
fn movers(answers: &[u8]) -> BTreeSet<ColliderId> {
    let mut from = Reader::of_input(answers);
    let mover = |answer| match answer {
        Answer::Swept(Some(Swept { hit: Some(hit), .. })) if hit.moving => Some(hit.collider),
        _ => None,
    };
    std::iter::from_fn(|| from.read()).filter_map(mover).collect()
}
