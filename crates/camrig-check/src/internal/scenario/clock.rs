//! When a scenario's frames fall.

use super::Scenario;

/// A frame this far past the end of a scenario, or of a window, still belongs to it.
pub const END_SLACK: f64 = 1e-6;
const DEFAULT_HZ: f64 = 60.0;

/// The time of each frame. It never ends, for a scenario whose clock never moves.
pub fn frame_times(scenario: &Scenario) -> impl Iterator<Item = f64> {
    let steps = scenario.frame_times.clone().unwrap_or_else(|| vec![1.0 / scenario.hz.unwrap_or(DEFAULT_HZ)]);
    let later = steps.into_iter().cycle().scan(0.0, |t, step| {
        *t += step;
        Some(*t)
    });
    std::iter::once(0.0).chain(later).take_while(|&t| t <= scenario.duration + END_SLACK)
}
