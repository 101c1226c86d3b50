//! The settings that belong to the player or to the subject, and so outlast a change of camera.

use super::{LensSettings, LookSettings, Settings};

impl Settings {
    /// Takes the player's options from `from`: how their hands turn the view, and their comfort sliders.
    pub(crate) fn take_player_options(&mut self, from: &Self) {
        // These three are the camera's: a scope and a flying camera each have their own.
        let LookSettings { min_pitch_degrees, max_pitch_degrees, scale_with_fov, .. } = self.look;
        self.look = LookSettings { min_pitch_degrees, max_pitch_degrees, scale_with_fov, ..from.look };
        self.comfort = from.comfort.clone();
    }

    /// Takes from `from` what describes the game's world and its screen.
    pub(crate) fn take_world(&mut self, from: &Self) {
        self.collision.layers = from.collision.layers;
        self.effects.seed = from.effects.seed;
        self.lens = LensSettings { fov_degrees: self.lens.fov_degrees, ..from.lens };
    }

    /// Takes the subject's build from `from`.
    pub(crate) fn take_build(&mut self, from: &Self) {
        self.pivot_height = from.pivot_height;
        self.body_height = from.body_height;
        self.authored_span = from.authored_span;
    }
}
