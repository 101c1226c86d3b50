//! The command's tests, in one binary so that they link once.

mod audit;
mod bad_input;
mod cells;
mod check;
mod clarity;
mod command;
mod diff;
mod formats;
mod house;
mod integer;
mod no_clip;
mod recipes;
mod recordings;
mod render;
mod roles;
mod scenarios;
mod setups;
mod support;
