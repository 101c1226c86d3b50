#![no_main]

use camrig::{Rig, Setup};
use camrig_cli::document::Document;
use camrig_cli::error::{Error, Result};
use camrig_fuzz::{assert_explains, exercise};

fn read_and_run(bytes: &[u8]) -> Result<()> {
    let setup: Setup = Document::from_bytes(bytes)?.read()?;
    setup.warnings().into_iter().for_each(assert_explains);
    let mut rig = Rig::from_setup(setup).map_err(Error::new)?;
    exercise(&mut rig);
    Rig::from_saved(&rig.save()).expect("what was saved can be loaded");
    Ok(())
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| read_and_run(bytes).unwrap_or_else(assert_explains));
