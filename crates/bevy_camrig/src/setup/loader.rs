//! Reads setup files.

use bevy::asset::io::Reader;
use bevy::asset::{AssetLoader, LoadContext};
use bevy::prelude::*;
use camrig::Setup;
use camrig_document::{Document, Error};

use super::asset::SetupAsset;

#[derive(TypePath)]
pub(super) struct SetupLoader;

impl AssetLoader for SetupLoader {
    type Asset = SetupAsset;
    type Settings = ();
    type Error = Error;

    /// Bevy logs a failure, and keeps the asset that it had.
    async fn load(&self, reader: &mut dyn Reader, _: &(), context: &mut LoadContext<'_>) -> Result<SetupAsset, Error> {
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).await.map_err(Error::new)?;
        let document = Document::from_bytes(&bytes)?;
        let locate = |error: camrig::Error| document.locate(Error::new(error.problem()).at(error.field()));
        let setup: Setup = document.read()?;
        setup.validate().map_err(locate)?;
        for warning in setup.warnings() {
            warn!("{}: {}", context.path(), locate(warning));
        }
        Ok(SetupAsset(setup))
    }

    /// Any other name serves too, where the handle's type says what the file is.
    fn extensions(&self) -> &[&str] {
        &["camrig.toml", "camrig.json"]
    }
}
