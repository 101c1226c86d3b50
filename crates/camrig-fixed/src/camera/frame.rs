use crate::Matrix;

/// What the camera follows, on one step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Subject {
    /// Where it stands.
    pub feet: [i32; 3],
    /// The yaw that the camera gets behind, of [`TURN`](crate::TURN). Add the player's own turn of the camera to it.
    pub facing: i32,
}

impl Subject {
    /// A subject that faces −Z.
    pub const fn at(feet: [i32; 3]) -> Self {
        Self { feet, facing: 0 }
    }

    /// Sets the facing.
    #[must_use]
    pub const fn facing(self, facing: i32) -> Self {
        Self { facing, ..self }
    }
}

/// The eye's acceleration after each stage of a step. Each includes those before it, so the first that differs
/// between two runs names the stage at fault.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Acceleration {
    /// After the pull toward the goal.
    pub goal: [i32; 3],
    /// After the pushes of the three wall probes.
    pub walls: [i32; 3],
    /// After the push of the view test.
    pub view: [i32; 3],
}

/// The result of a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frame {
    /// Where the camera is.
    pub eye: [i32; 3],
    /// Its turn about +Y, in `0..TURN`.
    pub yaw: i32,
    /// How far it looks down, within a quarter of a [`TURN`](crate::TURN) either way.
    pub pitch: i32,
    /// The point that it looks at. Fade the subject out when the eye is near it.
    pub pivot: [i32; 3],
    /// The height, in the world, that the ray up allowed the eye.
    pub height_goal: i32,
    /// The acceleration after each stage.
    pub acceleration: Acceleration,
    /// The velocity that the eye takes into the next step.
    pub velocity: [i32; 3],
    /// The eye did not travel here: this is the first step or a teleport, or there was no way to the subject.
    /// Do not interpolate from the frame before.
    pub cut: bool,
    /// A solid is between the subject and the eye.
    pub hidden: bool,
}

impl Frame {
    /// From the camera's frame, in which it looks down −Z, to the world's.
    pub const fn matrix(&self) -> Matrix {
        Matrix::from_yaw_pitch(self.yaw, self.pitch)
    }
}
