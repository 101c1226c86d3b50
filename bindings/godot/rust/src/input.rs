//! The mouse, touch and a gamepad, for a game that has no bindings of its own.

use camrig::Rig;
use godot::classes::input::MouseMode;
use godot::classes::{Input, InputEvent, InputEventMouseButton, InputEventMouseMotion};
use godot::global::{JoyAxis, MouseButton, MouseButtonMask};
use godot::prelude::*;

pub fn handle(event: Gd<InputEvent>, rig: &mut Rig) {
    if let Ok(motion) = event.clone().try_cast::<InputEventMouseMotion>() {
        let is_touch = motion.get_device() == InputEvent::DEVICE_ID_EMULATION;
        let is_captured = Input::singleton().get_mouse_mode() == MouseMode::CAPTURED;
        if is_touch || is_captured || motion.get_button_mask().is_set(MouseButtonMask::RIGHT) {
            rig.look(motion.get_screen_relative().to_array());
        }
    } else if let Ok(button) = event.try_cast::<InputEventMouseButton>()
        && button.is_pressed()
    {
        // Where the wheel has no finer steps, the factor is 0.
        let steps = if button.get_factor() > 0.0 { button.get_factor() } else { 1.0 };
        match button.get_button_index() {
            MouseButton::WHEEL_UP => rig.wheel(steps),
            MouseButton::WHEEL_DOWN => rig.wheel(-steps),
            _ => {}
        }
    }
}

pub fn poll(rig: &mut Rig) {
    let input = Input::singleton();
    if let Some(pad) = input.get_connected_joypads().front() {
        let axis = |axis| input.get_joy_axis(pad as i32, axis);
        rig.stick([axis(JoyAxis::RIGHT_X), -axis(JoyAxis::RIGHT_Y)]);
    }
}
