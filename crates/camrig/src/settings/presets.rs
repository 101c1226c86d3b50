//! Each preset's defaults.

use super::{Preset, Settings};
use crate::math::portable::Portable;

impl Settings {
    /// The defaults of a preset.
    pub fn new(preset: Preset) -> Self {
        let mut settings = Self { preset, ..Self::default() };
        match preset {
            Preset::Orbit => {}
            Preset::Chase => {
                let (back, up) = (2.5_f32, 0.75_f32);
                settings.distance = back.hypotenuse(up);
                settings.pitch_degrees = up.arctangent2(back).to_degrees();
                settings.follow_time = 1.0 / 4.5;
                settings.collision.min_radius = 0.3;
                settings.fade.by_cover = false;
            }
            Preset::Shoulder => {
                settings.shoulder = 0.5;
                settings.distance = 2.0;
                settings.max_distance = 4.0;
                settings.follow_time = 0.002;
                settings.calm.max_hidden_time = 0.0;
            }
            Preset::Sidescroll => {
                settings.distance = 8.0;
                settings.max_distance = 20.0;
                settings.follow_time = 0.12;
                settings.vertical_time = 0.2;
                (settings.calm.slide, settings.calm.recovery_speed) = (0.0, 10.0);
            }
            Preset::LockOn => (settings.pitch_degrees, settings.calm.slide) = (18.0, 0.0),
            Preset::FirstPerson => {
                (settings.distance, settings.min_distance, settings.max_distance) = (0.0, 0.0, 0.0);
                (settings.look.min_pitch_degrees, settings.look.max_pitch_degrees) = (-89.0, 89.0);
                settings.follow_time = 0.0;
            }
            Preset::Vehicle => {
                (settings.distance, settings.pitch_degrees) = (6.0, 12.0);
                settings.follow_time = 0.03;
                (settings.recenter.enabled, settings.recenter.wait_time, settings.recenter.turn_time) =
                    (true, 0.6, 0.35);
            }
            Preset::Adventure => {
                (settings.pitch_degrees, settings.look.min_pitch_degrees, settings.look.max_pitch_degrees) =
                    (15.0, -50.0, 75.0);
                (settings.follow_time, settings.vertical_time, settings.hold_jumps) = (0.03, 0.15, true);
                (settings.steer.enabled, settings.steer.drift, settings.steer.slope) = (true, 1.0, 0.6);
                settings.steer.back_off_time = 0.6;
                (settings.pitch.distance_looking_up, settings.pitch.distance_looking_down) = (0.45, 1.4);
                (settings.pitch.fov_looking_up_degrees, settings.pitch.ease_degrees) = (12.0, 12.0);
            }
            Preset::TopDown => {
                (settings.distance, settings.min_distance, settings.max_distance) = (12.0, 5.0, 30.0);
                settings.pitch_degrees = 60.0;
                (settings.follow_time, settings.vertical_time) = (0.12, 0.25);
                settings.collision.pull_in_for_occlusion = false;
                settings.calm.slide = 0.0;
            }
            Preset::Fixed => (settings.follow_time, settings.vertical_time) = (0.08, 0.2),
            Preset::Rail => {
                settings.rail.points = vec![[-10.0, 3.0, 6.0], [10.0, 3.0, 6.0]];
                (settings.follow_time, settings.vertical_time) = (0.08, 0.2);
            }
            Preset::Free => (settings.look.min_pitch_degrees, settings.look.max_pitch_degrees) = (-89.0, 89.0),
        }
        settings
    }

    /// The player turns the camera round the subject, from 4 m.
    pub fn orbit() -> Self {
        Self::new(Preset::Orbit)
    }

    /// The camera swings in behind the subject, 2.5 m back and 0.75 m up, with a probe of at least 0.3 m.
    pub fn chase() -> Self {
        Self::new(Preset::Chase)
    }

    /// For aiming: 2 m back and 0.5 m to the right, with next to no lag along the ground. Nothing may hide the subject.
    pub fn shoulder() -> Self {
        Self::new(Preset::Shoulder)
    }

    /// From the side, 8 m off, with a dead zone and a lead in the way of travel.
    pub fn sidescroll() -> Self {
        Self::new(Preset::Sidescroll)
    }

    /// Behind the subject and 18° above, facing the [target](crate::Input::with_target). With none, it orbits.
    pub fn lock_on() -> Self {
        Self::new(Preset::LockOn)
    }

    /// For a gamepad: it starts 4 m behind the subject's facing, drifts behind its travel and steers round walls, but
    /// only while the player leaves it alone.
    pub fn adventure() -> Self {
        Self::new(Preset::Adventure)
    }

    /// From the pivot, with the subject invisible.
    pub fn first_person() -> Self {
        Self::new(Preset::FirstPerson)
    }

    /// Behind the way of travel, 6 m back and 12° above.
    pub fn vehicle() -> Self {
        Self::new(Preset::Vehicle)
    }

    /// From 12 m, looking 60° down. What hides the subject is reported for fading.
    pub fn top_down() -> Self {
        Self::new(Preset::TopDown)
    }

    /// Stands at `eye`, and turns to watch the subject. It stays there when the subject is hidden.
    pub fn fixed(eye: impl Into<[f32; 3]>) -> Self {
        let mut settings = Self::new(Preset::Fixed);
        settings.fixed.eye = eye.into();
        settings
    }

    /// Rides a smooth curve through `points`, toward the place nearest the subject, and watches it.
    pub fn rail(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Self {
        let mut settings = Self::new(Preset::Rail);
        settings.rail.points = points.into_iter().map(Into::into).collect();
        settings
    }

    /// For a photo mode: it starts from the view that is shown, and the player [flies](crate::Rig::fly) it.
    pub fn free() -> Self {
        Self::new(Preset::Free)
    }
}
