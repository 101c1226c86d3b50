//! Every tolerance and limit, with its unit and its reason.

/// Metres. Rounding in a level's own numbers: a point this near to a cell or a portal is taken to touch it.
const TOUCH: f64 = 0.001;

/// [`TOUCH`], widened by the spacing of `f32` at this distance from the origin.
pub fn touch(magnitude: f64) -> f64 {
    TOUCH + magnitude * f64::from(f32::EPSILON)
}

/// Metres. A point no farther than this outside a hull is inside it: only our own arithmetic put it out.
pub const INSIDE: f64 = 1e-6;

/// Metres. How far a portal's corner may be off its plane, or inside its outline. Editors round to millimetres.
pub const CROOKED: f64 = 0.005;

/// Metres. How far a portal may be from a cell that it joins: it may sit anywhere in an ordinary wall.
pub const REACH: f64 = 0.5;

/// Metres. How far apart the two polygons of one portal may be.
pub const THICKEST_WALL: f64 = 5.0;

/// Metres. A portal up to this far from the face that its cells share may have missed it by mistake.
pub const MISPLACED: f64 = 0.05;

/// Metres. Scenery this near to a room is listed in it: a room's mesh is seldom drawn right up to its walls.
pub const LINING: f64 = REACH;

/// Metres. The thickness given to a flat hull, and the least distance from the eye to a seal or a punch.
pub const HAIR: f64 = 1e-4;

/// Square metres. A polygon with less area has no plane worth the name.
pub const NO_AREA: f64 = 1e-10;

/// Screen units, in which the screen is 2 wide. A corner this near to a line is on it.
pub const ON_LINE: f64 = 1e-9;

/// Square screen units. Two portals that share an edge leave less than this between them; a 4K pixel is 500 times more.
pub const NO_REGION: f64 = 1e-9;

/// Screen units. The grid to which corners are snapped for a region's key.
pub const KEY_GRID: f64 = 0.001;

/// Regions that lie side by side go on as their convex hull if its area is at most this many times theirs.
pub const MERGE_GROWTH: f64 = 1.1;

/// Building a hull takes time that grows as the square of its points.
pub const MAX_HULL_POINTS: usize = 256;

/// Each portal is checked against every hull of its cells.
pub const MAX_CELL_HULLS: usize = 256;

/// Each corner is a clip, every time that the flood meets the portal.
pub const MAX_PORTAL_CORNERS: usize = 64;

/// Of cells, of hulls and of portals, each.
pub const MAX_PARTS: usize = 200_000;

/// Metres. Beyond this, `f32` cannot place a door to within its own width.
pub const MAX_COORDINATE: f32 = 1e7;
