#![no_main]

use camrig::Rig;
use camrig_fuzz::{assert_explains, exercise, resealed};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for bytes in [bytes, &resealed(bytes)] {
        Rig::from_saved(bytes).map_or_else(assert_explains, |mut rig| exercise(&mut rig));
    }
});
