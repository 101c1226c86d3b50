//! What the camera asks of the game's geometry.

pub(crate) mod depenetrate;
pub(crate) mod record;
pub(crate) mod scene;
mod slide;
pub(crate) mod solid;

use std::any::Any;
use std::fmt;

use glam::Vec3;
use solid::RecordedSolid;

/// The game's solids, as the camera sees them. Implement [`sweep`](World::sweep) and [`nearest`](World::nearest).
///
/// - Triangles are solid from both sides. Gaps, slivers and zero-area triangles are ordinary input.
/// - Moving things are met at the pose at which they are drawn.
/// - Skip what [`Filter::admits`] refuses, and foliage. Neither may hide a solid behind it.
/// - Distances may be off by up to 2.5 mm: the camera keeps a skin that covers it.
pub trait World {
    /// Moves a sphere along a straight line, and returns the first solid that it meets.
    ///
    /// A sphere that starts inside a solid, or overlapping one, meets it at the start: [`Hit::at_start`]. One that only
    /// touches a surface, and moves along it or away from it, misses. The length may be 0.
    ///
    /// # Errors
    /// [`Unavailable`] if the world cannot tell, as in a cell that is not loaded.
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable>;

    /// The surface nearest to the probe's centre, if one is within its radius.
    ///
    /// Inside a volume, that is the volume's nearest face, however far, and the distance is negative.
    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact>;

    /// The cell at the end of a straight line, walls ignored. If `from` has no cell, find the cell that holds `to`.
    fn walk_cell(&self, from: Place, to: [f32; 3]) -> Option<CellId> {
        let _ = (from, to);
        None
    }

    /// Calls `found` with each collider that the sweep touches and that the game can fade: foliage, and solids that are
    /// drawn on their own, such as poles. Repeats are harmless.
    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        let _ = (sweep, found);
    }

    /// Called before a frame's queries, with the region that most of them fall in.
    ///
    /// A world may collect what is nearby into the rig's `cache`, which every query then carries, and which is kept
    /// between frames. This is for speed alone: an answer must not depend on it, and a query may leave the region.
    fn gather(&self, region: &Region, cache: &mut Cache) {
        let _ = (region, cache);
    }

    /// Calls `found` with each solid that may be in the region, foliage too. A rig asks only when a recording is made,
    /// so that the replay can be drawn, and run with other settings.
    fn solids(&self, region: &Region, found: &mut dyn FnMut(RecordedSolid)) {
        let _ = (region, found);
    }
}

macro_rules! forward_world {
    ($($pointer:ty),*) => {$(
        impl<W: World + ?Sized> World for $pointer {
            fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
                (**self).sweep(sweep)
            }
            fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
                (**self).nearest(probe)
            }
            fn walk_cell(&self, from: Place, to: [f32; 3]) -> Option<CellId> {
                (**self).walk_cell(from, to)
            }
            fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
                (**self).occluders(sweep, found);
            }
            fn gather(&self, region: &Region, cache: &mut Cache) {
                (**self).gather(region, cache);
            }
            fn solids(&self, region: &Region, found: &mut dyn FnMut(RecordedSolid)) {
                (**self).solids(region, found);
            }
        }
    )*};
}
forward_world!(&W, Box<W>, std::sync::Arc<W>);

/// The empty world, for a camera with no collision.
impl World for () {
    fn sweep(&self, _: &Sweep<'_>) -> Result<Swept, Unavailable> {
        Ok(Swept::new(None))
    }

    fn nearest(&self, _: &Probe<'_>) -> Option<Contact> {
        None
    }
}

/// Names a collider. The world chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub struct ColliderId(pub u64);

/// Names something that owns colliders, such as a character or a vehicle. The game chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub struct OwnerId(pub u64);

/// Names a room, in a world that is split into them. The world chooses the numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub struct CellId(pub u32);

/// A position, with its cell where that is known.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Place {
    /// In world space.
    pub position: [f32; 3],
    /// The cell that holds the position.
    pub cell: Option<CellId>,
}

impl Place {
    /// A position in a cell.
    pub fn new(position: impl Into<[f32; 3]>, cell: Option<CellId>) -> Self {
        Self { position: position.into(), cell }
    }
}

/// Which colliders a query meets.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Filter<'a> {
    /// Colliders that belong to any of these are ignored.
    pub owners: &'a [OwnerId],
    /// Only colliders on one of these layers are met. One bit a layer.
    pub layers: u32,
}

impl<'a> Filter<'a> {
    /// Meets everything.
    pub const ALL: Filter<'static> = Filter { owners: &[], layers: u32::MAX };

    /// Meets what is on one of `layers`, and belongs to none of `owners`.
    pub fn new(owners: &'a [OwnerId], layers: u32) -> Self {
        Self { owners, layers }
    }

    /// Whether the query meets a collider with this owner, on these layers.
    #[inline]
    pub fn admits(&self, owner: Option<OwnerId>, layers: u32) -> bool {
        self.layers & layers != 0 && !owner.is_some_and(|owner| self.owners.contains(&owner))
    }
}

/// A sphere to move along a straight line.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Sweep<'a> {
    /// Where its centre starts.
    pub from: Place,
    /// Where its centre ends, if it meets nothing.
    pub to: [f32; 3],
    /// In metres. A rig's is always above 0.
    pub radius: f32,
    /// What it can meet.
    pub filter: Filter<'a>,
    /// Asks to pass over [moving](Hit::moving) solids, to see what they hide. A world may ignore it.
    pub still_only: bool,
    /// What [`World::gather`] kept.
    pub cache: Option<&'a Cache>,
}

impl Sweep<'_> {
    /// A sweep that meets everything, from no known cell.
    pub fn new(from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self {
            from: Place::new(from, None),
            to: to.into(),
            radius,
            filter: Filter::ALL,
            still_only: false,
            cache: None,
        }
    }

    /// How far the centre moves.
    #[inline]
    pub fn length(&self) -> f32 {
        Vec3::from(self.from.position).distance(self.to.into())
    }

    /// The way that it moves, of unit length. A sweep of no length points along +Y.
    #[inline]
    pub fn direction(&self) -> [f32; 3] {
        (Vec3::from(self.to) - Vec3::from(self.from.position)).normalize_or(Vec3::Y).into()
    }
}

/// How a sweep ended.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub struct Swept {
    /// The first solid met.
    pub hit: Option<Hit>,
    /// The cell in which the sphere's centre stopped, hit or miss.
    pub cell: Option<CellId>,
}

impl Swept {
    /// The end of a sweep, in no known cell.
    pub fn new(hit: Option<Hit>) -> Self {
        Self { hit, cell: None }
    }

    /// Says in which cell the centre stopped.
    #[must_use]
    pub fn in_cell(self, cell: Option<CellId>) -> Self {
        Self { cell, ..self }
    }
}

/// Where a sweep met a solid.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub struct Hit {
    /// The solid.
    pub collider: ColliderId,
    /// How far the centre had moved, in metres.
    pub distance: f32,
    /// The point touched, on the solid.
    pub point: [f32; 3],
    /// From that point toward the sphere's centre, of unit length. A sweep that starts inside a solid has none.
    pub normal: Option<[f32; 3]>,
    /// Whether the solid is moving. The camera collides with it all the same, but does not glide in ahead of where it
    /// stands now, so the walls of a lift or a carriage leave a clear boom alone.
    pub moving: bool,
}

impl Hit {
    /// The sphere touched `point` after its centre had moved by `distance`.
    pub fn new(collider: ColliderId, distance: f32, point: impl Into<[f32; 3]>, normal: impl Into<[f32; 3]>) -> Self {
        Self { collider, distance, point: point.into(), normal: Some(normal.into()), moving: false }
    }

    /// The sphere began inside the collider, or overlapping it.
    pub fn at_start(collider: ColliderId, sweep: &Sweep<'_>) -> Self {
        Self { collider, distance: 0.0, point: sweep.from.position, normal: None, moving: false }
    }

    /// Says whether the solid is [`moving`](Self::moving).
    #[must_use]
    pub fn moving(self, moving: bool) -> Self {
        Self { moving, ..self }
    }
}

/// A search for the surface nearest to a point.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Probe<'a> {
    /// The point.
    pub center: Place,
    /// How far to look, in metres.
    pub radius: f32,
    /// What it can find.
    pub filter: Filter<'a>,
    /// What [`World::gather`] kept.
    pub cache: Option<&'a Cache>,
}

impl Probe<'_> {
    /// A probe that finds everything, in no known cell.
    pub fn new(center: impl Into<[f32; 3]>, radius: f32) -> Self {
        Self { center: Place::new(center, None), radius, filter: Filter::ALL, cache: None }
    }
}

/// The surface that a probe found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub struct Contact {
    /// The solid.
    pub collider: ColliderId,
    /// From the probe's centre to the surface, in metres. Negative inside a volume.
    pub distance: f32,
    /// The nearest point of the surface.
    pub point: [f32; 3],
    /// The way to move the centre to gain distance, of unit length: away from the surface, or out of the volume.
    pub normal: Option<[f32; 3]>,
}

impl Contact {
    /// A surface at `point`. The way out follows from the point and the sign of `distance`; if the centre lies on the
    /// surface there is none, unless you set [`normal`](Self::normal) to the face's.
    pub fn new(collider: ColliderId, distance: f32, point: impl Into<[f32; 3]>, probe: &Probe<'_>) -> Self {
        let point = point.into();
        let away = (Vec3::from(probe.center.position) - Vec3::from(point)) * distance.signum();
        Self { collider, distance, point, normal: away.try_normalize().map(Into::into) }
    }
}

/// The world cannot answer, as in a cell that is not loaded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Unavailable;

impl fmt::Display for Unavailable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("the world cannot answer here")
    }
}

impl std::error::Error for Unavailable {}

/// The box that most of a frame's queries fall in, their radii included.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Region {
    /// The least corner.
    pub min: [f32; 3],
    /// The greatest corner.
    pub max: [f32; 3],
}

impl Region {
    /// The box between two corners.
    pub fn new(min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Self {
        Self { min: min.into(), max: max.into() }
    }
}

/// One value of a world's own type, which a rig keeps for it between frames. See [`World::gather`].
///
/// A clone is empty. A rig may be given another world at any time, so check that the value is still yours.
#[derive(Default)]
pub struct Cache(Option<Box<dyn Any + Send + Sync>>);

impl Cache {
    /// The value, if it is a `T`.
    #[inline]
    pub fn get<T: Any>(&self) -> Option<&T> {
        self.0.as_ref()?.downcast_ref()
    }

    /// The value, replaced by the default first unless it is a `T`.
    pub fn get_or_default<T: Any + Send + Sync + Default>(&mut self) -> &mut T {
        self.0.take_if(|value| !value.is::<T>());
        let value = self.0.get_or_insert_with(|| Box::new(T::default()));
        value.downcast_mut().expect("a value of any other type was dropped above")
    }
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl fmt::Debug for Cache {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Cache").finish_non_exhaustive()
    }
}
