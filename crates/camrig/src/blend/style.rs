//! How long a blend takes, and how it spends that time.

use crate::math::damping::smoothstep;
use crate::settings::declare::named;

named! {
    /// How a blend spends its time.
    Easing {
        /// Starts and stops gently.
        #[default]
        Smooth = "smooth",
        /// At one speed throughout.
        Linear = "linear",
        /// Starts gently, and stops at full speed.
        In = "in",
        /// Starts at full speed, and stops gently.
        Out = "out",
    }
}

impl Easing {
    /// The share of the way that is covered in this share of the time.
    pub fn at(self, share: f32) -> f32 {
        let share = share.clamp(0.0, 1.0);
        match self {
            Self::Smooth => smoothstep(share),
            Self::Linear => share,
            Self::In => share * share,
            Self::Out => share * (2.0 - share),
        }
    }
}

/// How the view gets to another camera or a shot, or back from it. A number of seconds converts to one, and the default is a cut.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[must_use]
pub struct Blend {
    pub(crate) seconds: f32,
    pub(crate) easing: Easing,
    pub(crate) arc: bool,
    pub(crate) real_time: bool,
}

impl Blend {
    /// Straight, and smooth at both ends. At 0 seconds it is a cut.
    pub fn new(seconds: f32) -> Self {
        Self { seconds, ..Self::default() }
    }

    /// Spends the time in another way.
    pub fn easing(self, easing: Easing) -> Self {
        Self { easing, ..self }
    }

    /// Swings round the subject, where a straight line might brush past it.
    pub fn arc(self) -> Self {
        Self { arc: true, ..self }
    }

    /// Runs on [real time](crate::Input::with_real_dt), so that it goes on through a pause or slow motion.
    pub fn real_time(self) -> Self {
        Self { real_time: true, ..self }
    }
}

impl From<f32> for Blend {
    fn from(seconds: f32) -> Self {
        Self::new(seconds)
    }
}
