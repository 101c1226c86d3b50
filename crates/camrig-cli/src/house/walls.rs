//! Builds the walls, floors and roof round the plan's air.

use super::piece::{Color, Piece};
use super::plan::{DOORWAYS, ROOMS, Room, WALL};

const CEILING: Color = [240, 238, 232];
const BRICK: Color = [178, 106, 84];
const RENDER: Color = [226, 216, 196];
const SLATE: Color = [84, 92, 108];
/// Thinner than this, a piece is only rounding.
const SLIVER: f64 = 1e-9;

type Corners = ([f64; 3], [f64; 3]);

pub fn pieces() -> Vec<Piece> {
    let doorways = || DOORWAYS.iter().map(|doorway| (doorway.min, doorway.max));
    let linings = carve(ROOMS.iter().flat_map(lining).collect(), doorways());
    let mass = vec![
        Piece::new("outer wall", [-8.1, 8.1], [-0.2, 3.0], [-7.1, 5.1], BRICK),
        Piece::new("outer wall", [-8.1, 8.1], [3.0, 5.8], [-2.7, 5.1], RENDER),
    ];
    [linings, carve(mass, ROOMS.iter().map(lined).chain(doorways())), roof()].concat()
}

fn lined(room: &Room) -> Corners {
    (room.min.map(|low| low - WALL / 2.0), room.max.map(|high| high + WALL / 2.0))
}

fn lining(room: &Room) -> Vec<Piece> {
    let (min, max) = lined(room);
    let block =
        Piece { min, max, room: Some(room.name), ..Piece::new("wall", [0.0; 2], [0.0; 2], [0.0; 2], room.paint) };
    let finish = |piece: Piece| match piece {
        _ if piece.max[1] <= room.min[1] => Piece { name: "floor", color: room.floor, ..piece },
        _ if piece.min[1] >= room.max[1] => Piece { name: "ceiling", color: CEILING, ..piece },
        _ => piece,
    };
    around(block, (room.min, room.max)).into_iter().map(finish).collect()
}

fn carve(pieces: Vec<Piece>, holes: impl Iterator<Item = Corners>) -> Vec<Piece> {
    holes.fold(pieces, |pieces, hole| pieces.into_iter().flat_map(|piece| around(piece, hole)).collect())
}

/// What is left of a piece round a hole: up to six boxes, with whole slabs above and below.
fn around(mut piece: Piece, (min, max): Corners) -> Vec<Piece> {
    if (0..3).any(|axis| piece.max[axis].min(max[axis]) - piece.min[axis].max(min[axis]) < SLIVER) {
        return vec![piece];
    }
    let mut left = Vec::new();
    for axis in [1, 0, 2] {
        if min[axis] - piece.min[axis] > SLIVER {
            let mut below = piece;
            (below.max[axis], piece.min[axis]) = (min[axis], min[axis]);
            left.push(below);
        }
        if piece.max[axis] - max[axis] > SLIVER {
            let mut above = piece;
            (above.min[axis], piece.max[axis]) = (max[axis], max[axis]);
            left.push(above);
        }
    }
    left
}

/// A stepped gable over the upper floor, with its chimney, and a flat roof behind.
fn roof() -> Vec<Piece> {
    let course = |index: u8| {
        let (rise, inset) = (0.25 * f64::from(index), 0.52 * f64::from(index));
        Piece::new("roof", [-8.5, 8.5], [5.8 + rise, 6.05 + rise], [-3.1 + inset, 5.5 - inset], SLATE)
    };
    let flat = Piece::new("roof", [-8.3, 8.3], [3.0, 3.15], [-7.3, -2.7], SLATE);
    let chimney = Piece::new("chimney", [-6.4, -5.4], [6.05, 8.6], [0.8, 1.6], BRICK);
    (0..8).map(course).chain([flat, chimney]).collect()
}
