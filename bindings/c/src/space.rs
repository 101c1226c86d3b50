//! Converts between an engine's axes and units, and camrig's.

use crate::error::{Failure, Result};
use crate::memory::{self, Growable};

/// A point or a direction.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct CamrigVec3 {
    pub x: f32,
    pub y: f32,
    pub z: f32,
}

/// A rotation, as a quaternion. All zeros means no rotation.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct CamrigQuat {
    pub x: f32,
    pub y: f32,
    pub z: f32,
    pub w: f32,
}

/// A direction along an axis.
#[derive(Clone, Copy)]
#[repr(u32)]
pub enum CamrigAxis {
    PlusX = 1,
    PlusY,
    PlusZ,
    MinusX,
    MinusY,
    MinusZ,
}

/// An engine's axes and unit. Every point, direction, rotation and length that crosses the API is in it. A setup is
/// not: it is the same text in every engine, in metres with +Y up and -Z forward.
#[repr(C)]
pub struct CamrigSpace {
    pub size: u32,
    /// The CamrigAxis to the right of a camera that is not rotated. The default is +X.
    pub right: u32,
    /// The one above it. The default is +Y.
    pub up: u32,
    /// The one that it looks along. The default is -Z.
    pub forward: u32,
    /// 100 for centimetres. The default is 1.
    pub units_per_metre: f32,
}

// SAFETY: numbers alone, with no padding.
unsafe impl Growable for CamrigSpace {}

/// "In" is from the engine to camrig, and "out" is back.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Space {
    /// For each of camrig's axes, the engine's axis and its sign.
    axes: [(usize, f32); 3],
    /// −1 if the engine is left-handed.
    handedness: f32,
    units_per_metre: f32,
}

impl Space {
    /// Null is camrig's own space.
    pub unsafe fn read(space: *const CamrigSpace) -> Result<Self> {
        // SAFETY: the contract.
        let space = if space.is_null() { CamrigSpace::blank() } else { unsafe { memory::read(space, "space") }? };
        let right = axis(space.right, CamrigAxis::PlusX)?;
        let up = axis(space.up, CamrigAxis::PlusY)?;
        let forward = axis(space.forward, CamrigAxis::MinusZ)?;
        if right.0 == up.0 || up.0 == forward.0 || forward.0 == right.0 {
            return Err(Failure::value("`space.right`, `up` and `forward` must lie along three different axes"));
        }
        let units_per_metre = if space.units_per_metre == 0.0 { 1.0 } else { space.units_per_metre };
        if !(1e-6..=1e6).contains(&units_per_metre) {
            let message = format!("`space.units_per_metre` must be from 1e-6 to 1e6, not {units_per_metre}");
            return Err(Failure::value(message));
        }
        let back = (forward.0, -forward.1);
        let order = if up.0 == (right.0 + 1) % 3 { 1.0 } else { -1.0 };
        Ok(Self { axes: [right, up, back], handedness: order * right.1 * up.1 * back.1, units_per_metre })
    }

    pub fn length_in(&self, length: f32) -> f32 {
        length / self.units_per_metre
    }

    pub fn length_out(&self, metres: f32) -> f32 {
        metres * self.units_per_metre
    }

    pub fn direction_in(&self, CamrigVec3 { x, y, z }: CamrigVec3) -> [f32; 3] {
        self.axes.map(|(index, sign)| sign * [x, y, z][index])
    }

    pub fn direction_out(&self, direction: [f32; 3]) -> CamrigVec3 {
        let mut turned = [0.0; 3];
        for ((index, sign), value) in self.axes.into_iter().zip(direction) {
            turned[index] = sign * value;
        }
        let [x, y, z] = turned;
        CamrigVec3 { x, y, z }
    }

    pub fn point_in(&self, point: CamrigVec3) -> [f32; 3] {
        self.direction_in(point).map(|length| self.length_in(length))
    }

    pub fn point_out(&self, point: [f32; 3]) -> CamrigVec3 {
        self.direction_out(point.map(|metres| self.length_out(metres)))
    }

    /// A mirror reverses the sense of a turn, hence the handedness.
    pub fn rotation_in(&self, rotation: CamrigQuat) -> [f32; 4] {
        let CamrigQuat { x, y, z, w } = rotation;
        let [x, y, z] = self.direction_in(CamrigVec3 { x, y, z }).map(|part| part * self.handedness);
        [x, y, z, if rotation == CamrigQuat::default() { 1.0 } else { w }]
    }

    pub fn rotation_out(&self, [x, y, z, w]: [f32; 4]) -> CamrigQuat {
        let CamrigVec3 { x, y, z } = self.direction_out([x, y, z].map(|part| part * self.handedness));
        CamrigQuat { x, y, z, w }
    }
}

impl CamrigVec3 {
    /// A direction that the caller may leave at zero.
    pub(crate) fn given(self) -> Option<Self> {
        (self != Self::default()).then_some(self)
    }
}

fn axis(code: u32, default: CamrigAxis) -> Result<(usize, f32)> {
    use CamrigAxis::{MinusX, MinusY, MinusZ, PlusX, PlusY, PlusZ};
    let code = if code == 0 { default as u32 } else { code };
    let known = [PlusX, PlusY, PlusZ, MinusX, MinusY, MinusZ].iter().position(|&axis| axis as u32 == code);
    let place = known.ok_or_else(|| Failure::value(format!("{code} is not a CamrigAxis")))?;
    Ok((place % 3, if place < 3 { 1.0 } else { -1.0 }))
}
