//! What every stage may read during one frame.

use glam::Vec3;

use crate::motion::Motion;
use crate::{Input, Lens, Settings};

#[derive(Clone, Copy)]
pub(crate) struct Tick<'a> {
    pub settings: &'a Settings,
    pub input: &'a Input,
    pub motion: &'a Motion,
    /// The authored lens, framed for this screen.
    pub lens: Lens,
    /// What the settings' lengths and speeds are multiplied by, for a subject of this span.
    pub scale: f32,
    /// Nothing is eased from the last frame: this is the first, or a teleport.
    pub restart: bool,
}

impl Tick<'_> {
    /// Relative to the feet.
    pub fn body(&self) -> Vec3 {
        self.input.subject.up * (self.settings.body_height * self.scale)
    }

    /// Relative to the feet.
    pub fn pivot(&self) -> Vec3 {
        let subject = &self.input.subject;
        subject.pivot.map_or(subject.up * (self.settings.pivot_height * self.scale), |pivot| pivot - subject.feet)
    }
}

pub(crate) fn span_scale(settings: &Settings, input: &Input) -> f32 {
    input.subject.span.zip(settings.authored_span).map_or(1.0, |(span, authored)| span / authored)
}
