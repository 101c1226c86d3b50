//! What the tests share.

use std::path::{Path, PathBuf};
use std::process::Command;

use camrig_cli::document::Document;
use camrig_cli::scenario::Scenario;
use tempfile::TempDir;

/// A scenario from TOML that leaves out its version.
pub fn scenario(toml: &str) -> Scenario {
    Scenario::parse(&Document::from_text(&format!("version = 1\n{toml}")).unwrap()).unwrap()
}

pub fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/samples").join(name)
}

pub fn case(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(name)
}

#[track_caller]
pub fn assert_near(found: f64, wanted: f64) {
    assert!((found - wanted).abs() < 1e-6, "found {found}, wanted {wanted}");
}

/// An empty folder to run the command in.
pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Desk {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        std::fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        std::fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    pub fn camrig(&self, args: &[&str]) -> Outcome {
        let output = Command::new(env!("CARGO_BIN_EXE_camrig")).args(args).current_dir(&self.0).output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

impl Outcome {
    #[track_caller]
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{self:?}"))
    }

    /// Bad input: exit code 2, nothing printed, and a message with these words.
    #[track_caller]
    pub fn assert_refused(&self, words: &str) {
        assert!(self.code == Some(2) && self.stdout.is_empty() && self.stderr.contains(words), "{words}\n{self:?}");
    }
}
