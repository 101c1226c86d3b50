//! What stands outdoors.

use super::furniture::post;
use super::piece::{Color, Piece};
use crate::scenario::BoxKind;

const GRASS: Color = [112, 152, 84];
const LEAVES: Color = [70, 122, 66];
const BARK: Color = [98, 72, 52];
const PAVING: Color = [182, 174, 160];
const WHITE: Color = [236, 236, 230];
const SLATE: Color = [84, 92, 108];

pub fn pieces() -> Vec<Piece> {
    [ground(), porch(), fence(), tree([-6.5, 11.5]), tree([9.5, 14.0]), garden()].concat()
}

/// The grass stops at the walls, so that it shares no face with a floor.
fn ground() -> Vec<Piece> {
    let grass = |x, z| Piece::new("grass", x, [-0.4, 0.0], z, GRASS);
    vec![
        grass([-30.0, -8.1], [-30.0, 30.0]),
        grass([8.1, 30.0], [-30.0, 30.0]),
        grass([-8.1, 8.1], [-30.0, -7.1]),
        grass([-8.1, -0.9], [5.1, 30.0]),
        grass([0.9, 8.1], [5.1, 30.0]),
        Piece::new("path", [-0.9, 0.9], [-0.4, 0.0], [5.1, 30.0], PAVING),
    ]
}

fn porch() -> Vec<Piece> {
    vec![
        Piece::new("porch roof", [-1.9, 1.9], [2.7, 2.9], [5.1, 7.2], SLATE),
        post("porch post", [-1.6, 6.9], 0.16, [0.0, 2.7], WHITE),
        post("porch post", [1.6, 6.9], 0.16, [0.0, 2.7], WHITE),
    ]
}

fn fence() -> Vec<Piece> {
    let side = |sign: f64| {
        let posts = (0..8).map(move |index| {
            post("fence post", [sign * (1.2 + 1.5 * f64::from(index)), 18.0], 0.12, [0.0, 1.2], WHITE)
        });
        let x = if sign > 0.0 { [1.2, 11.7] } else { [-11.7, -1.2] };
        posts.chain([0.4, 0.9].map(|y| Piece::new("fence rail", x, [y, y + 0.1], [17.98, 18.02], WHITE)))
    };
    side(-1.0).chain(side(1.0)).collect()
}

fn foliage(piece: Piece) -> Piece {
    Piece { kind: BoxKind::Foliage, ..piece }
}

fn tree(at: [f64; 2]) -> Vec<Piece> {
    vec![
        post("trunk", at, 0.35, [0.0, 2.8], BARK),
        foliage(post("leaves", at, 3.4, [2.4, 4.0], LEAVES)),
        foliage(post("leaves", at, 2.2, [4.0, 5.0], [84, 138, 74])),
    ]
}

fn garden() -> Vec<Piece> {
    vec![
        post("lamp post", [1.5, 12.0], 0.1, [0.0, 2.8], SLATE),
        post("lamp", [1.5, 12.0], 0.3, [2.8, 3.15], [250, 226, 150]),
        foliage(Piece::new("hedge", [-7.8, -2.6], [0.0, 0.9], [5.3, 6.1], LEAVES)),
        foliage(Piece::new("hedge", [2.6, 7.8], [0.0, 0.9], [5.3, 6.1], LEAVES)),
    ]
}
