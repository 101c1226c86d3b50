//! The built-in level, a two-storey house in a yard, and the walk through it.
//!
//! The plan names the air: rooms, and the doorways between them. Walls are whatever is left.

mod cells;
mod furniture;
mod plan;
mod walk;
mod walls;
mod yard;

use glam::DVec3;

pub use self::cells::cells;
pub use self::plan::{DOORWAYS, Doorway, OUTDOORS, ROOMS, Room, WALL};
use crate::metrics::Metric;
use crate::scenario::{Block, BoxKind, BuiltInCells, Expect, Scenario};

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
    /// The room that it lines or stands in: it is within half a [`WALL`] of that room's air. The outer shell and the
    /// yard have none.
    pub room: Option<&'static str>,
}

impl Piece {
    /// Takes the range along each axis.
    const fn new(name: &'static str, x: [f64; 2], y: [f64; 2], z: [f64; 2], color: Color) -> Self {
        Self { name, min: [x[0], y[0], z[0]], max: [x[1], y[1], z[1]], color, kind: BoxKind::Solid, room: None }
    }
}

/// In the order of the boxes of [`scenario`].
pub fn pieces() -> Vec<Piece> {
    [walls::pieces(), furniture::pieces(), yard::pieces()].concat()
}

/// The built-in walk.
pub fn scenario() -> Scenario {
    let block = |piece: Piece| {
        let (min, max) = (DVec3::from(piece.min), DVec3::from(piece.max));
        Block { kind: piece.kind, color: Some(piece.color), ..Block::new(piece.name, (min + max) / 2.0, max - min) }
    };
    let expect = vec![
        Expect::at_most(Metric::LongestHidden, 0.3),
        Expect::at_most(Metric::Tunnels, 0.0),
        Expect::at_least(Metric::BoomMean, 2.0),
    ];
    let built_in_cells = Some(BuiltInCells(cells().into()));
    Scenario { boxes: pieces().into_iter().map(block).collect(), expect, built_in_cells, ..walk::scenario() }
}
