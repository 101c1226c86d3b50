//! Presses keys from the command line, on a clock of its own, so that any machine makes the same screenshots.

use std::collections::VecDeque;
use std::str::FromStr;
use std::time::Duration;

use bevy::input::InputSystems;
use bevy::prelude::*;
use bevy::reflect::enums::{DynamicEnum, DynamicVariant};
use bevy::render::view::screenshot::Screenshot;
use bevy::time::TimeUpdateStrategy;

use crate::player::Player;

const FRAME: Duration = Duration::from_millis(25);
/// Only the frames just before a screenshot are drawn. It takes a few for new materials to reach the renderer.
const WARM_UP_FRAMES: usize = 4;

/// The keys that are down on each frame to come.
#[derive(Resource, Clone, Debug, PartialEq)]
pub struct Script(VecDeque<Vec<KeyCode>>);

impl FromStr for Script {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut frames = VecDeque::new();
        for step in text.split_whitespace() {
            let (names, seconds) = step.split_once(':').unwrap_or((step, "0"));
            let seconds = seconds.parse().ok().filter(|seconds| (0.0..=600.0).contains(seconds));
            let seconds: f32 = seconds.ok_or_else(|| format!("`{step}` must end in 0 to 600 seconds"))?;
            let keys = names.split_terminator('+').map(key_named).collect::<Result<_, _>>()?;
            frames.extend(std::iter::repeat_n(keys, ((seconds / FRAME.as_secs_f32()).round() as usize).max(1)));
            frames.push_back(Vec::new());
        }
        Ok(Self(frames))
    }
}

fn key_named(name: &str) -> Result<KeyCode, String> {
    let spellings = ["", "Key", "Digit", "Arrow"].map(|prefix| format!("{prefix}{name}"));
    let known = |variant: String| KeyCode::from_reflect(&DynamicEnum::new(variant, DynamicVariant::Unit));
    let key = spellings.into_iter().chain([format!("{name}Left")]).find_map(known);
    key.ok_or_else(|| format!("`{name}` is no key: try W, 2, Left, Space, PageUp or F12"))
}

pub struct ScriptPlugin(pub Option<Script>);

impl Plugin for ScriptPlugin {
    fn build(&self, app: &mut App) {
        if let Some(script) = &self.0 {
            app.insert_resource(script.clone())
                .insert_resource(TimeUpdateStrategy::ManualDuration(FRAME))
                .add_systems(PreUpdate, press.after(InputSystems).run_if(any_with_component::<Player>))
                .add_systems(Last, skip_drawing);
        }
    }
}

/// Not those that came with a level, which stay off.
type OwnCameras<'w, 's> = Query<'w, 's, &'static mut Camera, Without<ChildOf>>;

fn press(
    mut script: ResMut<Script>,
    mut keys: ResMut<ButtonInput<KeyCode>>,
    mut cameras: OwnCameras,
    mut exit: MessageWriter<AppExit>,
    unsaved: Query<(), With<Screenshot>>,
) {
    // Only an active camera fades things.
    cameras.iter_mut().for_each(|mut camera| camera.is_active = true);
    match script.0.pop_front() {
        Some(down) if down.is_empty() => keys.release_all(),
        Some(down) => down.into_iter().for_each(|key| keys.press(key)),
        None if unsaved.is_empty() => _ = exit.write(AppExit::Success),
        None => {}
    }
}

fn skip_drawing(script: Res<Script>, keys: Res<ButtonInput<KeyCode>>, mut cameras: OwnCameras) {
    let is_near = script.0.iter().take(WARM_UP_FRAMES).any(|down| down.contains(&KeyCode::F12));
    cameras.iter_mut().for_each(|mut camera| camera.is_active = is_near || keys.pressed(KeyCode::F12));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn steps_become_frames_with_a_release_between_them() {
        let held = vec![KeyCode::KeyW, KeyCode::ShiftLeft];
        let frames = [held.clone(), held, vec![], vec![KeyCode::ArrowLeft], vec![]];
        assert_eq!("W+Shift:0.05 Left".parse(), Ok(Script(frames.into())));
    }

    #[test]
    fn a_bad_step_is_named() {
        for step in ["Jump", "W:soon", "W:-1", "W:NaN", "Unidentified"] {
            assert!(step.parse::<Script>().unwrap_err().contains(step));
        }
    }
}
