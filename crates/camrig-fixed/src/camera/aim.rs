//! Which way the camera looks.

use crate::angle::turn_toward;
use crate::vector::Vector;
use crate::{Matrix, TURN, atan2};

/// The most that the yaw turns in a step while the subject passes right under or over the eye.
const OVERHEAD_TURN: i32 = TURN / 24;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Aim {
    pub yaw: i32,
    pub pitch: i32,
}

impl Aim {
    /// The next aim, along `sight`. Near the vertical any yaw shows the subject, so it turns calmly instead of flipping.
    pub fn toward(self, sight: Vector) -> Self {
        if sight == Vector::ZERO {
            return self;
        }
        let level = sight.with_y(0).length();
        let limit = match level {
            0 => 0,
            _ if level * 5 < sight.y().abs() * 2 => OVERHEAD_TURN,
            _ => TURN,
        };
        let yaw = turn_toward(self.yaw, atan2(-sight.x() as i32, -sight.z() as i32), limit);
        let ahead = -sight.along(Matrix::from_yaw_pitch(yaw, 0).axis(2));
        Self { yaw, pitch: atan2(-sight.y() as i32, ahead.max(0) as i32) }
    }

    pub fn matrix(self) -> Matrix {
        Matrix::from_yaw_pitch(self.yaw, self.pitch)
    }
}
