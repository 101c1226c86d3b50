//! The player's options, which belong to the rig and not to any one camera.

use super::{LookSettings, Settings};

impl Settings {
    /// Copies the player's options from other settings. The limits of pitch are the camera's own.
    pub(crate) fn take_player_options(&mut self, from: &Self) {
        let LookSettings { min_pitch_degrees, max_pitch_degrees, .. } = self.look;
        self.look = LookSettings { min_pitch_degrees, max_pitch_degrees, ..from.look };
        self.comfort = from.comfort.clone();
    }
}
