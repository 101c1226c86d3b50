//! The group of settings for composition.

use super::declare::settings;

settings! {
    /// Where the subject stands on the screen, which runs from −1 to 1 to the right and up. A camera that the player
    /// turns slides to obey these, and one that watches turns.
    ComposeSettings {
        /// Where the pivot belongs. Default the middle; thirds are ±0.33. A `shoulder` offset adds to it.
        pub position: [f32; 2] = [0.0; 2], -1.0 to 1.0;
        /// Half the width and height of the box about `position` in which the pivot moves without moving the camera.
        /// Default 0; raise it if small moves should leave the view alone. `sidescroll` has its own beneath this one.
        pub dead_zone: [f32; 2] = [0.0; 2], 0.0 to 1.0;
        /// Half the width and height of the box about `position` that the pivot never leaves, at any speed. Default
        /// 2, so that only the screen bounds it; lower it if a dash takes the subject too near the edge.
        pub limits: [f32; 2] = [2.0; 2], 0.0 to 2.0;
        /// Eases the pivot back to the dead zone. Default 0; raise it for a looser camera.
        pub time: f32 = 0.0, 0.0 to 60.0;
        /// The view leads the subject by this much of its travel. Default 0; raise it to show more of the way ahead.
        pub look_ahead_time: f32 = 0.0, 0.0 to 10.0;
        /// Frames the subject and the [actors](crate::Actor) together. While there are any, a camera on a boom
        /// centres them, whatever `position` and `dead_zone` say. Default false.
        pub group: bool = false;
        /// How far toward the screen's edge a group reaches. Default 0.8; lower it to leave more room round them.
        pub fill: f32 = 0.8, 0.1 to 1.0;
        /// How far the lens opens for a group, where the eye cannot back off. Default 90.
        pub max_fov_degrees: f32 = 90.0, 1.0 to 179.0;
    }
}
