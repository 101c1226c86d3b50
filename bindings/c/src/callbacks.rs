//! A world whose queries are answered by the game.

use std::cell::Cell;
use std::ffi::c_void;

use camrig::{ColliderId, Contact, Filter, Hit, Probe, Sweep, Swept, Unavailable, World};

use crate::error::{CamrigResult, Failure, Result};
use crate::memory::Growable;
use crate::space::{CamrigVec3, Space};

/// cbindgen:ignore
pub(crate) const MOST_OWNERS: usize = 64;

/// A sphere to move along a line, or a place to search round.
///
/// Skip foliage, a collider that shares no bit with `layers`, and one that belongs to any of `owners`. Skip them
/// during the search, so that they hide nothing.
#[repr(C)]
pub struct CamrigQuery {
    pub size: u32,
    /// Where the sphere's centre starts.
    pub from: CamrigVec3,
    /// Where it ends, if it meets nothing. It may equal `from`, and does for `nearest`.
    pub to: CamrigVec3,
    pub radius: f32,
    /// One bit a layer.
    pub layers: u32,
    /// Asks to pass over moving solids. A world may ignore it.
    pub still_only: bool,
    pub owners: *const u64,
    pub owner_count: usize,
}

// SAFETY: numbers, a flag and a pointer, ending in the widest.
unsafe impl Growable for CamrigQuery {}

/// The solid that a query found.
#[repr(C)]
pub struct CamrigHit {
    pub size: u32,
    /// For a sweep, how far the centre moved. For `nearest`, how far the surface is: negative inside a volume.
    pub distance: f32,
    /// On the solid's surface.
    pub point: CamrigVec3,
    /// Of unit length, away from the solid. `nearest` may leave it zero, to have it worked out from the point.
    pub normal: CamrigVec3,
    /// The sphere overlapped the solid before it moved. The distance, point and normal are then ignored.
    pub at_start: bool,
    /// Whether the solid is moving.
    pub is_moving: bool,
    /// Any number that names the solid.
    pub collider: u64,
}

// SAFETY: numbers and flags, ending in the widest.
unsafe impl Growable for CamrigHit {}

/// What a callback returns.
#[derive(Clone, Copy)]
#[repr(i32)]
pub enum CamrigAnswer {
    /// Something went wrong. The call that asked returns CAMRIG_RESULT_CALLBACK, as for any value not named here.
    #[expect(dead_code, reason = "only C returns it")]
    Failed = -1,
    /// Nothing was found.
    Miss = 0,
    /// `hit` has been filled in.
    Hit = 1,
    /// The world cannot tell, as in a chunk that is not loaded. The rig falls back to a safe place.
    Unavailable = 2,
}

/// A game's own collision. A callback must return: it may not throw or `longjmp`.
///
/// Triangles are solid from both sides. Distances may be off by 2.5 mm.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct CamrigCallbacks {
    pub size: u32,
    /// Passed to each callback.
    pub user: *mut c_void,
    /// Finds the first solid that the sphere meets, and returns a CamrigAnswer. A sphere that only touches a surface,
    /// and moves along it or away, misses it.
    pub sweep: Option<unsafe extern "C" fn(user: *mut c_void, query: *const CamrigQuery, hit: *mut CamrigHit) -> i32>,
    /// Finds the surface nearest to `from`, within `radius`, and returns a CamrigAnswer. Inside a volume that is its
    /// nearest face, however far.
    pub nearest: Option<unsafe extern "C" fn(user: *mut c_void, query: *const CamrigQuery, hit: *mut CamrigHit) -> i32>,
    /// Lists up to `capacity` colliders that the sphere touches on its way and that the game can fade, foliage too.
    /// Returns how many, or CAMRIG_ANSWER_FAILED. It may be NULL.
    pub occluders: Option<
        unsafe extern "C" fn(user: *mut c_void, query: *const CamrigQuery, colliders: *mut u64, capacity: u32) -> i32,
    >,
}

// SAFETY: pointers that may be null, ending in the widest.
unsafe impl Growable for CamrigCallbacks {}

/// The callbacks, for the length of one call.
pub(crate) struct Caller<'a> {
    callbacks: &'a CamrigCallbacks,
    space: &'a Space,
    /// The first callback that failed, and what it returned.
    failed: Cell<Option<(&'static str, i32)>>,
}

impl<'a> Caller<'a> {
    pub fn new(callbacks: &'a CamrigCallbacks, space: &'a Space) -> Self {
        Self { callbacks, space, failed: Cell::new(None) }
    }

    pub fn finish(self) -> Result<()> {
        let Some((name, code)) = self.failed.get() else { return Ok(()) };
        Err(Failure::new(CamrigResult::Callback, format!("the world's `{name}` failed, returning {code}")))
    }

    fn fail(&self, name: &'static str, code: i32) {
        self.failed.set(self.failed.get().or(Some((name, code))));
    }

    fn ask(&self, sweep: &Sweep<'_>, callback: impl FnOnce(&CamrigQuery) -> i32) -> i32 {
        let Filter { owners, layers, .. } = sweep.filter;
        let mut numbers = [0; MOST_OWNERS];
        numbers.iter_mut().zip(owners).for_each(|(number, owner)| *number = owner.0);
        callback(&CamrigQuery {
            from: self.space.point_out(sweep.from.position),
            to: self.space.point_out(sweep.to),
            radius: self.space.length_out(sweep.radius),
            layers,
            still_only: sweep.still_only,
            owners: numbers.as_ptr(),
            owner_count: owners.len().min(MOST_OWNERS),
            ..CamrigQuery::blank()
        })
    }

    fn find(&self, name: &'static str, callback: Option<Finder>, sweep: &Sweep<'_>) -> Found {
        let (callback, mut hit) = (callback.ok_or(Unavailable)?, CamrigHit::blank());
        // SAFETY: the game gave this callback with this `user`, and both structs outlive the call.
        match self.ask(sweep, |query| unsafe { callback(self.callbacks.user, query, &raw mut hit) }) {
            code if code == CamrigAnswer::Miss as i32 => Ok(None),
            code if code == CamrigAnswer::Hit as i32 => Ok(Some(hit)),
            code if code == CamrigAnswer::Unavailable as i32 => Err(Unavailable),
            code => {
                self.fail(name, code);
                Err(Unavailable)
            }
        }
    }
}

type Finder = unsafe extern "C" fn(*mut c_void, *const CamrigQuery, *mut CamrigHit) -> i32;
type Found = std::result::Result<Option<CamrigHit>, Unavailable>;

impl World for Caller<'_> {
    fn sweep(&self, sweep: &Sweep<'_>) -> std::result::Result<Swept, Unavailable> {
        let (space, found) = (self.space, self.find("sweep", self.callbacks.sweep, sweep)?);
        Ok(Swept::new(found.map(|hit| {
            let (collider, distance) = (ColliderId(hit.collider), space.length_in(hit.distance));
            let met = if hit.at_start {
                Hit::at_start(collider, sweep)
            } else {
                Hit::new(collider, distance, space.point_in(hit.point), space.direction_in(hit.normal))
            };
            met.moving(hit.is_moving)
        })))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        let mut still = Sweep::new(probe.center.position, probe.center.position, probe.radius);
        still.filter = probe.filter;
        let hit = match self.find("nearest", self.callbacks.nearest, &still) {
            Ok(hit) => hit?,
            // No contact would tell the rig that the place is clear. One that cannot be right makes it refuse the frame.
            Err(Unavailable) if self.failed.get().is_some() => CamrigHit { distance: f32::NAN, ..CamrigHit::blank() },
            Err(Unavailable) => return None,
        };
        let (distance, point) = (self.space.length_in(hit.distance), self.space.point_in(hit.point));
        let mut contact = Contact::new(ColliderId(hit.collider), distance, point, probe);
        contact.normal = hit.normal.given().map(|normal| self.space.direction_in(normal)).or(contact.normal);
        Some(contact)
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        const CAPACITY: usize = 32;
        let Some(callback) = self.callbacks.occluders else { return };
        let mut colliders = [0; CAPACITY];
        // SAFETY: as in `find`, and the list is as long as the callback is told.
        let list = |query: &_| unsafe { callback(self.callbacks.user, query, colliders.as_mut_ptr(), CAPACITY as u32) };
        let count = self.ask(sweep, list);
        match usize::try_from(count).ok().and_then(|count| colliders.get(..count)) {
            Some(listed) => listed.iter().copied().map(ColliderId).for_each(found),
            None => self.fail("occluders", count),
        }
    }
}
