//! The keyboard and any gamepad, as one controller.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

#[derive(SystemParam)]
pub struct Controller<'w, 's> {
    pub keys: Res<'w, ButtonInput<KeyCode>>,
    pads: Query<'w, 's, &'static Gamepad>,
}

impl Controller<'_, '_> {
    pub fn axis(&self, more: KeyCode, less: KeyCode) -> f32 {
        f32::from(self.keys.pressed(more)) - f32::from(self.keys.pressed(less))
    }

    /// WASD or the left stick, each way from −1 to 1.
    pub fn stick(&self) -> Vec2 {
        let sticks = self.pads.iter().map(Gamepad::left_stick).filter(|tilt| tilt.length() > 0.15).sum::<Vec2>();
        let keys = vec2(self.axis(KeyCode::KeyD, KeyCode::KeyA), self.axis(KeyCode::KeyW, KeyCode::KeyS));
        (keys + sticks).clamp(Vec2::NEG_ONE, Vec2::ONE)
    }

    pub fn runs(&self) -> bool {
        self.keys.pressed(KeyCode::ShiftLeft) || self.pads.iter().any(|pad| pad.pressed(GamepadButton::East))
    }

    pub fn jumps(&self) -> bool {
        self.just_pressed(KeyCode::Space, GamepadButton::South)
    }

    pub fn interacts(&self) -> bool {
        self.just_pressed(KeyCode::KeyE, GamepadButton::West)
    }

    pub fn just_pressed(&self, key: KeyCode, button: GamepadButton) -> bool {
        self.keys.just_pressed(key) || self.pads.iter().any(|pad| pad.just_pressed(button))
    }
}
