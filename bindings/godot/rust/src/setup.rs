//! Makes a setup from a file, the inspector and nodes.

use camrig::Setup;
use camrig_document::{Document, Error};
use godot::classes::FileAccess;
use godot::prelude::*;
use serde_json::{Value, json};

/// What describes the subject, and so passes from the rig's own settings to its other cameras.
const SHARED: [&str; 4] = ["pivot_height", "body_height", "authored_span", "collision"];

/// All that a setup is made from. It is compared on each frame, so that any edit shows at once.
#[derive(Clone, PartialEq)]
pub struct Source {
    pub file: GString,
    pub main: Value,
    pub cameras: Vec<Value>,
}

impl Source {
    /// The file's cameras, or else the rig's own, and then the nodes'.
    pub fn read(&self) -> Result<Setup, String> {
        let shared = SHARED.iter().filter_map(|&name| Some((name, self.main.get(name)?.clone())));
        let mut main = self.main.clone();
        main["name"] = json!("main");
        let cameras = [&[main][..], &self.cameras].concat();
        let table = json!({ "camera": shared.collect::<Value>(), "cameras": cameras });
        let named = |error: Error| {
            let index = error.place().and_then(|place| place.split(['[', ']']).nth(1)?.parse::<usize>().ok());
            let name = cameras.get(index.unwrap_or(0)).and_then(|camera| camera["name"].as_str());
            format!("camera `{}`: {}", name.unwrap_or_default(), error.to_string().trim_start_matches("line 1: "))
        };
        let nodes = parse(table.to_string().as_bytes()).map_err(named)?;
        if self.file.is_empty() {
            return Ok(nodes);
        }
        if !FileAccess::file_exists(&self.file) {
            return Err(format!("{}: there is no such file. Is it among the resources to export?", self.file));
        }
        let stored = parse(FileAccess::get_file_as_bytes(&self.file).as_slice());
        let stored = stored.map_err(|error| format!("{}: {error}", self.file))?;
        Ok(nodes.cameras.into_iter().skip(1).fold(stored, Setup::with_camera))
    }
}

fn parse(bytes: &[u8]) -> Result<Setup, Error> {
    let document = Document::from_bytes(bytes)?;
    let setup: Setup = document.read()?;
    setup.validate().map_err(|error| document.locate(Error::new(error.problem()).at(error.field())))?;
    Ok(setup)
}
