//! Where a character can stand, as a fine grid of spots, each joined to those that it can step to.
//!
//! `tiles` chooses the squares of the plan that are worth mapping, `voxels` finds the spots in each, `grid` joins them,
//! and `reach` chooses those that the player is on.

mod character;
pub(crate) mod geometry;
mod grid;
mod reach;
mod sets;
mod sheets;
mod solids;
mod spot;
mod tiles;
mod voxels;

pub(crate) use self::character::Character;
pub(crate) use self::grid::Floor;
pub(crate) use self::reach::{Reach, Starts};
pub(crate) use self::sets::Sets;
pub(crate) use self::solids::Solids;
pub(crate) use self::spot::SpotId;
pub(crate) use self::tiles::Site;
