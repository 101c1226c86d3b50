//! The findings that a team has accepted, so that CI fails only on new ones.

use std::path::Path;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::findings::{Finding, Kind};
use crate::error::{Error, Result};
use crate::{document, files};

const VERSION: u32 = 1;
const DEFAULT_RADIUS: f32 = 1.5;

#[derive(Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Baseline {
    version: u32,
    #[serde(default)]
    pub accepted: Vec<Accepted>,
}

#[derive(Clone, Debug, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Accepted {
    pub kind: Kind,
    pub position: [f32; 3],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    radius: Option<f32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

impl Accepted {
    /// Any of a finding's sightings will do, since a small edit can change which of them is the worst.
    fn covers(&self, finding: &Finding) -> bool {
        let radius = self.radius.unwrap_or(DEFAULT_RADIUS);
        self.kind == finding.kind() && finding.feet.iter().any(|feet| feet.distance(self.position.into()) <= radius)
    }
}

impl Default for Baseline {
    fn default() -> Self {
        Self { version: VERSION, accepted: Vec::new() }
    }
}

impl Baseline {
    pub fn load(path: &Path) -> Result<Self> {
        let baseline: Self = document::read(path, VERSION)?;
        for (index, entry) in baseline.accepted.iter().enumerate() {
            let refuse = |field, cause| Err(Error::new(cause).in_file(path).at(format!("accepted[{index}].{field}")));
            if !Vec3::from(entry.position).is_finite() {
                return refuse("position", "must be three finite numbers");
            }
            if entry.radius.is_some_and(|radius| !(radius > 0.0 && radius.is_finite())) {
                return refuse("radius", "must be a finite number above 0");
            }
        }
        Ok(baseline)
    }

    pub fn save(&self, path: &Path) -> Result<()> {
        let text = match path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("toml")) {
            true => toml::to_string(self).map_err(Error::new),
            false => serde_json::to_string_pretty(self).map(|text| text + "\n").map_err(Error::new),
        }?;
        files::write_whole(path, |out| out.write_all(text.as_bytes()))
    }

    pub fn entry_for(&self, finding: &Finding) -> Option<&Accepted> {
        self.accepted.iter().find(|entry| entry.covers(finding))
    }

    /// The entries that accept nothing any more.
    pub fn stale(&self, findings: &[Finding]) -> Vec<Accepted> {
        self.accepted.iter().filter(|entry| !findings.iter().any(|finding| entry.covers(finding))).cloned().collect()
    }

    /// Accepts just these findings. Entries that still apply stay as they are, with their notes.
    pub fn accept(&mut self, findings: &[Finding]) {
        self.accepted.retain(|entry| findings.iter().any(|finding| entry.covers(finding)));
        for finding in findings {
            if self.entry_for(finding).is_none() {
                let position = finding.position();
                self.accepted.push(Accepted { kind: finding.kind(), position, radius: None, note: None });
            }
        }
    }
}
