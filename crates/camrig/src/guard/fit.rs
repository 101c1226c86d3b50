//! Making room for a lens: by a push, by a nearer near plane, or at worst by going back to the subject.

use crate::state::{Correction, Fitted};
use crate::world::depenetrate::FreeSpace;
use crate::world::scene::{Scene, Spot};
use crate::{Lens, ProbeKind, Status};

/// What is left to try when there is no room at an eye.
#[derive(Clone, Copy)]
pub(crate) struct Fallback {
    pub anchor: Spot,
    pub body: Spot,
    pub min_near: f32,
}

impl Fallback {
    pub fn new(correction: &Correction, min_near: f32) -> Self {
        Self { anchor: correction.anchor, body: correction.body, min_near }
    }
}

/// For a chase eye that the chain could not clear.
pub(super) fn fit_chase(scene: &mut Scene<'_>, fallback: Fallback, chase: &Correction, lens: Lens) -> Fitted {
    if chase.tight {
        let clearance = scene.clearance(chase.eye, scene.skin.probe(lens.radius()));
        settle(scene, fallback, chase.eye, FreeSpace { spot: chase.eye, clearance }, lens)
    } else {
        fit(scene, fallback, chase.eye, lens, false)
    }
}

/// A `staged` eye is guarded where it is. Any other comes toward the subject before its near plane comes in.
pub(crate) fn fit(scene: &mut Scene<'_>, fallback: Fallback, eye: Spot, lens: Lens, staged: bool) -> Fitted {
    let radius = scene.skin.probe(lens.radius());
    let mut space = scene.depenetrate(eye, radius);
    if space.clearance < radius {
        space = (!staged).then(|| reach_out(scene, fallback, eye, radius)).flatten().unwrap_or_else(|| {
            // The place with the most room jumps about, so stay put if the near plane can come in instead.
            let clearance = scene.clearance(eye, radius);
            let fits = space.clearance >= radius - scene.skin.margin;
            if !fits && clearance >= space.clearance / 2.0 { FreeSpace { spot: eye, clearance } } else { space }
        });
    }
    settle(scene, fallback, eye, space, lens)
}

/// As near to `eye` as a sphere can get from the subject.
fn reach_out(scene: &mut Scene<'_>, fallback: Fallback, eye: Spot, radius: f32) -> Option<FreeSpace> {
    let roomy = radius + scene.skin.margin;
    [fallback.anchor, fallback.body].into_iter().find_map(|home| {
        let home = Some(scene.depenetrate(home, roomy)).filter(|home| home.clearance >= roomy)?.spot;
        let reach = scene.sweep(ProbeKind::Guard, home, eye.at, radius).ok()?;
        Some(FreeSpace { spot: scene.walk(home, reach.end.at), clearance: radius })
    })
}

/// Takes `space`, unless not even the least near plane fits there.
fn settle(scene: &mut Scene<'_>, fallback: Fallback, eye: Spot, mut space: FreeSpace, lens: Lens) -> Fitted {
    let (least, probe) = (least_room(scene, lens, fallback.min_near), scene.skin.probe(lens.radius()));
    for (index, start) in [eye, fallback.anchor, fallback.body].into_iter().enumerate() {
        if space.clearance < least {
            let other = (index == 1).then(|| reach_out(scene, fallback, eye, probe)).flatten().unwrap_or_else(|| {
                let spot = scene.depenetrate(start, scene.skin.probe(least)).spot;
                FreeSpace { spot, clearance: scene.clearance(spot, probe) }
            });
            space = if other.clearance > space.clearance { other } else { space };
        }
    }
    let fitted = near_in(scene, space, lens, fallback.min_near);
    Fitted {
        status: fitted.status.max(if space.spot.at == eye.at { Status::Clear } else { Status::PushedOut }),
        ..fitted
    }
}

/// A measured clearance may be longer than the true one, by as much as any of the world's distances.
fn least_room(scene: &Scene<'_>, lens: Lens, min_near: f32) -> f32 {
    lens.radius() * (min_near / lens.near).min(1.0) + scene.skin.least()
}

/// Brings the near plane in to the room that there is, if it must.
pub(crate) fn near_in(scene: &Scene<'_>, space: FreeSpace, mut lens: Lens, min_near: f32) -> Fitted {
    let (skin, mut status) = (scene.skin, Status::Clear);
    if space.clearance < lens.radius() + skin.least() {
        status = if space.clearance < least_room(scene, lens, min_near) { Status::Unsafe } else { Status::NearPlaneIn };
        let radius = space.clearance - skin.least() - skin.margin;
        lens.near = (lens.near * radius / lens.radius()).max(min_near.min(lens.near));
    }
    Fitted { eye: space.spot, lens, status }
}
