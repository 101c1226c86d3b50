//! What every stage may read during one frame.

use glam::Vec3;

use super::{Actor, Input, Motion};
use crate::settings::lower::CameraSpec;
use crate::world::scene::Spot;
use crate::{CellId, Lens, Settings};

#[derive(Clone, Copy)]
pub(crate) struct Tick<'a> {
    /// The live camera, or the one that is being updated beneath it in a blend.
    pub camera: &'a CameraSpec,
    /// That camera's.
    pub settings: &'a Settings,
    pub input: &'a Input,
    pub motion: &'a Motion,
    /// In world space.
    pub actors: &'a [Actor],
    /// The authored lens, framed for this screen.
    pub lens: Lens,
    /// What the settings' lengths and speeds are multiplied by, for a subject of this span.
    pub scale: f32,
    /// Nothing is eased from the last frame: this is the first, or a teleport.
    pub restart: bool,
}

impl<'a> Tick<'a> {
    pub fn new(camera: &'a CameraSpec, input: &'a Input, motion: &'a Motion, restart: bool) -> Self {
        let settings = &camera.settings;
        let (lens, scale) = (settings.lens.framed(input.aspect), input.subject.scale(settings));
        Self { camera, settings, input, motion, actors: &[], lens, scale, restart }
    }

    /// The same frame, for another camera.
    pub fn for_camera(&self, camera: &'a CameraSpec) -> Self {
        if std::ptr::eq(camera, self.camera) {
            *self
        } else {
            Self { actors: self.actors, ..Self::new(camera, self.input, self.motion, self.restart) }
        }
    }

    /// Relative to the feet.
    pub fn body(&self) -> Vec3 {
        self.input.subject.up * (self.settings.body_height * self.scale)
    }

    /// The body, for a stage that runs before its cell has been found. `last_cell` is last frame's.
    pub fn body_spot(&self, last_cell: Option<CellId>) -> Spot {
        Spot { at: self.body(), cell: self.input.subject.cell.or(last_cell.filter(|_| !self.restart)) }
    }

    /// On the line from the body to the pivot.
    #[inline]
    pub fn nearest_on_subject(&self, point: Vec3) -> Vec3 {
        let (body, pivot) = (self.body(), self.pivot());
        if point == pivot {
            return point;
        }
        let (way, length) = (pivot - body).normalize_and_length();
        body + way * (point - body).dot(way).clamp(0.0, length)
    }

    /// The subject's size against a person's, going by the height of its pivot.
    pub fn subject_size(&self) -> f32 {
        (self.pivot().dot(self.input.subject.up) / 1.5).max(0.0)
    }

    /// Relative to the feet.
    pub fn pivot(&self) -> Vec3 {
        let subject = &self.input.subject;
        subject.pivot.map_or(subject.up * (self.settings.pivot_height * self.scale), |pivot| pivot - subject.feet)
    }
}
