//! Other engines' axes and units.

use glam::{DMat3, DQuat, DVec3};

use crate::trace::{Trace, TraceFrame};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Engine {
    /// Metres, left-handed with Y up. X is negated. A camera looks along +Z
    Unity,
    /// Centimetres, left-handed with Z up. Y and Z are swapped. A camera looks along +X, and its fov is horizontal
    Unreal,
    /// The same as camrig's
    Godot,
}

pub fn convert(trace: &mut Trace, from: Option<Engine>, turn_degrees: f64) {
    for frame in &mut trace.frames {
        from.iter().for_each(|engine| engine.convert(frame));
        if turn_degrees != 0.0 {
            let turn = DQuat::from_rotation_y(turn_degrees.to_radians());
            frame.rotation = (turn * frame.orientation()).to_array();
            move_points(frame, |point| turn * point);
        }
    }
}

impl Engine {
    fn convert(self, frame: &mut TraceFrame) {
        let (axes, metres, [right, up, ahead]) = match self {
            Self::Unity => (DMat3::from_cols(DVec3::NEG_X, DVec3::Y, DVec3::Z), 1.0, [DVec3::X, DVec3::Y, DVec3::Z]),
            Self::Unreal => (DMat3::from_cols(DVec3::X, DVec3::Z, DVec3::Y), 0.01, [DVec3::Y, DVec3::Z, DVec3::X]),
            Self::Godot => return,
        };
        let [right, up, back] = [right, up, -ahead].map(|axis| axes * (frame.orientation() * axis));
        frame.rotation = DQuat::from_mat3(&DMat3::from_cols(right, up, back)).to_array();
        move_points(frame, |point| axes * point * metres);
        frame.near *= metres;
        if self == Self::Unreal {
            frame.fov = 2.0 * ((frame.fov / 2.0).to_radians().tan() / frame.aspect).atan().to_degrees();
        }
    }
}

/// Those that `check` reads.
fn move_points(frame: &mut TraceFrame, change: impl Fn(DVec3) -> DVec3) {
    frame.eye = change(frame.eye.into()).into();
    frame.subject = frame.subject.map(|feet| change(feet.into()).into());
}
