//! The groups of settings for shots and kicks.

use super::declare::settings;

settings! {
    /// How a blend looks for a way round a solid.
    DirectorSettings {
        /// The most queries that the search makes in one frame. Default 400; lower it if your world's sweeps are slow,
        /// and the search takes more frames.
        pub queries_per_frame: u32 = 400, 200.0 to 1e5;
        /// A search that has found nothing after this many gives up, and the blend becomes a cut. It makes at least one
        /// frame's. Default 6000; raise it for mazes.
        pub max_queries: u32 = 6000, 0.0 to 1e6;
        /// The most that a way round may add to the straight line. Default 40; lower it if you prefer a cut to a tour.
        pub max_detour: f32 = 40.0, 0.0 to 1e5;
    }
}

settings! {
    /// The size and feel of [kicks](crate::Kick) and sway. The player's own sliders are
    /// [`comfort`](super::Settings::comfort).
    EffectSettings {
        /// Chooses the noise. Default 0; give each camera of a split screen its own.
        pub seed: u32 = 0;
        /// How slowly a kick dies away. Default 0.35; raise it for a rumble.
        pub decay_time: f32 = 0.35, 0.01 to 60.0;
        /// The same for recoil. Default 0.12; raise it for a heavy weapon.
        pub recoil_time: f32 = 0.12, 0.01 to 60.0;
        /// How far a shake of 1 moves the eye. Default 0.15.
        pub shake_distance: f32 = 0.15, 0.0 to 1e3;
        /// How far it turns the view. Default 3.
        pub shake_degrees: f32 = 3.0, 0.0 to 45.0;
        /// Its swings in a second. Default 8; lower it for an earthquake.
        pub shake_frequency: f32 = 8.0, 0.0 to 100.0;
        /// Shakes add up to this. Default 1.5.
        pub max_shake: f32 = 1.5, 0.0 to 100.0;
        /// Recoil adds up to this, across and up. Default 20.
        pub max_recoil_degrees: f32 = 20.0, 0.0 to 90.0;
        /// Kicks of the field of view add up to this. Default 40.
        pub max_fov_kick_degrees: f32 = 40.0, 0.0 to 179.0;
        /// Kicks of distance add up to this. Default 3.
        pub max_distance_kick: f32 = 3.0, 0.0 to 1e4;
        /// The amount of handheld sway. Default 0, which is none; 1 is a steady hand.
        pub sway: f32 = 0.0, 0.0 to 100.0;
        /// How far a sway of 1 moves the eye. Default 0.02.
        pub sway_distance: f32 = 0.02, 0.0 to 1e3;
        /// How far it turns the view. Default 0.5.
        pub sway_degrees: f32 = 0.5, 0.0 to 45.0;
        /// Its swings in a second. Default 0.3.
        pub sway_frequency: f32 = 0.3, 0.0 to 100.0;
    }
}
