//! Distance and lens that follow the pitch, and a pitch that eases into its limits.

use crate::Settings;
use crate::math::damping::smoothstep;
use crate::math::portable::Portable;

/// What the distance is multiplied by at this pitch, and the degrees by which the lens opens.
pub(super) fn at(settings: &Settings, pitch_degrees: f32) -> (f32, f32) {
    let (curves, look, level) = (&settings.pitch, &settings.look, settings.pitch_degrees);
    let share = |limit: f32| smoothstep((pitch_degrees - level).abs() / (limit - level).abs().max(1.0));
    if pitch_degrees < level {
        let share = share(look.min_pitch_degrees);
        (1.0 + (curves.distance_looking_up - 1.0) * share, curves.fov_looking_up_degrees * share)
    } else {
        (1.0 + (curves.distance_looking_down - 1.0) * share(look.max_pitch_degrees), 0.0)
    }
}

/// The part of a turn that is made, with `room` left before the limit. Two half turns make the same as a whole one.
pub(super) fn eased(turn: f32, room: f32, ease: f32) -> f32 {
    let free = (room - ease).clamp(0.0, turn);
    if ease <= 0.0 || room <= 0.0 || free == turn {
        turn
    } else {
        free - (room - free) * (-(turn - free) / ease).exponential_m1()
    }
}
