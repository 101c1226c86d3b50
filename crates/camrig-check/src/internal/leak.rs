//! Whether the eye has got out of the level through a gap, so that it sees the level from behind.

use glam::{DVec3, IVec3};

use crate::internal::exact::Triangle;
use crate::internal::oracle::Oracle;

/// The rim of a gap is looked for this far to each side of the boom: the tangents of 15°, 31°, 48° and 63°.
const SPREADS: [f64; 4] = [0.27, 0.6, 1.1, 2.0];
/// How far to look for a ceiling, a floor or a wall, in metres.
const FAR: f64 = 200.0;
/// A point this near a surface, in metres, is on its other side only if the surface has no thickness.
const SHEET: f64 = 0.005;
/// At its very edge a solid is as thin as a sheet, so thickness is judged this far in, in metres.
const OFF_THE_EDGE: f64 = 0.1;

/// An opening through which the eye has got out.
#[derive(Clone, Copy, Debug)]
pub struct Gap<'a> {
    /// About where the boom passes through it.
    pub middle: DVec3,
    /// A point beside it, and the triangle there.
    pub rim: (DVec3, &'a Triangle),
}

/// The gap, if the eye is outside.
///
/// A door, a window onto a yard, and the top of a wall are no gaps: the eye must look in through a hole, from
/// no room. The hole must be in the back of a surface, or lead from a sealed room onto its roof or over nothing.
pub fn gap<'a>(oracle: &'a Oracle, pivot: DVec3, eye: DVec3) -> Option<Gap<'a>> {
    let boom = pivot - eye;
    let ahead = boom.try_normalize()?;
    let right = ahead.cross(DVec3::Y).normalize_or(DVec3::X);
    let up = right.cross(ahead);
    let rim = |side: DVec3| {
        let between =
            |(point, face): &(DVec3, &Triangle)| side_of(face, eye - *point) * side_of(face, pivot - *point) < 0.0;
        let rays = SPREADS.iter().map(|spread| boom + side * (spread * boom.length()));
        rays.filter_map(|ray| oracle.first_hit(eye, eye + ray)).find(between)
    };
    let both_rims = |side: DVec3| Some([rim(side)?, rim(-side)?]);
    let rims = both_rims(right).or_else(|| both_rims(up))?;

    let is_under_sky = |point: DVec3| !oracle.tunnels(point, point + DVec3::Y * FAR);
    let is_over_a_wall = is_under_sky(pivot) && rim(up).is_none() && rim(-up).is_some();
    // Where the subject sees backs too, the mesh is only wound carelessly.
    let is_back = |&(point, face): &(DVec3, &Triangle)| {
        if is_two_sided(oracle, point, face) {
            return false;
        }
        let point = point.move_towards(face.iter().sum::<DVec3>() / 3.0, OFF_THE_EDGE);
        let inner = oracle.first_hit(pivot, point.move_towards(pivot, SHEET));
        inner.is_none_or(|(near, inner)| side_of(face, eye - point) < 0.0 && side_of(inner, pivot - near) > 0.0)
    };
    let is_off_the_level = || match oracle.first_hit(eye, eye - DVec3::Y * FAR) {
        Some((roof, _)) => roof.y > pivot.y && is_under_sky(eye) && both_rims(right).and(both_rims(up)).is_some(),
        None => true,
    };
    let is_in_a_room = || {
        let (away, side) = (-right.cross(DVec3::NEG_Y), right);
        let meets_front = |way: &&DVec3| {
            oracle.first_hit(eye, eye + **way * FAR).is_some_and(|(point, face)| side_of(face, eye - point) > 0.0)
        };
        [away, side, -side, away + side, away - side].iter().filter(meets_front).count() >= 4
    };
    let is_behind = rims.iter().all(is_back) || is_off_the_level() && is_sealed(oracle, pivot);
    let crossing = |(point, face): (DVec3, &Triangle)| eye + boom * (side_of(face, point - eye) / side_of(face, boom));
    let is_a_gap = is_behind && !is_over_a_wall && !is_in_a_room();
    is_a_gap.then(|| Gap { middle: crossing(rims[0]).midpoint(crossing(rims[1])), rim: rims[0] })
}

/// A card has no back if its material is drawn from both sides, or if it is modelled twice, once each way.
fn is_two_sided(oracle: &Oracle, point: DVec3, face @ &[a, b, c]: &Triangle) -> bool {
    let front = (b - a).cross(c - a).normalize_or_zero() * SHEET;
    oracle.part_of(face).is_some_and(|part| part.is_two_sided) || oracle.meets_front(point - front, point + front)
}

/// Whether there is a surface in nearly every direction, as there is not on a balcony or in an arcade.
fn is_sealed(oracle: &Oracle, point: DVec3) -> bool {
    let ways = (0..27).map(|n| IVec3::new(n % 3, n / 3 % 3, n / 9) - 1).filter(|&way| way != IVec3::ZERO);
    ways.filter(|way| !oracle.tunnels(point, point + way.as_dvec3() * FAR)).nth(1).is_none()
}

/// Above 0 if `offset` points to the front of the triangle.
fn side_of(&[a, b, c]: &Triangle, offset: DVec3) -> f64 {
    (b - a).cross(c - a).dot(offset)
}
