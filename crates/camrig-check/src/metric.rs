//! The names of the metrics.

use serde::{Deserialize, Serialize};

macro_rules! metrics {
    ($($(#[$doc:meta])* $variant:ident $name:literal $unit:literal,)*) => {
        /// A number taken from a run of frames. `docs/formats.md` has the exact definitions.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[non_exhaustive]
        pub enum Metric {
            $($(#[$doc])* #[serde(rename = $name)] $variant,)*
        }

        impl Metric {
            /// Every metric.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// Its name in files.
            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// Its unit, which is empty for a count or a ratio.
            pub fn unit(self) -> &'static str {
                match self { $(Self::$variant => $unit,)* }
            }
        }
    };
}

metrics! {
    /// Frames on which the near pyramid overlaps a solid by over 0.1 mm, or the eye is inside one.
    ClippedFrames "clipped_frames" "",
    /// Frames on which the eye sees no point from the body to the pivot.
    HiddenFrames "hidden_frames" "",
    /// The longest run of hidden frames.
    LongestHidden "longest_hidden" "s",
    /// Frames on which the pivot is out of view.
    OffscreenFrames "offscreen_frames" "",
    /// Frames on which the eye is outside the level, and looks in through a gap.
    LeakedFrames "leaked_frames" "",
    /// Steps of the eye that cross a solid which does not move.
    Tunnels "tunnels" "",
    /// Frames flagged as cuts, the first aside.
    Cuts "cuts" "",
    /// Frames on which the boom changes faster than 15 m/s, and by over 0.05 m.
    Pops "pops" "",
    /// Trips of the boom out by 0.05 m and back within 0.3 s.
    Flickers "flickers" "",
    /// The shortest boom: the distance from the authored pivot to the eye.
    BoomMin "boom_min" "m",
    /// The mean boom, with each frame's capped at the distance that the player chose.
    BoomMean "boom_mean" "m",
    /// The longest boom.
    BoomMax "boom_max" "m",
    /// The longest boom less the shortest.
    BoomRange "boom_range" "m",
    /// The fastest growth of the boom.
    OutwardSpeed "outward_speed" "m/s",
    /// The greatest speed of the eye.
    EyeSpeed "eye_speed" "m/s",
    /// The fastest turn of the view.
    TurnSpeed "turn_speed" "deg/s",
    /// The sum of the eye's steps.
    EyeTravel "eye_travel" "m",
    /// The narrowest vertical field of view.
    FovMin "fov_min" "deg",
    /// The widest.
    FovMax "fov_max" "deg",
    /// The least near distance.
    NearMin "near_min" "m",
    /// The root mean square acceleration of the eye's offset from the pivot, less what the player asked for.
    Jolt "jolt" "m/s²",
    /// The root mean square speed of that offset.
    Unrest "unrest" "m/s",
    /// The share of frames with a boom under 1 m.
    CloseShare "close_share" "",
    /// The sum of the view's turns.
    TurnTravel "turn_travel" "deg",
    /// How far the pivot gets from the screen's centre, where the edge is 1.
    OffCentreMax "off_centre_max" "",
    /// The share of frames on which the pivot is over half way to the screen's edge.
    OffCentreShare "off_centre_share" "",
    /// Frames on which the feet are out of view.
    FeetOffscreenFrames "feet_offscreen_frames" "",
    /// The greatest share of the screen that the subject covers, times its opacity.
    CoverMax "cover_max" "",
    /// Frames on which the target is out of view, or behind the subject.
    TargetLostFrames "target_lost_frames" "",
    /// The share of frames on which the place where the pivot will be in a second is out of view.
    AheadLostShare "ahead_lost_share" "",
    /// The least that the subject and the actors together reach toward the screen's edge, which is 1.
    GroupReachMin "group_reach_min" "",
    /// The furthest that they reach.
    GroupReachMax "group_reach_max" "",
    /// Changes of the live camera.
    Switches "switches" "",
}
