//! A ready world for camrig: triangle levels and moving shapes, with glTF and OBJ import.
//!
//! ```
//! use camrig::{Sweep, World};
//! use camrig_mesh::{Collider, MeshWorld, Pose};
//!
//! let floor = [[-9.0, 0.0, -9.0], [0.0, 0.0, 9.0], [9.0, 0.0, -9.0]];
//! let mut world = MeshWorld::from_triangles(&[floor]); // or MeshWorld::load("castle.glb")?
//! let door = world.add(Collider::cuboid([1.0, 2.0, 0.1]).at([0.0, 1.0, -2.0]));
//!
//! let ahead = Sweep::new([0.0, 1.0, 0.0], [0.0, 1.0, -4.0], 0.2);
//! assert_eq!(world.sweep(&ahead)?.hit.map(|hit| hit.collider), Some(door));
//!
//! world.set_pose(door, Pose::at([1.0, 1.0, -2.5]).yaw_radians(1.5));
//! assert_eq!(world.sweep(&ahead)?.hit, None);
//! # Ok::<(), camrig::Unavailable>(())
//! ```
//!
//! Start with [`MeshWorld`]. A [`Collider`] is anything added to it, and a [`Pose`] says where that is. [`Roles`]
//! tell, by their names, which parts of a level stop the camera.
//!
//! The features `gltf` and `obj`, both on by default, each add a file format to `Import`. The feature `draco` lets
//! it read glTF that is packed with Draco.

mod collider;
mod exact;
#[cfg(any(feature = "gltf", feature = "obj"))]
mod import;
mod mesh;
mod pose;
mod roles;
mod roster;
mod slots;
mod tree;
mod triangle;
mod world;

pub use collider::Collider;
#[cfg(any(feature = "gltf", feature = "obj"))]
pub use import::{Format, Import, Level, LoadError, Part, UpAxis};
pub use mesh::Mesh;
pub use pose::Pose;
pub use roles::{Marker, Role, RoleError, Roles};
pub use triangle::Triangle;
pub use world::MeshWorld;
