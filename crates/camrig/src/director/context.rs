//! What a shot may read during one frame. Positions are relative to the subject's feet.

use glam::Vec3;

use crate::blend::Viewpoint;
use crate::input::Tick;
use crate::world::scene::Spot;

#[derive(Clone, Copy)]
pub(super) struct Context<'a> {
    pub tick: &'a Tick<'a>,
    pub chase: Viewpoint,
    /// The chase eye, with its cell.
    pub chase_spot: Spot,
    pub pivot: Vec3,
}
