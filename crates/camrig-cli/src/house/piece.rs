//! What the house is made of.

use crate::scenario::BoxKind;

/// Red, green and blue.
pub type Color = [u8; 3];

/// One of the boxes that the level is made of. None is turned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Piece {
    pub name: &'static str,
    pub min: [f64; 3],
    pub max: [f64; 3],
    pub color: Color,
    pub kind: BoxKind,
    /// The room that it lines or stands in: it is within half a wall's thickness of that room's air. The outer shell and the
    /// yard have none.
    pub room: Option<&'static str>,
}

impl Piece {
    /// Takes the range along each axis.
    pub(super) const fn new(name: &'static str, x: [f64; 2], y: [f64; 2], z: [f64; 2], color: Color) -> Self {
        Self { name, min: [x[0], y[0], z[0]], max: [x[1], y[1], z[1]], color, kind: BoxKind::Solid, room: None }
    }
}
