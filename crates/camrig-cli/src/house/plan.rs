//! The rooms and doorways. The front of the house faces +Z.
//!
//! ```text
//!   ground floor                          upper floor
//!   +-------------+--------+---+
//!   |    study    | pantry +---+ closet
//!   +-----  ------+--  ----+-  +
//!   |         corridor         |          +--------+--------+--------+
//!   +-  -----+-  -----+-----  -+          |          landing         |
//!   |        |      # |        |          |        |      # |        |
//!   | lounge   hall # | kitchen|          |bedroom |      # |  loft  |
//!   |        |                 |          |        |        |        |
//!   +--------+---  ---+--------+          +--------+--------+--------+
//! ```

use super::piece::Color;

/// The thickness of the wall or floor between two rooms. Each room is lined with half of it.
pub const WALL: f64 = 0.2;
/// The name of all that is not a room.
pub const OUTDOORS: &str = "yard";
/// The height of the upper floor.
pub const UPSTAIRS: f64 = 3.0;

/// A box of air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    pub name: &'static str,
    pub min: [f64; 3],
    pub max: [f64; 3],
    pub(super) paint: Color,
    pub(super) floor: Color,
}

/// The box of air that joins two rooms, through one [`WALL`]. Windows and the stairwell are doorways too.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Doorway {
    pub name: &'static str,
    pub rooms: [&'static str; 2],
    pub min: [f64; 3],
    pub max: [f64; 3],
}

impl Doorway {
    /// The axis along which one passes through it.
    pub fn axis(&self) -> usize {
        (glam::DVec3::from(self.max) - glam::DVec3::from(self.min)).min_position()
    }
}

const GROUND: [f64; 2] = [0.0, UPSTAIRS - WALL];
const UPPER: [f64; 2] = [UPSTAIRS, 5.6];
const OAK: Color = [176, 132, 88];
const WALNUT: Color = [128, 92, 66];
const TILE: Color = [196, 190, 178];

/// Takes the middle lines of the walls.
const fn room(name: &'static str, x: [f64; 2], y: [f64; 2], z: [f64; 2], paint: Color, floor: Color) -> Room {
    let lining = WALL / 2.0;
    Room { name, min: [x[0] + lining, y[0], z[0] + lining], max: [x[1] - lining, y[1], z[1] - lining], paint, floor }
}

pub const ROOMS: &[Room] = &[
    room("hall", [-2.0, 2.0], GROUND, [-1.0, 5.0], [232, 220, 196], TILE),
    room("lounge", [-8.0, -2.0], GROUND, [-1.0, 5.0], [164, 190, 168], OAK),
    room("kitchen", [2.0, 8.0], GROUND, [-1.0, 5.0], [240, 214, 150], TILE),
    room("corridor", [-8.0, 8.0], GROUND, [-2.6, -1.0], [214, 176, 156], WALNUT),
    room("study", [-8.0, 0.0], GROUND, [-7.0, -2.6], [140, 166, 194], WALNUT),
    room("pantry", [0.0, 6.2], GROUND, [-7.0, -2.6], [222, 206, 180], TILE),
    room("closet", [6.2, 8.0], [0.0, 2.3], [-4.2, -2.6], [190, 170, 196], WALNUT),
    room("landing", [-2.0, 2.0], UPPER, [-2.6, 5.0], [232, 220, 196], OAK),
    room("bedroom", [-8.0, -2.0], UPPER, [-2.6, 5.0], [216, 178, 186], OAK),
    room("loft", [2.0, 8.0], UPPER, [-2.6, 5.0], [204, 184, 152], WALNUT),
];

const DOOR: [f64; 2] = [0.0, 2.2];
const ARCH: [f64; 2] = [0.0, 2.4];
const WINDOW: [f64; 2] = [1.0, 2.2];
const UPPER_DOOR: [f64; 2] = [UPSTAIRS, UPSTAIRS + 2.2];
const UPPER_WINDOW: [f64; 2] = [UPSTAIRS + 1.0, UPSTAIRS + 2.1];

/// The range across a wall whose middle line is here.
const fn wall(middle: f64) -> [f64; 2] {
    [middle - WALL / 2.0, middle + WALL / 2.0]
}

const fn way(name: &'static str, rooms: [&'static str; 2], x: [f64; 2], y: [f64; 2], z: [f64; 2]) -> Doorway {
    Doorway { name, rooms, min: [x[0], y[0], z[0]], max: [x[1], y[1], z[1]] }
}

pub const DOORWAYS: &[Doorway] = &[
    way("front door", ["hall", OUTDOORS], [-0.7, 0.7], DOOR, wall(5.0)),
    way("lounge arch", ["hall", "lounge"], wall(-2.0), ARCH, [1.0, 3.0]),
    way("kitchen door", ["hall", "kitchen"], wall(2.0), DOOR, [3.8, 4.8]),
    way("hall door", ["hall", "corridor"], [-1.4, -0.2], DOOR, wall(-1.0)),
    way("lounge back door", ["lounge", "corridor"], [-7.3, -6.1], DOOR, wall(-1.0)),
    way("kitchen back door", ["kitchen", "corridor"], [4.6, 5.8], DOOR, wall(-1.0)),
    way("study door", ["corridor", "study"], [-4.6, -3.4], DOOR, wall(-2.6)),
    way("pantry door", ["corridor", "pantry"], [2.4, 3.6], DOOR, wall(-2.6)),
    way("study arch", ["study", "pantry"], wall(0.0), ARCH, [-5.6, -4.0]),
    way("closet door", ["corridor", "closet"], [6.7, 7.5], [0.0, 2.0], wall(-2.6)),
    way("stairwell", ["hall", "landing"], [0.6, 1.9], [UPSTAIRS - WALL, UPSTAIRS], [-0.5, 3.4]),
    way("bedroom door", ["landing", "bedroom"], wall(-2.0), UPPER_DOOR, [-2.1, -0.9]),
    way("loft door", ["landing", "loft"], wall(2.0), UPPER_DOOR, [-2.1, -0.9]),
    way("lounge window", ["lounge", OUTDOORS], [-6.0, -4.0], WINDOW, wall(5.0)),
    way("kitchen window", ["kitchen", OUTDOORS], [4.0, 6.0], WINDOW, wall(5.0)),
    way("study window", ["study", OUTDOORS], wall(-8.0), WINDOW, [-5.6, -4.0]),
    way("bedroom window", ["bedroom", OUTDOORS], [-6.0, -4.0], UPPER_WINDOW, wall(5.0)),
    way("landing window", ["landing", OUTDOORS], [-0.7, 0.7], UPPER_WINDOW, wall(5.0)),
    way("loft window", ["loft", OUTDOORS], [4.0, 6.0], UPPER_WINDOW, wall(5.0)),
];
