#![no_main]

use camrig_cli::error::Result;
use camrig_cli::metrics::measure;
use camrig_cli::run::{CameraKind, run};
use camrig_cli::scenario::Scenario;
use camrig_cli::scene::Scene;
use camrig_fuzz::{assert_explains, resealed};

fn read_and_replay(bytes: &[u8]) -> Result<()> {
    let scenario = Scenario::of_recording(bytes)?;
    let scene = Scene::load(&scenario)?;
    measure(&scenario, &scene, &run(&scenario, &scene, CameraKind::default())?).map(drop)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The saved state within it has a seal of its own, which comes first, after the header and its length.
    let mut bytes = bytes.to_vec();
    let length = bytes.get(20..24).and_then(|length| length.try_into().ok()).map_or(0, u32::from_le_bytes);
    if let Some(state) = bytes.get_mut(24..).and_then(|rest| rest.get_mut(..length as usize)) {
        let sealed = resealed(state);
        state.copy_from_slice(&sealed);
    }
    read_and_replay(&resealed(&bytes)).unwrap_or_else(assert_explains);
});
