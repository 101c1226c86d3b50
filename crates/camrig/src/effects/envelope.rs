//! The size of all the kicks of one kind: a quick, smooth rise and a long decay.

use crate::math::portable::Portable;
use crate::math::tolerance::SETTLED;

/// Seconds: the time constants of the rise and of the decay.
#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub rise: f32,
    pub decay: f32,
}

/// One kick is `exp(−t/decay)·(1 − exp(−t/rise))²`. That is three exponentials, so any number of kicks add up in three
/// numbers, and no frame rate changes the sum.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Envelope([f32; 3]);

impl Envelope {
    /// Adds as much of `size` as keeps the sum within `limit`.
    pub fn kick(&mut self, size: f32, limit: f32) {
        let added = (self.0[0] + size).clamp(-limit, limit) - self.0[0];
        self.0 = self.0.map(|term| term + added);
    }

    pub fn advance(&mut self, shape: Shape, dt: f32) {
        if self.0.iter().all(|term| term.abs() < SETTLED) {
            *self = Self::default();
            return;
        }
        let (decay, rise) = ((-dt / shape.decay).exponential(), (-dt / shape.rise).exponential());
        self.0 = [self.0[0] * decay, self.0[1] * decay * rise, self.0[2] * decay * rise * rise];
    }

    /// A lone kick peaks at its size.
    pub fn level(&self, shape: Shape, limit: f32) -> f32 {
        if *self == Self::default() {
            return 0.0;
        }
        let unrisen = shape.rise / (shape.rise + 2.0 * shape.decay);
        let peak = unrisen.power(shape.rise / shape.decay) * (1.0 - unrisen).powi(2);
        ((self.0[0] - 2.0 * self.0[1] + self.0[2]) / peak).clamp(-limit, limit)
    }
}
