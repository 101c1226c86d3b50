//! The subject's measurements.

use glam::DVec3;

use crate::internal::document::same_name;
use crate::internal::scenario::{BUILD, Scenario};
use crate::internal::timeline::Cue;

impl Scenario {
    /// The subject's measurements, as authored. They need no rig, since any camera can be measured by them.
    pub fn build(&self) -> Build {
        let [pivot_height, body_height, authored_span] =
            BUILD.map(|name| self.camera.iter().find(|(key, _)| same_name(key, name))?.1.as_f64());
        Build { pivot_height: pivot_height.unwrap_or(1.5), body_height: body_height.unwrap_or(0.9), authored_span }
    }
}

/// Where a subject's body and pivot are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    pivot_height: f64,
    body_height: f64,
    authored_span: Option<f64>,
}

impl Build {
    /// What the camera's lengths are multiplied by.
    pub fn scale(&self, cue: &Cue) -> f64 {
        cue.span.zip(self.authored_span).map_or(1.0, |(span, authored)| span / authored)
    }

    pub fn pivot(&self, cue: &Cue) -> DVec3 {
        cue.feet + cue.up * (self.pivot_height * self.scale(cue))
    }

    pub fn body(&self, cue: &Cue) -> DVec3 {
        cue.feet + cue.up * (self.body_height * self.scale(cue))
    }
}
