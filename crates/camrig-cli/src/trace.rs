//! A trace: what a camera did on each frame, as JSON Lines.

use std::path::Path;

use glam::{DQuat, DVec3, DVec4};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};
use serde_json::Value;

use crate::error::{Error, Result};
use crate::exact::Pyramid;
use crate::{document, files, limits, memory, progress};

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
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub chase_eye: Option<[f64; 3]>,
    /// The point at which the boom met a solid.
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub obstruction: Option<[f64; 3]>,
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub normal: Option<[f64; 3]>,
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub opacity: Option<f64>,
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub status: Option<String>,
    /// In a level with cells, null if the eye is outside them all.
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub cell: Option<Option<String>>,
    #[serde(default, deserialize_with = "extra", skip_serializing_if = "Option::is_none")]
    pub visible: Option<Vec<String>>,
    /// The steps that the integer camera took since the frame before.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub integer: Option<Vec<crate::integer::Step>>,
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
        let (field, cause) = if DVec3::from(self.eye).abs().max_element() > 10.0 * limits::MAGNITUDE {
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
        let path = path.as_ref();
        Self::parse(&files::read_text(path, limits::TRACE_BYTES)?).map_err(|error| error.in_file(path))
    }

    pub fn parse(text: &str) -> Result<Self> {
        let bar = progress::bar(text.len() as u64, "reading");
        let lines = text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty());
        // The one line more may be the header.
        let most = lines.clone().take(limits::FRAMES + 2).count();
        let too_long = || Error::new(format!("has more frames than the limit of {}", limits::FRAMES));
        if most > limits::FRAMES + 1 {
            return Err(too_long());
        }
        let names = text.matches("\",").count();
        memory::ensure(most * size_of::<TraceFrame>() + names * 3 * size_of::<String>())?;
        let mut frames = Vec::with_capacity(most);
        for (count, (index, line)) in lines.enumerate() {
            frames.extend(parse_line(line, count == 0).map_err(|error| error.on_line(index + 1))?);
            if frames.len() > limits::FRAMES {
                return Err(too_long());
            }
            bar.inc(line.len() as u64 + 1);
        }
        if frames.is_empty() {
            return Err(Error::new("has no frames"));
        }
        Ok(Self { frames })
    }

    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        files::write_whole(path.as_ref(), |out| {
            writeln!(out, r#"{{"version":{VERSION}}}"#)?;
            self.frames.iter().try_for_each(|frame| {
                serde_json::to_writer(&mut *out, frame)?;
                out.write_all(b"\n")
            })
        })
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
    Ok(Some(frame))
}
