use crate::vector::Vector;
use crate::{Error, ONE, cos, sin};

/// A rotation from a thing's own frame to the world's, in which [`ONE`] is 1.0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Matrix([[i16; 3]; 3]);

impl Matrix {
    /// No rotation.
    pub const IDENTITY: Self = Self::from_yaw_pitch(0, 0);

    /// Takes a game's own matrix as it is, rounding errors and all. Its columns are the thing's axes in the world.
    ///
    /// # Errors
    /// [`Error::NotARotation`] if it scales or shears by more than about 2%.
    pub fn from_rows(rows: [[i32; 3]; 3]) -> Result<Self, Error> {
        let square = i128::from(ONE * ONE);
        let column = |axis: usize| Vector::from(rows.map(|row| row[axis]));
        let is_square = |a, b| (column(a).wide_dot(column(b)) - if a == b { square } else { 0 }).abs() <= square / 32;
        if (0..3).all(|a| (a..3).all(|b| is_square(a, b))) {
            Ok(Self(rows.map(|row| row.map(|entry| entry as i16))))
        } else {
            Err(Error::NotARotation)
        }
    }

    /// Tips −Z down by `pitch`, then turns about +Y by `yaw`. [`TURN`](crate::TURN) is a full turn.
    pub const fn from_yaw_pitch(yaw: i32, pitch: i32) -> Self {
        const fn product(a: i32, b: i32) -> i16 {
            (a * b / ONE) as i16
        }
        let (sin_yaw, cos_yaw, sin_pitch, cos_pitch) = (sin(yaw), cos(yaw), sin(pitch), cos(pitch));
        Self([
            [cos_yaw as i16, product(-sin_yaw, sin_pitch), product(sin_yaw, cos_pitch)],
            [0, cos_pitch as i16, sin_pitch as i16],
            [-sin_yaw as i16, product(-cos_yaw, sin_pitch), product(cos_yaw, cos_pitch)],
        ])
    }

    /// The entries, row by row.
    pub fn rows(&self) -> [[i32; 3]; 3] {
        self.0.map(|row| row.map(i32::from))
    }

    /// One of the thing's own axes, in the world.
    pub(crate) fn axis(&self, axis: usize) -> Vector {
        Vector(self.0.map(|row| row[axis].into()))
    }

    /// A world vector in the thing's own frame, left [`ONE`] times too long so that nothing is rounded.
    pub(crate) fn scaled_local(&self, vector: Vector) -> Vector {
        Vector([0, 1, 2].map(|axis| self.axis(axis).dot(vector)))
    }
}
