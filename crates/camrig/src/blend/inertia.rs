//! Inertialization: what is left of a motion whose source is no longer run.

use std::ops::{Add, Mul, Sub};

use glam::Vec4;

use crate::math::damping::remaining;

/// Seconds. How long a motion coasts on, so that the view's velocity does not jump.
const COAST_TIME: f32 = 0.2;

/// The difference between two values of a blend, or the rate at which it changes. Their type gives each number its use.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Offset(pub [Vec4; 4]);

impl Add for Offset {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl Sub for Offset {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Offset {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self(self.0.map(|numbers| numbers * factor))
    }
}

/// An offset from a value that is still live. It never fades: a newer blend covers it in the end.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Inertia {
    pub offset: Offset,
    pub rate: Offset,
}

impl Inertia {
    pub fn coast(&mut self, dt: f32) {
        let left = remaining(COAST_TIME, dt);
        self.offset = self.offset + self.rate * (COAST_TIME * (1.0 - left));
        self.rate = self.rate * left;
    }
}
