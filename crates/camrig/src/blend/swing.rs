//! Keeping a straight blend from passing through the subject.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::math::damping::{lerp, smoothstep};

/// Metres. A line that passes further than this from the subject is left straight.
const WIDEST_BERTH: f32 = 3.0;
/// Ends that are nearer than that give a berth of this share of the nearer one's distance.
const BERTH_SHARE: f32 = 0.8;
/// The least share of that distance, for a view that watches the subject.
const WATCHING_SHARE: f32 = 0.6;

/// How a line bows out sideways, most where it would be nearest to the subject.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Swing {
    /// 1 or −1. It is chosen once, so that a line which drifts across the subject causes no jump.
    side: Option<f32>,
    /// Whether there was any bow in the last frame.
    pub is_bowed: bool,
}

impl Swing {
    /// What to add to the straight line. The ends are relative to the pivot, with +Y up.
    ///
    /// A view that `watches` the subject would whip round as it passed close by, or high overhead, so it goes wider.
    pub fn bow(&mut self, [from, to]: [Vec3; 2], weight: f32, scale: f32, watches: bool) -> Vec3 {
        let (start, end) = (from.xz(), to.xz());
        let (along, length) = (end - start).normalize_and_length();
        let before = -start.dot(along);
        if !(before > 0.0 && before < length) {
            *self = Self::default();
            return Vec3::ZERO;
        }
        let across = start.dot(along.perp());
        // A line through the very middle goes by the same side, however the level is turned.
        let side = *self.side.get_or_insert(if across < -1e-3 * scale { -1.0 } else { 1.0 });
        let nearer = start.length().min(end.length());
        let widest = (WIDEST_BERTH * scale).max(if watches { WATCHING_SHARE * nearer } else { 0.0 });
        let berth = (BERTH_SHARE * nearer).min(widest);
        let nearest = before / length;

        let is_between = smoothstep(before.min(length - before) / berth);
        let is_low = 1.0 - smoothstep(lerp(from.y, to.y, nearest).abs() / (2.0 * WIDEST_BERTH * scale) - 1.0);
        let depth = (berth - across * side).max(0.0) * is_between * if watches { 1.0 } else { is_low };
        self.is_bowed = depth > 0.0;
        let to_an_end =
            if weight < nearest { (nearest - weight) / nearest } else { (weight - nearest) / (1.0 - nearest) };
        let Vec2 { x, y: z } = along.perp() * (side * depth * (1.0 - to_an_end * to_an_end));
        Vec3::new(x, 0.0, z)
    }

    /// Roughly how far the eye goes round the subject, in radians of yaw: enough to tell the way round.
    pub fn yaw(&self) -> Option<f32> {
        self.side.filter(|_| self.is_bowed).map(|side| side * std::f32::consts::FRAC_PI_2)
    }
}
