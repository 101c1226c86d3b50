//! How far the eye may lag.

use glam::{Vec2, Vec3, Vec4};

use crate::input::Tick;
use crate::math::damping::soft_limit;
use crate::math::tolerance::SETTLED;
use crate::state::{FEET_AREA, RawPose, SAFE_AREA};

/// The share of each limit up to which the lag is left as it is.
const FREE_SHARE: f32 = 0.5;
/// A subject that backs toward the eye shortens the boom by at most this share.
const MOST_CLOSING: f32 = 0.25;
/// Metres. This much lag is allowed however the feet stand on the screen, so that a step is still smoothed.
const LEAST_ROOM: f32 = 0.15;
/// Metres. With no boom, the lag's limit is a share of this.
const LEAST_REACH: f32 = 0.5;
/// A pivot that is outside the safe area without any lag may use this share of what is left of the screen.
const LAST_SHARE: f32 = 0.75;

/// What the eye lags behind.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Behind {
    /// The subject, along the ground.
    Travel,
    /// The subject, up or down.
    Climb,
    /// The pivot alone, as in a crouch. The feet stay where they were on the screen.
    Pivot,
}

/// The longest that a camera's lag may be.
pub(crate) fn longest_lag(tick: &Tick<'_>, raw: &RawPose) -> f32 {
    tick.settings.max_lag * raw.boom.length().max(LEAST_REACH * tick.scale)
}

/// As much of `lag` as is under `longest`, and keeps the pivot on screen, and the feet too if they are in view without it.
pub(crate) fn limit_lag(tick: &Tick<'_>, raw: &RawPose, lag: Vec3, behind: Behind, longest: f32) -> Vec3 {
    if lag == Vec3::ZERO {
        return lag;
    }
    Limits { half_size: raw.lens.half_size(), longest, scale: tick.scale }.apply(raw, lag, behind)
}

struct Limits {
    half_size: Vec2,
    longest: f32,
    scale: f32,
}

impl Limits {
    fn apply(&self, raw: &RawPose, lag: Vec3, behind: Behind) -> Vec3 {
        let into_view = raw.rotation.inverse();
        let (eye, moved) = (into_view * raw.boom + Vec3::X * raw.shoulder, into_view * lag);
        let mut used = lag.length() / self.longest;
        // A camera that does not look at the subject has nothing to keep on screen.
        if eye.z > SETTLED {
            used = used.max(-moved.z / (MOST_CLOSING * eye.z));
            // The screen's four edges are taken at once.
            let both_ways = |across: Vec2| Vec4::new(across.x, across.y, -across.x, -across.y);
            let screen = both_ways(self.half_size).abs();
            // From a point to the edges of a window. It is negative for a point that is outside.
            let room = |eye: Vec3, share: f32| screen * share * eye.z - both_ways(eye.truncate());
            // A point that is well outside already is not worth holding on to, so its room grows again.
            let last_room = (room(eye, 1.0).abs() * LAST_SHARE).max(Vec4::splat(SETTLED));
            let mut shares = -room(moved, SAFE_AREA) / room(eye, SAFE_AREA).max(last_room);
            if behind != Behind::Pivot {
                // Travel leaves some of the feet's room for a step or a fall.
                let area = if behind == Behind::Travel { SAFE_AREA.midpoint(FEET_AREA) } else { FEET_AREA };
                let feet_room = room(eye + into_view * raw.pivot, area).abs().max(Vec4::splat(LEAST_ROOM * self.scale));
                shares = shares.max(-room(moved, area) / feet_room);
            }
            used = used.max(shares.max_element());
        }
        if used <= FREE_SHARE { lag } else { lag * (soft_limit(used, FREE_SHARE, 1.0) / used) }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;
    use crate::Lens;

    const LENS: Lens = Lens { fov_degrees: 60.0, aspect: 1.5, near: 0.1 };

    fn limited(lag: Vec3) -> Vec3 {
        let raw = RawPose { pivot: Vec3::Y * 1.5, boom: Vec3::Z * 4.0, lens: LENS, ..RawPose::UNSET };
        Limits { half_size: LENS.half_size(), longest: 4.0, scale: 1.0 }.apply(&raw, lag, Behind::Climb)
    }

    #[test]
    fn a_small_lag_is_left_exactly_as_it_is() {
        for lag in [vec3(0.5, 0.0, 0.0), vec3(0.0, 0.3, 0.0), vec3(0.0, 0.0, 1.9), vec3(0.0, 0.0, -0.4)] {
            assert_eq!(limited(lag), lag);
        }
    }

    #[test]
    fn no_lag_loses_the_pivot_or_the_feet_or_more_than_doubles_the_boom() {
        for index in 0..27 {
            let way = vec3((index % 3) as f32, (index / 3 % 3) as f32, (index / 9) as f32) - 1.0;
            for length in [1.0, 10.0, 1e4] {
                let boom = Vec3::Z * 4.0 + limited(way * length);
                assert!(LENS.shows(-boom) && LENS.shows(-boom - Vec3::Y * 1.5), "{way} {length}");
                assert!((2.99..8.01).contains(&boom.length()), "{way} {length}");
            }
        }
    }
}
