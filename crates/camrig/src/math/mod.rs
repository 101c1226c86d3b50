//! Arithmetic that knows nothing of cameras or worlds.

pub(crate) mod angles;
pub(crate) mod damping;
pub(crate) mod lens;
pub(crate) mod list;
pub(crate) mod pose;
pub(crate) mod spline;
pub(crate) mod tolerance;
