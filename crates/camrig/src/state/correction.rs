//! What avoiding solids made of the wish.

use glam::Vec3;

use crate::math::tolerance::Skin;
use crate::world::scene::Spot;
use crate::{Hit, Status};

/// The game camera after collision.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Correction {
    pub body: Spot,
    /// By the pivot, where the probe is free.
    pub anchor: Spot,
    pub eye: Spot,
    /// The sphere that is known to be free at the eye. It is 0 if nothing is known.
    pub cleared: f32,
    /// The lens does not fit even by the subject.
    pub tight: bool,
    pub status: Status,
    pub obstruction: Option<Hit>,
    /// How far the boom's start was moved from where it was wished.
    pub displaced: Vec3,
    /// Seconds for which the subject has been hidden from the eye.
    pub hidden_for: f32,
}

impl Correction {
    /// The sphere that any later move of the eye is swept with, so that `cleared` stays true. With none, it may not move.
    pub fn sweep_radius(&self, skin: Skin) -> Option<f32> {
        Some(self.cleared - skin.stop_short).filter(|&radius| radius > 0.0)
    }

    /// An eye of which nothing is known yet.
    pub fn unchecked(body: Spot, anchor: Spot, eye: Spot, status: Status) -> Self {
        Self {
            body,
            anchor,
            eye,
            cleared: 0.0,
            tight: false,
            status,
            obstruction: None,
            displaced: Vec3::ZERO,
            hidden_for: 0.0,
        }
    }
}
