#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| camrig_fuzz::read_level(bytes, camrig_mesh::Format::Obj));
