//! Making room for a lens: by a push, by a nearer near plane, or at worst by going back to the subject.

use crate::collide::Collided;
use crate::scene::{Scene, Spot};
use crate::seat::Seat;
use crate::{Lens, ProbeKind, Status};

/// An eye and a lens that go together.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fitted {
    pub eye: Spot,
    pub lens: Lens,
    pub status: Status,
}

/// What is left to try when there is no room at an eye.
#[derive(Clone, Copy)]
pub(crate) struct Refuge {
    pub anchor: Spot,
    pub body: Spot,
    pub min_near: f32,
}

/// For a chase eye that the chain could not vouch for.
pub(super) fn fit_chase(scene: &mut Scene<'_>, refuge: Refuge, chase: &Collided, lens: Lens) -> Fitted {
    if chase.tight {
        let clearance = scene.clearance(chase.eye, scene.skin.probe(lens.radius()));
        settle(scene, refuge, chase.eye, Seat { spot: chase.eye, clearance }, lens)
    } else {
        fit(scene, refuge, chase.eye, lens, false)
    }
}

/// A `staged` eye is guarded where it is. Any other comes toward the subject before its near plane comes in.
pub(crate) fn fit(scene: &mut Scene<'_>, refuge: Refuge, eye: Spot, lens: Lens, staged: bool) -> Fitted {
    let radius = scene.skin.probe(lens.radius());
    let mut seat = scene.seat(eye, radius);
    if seat.clearance < radius {
        seat = (!staged).then(|| reach_out(scene, refuge, eye, radius)).flatten().unwrap_or_else(|| {
            // The place with the most room jumps about, so stay put if the near plane can come in instead.
            let clearance = scene.clearance(eye, radius);
            let fits = seat.clearance >= radius - scene.skin.margin;
            if !fits && clearance >= seat.clearance / 2.0 { Seat { spot: eye, clearance } } else { seat }
        });
    }
    settle(scene, refuge, eye, seat, lens)
}

/// As near to `eye` as a sphere can get from the subject.
fn reach_out(scene: &mut Scene<'_>, refuge: Refuge, eye: Spot, radius: f32) -> Option<Seat> {
    let roomy = radius + scene.skin.margin;
    [refuge.anchor, refuge.body].into_iter().find_map(|home| {
        let home = Some(scene.seat(home, roomy)).filter(|home| home.clearance >= roomy)?.spot;
        let reach = scene.sweep(ProbeKind::Guard, home, eye.at, radius).ok()?;
        Some(Seat { spot: scene.walk(home, reach.end.at), clearance: radius })
    })
}

/// Takes `seat`, unless not even the least near plane fits there.
fn settle(scene: &mut Scene<'_>, refuge: Refuge, eye: Spot, mut seat: Seat, lens: Lens) -> Fitted {
    let (least, probe) = (least_room(scene, lens, refuge.min_near), scene.skin.probe(lens.radius()));
    for (index, fallback) in [eye, refuge.anchor, refuge.body].into_iter().enumerate() {
        if seat.clearance < least {
            let other = (index == 1).then(|| reach_out(scene, refuge, eye, probe)).flatten().unwrap_or_else(|| {
                let spot = scene.seat(fallback, scene.skin.probe(least)).spot;
                Seat { spot, clearance: scene.clearance(spot, probe) }
            });
            seat = if other.clearance > seat.clearance { other } else { seat };
        }
    }
    let fitted = near_in(scene, seat, lens, refuge.min_near);
    Fitted {
        status: fitted.status.max(if seat.spot.at == eye.at { Status::Clear } else { Status::PushedOut }),
        ..fitted
    }
}

fn least_room(scene: &Scene<'_>, lens: Lens, min_near: f32) -> f32 {
    lens.radius() * (min_near / lens.near).min(1.0) + scene.skin.rounding
}

/// Brings the near plane in to the room that there is, if it must.
pub(super) fn near_in(scene: &Scene<'_>, seat: Seat, mut lens: Lens, min_near: f32) -> Fitted {
    let (skin, mut status) = (scene.skin, Status::Clear);
    if seat.clearance < lens.radius() + skin.least() {
        status = if seat.clearance < least_room(scene, lens, min_near) { Status::Unsafe } else { Status::NearPlaneIn };
        let radius = seat.clearance - skin.least() - skin.margin;
        lens.near = (lens.near * radius / lens.radius()).max(min_near.min(lens.near));
    }
    Fitted { eye: seat.spot, lens, status }
}
