//! The crate, through its public API.

mod building;
mod files;
mod flood;
mod layout;
mod maze;
mod mazes;
mod plan;
mod rooms;
mod walking;
