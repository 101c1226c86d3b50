//! Mouse counts, filtered as the settings ask.

use glam::Vec2;

use crate::settings::LookSettings;

const DEGREES_PER_COUNT: f32 = 8.0 / 15.0;
/// Seconds. Movements further apart are separate gestures, and are not mixed.
const FILTER_GAP: f32 = 0.25;
const DEBOUNCED: u8 = 5;

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Mouse {
    /// The last output, and its age.
    last: Option<(Vec2, f32)>,
    dropped: u8,
}

impl Mouse {
    /// Degrees to the right and down.
    pub fn degrees(&mut self, counts: Vec2, settings: &LookSettings) -> Vec2 {
        if settings.mouse_debounce && self.dropped < DEBOUNCED {
            self.dropped += 1;
            return Vec2::ZERO;
        }
        let counts = match self.last {
            Some((last, _)) if settings.mouse_filter => 0.75 * counts + 0.25 * last,
            _ => counts,
        };
        self.last = Some((counts, 0.0));
        counts * (DEGREES_PER_COUNT * settings.mouse_sensitivity)
    }

    pub fn wait(&mut self, real_dt: f32) {
        self.last = self.last.map(|(last, age)| (last, age + real_dt)).filter(|&(_, age)| age < FILTER_GAP);
    }
}
