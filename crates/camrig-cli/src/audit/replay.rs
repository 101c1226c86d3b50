//! Saves each finding as a scenario, proves that it fails, and takes its picture.

use std::fs;
use std::path::{Component, Path, PathBuf};

use super::findings::{Kind, Sighting};
use super::page::{Exhibit, data_url};
use super::trial::Player;
use crate::error::{Error, Result};
use crate::files::Save;
use crate::metrics::{Report, measure};
use crate::render::Film;
use crate::run::{CameraKind, run};
use crate::scenario::{Level, Scenario};
use crate::scene::Scene;

const FOLDER: &str = "scenarios";
const PICTURE_PIXELS: f64 = 512.0 * 288.0;

pub(super) struct Replays<'a> {
    out: &'a Path,
    game: &'a Scenario,
    scene: &'a Scene,
    players: &'a [Player],
    /// As a scenario in the folder names it.
    level: Option<Level>,
}

/// A finding's scenario, relative to the report.
pub(super) fn file_name(number: usize, kind: Kind) -> String {
    format!("{FOLDER}/{number:03}-{}.toml", kind.name())
}

impl<'a> Replays<'a> {
    pub fn new(out: &'a Path, game: &'a Scenario, scene: &'a Scene, players: &'a [Player]) -> Result<Self> {
        let folder = make_folder(out)?;
        let real = |path: &Path| fs::canonicalize(path).map_err(|error| Error::new(error).in_file(path));
        let mut level = None;
        if let Some(named @ Level { mesh: Some(mesh), .. }) = &game.level {
            // The file's own name is kept, since a link's extension and neighbours may not be its target's.
            let mesh = game.resolve(mesh);
            let beside = real(&mesh.with_file_name("."))?.join(mesh.file_name().unwrap_or_default());
            let path = relative(&real(&folder)?, &beside);
            if path.to_str().is_none_or(|text| text.contains(char::is_control)) {
                let cause = "a replay cannot name a path that is not UTF-8, or has a control character: rename it";
                return Err(Error::new(cause).in_file(mesh));
            }
            level = Some(Level { mesh: Some(path), ..named.clone() });
        }
        Ok(Self { out, game, scene, players, level })
    }

    pub fn save(&self, number: usize, sighting: &Sighting) -> Result<Exhibit> {
        let mut scenario = self.players[sighting.camera].scenario(&sighting.trial);
        scenario.duration = sighting.expect.to.map_or(scenario.duration, |to| to.min(scenario.duration));
        // The first key past the end still steers the last frames.
        let end = scenario.duration;
        scenario.subject.truncate(scenario.subject.partition_point(|key| key.t < end) + 1);
        scenario.orbit.truncate(scenario.orbit.partition_point(|key| key.t < end) + 1);
        scenario.expect = vec![sighting.expect];
        (scenario.level, scenario.boxes, scenario.quads) =
            (self.level.clone(), self.game.boxes.clone(), self.game.quads.clone());
        (scenario.spheres, scenario.capsules) = (self.game.spheres.clone(), self.game.capsules.clone());
        let path = self.out.join(file_name(number, sighting.kind));
        scenario.save(&path)?;

        let saved = Scenario::load(&path)?;
        let trace = run(&saved, self.scene, CameraKind::Rig)?;
        let samples = measure(&saved, self.scene, &trace)?;
        if !Report::new(&saved, &samples).failures().any(|check| check.expect.metric == sighting.expect.metric) {
            return Err(Error::new("does not show the fault that the audit saw: please report this").in_file(path));
        }

        let index = samples.partition_point(|sample| sample.t < sighting.t).min(samples.len() - 1);
        let frame = &trace.frames[index];
        let size =
            [PICTURE_PIXELS * frame.aspect, PICTURE_PIXELS / frame.aspect].map(|square| square.sqrt().round() as u32);
        let mut film = Film::new(&saved, self.scene);
        if sighting.kind == Kind::Leak {
            film.tint_backs();
        }
        let picture = data_url(&film.picture(index, frame, size, Default::default()));
        Ok(Exhibit { picture, scenario: quoted(&path) })
    }

    /// Removes the scenarios of an earlier audit that this one did not write again.
    pub fn tidy(&self, written: &[String]) {
        for entry in fs::read_dir(self.out.join(FOLDER)).into_iter().flatten().flatten() {
            let name = format!("{FOLDER}/{}", entry.file_name().to_string_lossy());
            let number = name[FOLDER.len() + 1..].split('-').next().and_then(|digits| digits.parse().ok());
            let is_ours = number.is_some_and(|number| Kind::ALL.iter().any(|&kind| file_name(number, kind) == name));
            if is_ours && !written.contains(&name) {
                // One that stays behind does no harm: the report does not name it.
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// Makes the report's folder, and the one for its scenarios.
pub(super) fn make_folder(out: &Path) -> Result<PathBuf> {
    let folder = out.join(FOLDER);
    fs::create_dir_all(&folder)
        .map_err(|error| Error::new(format!("cannot make this folder: {error}")).in_file(out))?;
    Ok(folder)
}

/// The way from a folder to a file, so that the two can move together. With only the root in common they will not.
fn relative(folder: &Path, file: &Path) -> PathBuf {
    let shared: Vec<_> = folder.components().zip(file.components()).take_while(|(a, b)| a == b).collect();
    if !shared.iter().any(|(part, _)| matches!(part, Component::Normal(_))) {
        return file.to_owned();
    }
    let up = folder.components().skip(shared.len()).map(|_| Component::ParentDir);
    up.chain(file.components().skip(shared.len())).collect()
}

/// A path as one word of a shell command.
fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if cfg!(windows) { text.replace('\\', "/") } else { text.into_owned() };
    let text = if text.starts_with('-') { format!("./{text}") } else { text };
    match text.chars().all(|letter| letter.is_alphanumeric() || "/._-:".contains(letter)) {
        true => text,
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
