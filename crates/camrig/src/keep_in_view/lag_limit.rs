//! How far the eye may lag.

use glam::{Vec2, Vec3};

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

/// As much of `lag` as keeps the pivot on screen, and the feet too if they are in view without it.
pub(crate) fn limit_lag(tick: &Tick<'_>, raw: &RawPose, lag: Vec3) -> Vec3 {
    let reach = raw.boom.length().max(LEAST_REACH * tick.scale);
    let limits = Limits { half_size: raw.lens.half_size(), longest: tick.settings.max_lag * reach, scale: tick.scale };
    limits.apply(raw, lag)
}

struct Limits {
    half_size: Vec2,
    longest: f32,
    scale: f32,
}

impl Limits {
    fn apply(&self, raw: &RawPose, lag: Vec3) -> Vec3 {
        let into_view = raw.rotation.inverse();
        let (boom, moved) = (into_view * raw.boom, into_view * lag);
        let mut used = lag.length() / self.longest;
        // A camera that does not look at the subject has nothing to keep on screen.
        if boom.z > SETTLED {
            let least = (LEAST_ROOM * self.scale).min(boom.z * self.half_size.min_element() / 2.0);
            used = used.max(-moved.z / (MOST_CLOSING * boom.z));
            used = used.max(share_of_room(boom, moved, self.half_size * SAFE_AREA, least));
            let from_feet = into_view * (raw.pivot + raw.boom);
            used = used.max(share_of_room(from_feet, moved, self.half_size * FEET_AREA, least));
        }
        if used <= FREE_SHARE { lag } else { lag * (soft_limit(used, FREE_SHARE, 1.0) / used) }
    }
}

/// How much of the room between a point and the nearest edge of a window is used up, when the eye moves.
/// `eye` is from that point, in view space.
fn share_of_room(eye: Vec3, moved: Vec3, window: Vec2, least: f32) -> f32 {
    let toward_edge = |side: f32| {
        // A point that is well outside already is not worth holding on to, so its room grows again.
        let room = (window * eye.z - eye.truncate() * side).abs().max(Vec2::splat(least));
        ((moved.truncate() * side - window * moved.z) / room).max_element()
    };
    toward_edge(1.0).max(toward_edge(-1.0))
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;
    use crate::Lens;

    const LENS: Lens = Lens { fov_degrees: 60.0, aspect: 1.5, near: 0.1 };

    fn limited(lag: Vec3) -> Vec3 {
        let raw = RawPose { pivot: Vec3::Y * 1.5, boom: Vec3::Z * 4.0, lens: LENS, ..RawPose::UNSET };
        Limits { half_size: LENS.half_size(), longest: 4.0, scale: 1.0 }.apply(&raw, lag)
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
