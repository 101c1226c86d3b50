//! The boom that is wished for in this frame, before anything is in its way.

use glam::{Vec2, Vec3};

use super::slide::{Axes, Range};
use crate::state::RawPose;
use crate::world::scene::{Reach, Scene, Spot};
use crate::{ProbeKind, Unavailable};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub raw: &'a RawPose,
    pub body: Spot,
    pub start: Spot,
    pub axes: Axes,
    pub full: f32,
    /// How far to sweep. A pursuing camera's `full` is little more than it had last frame, which says nothing of the room.
    pub reach: f32,
    pub radius: f32,
    /// The slides that may be planned.
    pub slides: Range,
    /// Neither the subject nor the wish has moved since the last frame.
    pub is_still: bool,
}

impl Line<'_> {
    pub fn at(&self, slide: Vec2, length: f32) -> Vec3 {
        self.start.at + self.axes.direction(slide) * length
    }

    pub fn sweep(&self, scene: &mut Scene<'_>, slide: Vec2) -> Result<Reach, Unavailable> {
        scene.sweep(ProbeKind::Chain, self.start, self.at(slide, self.reach), self.radius)
    }
}
