//! The groups inside [`Settings`](super::Settings).

use super::declare::{named, settings};

settings! {
    /// Field of view, near plane, and framing for other screens.
    LensSettings {
        /// The vertical field of view. Default 60; raise it to see more, at the cost of a larger probe.
        pub fov_degrees: f32 = 60.0, 1.0 to 179.0;
        /// Distance to the near plane. Default 0.1; raise it for depth precision, at the cost of a larger probe.
        pub near: f32 = 0.1, 1e-4 to 1e3;
        /// The least that the near plane is brought in to, where the lens does not fit. Default 0.005.
        pub min_near: f32 = 0.005, 1e-4 to 1e3;
        /// The screen's width over its height that the view was composed for. On a taller screen the lens opens and the
        /// camera stands off, so that at least the same width is in view. Default none: the lens is left alone.
        pub authored_aspect: Option<f32> = None, 0.01 to 100.0;
        /// The share of that width won back by the lens rather than by distance. Default 0.55; raise it in tight levels.
        pub reclaim: f32 = 0.55, 0.0 to 1.0;
        /// Narrows the lens on a screen so wide that it would see more than this across. Default none.
        pub max_horizontal_fov_degrees: Option<f32> = None, 1.0 to 179.0;
        /// Frames as if the screen had this shape, for tools. Collision still uses the real one. Default none.
        pub framing_aspect: Option<f32> = None, 0.01 to 100.0;
    }
}

settings! {
    /// What the camera meets.
    CollisionSettings {
        /// The probe is at least this large, where there is room. Default 0, so the lens decides; raise it to keep walls
        /// from filling the screen.
        pub min_radius: f32 = 0.0, 0.0 to 1e3;
        /// The layers that the camera meets, one bit each. Default all.
        pub layers: u32 = u32::MAX;
        /// Whether the camera comes in front of what hides the subject. Default true; turn it off if your game fades
        /// walls. The eye still never enters a solid.
        pub pull_in_for_occlusion: bool = true;
    }
}

settings! {
    /// How the boom shortens and grows back.
    CalmSettings {
        /// How long the boom waits before it grows back. It does not wait where looking ahead shows that the
        /// room will last. Default 0.4; raise it if the camera pumps.
        pub hold_time: f32 = 0.4, 0.0 to 60.0;
        /// How early the boom may start to glide in ahead of a wall. Default 0.4; raise it for gentler glides, at the
        /// cost of more false alarms. At 0 nothing is foreseen.
        pub anticipation_time: f32 = 0.4, 0.0 to 2.0;
        /// The longest that the subject may be hidden, by a passing pole or while the eye rounds a corner. Default
        /// 0.28; at 0 the camera pulls in for everything.
        pub max_hidden_time: f32 = 0.28, 0.0 to 60.0;
        /// Something that comes across the view unforeseen is given time to pass if it is narrower than this. Default
        /// 0.4; raise it if posts move the camera. A moving thing the size of a person always passes.
        pub thin_width: f32 = 0.4, 0.0 to 1e3;
        /// The top speed of a glide in, in metres a second. Where that is too slow to be safe, the eye jumps. Default
        /// 13; raise it for a fast subject or a long boom.
        pub glide_speed: f32 = 13.0, 0.01 to 1e5;
        /// Eases the boom back out. Default 0.25; raise it for a lazier return.
        pub recovery_time: f32 = 0.25, 0.0 to 60.0;
        /// The top speed of that return, in metres a second. It is reached only close to the subject. Default 5;
        /// raise it for a long boom.
        pub recovery_speed: f32 = 5.0, 0.01 to 1e5;
        /// How far the eye may slide sideways or down, where that saves a dive, as the subject's way from the middle of
        /// the screen to its edge. The view does not turn. A camera with a `shoulder` offset never slides, so that its
        /// crosshair stays put, nor does one with a group, `compose.limits` or `confine`.
        /// Default 0.4; at 0 the subject stays centred.
        pub slide: f32 = 0.4, 0.0 to 0.9;
    }
}

settings! {
    /// When the subject fades. The two distances are the eye's from the pivot.
    FadeSettings {
        /// Whether it also fades as it comes to cover the screen: from a fifth of it, to nothing at about a half. Its
        /// size is taken from the pivot's height. Setting either distance turns this off, and the classic damping law
        /// has none of it. Default true; turn it off for close-ups.
        pub by_cover: bool = true;
        /// Default 0.2; raise it if you can see inside the subject's head.
        pub invisible_within: f32 = 0.2, 0.0 to 1e4;
        /// Default 0.45; raise it if the subject's back fills the screen.
        pub opaque_beyond: f32 = 0.45, 0.0 to 1e4;
    }
}

settings! {
    /// Mouse, stick, wheel and keys.
    LookSettings {
        /// A mouse count turns the view by 8°/15 times this. Default 0.15, which is 0.08° a count.
        pub mouse_sensitivity: f32 = 0.15, 0.0 to 1e3;
        /// Mixes a quarter of the last mouse movement into the next. Default false; turn it on for a coarse mouse.
        pub mouse_filter: bool = false;
        /// Drops the first five mouse movements after [`Rig::begin_mouse_look`](crate::Rig::begin_mouse_look). Default
        /// false; turn it on if grabbing the cursor jerks the view.
        pub mouse_debounce: bool = false;
        /// How fast a stick at full tilt turns the view. Default 200.
        pub stick_degrees_per_second: f32 = 200.0, 0.0 to 1e4;
        /// A tilt below this does nothing. Default 0.15; raise it if the view drifts.
        pub stick_dead_zone: f32 = 0.15, 0.0 to 0.95;
        /// The power that the tilt is raised to. Default 2; raise it for finer aim near the centre.
        pub stick_curve: f32 = 2.0, 0.1 to 10.0;
        /// Each wheel step divides the distance by this. Default 1.15.
        pub wheel_ratio: f32 = 1.15, 1.0 to 10.0;
        /// How fast held keys turn the view. Default 320.
        pub key_degrees_per_second: f32 = 320.0, 0.0 to 1e4;
        /// A held key shrinks the distance by `exp(−rate × time)`. Default 8.
        pub key_zoom_rate: f32 = 8.0, 0.0 to 100.0;
        /// Swaps left and right. Default false.
        pub invert_x: bool = false;
        /// Swaps up and down. Default false.
        pub invert_y: bool = false;
        /// Slows the turn as the lens narrows, by `tan(fov/2) / tan 30°`, so that the picture keeps its pace. Default
        /// false; turn it on for a scope.
        pub scale_with_fov: bool = false;
        /// The player cannot take the eye further below the pivot than this. Default −60.
        pub min_pitch_degrees: f32 = -60.0, -90.0 to 90.0;
        /// The player cannot take it further above than this. Default 80.
        pub max_pitch_degrees: f32 = 80.0, -90.0 to 90.0;
    }
}

settings! {
    /// Turning back behind a moving subject, when the player leaves the camera alone. A subject whose
    /// [facing](crate::Subject::facing) shows that it strafes is left to do so.
    RecenterSettings {
        /// Default false; turn it on for gamepad players.
        pub enabled: bool = false;
        /// The pause after the last look input. Default 1.5; raise it if the camera fights the player.
        pub wait_time: f32 = 1.5, 0.0 to 600.0;
        /// Eases the turn. Default 0.8.
        pub turn_time: f32 = 0.8, 0.01 to 60.0;
    }
}

settings! {
    /// The player's comfort sliders. Each scales its effect, and 0 removes it exactly.
    ComfortSettings {
        /// Shake, and kicks of distance. Default 1.
        pub shake: f32 = 1.0, 0.0 to 10.0;
        /// Any tilt of the horizon by shake or sway. Default 1.
        pub roll: f32 = 1.0, 0.0 to 10.0;
        /// Handheld sway. Default 1.
        pub sway: f32 = 1.0, 0.0 to 10.0;
        /// Kicks of the field of view. Default 1.
        pub fov_kick: f32 = 1.0, 0.0 to 10.0;
        /// Recoil. It steers the aim, so a competitive game may not offer this. Default 1.
        pub recoil: f32 = 1.0, 0.0 to 10.0;
    }
}

named! {
    /// What the chase camera lines up behind.
    Heading {
        /// The way that the subject faces, tilted with the ground.
        #[default]
        Facing = "facing",
        /// The way to the [target](crate::Input::with_target), or the facing when there is none.
        Target = "target",
        /// [`ChaseSettings::direction`].
        Direction = "direction",
    }
}

settings! {
    /// For [`Preset::Chase`](super::Preset::Chase).
    ChaseSettings {
        /// What it lines up behind. Default the subject's facing.
        pub heading: Heading = Heading::Facing;
        /// For [`Heading::Direction`]. Default −Z.
        pub direction: [f32; 3] = [0.0, 0.0, -1.0], -1e9 to 1e9;
        /// Eases the swing round the subject, as `follow_time` eases its travel. Default 1/4.5.
        pub turn_time: f32 = 1.0 / 4.5, 0.0 to 60.0;
        /// Uses the classic damping law, for ports that need its arithmetic: each frame covers
        /// `stiffness × dt × 10` of the way. It depends on the frame rate, and has no hold or anticipation. The usual
        /// stiffness is 0.45, and 1 is rigid. Default none.
        pub classic_stiffness: Option<f32> = None, 0.0 to 1.0;
    }
}

settings! {
    /// For [`Preset::Sidescroll`](super::Preset::Sidescroll).
    SidescrollSettings {
        /// The width of the box in which the subject moves without moving the camera. Default 1.
        pub dead_zone_width: f32 = 1.0, 0.0 to 1e4;
        /// Its height. Default 1.5; raise it if jumps move the camera.
        pub dead_zone_height: f32 = 1.5, 0.0 to 1e4;
        /// The view leads the subject by this much of its travel. Default 0.4; raise it for a fast subject.
        pub look_ahead_time: f32 = 0.4, 0.0 to 10.0;
        /// How far the camera follows the subject to either side of the plane on which it started or last teleported.
        /// Default 1; raise it for deep lanes.
        pub depth: f32 = 1.0, 0.0 to 1e5;
    }
}

settings! {
    /// For [`Preset::LockOn`](super::Preset::LockOn).
    LockOnSettings {
        /// Eases the turn toward the target, and a change of target. Default 0.2.
        pub turn_time: f32 = 0.2, 0.01 to 60.0;
        /// The fastest that the view turns. Default 180; raise it if quick targets leave the screen.
        pub max_degrees_per_second: f32 = 180.0, 0.0 to 1e4;
    }
}

settings! {
    /// For [`Preset::TopDown`](super::Preset::TopDown).
    TopDownSettings {
        /// A push of the stick, the mouse or the keys turns the view by this much. Default 0, for a fixed yaw; 45 and 90
        /// are usual.
        pub step_degrees: f32 = 0.0, 0.0 to 180.0;
        /// Eases that turn. Default 0.15.
        pub turn_time: f32 = 0.15, 0.0 to 60.0;
    }
}
