//! What stands in the rooms. Posts, beams, shelves and the stair are there to get in a camera's way.

use super::piece::{Color, Piece};
use super::plan::UPSTAIRS;

const TIMBER: Color = [112, 76, 50];
const PINE: Color = [206, 168, 116];
const WHITE: Color = [236, 236, 230];
const STONE: Color = [140, 138, 134];
const RED: Color = [168, 66, 58];
const TEAL: Color = [58, 118, 128];

pub fn pieces() -> Vec<Piece> {
    let rooms = [
        ("hall", stair()),
        ("lounge", lounge()),
        ("kitchen", kitchen()),
        ("study", study()),
        ("pantry", pantry()),
        ("closet", vec![Piece::new("shelf", [6.3, 7.9], [1.7, 1.75], [-4.1, -3.8], PINE)]),
        ("landing", banister()),
        ("bedroom", bedroom()),
        ("loft", loft()),
    ];
    let place = |(room, pieces): (&'static str, Vec<Piece>)| {
        pieces.into_iter().map(move |piece| Piece { room: Some(room), ..piece })
    };
    rooms.into_iter().flat_map(place).collect()
}

/// A square upright.
pub fn post(name: &'static str, [x, z]: [f64; 2], width: f64, y: [f64; 2], color: Color) -> Piece {
    Piece::new(name, [x - width / 2.0, x + width / 2.0], y, [z - width / 2.0, z + width / 2.0], color)
}

fn table(x: [f64; 2], z: [f64; 2], height: f64, color: Color) -> Vec<Piece> {
    let (xs, zs) = ([x[0] + 0.1, x[1] - 0.1], [z[0] + 0.1, z[1] - 0.1]);
    let legs = xs.into_iter().flat_map(|x| zs.map(|z| post("table leg", [x, z], 0.08, [0.0, height - 0.06], color)));
    legs.chain([Piece::new("table", x, [height - 0.06, height], z, color)]).collect()
}

/// Fourteen steps of 0.2 m, up toward −Z. The landing is the fifteenth.
fn stair() -> Vec<Piece> {
    let step = |index: u8| {
        let (front, top) = (3.42 - 0.28 * f64::from(index), 0.2 * f64::from(index + 1));
        Piece::new(
            "step",
            [0.6, 1.9],
            [0.0, top],
            [front - 0.28, front],
            if index.is_multiple_of(2) { PINE } else { [190, 150, 100] },
        )
    };
    (0..14).map(step).chain([post("newel", [0.54, 3.36], 0.12, [0.0, 1.2], TIMBER)]).collect()
}

fn banister() -> Vec<Piece> {
    let (foot, hand) = (UPSTAIRS, UPSTAIRS + 0.9);
    let baluster = |index: u8| post("baluster", [0.55, -0.3 + 0.47 * f64::from(index)], 0.05, [foot, hand], WHITE);
    let rails = [
        Piece::new("handrail", [0.5, 0.6], [hand, hand + 0.06], [-0.4, 3.5], TIMBER),
        Piece::new("handrail", [0.6, 1.9], [hand, hand + 0.06], [3.4, 3.5], TIMBER),
    ];
    (0..9).map(baluster).chain(rails).collect()
}

fn lounge() -> Vec<Piece> {
    vec![
        post("post", [-4.6, 0.7], 0.18, [0.0, 2.55], TIMBER),
        post("post", [-4.6, 3.3], 0.18, [0.0, 2.55], TIMBER),
        Piece::new("beam", [-4.72, -4.48], [2.55, 2.8], [-0.9, 4.9], TIMBER),
        Piece::new("chimney breast", [-7.9, -7.5], [0.0, 2.8], [1.2, 2.8], STONE),
        Piece::new("mantel", [-7.5, -7.35], [1.15, 1.25], [1.1, 2.9], TIMBER),
        Piece::new("sofa", [-7.2, -5.2], [0.0, 0.45], [4.0, 4.6], RED),
        Piece::new("sofa back", [-7.2, -5.2], [0.0, 0.9], [4.6, 4.85], RED),
        Piece::new("rug", [-7.0, -5.0], [0.0, 0.02], [1.0, 3.4], TEAL),
    ]
}

fn kitchen() -> Vec<Piece> {
    let fitted = vec![
        Piece::new("counter", [7.3, 7.9], [0.0, 0.86], [0.2, 4.9], TEAL),
        Piece::new("worktop", [7.25, 7.9], [0.86, 0.92], [0.2, 4.9], WHITE),
        Piece::new("cupboard", [7.55, 7.9], [1.55, 2.3], [0.2, 4.9], TEAL),
        Piece::new("fridge", [7.15, 7.9], [0.0, 1.95], [-0.9, 0.1], WHITE),
    ];
    [fitted, table([3.0, 4.2], [0.8, 2.8], 0.78, PINE)].concat()
}

fn study() -> Vec<Piece> {
    let case = |index: u8| {
        let left = -6.6 + 1.5 * f64::from(index);
        Piece::new("bookcase", [left, left + 1.0], [0.0, 2.3], [-6.9, -6.5], TIMBER)
    };
    (0..4).map(case).chain(table([-7.7, -6.9], [-5.6, -4.0], 0.76, TIMBER)).collect()
}

fn pantry() -> Vec<Piece> {
    let shelf = |index: u8| {
        let height = 0.5 + 0.5 * f64::from(index);
        Piece::new("shelf", [0.6, 5.6], [height, height + 0.05], [-6.9, -6.45], PINE)
    };
    let crates = [
        post("crate", [5.5, -3.3], 0.9, [0.0, 0.9], PINE),
        post("crate", [5.55, -3.25], 0.6, [0.9, 1.5], TIMBER),
        post("crate", [5.6, -4.3], 0.7, [0.0, 0.7], TIMBER),
    ];
    (0..4).map(shelf).chain(crates).collect()
}

fn bedroom() -> Vec<Piece> {
    let above = |low: f64, high: f64| [UPSTAIRS + low, UPSTAIRS + high];
    vec![
        Piece::new("bed", [-7.8, -5.8], above(0.0, 0.55), [1.0, 2.8], TEAL),
        Piece::new("pillow", [-7.75, -7.3], above(0.55, 0.68), [1.2, 2.6], WHITE),
        Piece::new("headboard", [-7.9, -7.8], above(0.0, 1.2), [1.0, 2.8], TIMBER),
        Piece::new("wardrobe", [-7.4, -5.6], above(0.0, 2.1), [-2.5, -1.9], PINE),
    ]
}

fn loft() -> Vec<Piece> {
    let truss = |z: f64| {
        let beam = Piece::new("beam", [2.1, 7.9], [5.3, 5.6], [z - 0.1, z + 0.1], TIMBER);
        [beam, post("post", [5.0, z], 0.16, [UPSTAIRS, 5.3], TIMBER)]
    };
    let chest = Piece::new("chest", [7.1, 7.8], [UPSTAIRS, UPSTAIRS + 0.7], [3.4, 4.7], RED);
    [-0.2, 1.4, 3.0].into_iter().flat_map(truss).chain([chest]).collect()
}
