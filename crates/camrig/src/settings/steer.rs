//! The groups of settings for a camera that drives itself.

use super::declare::settings;

settings! {
    /// Turning the view for a player who leaves it alone. None of it acts at rest, or until the wait is over.
    SteerSettings {
        /// Turns sideways, up or down, ahead of what would hide the subject or crush the boom. Default false.
        pub enabled: bool = false;
        /// How strongly the heading drifts behind the way of travel: at 1, as if the eye were towed on a leash. Default
        /// 0; raise it if the player cannot see where they are going.
        pub drift: f32 = 0.0, 0.0 to 10.0;
        /// The eye backs off by this much of the travel of a subject that comes toward it, up to 0.6 of its distance.
        /// Default 0; raise it if players run into what they cannot see.
        pub back_off_time: f32 = 0.0, 0.0 to 10.0;
        /// The share of the slope of the ground ahead by which the view pitches. Default 0; raise it to see further
        /// down a drop.
        pub slope: f32 = 0.0, 0.0 to 1.0;
        /// The pause after the last look input. Default 1.2; raise it if the camera fights the player.
        pub wait_time: f32 = 1.2, 0.0 to 600.0;
        /// The fastest that all of this turns the view. Default 120; raise it for a fast subject in tight places.
        pub max_degrees_per_second: f32 = 120.0, 0.0 to 1e4;
    }
}

settings! {
    /// How the distance and the lens follow the pitch. They are as authored at `pitch_degrees`.
    PitchSettings {
        /// The distance is multiplied by this at `look.min_pitch_degrees`, looking up. Default 1; lower it to keep the
        /// eye off the ground.
        pub distance_looking_up: f32 = 1.0, 0.05 to 20.0;
        /// The same at `look.max_pitch_degrees`, looking down. Default 1; raise it to show more of the ground.
        pub distance_looking_down: f32 = 1.0, 0.05 to 20.0;
        /// The lens opens by this much, looking up. Default 0; raise it if the subject covers the sky.
        pub fov_looking_up_degrees: f32 = 0.0, 0.0 to 90.0;
        /// Within this of a limit, the pitch slows into it. Default 0: it stops dead.
        pub ease_degrees: f32 = 0.0, 0.0 to 90.0;
    }
}
