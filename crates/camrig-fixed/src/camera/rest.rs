//! Coming to rest. The pushes switch on and off as probes hit and miss, so drag alone could leave the eye trembling.

/// Steps without getting nearer after which the eye is brought to a stop.
const GRACE: u32 = 20;
/// Halving any speed this many times leaves nothing.
const HALVINGS: u32 = 24;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Rest {
    /// The nearest that the eye has been to the place behind the subject, since anything changed.
    pub nearest: Option<i64>,
    pub idle_steps: u32,
}

impl Rest {
    /// The speed allowed to an eye that is now `distance` from the place behind the subject.
    pub fn allow(&mut self, top_speed: i64, distance: i64) -> i64 {
        if self.nearest.is_none_or(|nearest| distance < nearest) {
            *self = Self { nearest: Some(distance), idle_steps: 0 };
        } else {
            self.idle_steps = (self.idle_steps + 1).min(GRACE + HALVINGS);
        }
        top_speed >> self.idle_steps.saturating_sub(GRACE)
    }
}
