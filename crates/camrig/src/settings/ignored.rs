//! Which settings a camera has no use for.

use super::{Preset, Settings};

/// What only a camera on a boom reads. A name stands for a field, or for a whole group.
const OF_THE_BOOM: [&str; 11] = [
    "shoulder",
    "min_distance",
    "max_distance",
    "swap_time",
    "hold_jumps",
    "turn_with_platform",
    "collision.pull_in_for_occlusion",
    "calm",
    "recenter",
    "steer",
    "pitch",
];
/// What a free camera reads too.
const OF_THE_PLAYER: [&str; 6] =
    ["distance", "yaw_degrees", "pitch_degrees", "zoom_time", "look.min_pitch_degrees", "look.max_pitch_degrees"];

impl Settings {
    /// The dotted names of the fields in which they differ from `base`.
    pub(crate) fn changes_from(&self, base: &Self) -> Vec<String> {
        let mut fields = Vec::new();
        self.list_changes(base, "", &mut fields);
        fields
    }

    /// Why a field has no effect on this camera, if it has none.
    pub(crate) fn why_ignored(&self, field: &str) -> Option<String> {
        let (preset, group) = (self.preset, field.split_once('.').map(|(group, _)| group));
        let is_among = |names: &[&str]| names.iter().any(|&name| name == field || Some(name) == group);
        let watches = matches!(preset, Preset::Fixed | Preset::Rail);
        let has_no_use = match preset {
            _ if field == "mount" => !watches,
            Preset::Fixed | Preset::Rail => is_among(&OF_THE_BOOM) || is_among(&OF_THE_PLAYER),
            Preset::Free => is_among(&OF_THE_BOOM) || is_among(&["compose", "follow_time", "vertical_time", "max_lag"]),
            Preset::FirstPerson => {
                self.distance == 0.0
                    && is_among(&["compose.position", "compose.dead_zone", "compose.limits", "compose.look_ahead_time"])
            }
            Preset::Sidescroll | Preset::TopDown => is_among(&["recenter"]),
            _ => false,
        };
        let owner = group.and_then(Preset::from_name).filter(|&owner| owner != preset);
        if has_no_use {
            Some(format!("a `{preset}` camera has no use for it"))
        } else if let Some(owner) = owner.filter(|&owner| (owner, preset) != (Preset::Chase, Preset::Vehicle)) {
            Some(format!("it is for a `{owner}` camera, and this one is `{preset}`"))
        } else if is_among(&["compose.fill", "compose.max_fov_degrees"]) && !self.compose.group {
            Some("`compose.group` is false".to_owned())
        } else if is_among(&["follow_time", "vertical_time"]) && watches && self.compose != Default::default() {
            Some("`compose.time` eases a composed camera's turn".to_owned())
        } else if field == "vertical_time" && self.follow_time == 0.0 {
            Some("`follow_time` is 0, which is rigid".to_owned())
        } else {
            None
        }
    }
}
