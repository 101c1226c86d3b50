//! The built-in level, a two-storey house in a yard, and the walk through it.
//!
//! The plan names the air: rooms, and the doorways between them. Walls are whatever is left.

mod cells;
mod furniture;
mod piece;
mod plan;
mod walk;
mod walls;
mod yard;

use glam::DVec3;

pub use self::cells::cells;
pub use self::piece::{Color, Piece};
pub use self::plan::{DOORWAYS, Doorway, OUTDOORS, ROOMS, Room, WALL};
use crate::metrics::Metric;
use crate::scenario::{Block, BuiltInCells, Expect, Scenario};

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
