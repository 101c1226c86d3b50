//! What the solids round the subject ask of the next frame's view.

/// Radians, from the view of the frame that found it. The default asks nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Steering {
    /// The least and the greatest turn in yaw that leave the boom room. Both may be on one side of 0.
    pub open: Option<[f32; 2]>,
    /// What to add to the authored pitch, for the ground ahead and for what is behind.
    pub pitch: f32,
}
