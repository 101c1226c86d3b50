//! Worlds: the built-in one, or a game's callbacks.

use std::sync::{RwLock, TryLockError};

use camrig::{ColliderId, Filter, OwnerId, Sweep, World};
use camrig_mesh::MeshWorld;

use crate::callbacks::{Caller, CamrigCallbacks, CamrigHit, CamrigQuery, MOST_OWNERS};
use crate::collider::{self, CamrigCollider};
use crate::error::{CamrigError, CamrigResult, Failure, Result, check_finite, report};
use crate::memory::{self, Growable};
use crate::queries_only::QueriesOnly;
use crate::space::{CamrigQuat, CamrigSpace, CamrigVec3, Space};

/// The solids that a camera meets.
pub struct CamrigWorld {
    solids: RwLock<Solids>,
    space: Space,
}

enum Solids {
    Mesh(Box<MeshWorld>),
    Callbacks(CamrigCallbacks),
}

impl CamrigWorld {
    /// Gives what `body` makes of the world, and whether every callback answered.
    pub(crate) fn query<T>(&self, body: impl FnOnce(&dyn World) -> T) -> Result<(T, Result<()>)> {
        Ok(match &*self.solids.try_read()? {
            Solids::Mesh(world) => (body(&QueriesOnly(world)), Ok(())),
            Solids::Callbacks(callbacks) => {
                let caller = Caller::new(callbacks, &self.space);
                (body(&caller), caller.finish())
            }
        })
    }

    fn edit<T>(&self, body: impl FnOnce(&mut MeshWorld) -> T) -> Result<T> {
        match &mut *self.solids.try_write()? {
            Solids::Mesh(world) => Ok(body(world)),
            Solids::Callbacks(_) => Err(Failure::value("a world of callbacks has no colliders of its own")),
        }
    }
}

pub(crate) unsafe fn handle<'a>(world: *const CamrigWorld) -> Result<&'a CamrigWorld> {
    // SAFETY: the contract.
    unsafe { world.as_ref() }.ok_or_else(|| Failure::null("world"))
}

unsafe fn make(
    space: *const CamrigSpace,
    world: Option<&mut *mut CamrigWorld>,
    error: Option<&mut CamrigError>,
    solids: impl FnOnce() -> Result<Solids>,
) -> CamrigResult {
    // SAFETY: the contract.
    let build = || Ok(CamrigWorld { space: unsafe { Space::read(space) }?, solids: RwLock::new(solids()?) });
    report(error, || memory::hand_over(world, "world", build))
}

fn known(found: bool, id: u64) -> Result<()> {
    if found { Ok(()) } else { Err(Failure::value(format!("the world has no collider {id}"))) }
}

/// Makes an empty world, to add colliders to. A NULL `space` is camrig's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_world_new(
    space: *const CamrigSpace,
    world: Option<&mut *mut CamrigWorld>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    // SAFETY: the contract.
    unsafe { make(space, world, error, || Ok(Solids::Mesh(Box::default()))) }
}

/// Makes a world from a glTF, GLB or OBJ file in metres with +Y up, whatever the `space`. The path is UTF-8.
#[cfg(feature = "import")]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_world_load(
    path: *const std::ffi::c_char,
    space: *const CamrigSpace,
    world: Option<&mut *mut CamrigWorld>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let load = |path| MeshWorld::load(path).map_err(|error| Failure::new(CamrigResult::Text, error));
    // SAFETY: the contract.
    unsafe { make(space, world, error, || Ok(Solids::Mesh(load(memory::text(path, "path")?)?.into()))) }
}

/// Makes a world that asks the game's own physics engine. A NULL `space` is camrig's own.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_world_from_callbacks(
    callbacks: *const CamrigCallbacks,
    space: *const CamrigSpace,
    world: Option<&mut *mut CamrigWorld>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let checked = |callbacks: CamrigCallbacks| {
        callbacks.sweep.ok_or_else(|| Failure::null("callbacks.sweep"))?;
        callbacks.nearest.ok_or_else(|| Failure::null("callbacks.nearest"))?;
        Ok(Solids::Callbacks(callbacks))
    };
    // SAFETY: the contract.
    unsafe { make(space, world, error, || checked(memory::read(callbacks, "callbacks")?)) }
}

/// Frees a world. It does nothing with NULL, or from one of that world's callbacks.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_world_free(world: *mut CamrigWorld) {
    // SAFETY: the contract.
    let Some(handle) = (unsafe { world.as_ref() }) else { return };
    if !matches!(handle.solids.try_write(), Err(TryLockError::WouldBlock)) {
        // SAFETY: it was made as a box, and no call is using it.
        drop(unsafe { Box::from_raw(world) });
    }
}

/// Adds a collider. Unless it is NULL, `id` gets the number by which frames and later calls name it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_world_add(
    world: *mut CamrigWorld,
    collider: *const CamrigCollider,
    id: Option<&mut u64>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    report(error, || {
        // SAFETY: the contract.
        let world = unsafe { handle(world) }?;
        // SAFETY: the contract.
        let collider = unsafe { memory::read(collider, "collider")?.convert(&world.space) }?;
        let added = world.edit(|solids| solids.add(collider))?;
        if let Some(id) = id {
            *id = added.0;
        }
        Ok(())
    })
}

/// Moves a collider to where it is drawn in this frame. It counts as moving until it gets the same pose twice running.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_world_move(
    world: *mut CamrigWorld,
    id: u64,
    position: Option<&CamrigVec3>,
    rotation: Option<&CamrigQuat>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    report(error, || {
        // SAFETY: the contract.
        let world = unsafe { handle(world) }?;
        let position = position.ok_or_else(|| Failure::null("position"))?;
        let rotation = rotation.ok_or_else(|| Failure::null("rotation"))?;
        let pose = collider::pose(*position, *rotation, &world.space)?;
        known(world.edit(|solids| solids.set_pose(ColliderId(id), pose))?, id)
    })
}

/// Removes a collider.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_world_remove(
    world: *mut CamrigWorld,
    id: u64,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    // SAFETY: the contract.
    report(error, || known(unsafe { handle(world) }?.edit(|solids| solids.remove(ColliderId(id)))?, id))
}

/// Sweeps a sphere through a world, as a rig does. `hit` is filled in if `is_hit`. With no `layers`, it meets all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_world_sweep(
    world: *const CamrigWorld,
    query: *const CamrigQuery,
    is_hit: Option<&mut bool>,
    hit: *mut CamrigHit,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    report(error, || {
        // SAFETY: the contract.
        let (world, query, _) =
            unsafe { (handle(world)?, memory::read(query, "query")?, memory::size_given(hit, "hit")?) };
        let (is_hit, space) = (is_hit.ok_or_else(|| Failure::null("is_hit"))?, &world.space);
        // SAFETY: the contract.
        let numbers = unsafe { memory::list(query.owners, query.owner_count, "query.owners") }?;
        let mut owners = [OwnerId(0); MOST_OWNERS];
        let owners = owners.get_mut(..numbers.len()).ok_or_else(|| Failure::value("`query.owners` is too long"))?;
        owners.iter_mut().zip(numbers).for_each(|(owner, &number)| *owner = OwnerId(number));

        let mut sweep = Sweep::new(space.point_in(query.from), space.point_in(query.to), space.length_in(query.radius));
        check_finite("query", [sweep.from.position, sweep.to, [sweep.radius; 3]].as_flattened())?;
        sweep.filter = Filter::new(owners, if query.layers == 0 { u32::MAX } else { query.layers });
        sweep.still_only = query.still_only;
        let (swept, answered) = world.query(|world| world.sweep(&sweep))?;
        answered?;
        let met = swept.map_err(Failure::value)?.hit;
        *is_hit = met.is_some();
        let Some(met) = met else { return Ok(()) };
        let found = CamrigHit {
            distance: space.length_out(met.distance),
            point: space.point_out(met.point),
            normal: space.direction_out(met.normal.unwrap_or_default()),
            at_start: met.normal.is_none(),
            is_moving: met.moving,
            collider: met.collider.0,
            ..CamrigHit::blank()
        };
        // SAFETY: the contract.
        unsafe { memory::write(hit, "hit", &found) }
    })
}
