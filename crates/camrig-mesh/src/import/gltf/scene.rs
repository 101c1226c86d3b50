//! Which of a file's scenes is read.

use super::schema::Document;
use crate::import::error::{Result, quoted, refuse};

const MOST_LISTED: usize = 8;

/// The scene that is `wanted`, by its name or its number, or else the default one. `None` if the file has no scenes.
pub fn choose(document: &Document, wanted: Option<&str>) -> Result<Option<usize>> {
    let scenes = &document.scenes.0;
    let Some(wanted) = wanted else {
        if document.scene.is_none() && scenes.is_empty() {
            return Ok(None);
        }
        let index = document.scene.unwrap_or(0);
        document.scenes.find("scenes", index).map_err(|error| error.at("scene"))?;
        return Ok(Some(index));
    };
    let by_number = wanted.parse().ok().filter(|&index| index < scenes.len());
    match scenes.iter().position(|scene| scene.name == wanted).or(by_number) {
        Some(index) => Ok(Some(index)),
        None if scenes.is_empty() => refuse!("there is no scene {}: the file has none", quoted(wanted)),
        None => refuse!("there is no scene {}: the file has {}", quoted(wanted), list(document, 0..scenes.len())),
    }
}

/// For a scene with no triangles: an error that names the others, if there are any.
pub fn suggest_another(document: &Document, empty: Option<usize>) -> Result<()> {
    let count = document.scenes.0.len();
    if let Some(empty) = empty.filter(|_| count > 1) {
        let others = list(document, (0..count).filter(|&index| index != empty));
        refuse!("the level has no triangles in scene {}: choose another scene, from {others}", label(document, empty));
    }
    Ok(())
}

fn list(document: &Document, mut indices: impl Iterator<Item = usize>) -> String {
    let mut labels: Vec<String> = indices.by_ref().take(MOST_LISTED).map(|index| label(document, index)).collect();
    labels.extend(indices.next().map(|_| "...".into()));
    labels.join(", ")
}

fn label(document: &Document, index: usize) -> String {
    match document.scenes.0[index].name.as_str() {
        "" => index.to_string(),
        name => quoted(name),
    }
}
