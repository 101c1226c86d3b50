//! The integer camera, tested through its public interface.

mod any_input;
mod arithmetic;
mod exact;
mod following;
mod line_test;
mod scene;
mod stages;

use proptest::test_runner::{Config, RngSeed};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4096), failure_persistence: None, ..Config::default() }
}
