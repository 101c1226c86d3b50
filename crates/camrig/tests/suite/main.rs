//! The rig, through its public API.

#![allow(clippy::disallowed_methods, reason = "only the library must give the same bits everywhere")]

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
mod hands;
mod in_view;
mod kicks;
mod pinned;
mod placed;
mod presets;
mod recordings;
mod riding;
mod saved_state;
mod setups;
mod shots;
mod sleep;
mod stored_settings;
mod stored_setups;
mod stored_shots;
mod support;
mod switching;
mod time;
mod top_down;
mod vehicle;
mod water;
