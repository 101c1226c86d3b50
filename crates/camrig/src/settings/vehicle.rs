//! The settings of the vehicle camera.

use super::declare::settings;

settings! {
    /// For [`Preset::Vehicle`](super::Preset::Vehicle).
    VehicleSettings {
        /// How far the view turns from the way of travel toward the nose. Default 0.3; lower it to show more of a drift.
        pub nose_share: f32 = 0.3, 0.0 to 1.0;
        /// Eases the heading and the pitch. Default 0.25; raise it for a heavier feel.
        pub turn_time: f32 = 0.25, 0.0 to 60.0;
        /// The view looks where the way of travel will point this much later. Default 0.2; raise it to see further into
        /// bends.
        pub look_ahead_time: f32 = 0.2, 0.0 to 10.0;
        /// How much of the road's slope the view takes. Default 1, which keeps the boom along the way that the vehicle
        /// came; lower it for a steadier horizon.
        pub slope_share: f32 = 1.0, 0.0 to 1.0;
        /// How much of the [body's](crate::Subject::with_body_up) roll and pitch the view takes. Default 0, for a kart;
        /// 1 is for an aircraft.
        pub body_share: f32 = 0.0, 0.0 to 1.0;
        /// A body that turns this fast is spinning or tumbling, and is watched, not followed. Default 360; raise it for
        /// a stunt aircraft.
        pub tumble_degrees_per_second: f32 = 360.0, 1.0 to 1e5;
        /// The speed, in metres a second, at which the distance and the lens have grown in full. Default 40.
        pub top_speed: f32 = 40.0, 0.01 to 1e5;
        /// The share by which the distance has grown by then. Default 0.2.
        pub extra_distance: f32 = 0.2, 0.0 to 10.0;
        /// What the field of view has gained by then, times `comfort.fov_kick`. Default 12.
        pub extra_fov_degrees: f32 = 12.0, 0.0 to 90.0;
        /// Whether the view swings round when the vehicle reverses. Default true.
        pub swings_in_reverse: bool = true;
        /// How long it waits to do so. Default 1; raise it if three-point turns swing the view.
        pub reverse_time: f32 = 1.0, 0.0 to 60.0;
    }
}
