//! Checks that a [`World`] answers as the camera needs.
//!
//! Say what your world supports, build the suite's scene in it, and run the check in a test:
//!
//! ```
//! use camrig::conformance::{Feature, Solid, Suite};
//! # fn my_world(scene: &[Solid]) -> camrig_mesh::MeshWorld {
//! #     camrig_mesh::MeshWorld::from_triangles(&scene.iter().flat_map(Solid::triangles).collect::<Vec<_>>())
//! # }
//!
//! let suite = Suite::new(&[Feature::Rotation, Feature::Triangles]);
//! let world = my_world(&suite.scene());
//! suite.check(&world).unwrap(); // a failure prints each query that went wrong, and why
//!
//! assert!(suite.check(&()).is_err()); // an empty world does not pass
//! ```
//!
//! With no features, the scene is a few unturned boxes whose faces lie on whole metres, within 12 m of the origin. A
//! grid of voxels can hold that, and so can a world of nothing but triangles.

mod cases;
mod judge;
mod scene;

use std::fmt;

use crate::World;
pub use scene::{Shape, Solid};

/// Something that not every world can do. Each adds solids to the scene, or queries to the check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Feature {
    /// Boxes, spheres and capsules have an inside. Without this, no query starts with its centre in one.
    Volumes,
    /// Boxes that do not line up with the axes.
    Rotation,
    /// Spheres and capsules.
    Curves,
    /// Sheets of triangles, with a sliver and one of no area.
    Triangles,
    /// Solids with an [owner](Solid::owner).
    Owners,
    /// Solids on other [layers](Solid::layers) than the first.
    Layers,
    /// Solids that are [foliage](Solid::foliage).
    Foliage,
    /// [`World::occluders`] is implemented.
    Occluders,
    /// A box 5 km from the origin.
    FarFromOrigin,
}

impl Feature {
    /// Every feature. Later versions may add more.
    pub const ALL: &[Self] = &[
        Self::Volumes,
        Self::Rotation,
        Self::Curves,
        Self::Triangles,
        Self::Owners,
        Self::Layers,
        Self::Foliage,
        Self::Occluders,
        Self::FarFromOrigin,
    ];
}

/// A known scene, and the queries to try on it.
#[derive(Clone, Debug)]
pub struct Suite {
    features: Vec<Feature>,
    tolerance: f64,
    moving: bool,
}

impl Suite {
    /// For a world that supports these features.
    ///
    /// Its distances may be off by 2.5 mm. A sweep may also stop up to 12.5 mm short of a solid, as iterative engines'
    /// do, since that is safe.
    pub fn new(features: &[Feature]) -> Self {
        Self { features: features.to_vec(), tolerance: 0.0025, moving: false }
    }

    /// Leaves a feature out.
    #[must_use]
    pub fn without(mut self, feature: Feature) -> Self {
        self.features.retain(|&other| other != feature);
        self
    }

    /// Allows no error but rounding, for a world that works in closed form. The camera does not need this.
    #[must_use]
    pub fn exact(self) -> Self {
        Self { tolerance: 0.0, ..self }
    }

    /// Adds a solid that is [moving](Solid::moving), for a world that marks its hits [so](crate::Hit::moving). Such a
    /// world may pass over it when asked for [still solids only](crate::Sweep::still_only), and over nothing else.
    #[must_use]
    pub fn with_moving(self) -> Self {
        Self { moving: true, ..self }
    }

    /// The solids to put in the world, which must hold nothing else.
    pub fn scene(&self) -> Vec<Solid> {
        scene::solids(self)
    }

    /// Runs some hundreds of queries, each with and without [`World::gather`], and compares the answers with the truth.
    ///
    /// # Errors
    /// The cases that failed, each with its query, the answer and what was wrong with it.
    pub fn check(&self, world: &(impl World + ?Sized)) -> Result<(), Failures> {
        let judge = judge::Judge::new(self, &world);
        let cases = cases::all(self);
        let failed = cases.iter().filter_map(|case| judge.try_case(case).err().map(|fault| (case.name, fault)));
        let failures = Failures { failed: failed.collect(), tried: cases.len() };
        if failures.failed.is_empty() { Ok(()) } else { Err(failures) }
    }

    fn has(&self, feature: Feature) -> bool {
        self.features.contains(&feature)
    }
}

/// What a world got wrong. It prints the first failure of each case, under `unwrap` too.
#[derive(Clone)]
pub struct Failures {
    failed: Vec<(&'static str, String)>,
    tried: usize,
}

impl fmt::Display for Failures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the world answered {} of {} queries wrongly", self.failed.len(), self.tried)?;
        for alike in self.failed.chunk_by(|a, b| a.0 == b.0) {
            let (name, fault) = &alike[0];
            write!(f, "\n\n{name}: {fault}")?;
            if alike.len() > 1 {
                write!(f, "\n  and {} more in this case", alike.len() - 1)?;
            }
        }
        Ok(())
    }
}

impl fmt::Debug for Failures {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failures {}
