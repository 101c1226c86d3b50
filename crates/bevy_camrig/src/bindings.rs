//! Optional mouse, keyboard and gamepad control.

use bevy::input::mouse::{AccumulatedMouseMotion, AccumulatedMouseScroll, MouseScrollUnit};
use bevy::prelude::*;
use bevy::window::{CursorGrabMode, CursorOptions};

use crate::camera::CameraRig;
use crate::sets::CamrigSystems;

/// Lets the player turn and zoom this camera. Speeds and inversion are in [`Settings::look`](camrig::Settings::look).
///
/// It never grabs the cursor. The mouse turns the camera while your game has grabbed it, or while
/// [`drag_button`](Self::drag_button) is held.
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[reflect(Component, Default, Clone, Debug)]
#[non_exhaustive]
pub struct CameraBindings {
    /// Whether the mouse turns, and its wheel zooms. Default true.
    pub mouse: bool,
    /// Default the right button.
    pub drag_button: Option<MouseButton>,
    /// Look left, right, up and down. Default the arrows.
    pub look_keys: Option<[KeyCode; 4]>,
    /// Zoom in and out. Default Page Up and Page Down.
    pub zoom_keys: Option<[KeyCode; 2]>,
    /// Whose right stick turns, and whose D-pad zooms. Default any.
    pub gamepad: GamepadChoice,
}

/// Which gamepad moves a camera.
#[derive(Reflect, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GamepadChoice {
    /// Whichever is being used.
    Any,
    /// The one on this entity.
    Only(Entity),
    /// None of them.
    None,
}

impl CameraBindings {
    /// One gamepad and nothing else, for a player on a split screen.
    pub fn gamepad(gamepad: Entity) -> Self {
        Self {
            mouse: false,
            drag_button: None,
            look_keys: None,
            zoom_keys: None,
            gamepad: GamepadChoice::Only(gamepad),
        }
    }
}

impl Default for CameraBindings {
    fn default() -> Self {
        Self {
            mouse: true,
            drag_button: Some(MouseButton::Right),
            look_keys: Some([KeyCode::ArrowLeft, KeyCode::ArrowRight, KeyCode::ArrowUp, KeyCode::ArrowDown]),
            zoom_keys: Some([KeyCode::PageUp, KeyCode::PageDown]),
            gamepad: GamepadChoice::Any,
        }
    }
}

pub(crate) fn plugin(app: &mut App) {
    let has_devices = resource_exists::<ButtonInput<KeyCode>>.and_then(resource_exists::<AccumulatedMouseMotion>);
    app.add_systems(PostUpdate, (mouse, keys_and_gamepads).chain().run_if(has_devices).in_set(CamrigSystems::Bindings));
}

fn mouse(
    mut cameras: Query<(&mut CameraRig, &CameraBindings)>,
    (motion, scroll): (Res<AccumulatedMouseMotion>, Res<AccumulatedMouseScroll>),
    buttons: Res<ButtonInput<MouseButton>>,
    cursors: Query<&CursorOptions>,
    mut was_grabbed: Local<bool>,
) {
    let is_grabbed = cursors.iter().any(|cursor| cursor.grab_mode != CursorGrabMode::None);
    let just_grabbed = is_grabbed && !*was_grabbed;
    *was_grabbed = is_grabbed;
    let steps = match scroll.unit {
        MouseScrollUnit::Line => scroll.delta.y,
        MouseScrollUnit::Pixel => scroll.delta.y / MouseScrollUnit::SCROLL_UNIT_CONVERSION_FACTOR,
    };
    for (mut rig, bindings) in cameras.iter_mut().filter(|(rig, bindings)| rig.enabled && bindings.mouse) {
        if just_grabbed || (!is_grabbed && buttons.any_just_pressed(bindings.drag_button)) {
            rig.begin_mouse_look();
        }
        if is_grabbed || buttons.any_pressed(bindings.drag_button) {
            rig.look(motion.delta);
        }
        if steps != 0.0 {
            rig.wheel(steps);
        }
    }
}

fn keys_and_gamepads(
    mut cameras: Query<(&mut CameraRig, &CameraBindings)>,
    keys: Res<ButtonInput<KeyCode>>,
    gamepads: Query<(Entity, &Gamepad)>,
) {
    let axis = |more, less| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    for (mut rig, bindings) in cameras.iter_mut().filter(|(rig, _)| rig.enabled) {
        let look = bindings.look_keys.map(|[left, right, up, down]| vec2(axis(right, left), axis(up, down)));
        let mut held =
            look.unwrap_or_default().extend(bindings.zoom_keys.map_or(0.0, |[closer, further]| axis(closer, further)));
        let mut stick = Vec2::ZERO;
        for (entity, gamepad) in &gamepads {
            if [GamepadChoice::Any, GamepadChoice::Only(entity)].contains(&bindings.gamepad) {
                stick = std::cmp::max_by(stick, gamepad.right_stick(), |a, b| a.length().total_cmp(&b.length()));
                held.z += gamepad.dpad().y;
            }
        }
        // An idle device must not overwrite input that the game gave the rig itself, and a stick at rest seldom reads 0.
        if held != Vec3::ZERO {
            rig.keys(held.x, held.y, held.z);
        }
        if stick.length() > rig.settings().look.stick_dead_zone {
            rig.stick(stick);
        }
    }
}
