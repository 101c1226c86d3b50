//! Refusals of values that a game hands to the rig.

use std::fmt;

/// A value that the rig refuses. Nothing was changed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Refusal>);

/// It is boxed so that a `Result` is one word, which makes every check's code far smaller.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Refusal {
    field: String,
    problem: String,
    camera: Option<String>,
}

impl Error {
    pub(crate) fn new(field: impl Into<String>, problem: impl Into<String>) -> Self {
        Self(Box::new(Refusal { field: field.into(), problem: problem.into(), camera: None }))
    }

    /// The same error, seen from the value that holds its field.
    pub(crate) fn within(mut self, parent: &str) -> Self {
        self.0.field = format!("{parent}.{}", self.0.field);
        self
    }

    pub(crate) fn in_camera(mut self, name: &str) -> Self {
        self.0.camera = Some(format!("{name:.256}"));
        self
    }

    /// The name of the setup's camera that is at fault, if one is.
    pub fn camera(&self) -> Option<&str> {
        self.0.camera.as_deref()
    }

    /// The path of the field at fault, such as `lens.near`.
    pub fn field(&self) -> &str {
        &self.0.field
    }

    /// What is wrong with it, such as `must be from 1 to 179, not 200`.
    pub fn problem(&self) -> &str {
        &self.0.problem
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(camera) = self.camera() {
            write!(f, "camera `{camera}`: ")?;
        }
        write!(f, "`{}` {}", self.field(), self.problem())
    }
}

impl std::error::Error for Error {}

/// Refuses a number outside `min..=max`, NaN included.
pub(crate) fn check_range(field: &str, value: f32, min: f32, max: f32) -> Result<(), Error> {
    if (min..=max).contains(&value) {
        Ok(())
    } else {
        Err(Error::new(field, format!("must be from {min} to {max}, not {value}")))
    }
}

pub(crate) fn check_seconds(field: &str, seconds: f32) -> Result<(), Error> {
    if (0.0..f32::INFINITY).contains(&seconds) {
        Ok(())
    } else {
        Err(Error::new(field, format!("must be 0 or more seconds, and finite, not {seconds}")))
    }
}

pub(crate) fn check_point(field: &str, point: glam::Vec3) -> Result<(), Error> {
    if crate::math::tolerance::is_in_world(point) {
        Ok(())
    } else {
        Err(Error::new(
            field,
            format!("must be finite, and within {:e} of 0, not {point}", crate::math::tolerance::WORLD_LIMIT),
        ))
    }
}

pub(crate) fn check_fov(degrees: f32) -> Result<(), Error> {
    check_range("fov_degrees", degrees, 1.0, 179.0)
}

pub(crate) fn check_count(field: &str, count: usize, most: usize, things: &str) -> Result<(), Error> {
    if count <= most { Ok(()) } else { Err(Error::new(field, format!("must have at most {most} {things}"))) }
}

pub(crate) fn check_name(field: &str, name: &str) -> Result<(), Error> {
    if (1..=256).contains(&name.len()) {
        Ok(())
    } else {
        Err(Error::new(field, format!("must be from 1 to 256 bytes long, not {}", name.len())))
    }
}
