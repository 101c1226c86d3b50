//! Whether a frame keeps the guarantee.

use camrig::settings::LensSettings;
use camrig::{Frame, Status};
use glam::{DVec3, Quat, Vec3};

use super::fault::FaultKind;
use crate::build::Build;
use crate::exact::Pyramid;
use crate::oracle::Oracle;
use crate::timeline::Cue;

/// What the rig may ask for beyond its lens, in metres: the skin, and the margins of the chain's legs.
const SKIN: f64 = 0.012;
/// The same, for each metre from the origin, where `f32` is coarser.
const SKIN_GROWTH: f64 = 16.0 * f32::EPSILON as f64;
/// The near plane must be left alone where there is room for a lens this many times the size.
const AMPLE: f64 = 1.5;

pub struct Safety<'a> {
    pub oracle: &'a Oracle<'a>,
    pub build: Build,
}

impl Safety<'_> {
    /// Whether a sphere, and the rig's skin round it, is clear of every solid.
    pub fn fits(&self, point: DVec3, radius: f64, t: f64) -> bool {
        self.oracle.has_room(point, radius + SKIN + SKIN_GROWTH * point.abs().max_element(), t)
    }

    pub fn fault_in(&self, frame: &Frame, authored: &LensSettings, cue: &Cue) -> Option<FaultKind> {
        let (eye, rotation, lens) = (Vec3::from(frame.eye()), Quat::from_array(frame.rotation()), frame.lens());
        if !(eye.is_finite()
            && rotation.is_finite()
            && lens.radius().is_finite()
            && frame.subject_opacity().is_finite())
        {
            return Some(FaultKind::NotFinite);
        }
        // The screen's shape is the scenario's, whatever the rig says that it is.
        let pyramid = |near: f32| {
            Pyramid::new(eye.as_dvec3(), rotation.as_dquat(), lens.fov_degrees.into(), cue.aspect, near.into())
        };
        let fits = |point: DVec3, radius: f64| self.fits(point, radius, cue.t);
        match frame.status() {
            Status::BadInput(_) => Some(FaultKind::Refused),
            Status::Unsafe => fits(self.build.body(cue), pyramid(authored.min_near.min(authored.near)).reach())
                .then_some(FaultKind::GaveUp),
            _ if self.oracle.clips(&pyramid(lens.near), cue.t) => Some(FaultKind::Clipped),
            _ => {
                let places = [self.build.body(cue), self.build.pivot(cue), eye.as_dvec3()];
                let needless = lens.near < 0.99 * authored.near
                    && places.into_iter().all(|place| fits(place, AMPLE * pyramid(authored.near).reach()));
                needless.then_some(FaultKind::NearPlaneIn)
            }
        }
    }
}
