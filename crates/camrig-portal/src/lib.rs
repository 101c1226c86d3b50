//! Which rooms a camera sees, and the order to draw them in.
//!
//! A third-person camera trails its subject by metres, so the two are often in different rooms, and the eye often
//! rests in a doorway. This crate keeps the right rooms, and the whole player, on screen there.
//!
//! ```
//! use camrig_portal::{Cell, CellGraph, Portal, View, Visibility};
//!
//! // Counter-clockwise, as seen from the hall.
//! let door = [[-0.5, 0.0, 0.0], [0.5, 0.0, 0.0], [0.5, 2.0, 0.0], [-0.5, 2.0, 0.0]];
//! let graph = CellGraph::new(
//!     [Cell::new("hall").cuboid([-3.0, 0.0, 0.0], [3.0, 3.0, 6.0]), Cell::outdoors("yard")],
//!     [Portal::new("hall", "yard", door)],
//! )?;
//!
//! let mut seen = Visibility::new();
//! seen.flood(&graph, &View::new([0.0, 1.0, 4.0], [0.0, 0.0, 0.0, 1.0], 60.0, 16.0 / 9.0));
//!
//! let names: Vec<_> = seen.cells().iter().filter_map(|&cell| graph.name(cell)).collect();
//! assert_eq!(names, ["hall", "yard"]);
//! assert!(seen.sees(&graph, [0.0, 1.0, -5.0], 0.5)); // through the door
//! assert!(!seen.sees(&graph, [4.0, 1.0, -5.0], 0.5)); // behind the wall
//! # Ok::<(), camrig_portal::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | describe rooms and openings | [`CellGraph`], from [`Cell`]s and [`Portal`]s or from a file |
//! | have them made from meshes that a designer names | [`Layout`] |
//! | have the rig track the eye's cell | [`CellWorld`], round any [`camrig::World`] |
//! | find the visible cells, and where on screen | [`Visibility::flood`] |
//! | cull an object | [`Visibility::sees`] |
//! | draw indoors and outdoors together | [`Visibility::plan`] and [`Visibility::draws_in`] |
//!
//! In doubt, too much is reported visible, never too little.

mod error;
#[cfg(feature = "files")]
mod file;
mod flood;
mod geometry;
mod graph;
mod layout;
mod objects;
mod parts;
mod plan;
mod region;
mod tolerance;
mod view;
mod world;

pub use camrig::CellId;
pub use error::Error;
pub use flood::{Overrun, Visibility};
pub use graph::{CellGraph, PortalId};
pub use layout::Layout;
pub use objects::Stage;
pub use parts::{Cell, Portal};
pub use plan::{Opening, Seen, Step};
pub use region::Region;
pub use view::View;
pub use world::CellWorld;
