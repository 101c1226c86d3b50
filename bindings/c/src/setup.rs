//! Setups as text, and what chooses among their cameras.

use std::ffi::c_char;
use std::io::{self, Write};

use camrig::{Actor, Setup};
use camrig_document::Error;
use serde::Serialize;

use crate::error::{CamrigError, CamrigResult, Failure, Result, write_text};
use crate::handle::{CamrigRig, State, with_rig};
use crate::memory::{self, Growable};
use crate::space::CamrigVec3;

pub(crate) unsafe fn read(text: *const c_char, length: usize) -> Result<Setup> {
    if text.is_null() {
        return Err(Failure::null("setup"));
    }
    // SAFETY: the contract.
    let bytes = unsafe { memory::list(text.cast::<u8>(), length, "setup") }?;
    decode(bytes).map_err(|error| Failure::new(CamrigResult::Text, error))
}

#[cfg(not(target_arch = "wasm32"))]
fn decode(bytes: &[u8]) -> std::result::Result<Setup, Error> {
    let document = camrig_document::Document::from_bytes(bytes)?;
    checked(document.read()?).map_err(|error| document.locate(error))
}

#[cfg(target_arch = "wasm32")]
fn decode(bytes: &[u8]) -> std::result::Result<Setup, Error> {
    checked(camrig_document::internal::from_value(&crate::tree::read(bytes)?)?)
}

fn checked(setup: Setup) -> std::result::Result<Setup, Error> {
    setup.validate().map_err(|error| Error::new(error.problem()).at(error.field()))?;
    Ok(setup)
}

/// Writes a number as Rust does. serde_json's own way has a table of 10 kB, which the web would have to download.
struct PlainNumbers;

impl serde_json::ser::Formatter for PlainNumbers {
    fn write_f32<W: ?Sized + Write>(&mut self, writer: &mut W, value: f32) -> io::Result<()> {
        write!(writer, "{value:?}")
    }
}

/// Replaces the setup while the camera runs, with no jump. If it is refused, the old one runs on.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_set_setup(
    rig: *mut CamrigRig,
    setup: *const c_char,
    length: usize,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, |state| Ok(state.rig.set_setup(read(setup, length)?)?)) }
}

/// Writes the setup in use as JSON, with every default filled in, for an editor or an options menu.
///
/// `length` gets the size of the whole text, with its closing zero. What does not fit in `capacity` is left out, so a
/// call with no buffer measures it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_setup(
    rig: *const CamrigRig,
    json: *mut c_char,
    capacity: usize,
    length: Option<&mut usize>,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| {
        let mut writer = serde_json::Serializer::with_formatter(Vec::new(), PlainNumbers);
        let written = state.rig.setup().serialize(&mut writer);
        written.map_err(|_| Failure::new(CamrigResult::Internal, "the setup could not be written"))?;
        let bytes = writer.into_inner();
        let text = String::from_utf8_lossy(&bytes);
        *length.ok_or_else(|| Failure::null("length"))? = text.len() + 1;
        // SAFETY: the contract.
        write_text(&text, unsafe { memory::buffer(json, capacity, "json") }?);
        Ok(())
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Sets or clears a flag that a camera's `when` names. It is cheap enough for every frame.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_set_flag(
    rig: *mut CamrigRig,
    name: *const c_char,
    is_set: bool,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, |state| Ok(state.rig.set_flag(memory::text(name, "name")?, is_set)?)) }
}

/// Moves the zones of this name. The yaw turns them to the left, as in `camrig_rig_set_yaw`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_move_zone(
    rig: *mut CamrigRig,
    name: *const c_char,
    center: Option<&CamrigVec3>,
    yaw_degrees: f32,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |state: &mut State| {
        let center = state.space.point_in(*center.ok_or_else(|| Failure::null("center"))?);
        // SAFETY: the contract.
        Ok(state.rig.move_zone(unsafe { memory::text(name, "name") }?, center, yaw_degrees)?)
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Someone whom a camera frames beside the subject, as a sphere.
#[repr(C)]
pub struct CamrigActor {
    pub size: u32,
    pub center: CamrigVec3,
    pub radius: f32,
    /// Set it to 1 to keep the actor whole on screen: at 0 it is ignored. Fade this to add or drop it smoothly.
    pub weight: f32,
    /// What the setup calls it. It may be NULL.
    pub name: *const c_char,
}

// SAFETY: numbers and a pointer, ending in the widest.
unsafe impl Growable for CamrigActor {}

/// Replaces the list of up to 64 actors, which holds until the next call.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_set_actors(
    rig: *mut CamrigRig,
    actors: *const CamrigActor,
    count: usize,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    let call = |State { rig, space, .. }: &mut State| {
        let mut list = [Actor::new([0.0; 3], 0.0); 64];
        let list = list.get_mut(..count).ok_or_else(|| Failure::value(format!("`actors` takes 64, not {count}")))?;
        for (index, slot) in list.iter_mut().enumerate() {
            // SAFETY: the contract. The caller's items lie as far apart as its own struct is long.
            let actor =
                unsafe { memory::read(actors.byte_add(index * memory::size_given(actors, "actors")?), "actors") }?;
            *slot = Actor::new(space.point_in(actor.center), space.length_in(actor.radius)).weight(actor.weight);
            if !actor.name.is_null() {
                // SAFETY: the contract.
                *slot = slot.id(unsafe { memory::text(actor.name, "name") }?);
            }
        }
        Ok(rig.set_actors(list.iter().copied())?)
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}

/// Plays the shots that the setup holds under this name.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_play(
    rig: *mut CamrigRig,
    name: *const c_char,
    error: Option<&mut CamrigError>,
) -> CamrigResult {
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, |state| Ok(state.rig.play_named(memory::text(name, "name")?).map(drop)?)) }
}

/// Ends every shot, with its blend out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn camrig_rig_stop_shots(rig: *mut CamrigRig, error: Option<&mut CamrigError>) -> CamrigResult {
    let call = |state: &mut State| {
        state.rig.stop_all_shots();
        Ok(())
    };
    // SAFETY: the contract.
    unsafe { with_rig(rig, error, call) }
}
