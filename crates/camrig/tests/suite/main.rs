//! The rig, through its public API.

mod allocation;
mod bad_input;
mod calm;
mod chase;
mod controls;
mod guarantee;
mod presets;
#[cfg(feature = "serde")]
mod stored_settings;
mod support;
mod time;
