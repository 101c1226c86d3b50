//! The rig, through its public API.

mod adventure;
mod allocation;
mod bad_input;
mod blends;
mod calm;
mod chase;
mod composition;
mod controls;
mod dialogue;
mod framing;
mod guarantee;
mod kicks;
mod pinned;
mod placed;
mod presets;
mod riding;
mod setups;
mod shots;
#[cfg(feature = "serde")]
mod stored_settings;
#[cfg(feature = "serde")]
mod stored_setups;
mod stored_shots;
mod support;
mod time;
