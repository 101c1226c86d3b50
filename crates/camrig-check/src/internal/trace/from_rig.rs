//! Turns the rig's `f32` frames into a trace's lines.

use camrig::Frame;
use glam::{Vec3, Vec4};

use super::TraceFrame;

/// A rig's frame as a line of a trace.
pub fn trace_frame(t: f64, frame: &Frame) -> TraceFrame {
    // Positions are widened exactly: 5 km out, the shortest decimal of an f32 can be 0.2 mm off it.
    let exact = |point: [f32; 3]| Vec3::from(point).as_dvec3().to_array();
    let (lens, obstruction) = (frame.lens(), frame.obstruction());
    TraceFrame {
        t,
        eye: exact(frame.eye()),
        rotation: Vec4::from(frame.rotation()).as_dvec4().to_array(),
        fov: decimal(lens.fov_degrees),
        aspect: decimal(lens.aspect),
        near: decimal(lens.near),
        cut: frame.is_cut(),
        chase_eye: Some(exact(frame.chase_pose().eye)),
        obstruction: obstruction.map(|hit| exact(hit.point)),
        normal: obstruction.and_then(|hit| hit.normal).map(|normal| normal.map(decimal)),
        opacity: Some(decimal(frame.subject_opacity())),
        status: Some(frame.status().name().to_owned()),
        ..TraceFrame::default()
    }
}

/// A number as it was typed, so that a near distance of 0.1 meets `max = 0.1`.
pub fn decimal(value: f32) -> f64 {
    value.to_string().parse().unwrap_or(value.into())
}
