//! A step of the integer camera, as a trace holds it.

use camrig_fixed::{Frame, Subject};
use serde::{Deserialize, Serialize};

/// In the order in which they are worked out. Another engine's trace may leave out any that it does not have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Step {
    pub feet: Option<[i32; 3]>,
    pub facing: Option<i32>,
    pub height_goal: Option<i32>,
    /// The acceleration after each stage.
    pub goal: Option<[i32; 3]>,
    pub walls: Option<[i32; 3]>,
    pub view: Option<[i32; 3]>,
    pub eye: Option<[i32; 3]>,
    pub velocity: Option<[i32; 3]>,
    pub yaw: Option<i32>,
    pub pitch: Option<i32>,
}

impl Step {
    /// Each field, and the stage that works it out.
    pub const STAGES: [(&str, &str); 10] = [
        ("feet", "input"),
        ("facing", "input"),
        ("height_goal", "goal"),
        ("goal", "goal"),
        ("walls", "walls"),
        ("view", "view"),
        ("eye", "move"),
        ("velocity", "move"),
        ("yaw", "aim"),
        ("pitch", "aim"),
    ];

    pub fn new(subject: Subject, frame: &Frame) -> Self {
        Self {
            feet: Some(subject.feet),
            facing: Some(subject.facing),
            height_goal: Some(frame.height_goal),
            goal: Some(frame.acceleration.goal),
            walls: Some(frame.acceleration.walls),
            view: Some(frame.acceleration.view),
            eye: Some(frame.eye),
            velocity: Some(frame.velocity),
            yaw: Some(frame.yaw),
            pitch: Some(frame.pitch),
        }
    }
}
