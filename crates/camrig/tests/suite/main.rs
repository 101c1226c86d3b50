//! The rig, through its public API.

mod allocation;
mod bad_input;
mod blends;
mod calm;
mod chase;
mod composition;
mod controls;
mod framing;
mod guarantee;
mod kicks;
mod pinned;
mod placed;
mod presets;
mod setups;
mod shots;
#[cfg(feature = "serde")]
mod stored_settings;
#[cfg(feature = "serde")]
mod stored_setups;
mod support;
mod time;
