//! A reflected copy of the settings, for inspectors and scenes. The core crate does not know of Bevy.

use bevy::prelude::*;
use camrig::settings::*;

pub(crate) trait Mirror<T> {
    fn mirror(source: &T) -> Self;

    /// Writes only what differs from `before`, so that a change made in code in the same frame is kept.
    fn write_edits(&self, before: &Self, target: &mut T);
}

impl<T: Clone + PartialEq> Mirror<T> for T {
    fn mirror(source: &T) -> Self {
        source.clone()
    }

    fn write_edits(&self, before: &Self, target: &mut T) {
        if self != before {
            target.clone_from(self);
        }
    }
}

macro_rules! mirror_enum {
    ($name:ident of $source:ident { $($variant:ident),* }) => {
        #[derive(Reflect, Clone, Debug, PartialEq)]
        enum $name {
            $($variant,)*
        }

        impl Mirror<$source> for $name {
            fn mirror(source: &$source) -> Self {
                match source {
                    $($source::$variant => Self::$variant,)*
                    // Newer than this plugin. It is shown as the default, and kept unless edited.
                    _ => Self::mirror(&$source::default()),
                }
            }

            fn write_edits(&self, before: &Self, target: &mut $source) {
                if self != before {
                    *target = match self {
                        $(Self::$variant => $source::$variant,)*
                    };
                }
            }
        }
    };
}

macro_rules! mirror {
    ($($name:ident of $source:ident { $($field:ident: $type:ty,)* })*) => {$(
        #[derive(Reflect, Clone, Debug, PartialEq)]
        #[reflect(Default)]
        pub(crate) struct $name {
            $($field: $type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self::mirror(&$source::default())
            }
        }

        impl Mirror<$source> for $name {
            fn mirror(source: &$source) -> Self {
                Self { $($field: Mirror::mirror(&source.$field),)* }
            }

            fn write_edits(&self, before: &Self, target: &mut $source) {
                $(self.$field.write_edits(&before.$field, &mut target.$field);)*
            }
        }
    )*};
}

mirror_enum!(ReflectedPreset of Preset {
    Orbit, Chase, Shoulder, Sidescroll, LockOn, FirstPerson, Vehicle, TopDown, Fixed, Rail, Free, Adventure
});
mirror_enum!(ReflectedHeading of Heading { Facing, Target, Direction });

mirror! {
    ReflectedSettings of Settings {
        preset: ReflectedPreset,
        pivot_height: f32,
        body_height: f32,
        shoulder: f32,
        distance: f32,
        min_distance: f32,
        max_distance: f32,
        yaw_degrees: f32,
        pitch_degrees: f32,
        follow_time: f32,
        vertical_time: f32,
        max_lag: f32,
        hold_jumps: bool,
        zoom_time: f32,
        swap_time: f32,
        up_time: f32,
        turn_with_platform: bool,
        teleport_distance: f32,
        authored_span: Option<f32>,
        mount: Option<String>,
        compose: ReflectedComposeSettings,
        lens: ReflectedLensSettings,
        collision: ReflectedCollisionSettings,
        calm: ReflectedCalmSettings,
        fade: ReflectedFadeSettings,
        look: ReflectedLookSettings,
        recenter: ReflectedRecenterSettings,
        steer: ReflectedSteerSettings,
        pitch: ReflectedPitchSettings,
        director: ReflectedDirectorSettings,
        effects: ReflectedEffectSettings,
        comfort: ReflectedComfortSettings,
        chase: ReflectedChaseSettings,
        sidescroll: ReflectedSidescrollSettings,
        lock_on: ReflectedLockOnSettings,
        vehicle: ReflectedVehicleSettings,
        top_down: ReflectedTopDownSettings,
        fixed: ReflectedFixedSettings,
        rail: ReflectedRailSettings,
        free: ReflectedFreeSettings,
    }
    ReflectedComposeSettings of ComposeSettings {
        position: [f32; 2],
        dead_zone: [f32; 2],
        limits: [f32; 2],
        time: f32,
        look_ahead_time: f32,
        group: bool,
        fill: f32,
        max_fov_degrees: f32,
    }
    ReflectedLensSettings of LensSettings {
        fov_degrees: f32,
        near: f32,
        min_near: f32,
        authored_aspect: Option<f32>,
        reclaim: f32,
        max_horizontal_fov_degrees: Option<f32>,
        framing_aspect: Option<f32>,
    }
    ReflectedCollisionSettings of CollisionSettings {
        min_radius: f32,
        layers: u32,
        pull_in_for_occlusion: bool,
    }
    ReflectedCalmSettings of CalmSettings {
        hold_time: f32,
        anticipation_time: f32,
        max_hidden_time: f32,
        thin_width: f32,
        glide_speed: f32,
        recovery_time: f32,
        recovery_speed: f32,
        slide: f32,
    }
    ReflectedFadeSettings of FadeSettings {
        by_cover: bool,
        invisible_within: f32,
        opaque_beyond: f32,
    }
    ReflectedLookSettings of LookSettings {
        mouse_sensitivity: f32,
        mouse_filter: bool,
        mouse_debounce: bool,
        stick_degrees_per_second: f32,
        stick_dead_zone: f32,
        stick_curve: f32,
        wheel_ratio: f32,
        key_degrees_per_second: f32,
        key_zoom_rate: f32,
        invert_x: bool,
        invert_y: bool,
        scale_with_fov: bool,
        min_pitch_degrees: f32,
        max_pitch_degrees: f32,
    }
    ReflectedRecenterSettings of RecenterSettings {
        enabled: bool,
        wait_time: f32,
        turn_time: f32,
    }
    ReflectedSteerSettings of SteerSettings {
        enabled: bool,
        drift: f32,
        back_off_time: f32,
        slope: f32,
        wait_time: f32,
        max_degrees_per_second: f32,
    }
    ReflectedPitchSettings of PitchSettings {
        distance_looking_up: f32,
        distance_looking_down: f32,
        fov_looking_up_degrees: f32,
        ease_degrees: f32,
    }
    ReflectedDirectorSettings of DirectorSettings {
        queries_per_frame: u32,
        max_queries: u32,
        max_detour: f32,
    }
    ReflectedEffectSettings of EffectSettings {
        seed: u32,
        decay_time: f32,
        recoil_time: f32,
        shake_distance: f32,
        shake_degrees: f32,
        shake_frequency: f32,
        max_shake: f32,
        max_recoil_degrees: f32,
        max_fov_kick_degrees: f32,
        max_distance_kick: f32,
        sway: f32,
        sway_distance: f32,
        sway_degrees: f32,
        sway_frequency: f32,
    }
    ReflectedComfortSettings of ComfortSettings {
        shake: f32,
        roll: f32,
        sway: f32,
        fov_kick: f32,
        recoil: f32,
    }
    ReflectedChaseSettings of ChaseSettings {
        heading: ReflectedHeading,
        direction: [f32; 3],
        turn_time: f32,
        classic_stiffness: Option<f32>,
    }
    ReflectedSidescrollSettings of SidescrollSettings {
        dead_zone_width: f32,
        dead_zone_height: f32,
        look_ahead_time: f32,
        depth: f32,
    }
    ReflectedLockOnSettings of LockOnSettings {
        turn_time: f32,
        max_degrees_per_second: f32,
    }
    ReflectedVehicleSettings of VehicleSettings {
        nose_share: f32,
        turn_time: f32,
        look_ahead_time: f32,
        slope_share: f32,
        body_share: f32,
        tumble_degrees_per_second: f32,
        top_speed: f32,
        extra_distance: f32,
        extra_fov_degrees: f32,
        swings_in_reverse: bool,
        reverse_time: f32,
    }
    ReflectedTopDownSettings of TopDownSettings {
        step_degrees: f32,
        turn_time: f32,
    }
    ReflectedFixedSettings of FixedSettings {
        eye: [f32; 3],
    }
    ReflectedRailSettings of RailSettings {
        points: Vec<[f32; 3]>,
        closed: bool,
        lead: f32,
        lead_time: f32,
        time: f32,
        max_speed: f32,
    }
    ReflectedFreeSettings of FreeSettings {
        reach: f32,
        speed: f32,
        time: f32,
        roll_degrees: f32,
        min_fov_degrees: f32,
        max_fov_degrees: f32,
    }
}
