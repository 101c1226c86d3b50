//! The subject's measurements.

use glam::DVec3;

use crate::internal::document::same_name;
use crate::internal::exact::Capsule;
use crate::internal::scenario::{BUILD, Scenario};
use crate::internal::timeline::Cue;

/// A person's measurements, in metres. The subject's are in proportion to its pivot's height.
const PIVOT_HEIGHT: f64 = 1.5;
const BODY_HEIGHT: f64 = 0.9;
const HEIGHT: f64 = 1.8;
const WIDTH: f64 = 0.5;

impl Scenario {
    /// The subject's measurements, as authored. They need no rig, since any camera can be measured by them.
    pub fn build(&self) -> Build {
        let [pivot_height, body_height, authored_span] =
            BUILD.map(|name| self.camera.iter().find(|(key, _)| same_name(key, name))?.1.as_f64());
        Build {
            pivot_height: pivot_height.unwrap_or(PIVOT_HEIGHT),
            body_height: body_height.unwrap_or(BODY_HEIGHT),
            authored_span,
        }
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

    /// The subject's size, against a person's.
    pub fn stature(&self, cue: &Cue) -> f64 {
        self.pivot_height * self.scale(cue) / PIVOT_HEIGHT
    }

    /// The shape that stands for the subject.
    pub fn figure(&self, cue: &Cue) -> Capsule {
        let stature = self.stature(cue);
        let ends = [WIDTH / 2.0, HEIGHT - WIDTH / 2.0].map(|height| cue.feet + cue.up * (height * stature));
        Capsule { ends, radius: stature.abs() * WIDTH / 2.0 }
    }

    /// Of the sphere about its body that stands for it in a group.
    pub fn radius(&self, cue: &Cue) -> f64 {
        self.stature(cue).abs() * HEIGHT / 2.0
    }

    pub fn body(&self, cue: &Cue) -> DVec3 {
        cue.feet + cue.up * (self.body_height * self.scale(cue))
    }
}
