//! The rig, through its public API.

mod adventure;
mod allocation;
mod bad_input;
mod blends;
mod busy;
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
mod recordings;
mod riding;
mod saved_state;
mod setups;
mod shots;
mod stored_settings;
mod stored_setups;
mod stored_shots;
mod support;
mod time;
