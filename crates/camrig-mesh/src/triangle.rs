//! The unit of a level.

/// Three corners, in metres. Their order does not matter: a triangle is solid from both sides.
pub type Triangle = [[f32; 3]; 3];
