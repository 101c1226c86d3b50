//! A trace: what a camera did on each frame, as JSON Lines.

mod from_rig;
mod step;

use std::io::{self, Write};
use std::path::Path;

use glam::{DQuat, DVec3, DVec4};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

pub use self::from_rig::{decimal, trace_frame};
pub use self::step::Step;
use crate::internal::error::{Error, Result};
use crate::internal::exact::Pyramid;
use crate::internal::{document, limits};

/// The newest version of the format.
pub const VERSION: u32 = 1;
/// How far a rotation's length may be from 1. It allows for numbers printed to a few places.
const UNIT_SLACK: f64 = 1e-2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Trace {
    pub frames: Vec<TraceFrame>,
}

/// One line. Other cameras may add fields of their own, or mean something else by those after `cut`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TraceFrame {
    pub t: f64,
    pub eye: [f64; 3],
    pub rotation: [f64; 4],
    /// Vertical, in degrees.
    pub fov: f64,
    pub aspect: f64,
    pub near: f64,
    #[serde(default, deserialize_with = "flag")]
    pub cut: bool,
    /// The line that it was read from has no `cut`.
    #[serde(skip)]
    pub lacks_cut: bool,
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub chase_eye: Option<[f64; 3]>,
    /// The subject's feet, for a trace that is checked with no scenario.
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub subject: Option<[f64; 3]>,
    /// The point at which the boom met a solid.
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub obstruction: Option<[f64; 3]>,
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub normal: Option<[f64; 3]>,
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub opacity: Option<f64>,
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub status: Option<String>,
    /// The name of the live camera, in a setup.
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub camera: Option<String>,
    /// In a level with cells, null if the eye is outside them all.
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub cell: Option<Option<String>>,
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub visible: Option<Vec<String>>,
    /// The steps that the integer camera took since the frame before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub integer: Option<Vec<Step>>,
}

fn flag<'de, D: Deserializer<'de>>(source: D) -> std::result::Result<bool, D::Error> {
    match Value::deserialize(source)? {
        Value::Bool(flag) => Ok(flag),
        value if value.is_null() || value == 0 || value == 1 => Ok(value == 1),
        other => Err(serde::de::Error::custom(format!("expected true or false, found {other}"))),
    }
}

fn extra<'de, D: Deserializer<'de>, T: DeserializeOwned>(source: D) -> std::result::Result<Option<T>, D::Error> {
    Ok(T::deserialize(Value::deserialize(source)?).ok())
}

impl TraceFrame {
    pub fn orientation(&self) -> DQuat {
        DQuat::from_array(self.rotation).normalize()
    }

    pub fn pyramid(&self) -> Pyramid {
        Pyramid::new(DVec3::from(self.eye), DQuat::from_array(self.rotation), self.fov, self.aspect, self.near)
    }

    fn validate(&self) -> Result<()> {
        let length = DVec4::from(self.rotation).length();
        let in_range = |value: f64| value > 0.0 && value <= limits::MAGNITUDE;
        let numbers = [("t", &[self.t][..]), ("eye", &self.eye), ("rotation", &self.rotation), ("fov", &[self.fov])];
        let not_finite = numbers.iter().find(|(_, values)| values.iter().any(|value| !value.is_finite()));
        let (field, cause) = if let Some(&(field, _)) = not_finite {
            (field, "is not a finite number".to_owned())
        } else if DVec3::from(self.eye).abs().max_element() > 10.0 * limits::MAGNITUDE {
            ("eye", format!("is beyond the limit of ±{:e}", 10.0 * limits::MAGNITUDE))
        } else if (length - 1.0).abs() > UNIT_SLACK {
            ("rotation", format!("must be a quaternion x, y, z, w of length 1, not {length:.4}"))
        } else if self.fov <= 0.0 || self.fov >= 180.0 {
            ("fov", format!("must be between 0 and 180 degrees, not {}", self.fov))
        } else if !in_range(self.aspect) {
            ("aspect", format!("must be width over height, not {}", self.aspect))
        } else if !in_range(self.near) {
            ("near", format!("must be a distance above 0, not {}", self.near))
        } else {
            return Ok(());
        };
        Err(Error::new(cause).at(field))
    }
}

impl Trace {
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with_progress(path.as_ref(), &|_, _| {})
    }

    /// `on_line` is told how many lines are read, and of how many.
    pub fn load_with_progress(path: &Path, on_line: &dyn Fn(usize, usize)) -> Result<Self> {
        let bytes = document::read_bytes(path, limits::TRACE_BYTES);
        let read = bytes.and_then(|bytes| Self::parse_lines(&document::decode(&bytes)?, on_line));
        read.map_err(|error| error.in_file(path))
    }

    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_lines(text, &|_, _| {})
    }

    fn parse_lines(text: &str, on_line: &dyn Fn(usize, usize)) -> Result<Self> {
        let lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        // The one line more may be the header.
        let most = lines.clone().take(limits::FRAMES + 2).count();
        let too_long = || Error::new(format!("has more frames than the limit of {}", limits::FRAMES));
        if most > limits::FRAMES + 1 {
            return Err(too_long());
        }
        let names = text.matches("\",").count();
        document::ensure_memory(most * size_of::<TraceFrame>() + names * 3 * size_of::<String>())?;
        let mut frames = Vec::with_capacity(most);
        for (count, (index, line)) in lines.enumerate() {
            frames.extend(parse_line(line, count == 0).map_err(|error| error.on_line(index + 1))?);
            if frames.len() > limits::FRAMES {
                return Err(too_long());
            }
            on_line(count + 1, most);
        }
        if frames.is_empty() {
            return Err(Error::new("has no frames"));
        }
        Ok(Self { frames })
    }

    /// For frames that were not read from a file.
    pub fn validate(&self) -> Result<()> {
        for (index, frame) in self.frames.iter().enumerate() {
            frame.validate().map_err(|error| error.at(format_args!("frame {index}")))?;
        }
        Ok(())
    }

    pub fn write(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, r#"{{"version":{VERSION}}}"#)?;
        for frame in &self.frames {
            serde_json::to_writer(&mut out, frame)?;
            out.write_all(b"\n")?;
        }
        out.flush()
    }
}

/// A frame, or nothing for the header.
fn parse_line(line: &str, is_first: bool) -> Result<Option<TraceFrame>> {
    if line.len() > limits::TRACE_LINE_BYTES {
        return Err(Error::new(format!("the line is over the limit of {} bytes", limits::TRACE_LINE_BYTES)));
    }
    if is_first && (line.trim() == "{" || !line.trim_start().starts_with('{')) {
        return Err(Error::new("a trace is JSON Lines: one whole JSON object on each line"));
    }
    let value = document::parse_json(line)?;
    if is_first && document::field(&value, "version").is_some() {
        document::check_version(&value, VERSION)?;
        if document::field(&value, "eye").is_none() {
            return Ok(None);
        }
    }
    let frame: TraceFrame = document::from_value(&value)?;
    frame.validate()?;
    Ok(Some(TraceFrame { lacks_cut: document::field(&value, "cut").is_none_or(Value::is_null), ..frame }))
}
