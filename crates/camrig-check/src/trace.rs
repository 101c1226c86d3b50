//! What a camera did.

use std::io::{self, BufWriter, Write};
use std::path::Path;

use camrig_document::Error;

use crate::internal::trace::{self, decimal, trace_frame};

/// A camera's frames, one for each of a scenario's steps. As a file it is JSON Lines.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace(pub(crate) trace::Trace);

impl Trace {
    /// A trace with no frames yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Reads a file that any camera wrote.
    ///
    /// # Errors
    /// If it cannot be read, or is not a trace.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        trace::Trace::load(path).map(Self)
    }

    /// Writes it as a file for `camrig check`, `diff` and `render --trace`.
    ///
    /// # Errors
    /// Those of `out`.
    pub fn write(&self, out: impl Write) -> io::Result<()> {
        self.0.write(BufWriter::new(out))
    }

    /// Adds the frame at `time` seconds: a [`TraceFrame`], or a `&camrig::Frame`.
    pub fn push(&mut self, time: f64, frame: impl Into<TraceFrame>) {
        self.0.frames.push(trace::TraceFrame { t: time, ..frame.into().0 });
    }
}

/// A frame as it is drawn, after every blend and shake.
#[derive(Clone, Debug, PartialEq)]
pub struct TraceFrame(trace::TraceFrame);

impl TraceFrame {
    /// The view looks along −Z with +Y up, turned by `rotation` (x, y, z, w). The field of view is vertical.
    pub fn new(
        eye: impl Into<[f32; 3]>,
        rotation: impl Into<[f32; 4]>,
        fov_degrees: f32,
        aspect: f32,
        near: f32,
    ) -> Self {
        Self(trace::TraceFrame {
            eye: eye.into().map(f64::from),
            rotation: rotation.into().map(f64::from),
            fov: decimal(fov_degrees),
            aspect: decimal(aspect),
            near: decimal(near),
            ..trace::TraceFrame::default()
        })
    }

    /// Flags it as a cut: the camera jumped here on purpose.
    #[must_use]
    pub fn with_cut(mut self, cut: bool) -> Self {
        self.0.cut = cut;
        self
    }

    /// Names the live camera, of a game that has several.
    #[must_use]
    pub fn with_camera(mut self, name: &str) -> Self {
        self.0.camera = Some(name.to_owned());
        self
    }

    /// How opaque the subject is drawn, from 0 to 1. It is 1 unless given.
    #[must_use]
    pub fn with_opacity(mut self, opacity: f32) -> Self {
        self.0.opacity = Some(decimal(opacity));
        self
    }
}

impl From<&camrig::Frame> for TraceFrame {
    fn from(frame: &camrig::Frame) -> Self {
        Self(trace_frame(0.0, frame)).with_camera(frame.camera())
    }
}
