//! The last stage: checks the final pose with the final lens. Nothing runs after it.

use glam::Vec3;

use crate::collide::Collided;
use crate::scene::{Scene, Spot};
use crate::seat::Seat;
use crate::{Lens, ProbeKind, Status};

/// The pose that the stages before would publish.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Candidate {
    /// Before shake.
    pub eye: Spot,
    /// From there to the shaken eye.
    pub shake: Vec3,
    pub lens: Lens,
    /// The eye belongs to a shot, so it is guarded where it is, and not brought back to the subject.
    pub staged: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Guarded {
    /// Before shake.
    pub steady: Spot,
    pub eye: Spot,
    pub lens: Lens,
    pub status: Status,
}

pub(crate) fn guard(scene: &mut Scene<'_>, chase: &Collided, candidate: Candidate, min_near: f32) -> Guarded {
    let Candidate { eye, shake, mut lens, staged } = candidate;
    let (skin, authored) = (scene.skin, lens.radius());
    let needed = authored + skin.least();
    let least = authored * (min_near / lens.near).min(1.0) + skin.rounding;
    let mut status = chase.status;

    let mut seat = Seat { spot: eye, clearance: needed };
    if eye != chase.eye || chase.cleared < needed - skin.stop_short {
        seat = if chase.tight && !staged {
            Seat { spot: eye, clearance: scene.clearance(eye, needed + skin.margin) }
        } else {
            make_room(scene, chase, eye, needed + skin.margin, staged)
        };
        for fallback in [eye, chase.anchor, chase.body] {
            if seat.clearance < least {
                let other = scene.seat(fallback, least + skin.least() + skin.margin);
                let other = Seat { clearance: scene.clearance(other.spot, needed), ..other };
                seat = if other.clearance > seat.clearance { other } else { seat };
            }
        }
        if seat.spot.at != eye.at {
            status = status.max(Status::PushedOut);
        }
    }

    let mut free = needed;
    if seat.clearance < needed {
        free = seat.clearance;
        let radius = (free - skin.least() - skin.margin).max(least - skin.rounding);
        lens.near = (lens.near * radius / authored).max(min_near.min(lens.near));
        status = status.max(if free < least { Status::Unsafe } else { Status::NearPlaneIn });
    }

    let (mut shaken, radius) = (seat.spot, lens.radius() + skin.least());
    if shake != Vec3::ZERO
        && radius <= free + skin.stop_short
        && let Ok(reach) = scene.sweep(ProbeKind::Guard, seat.spot, seat.spot.at + shake, radius)
    {
        shaken = if reach.is_free() { reach.end } else { scene.walk(seat.spot, reach.end.at) };
    }
    Guarded { steady: seat.spot, eye: shaken, lens, status }
}

/// Room for a sphere near the eye, or failing that, nearer the subject.
fn make_room(scene: &mut Scene<'_>, chase: &Collided, eye: Spot, radius: f32, staged: bool) -> Seat {
    let here = scene.seat(eye, radius);
    if here.clearance >= radius {
        return here;
    }
    if !staged {
        let roomy = radius + scene.skin.margin;
        for home in [chase.anchor, chase.body] {
            let home = scene.seat(home, roomy);
            if home.clearance >= roomy
                && let Ok(reach) = scene.sweep(ProbeKind::Guard, home.spot, eye.at, radius)
            {
                return Seat { spot: scene.walk(home.spot, reach.end.at), clearance: radius };
            }
        }
    }
    // The place with the most room jumps about, so stay put if the near plane can come in instead.
    let clearance = scene.clearance(eye, radius);
    if clearance >= here.clearance / 2.0 { Seat { spot: eye, clearance } } else { here }
}
