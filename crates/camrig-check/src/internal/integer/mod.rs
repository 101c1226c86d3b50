//! The integer camera in a scenario, at 1024 to the metre and 30 steps a second. `docs/integer-camera.md` is the manual.

mod level;
mod playback;
mod script;

use glam::DVec3;

pub use self::level::{Level, Rooms};
pub use self::playback::run;
pub use self::script::{Order, Script};
use crate::internal::error::{Error, Result};
pub use crate::internal::scenario::integer::{STEPS_PER_SECOND, UNITS_PER_METRE, is_chosen, settings};
pub use crate::internal::trace::Step;

/// Saturates, so that what is too large for an `i32` is still outside the world.
fn units(metres: f64) -> i32 {
    (metres * UNITS_PER_METRE).round() as i32
}

fn point(metres: DVec3) -> [i32; 3] {
    metres.to_array().map(units)
}

fn metres(point: [i32; 3]) -> DVec3 {
    DVec3::from(point.map(f64::from)) / UNITS_PER_METRE
}

/// Restates the camera's complaint in a scenario's units.
fn in_metres<T>(result: std::result::Result<T, camrig_fixed::Error>) -> Result<T> {
    result.map_err(|error| match error {
        camrig_fixed::Error::OutOfWorld(_) => {
            let limit = f64::from(camrig_fixed::WORLD_LIMIT) / UNITS_PER_METRE;
            Error::new(format!("reaches outside the integer camera's world, which ends at ±{limit} m"))
        }
        other => Error::new(other),
    })
}
