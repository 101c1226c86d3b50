//! What places the eye, for the bodies that are more than a boom.

pub(super) mod heading;
pub(super) mod plane;
pub(super) mod vehicle;
