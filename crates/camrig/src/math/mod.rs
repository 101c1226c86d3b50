//! Arithmetic that knows nothing of cameras or worlds.

pub(crate) mod angles;
pub(crate) mod curve;
pub(crate) mod damping;
pub(crate) mod hash;
pub(crate) mod lens;
pub(crate) mod level;
pub(crate) mod list;
pub(crate) mod portable;
pub(crate) mod pose;
pub(crate) mod reframe;
pub(crate) mod spline;
pub(crate) mod tolerance;
