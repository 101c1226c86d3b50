//! The groups of settings for the cameras that are not on a boom.

use glam::Vec3;

use super::declare::settings;
use crate::error::{Error, check_count, check_point};

const MOST_RAIL_POINTS: usize = 1000;

settings! {
    /// For [`Preset::Fixed`](super::Preset::Fixed).
    FixedSettings {
        /// Where the camera stands, in the world. Default 3 m above the origin, and 6 m along +Z.
        pub eye: [f32; 3] = [0.0, 3.0, 6.0], -1e9 to 1e9;
    }
}

settings! {
    /// For [`Preset::Rail`](super::Preset::Rail).
    RailSettings {
        /// From 2 to 1,000 places in the world, which a smooth curve joins. The preset's default is 20 m along X,
        /// through the default [`fixed.eye`](FixedSettings::eye).
        pub points: Vec<[f32; 3]> = Vec::new();
        /// Whether the last point leads back to the first. Default false.
        pub closed: bool = false;
        /// How far along the rail the eye stands from the place nearest the subject: toward the last point, or the
        /// first if negative. Default 0; set it for a view from ahead or behind.
        pub lead: f32 = 0.0, -1e5 to 1e5;
        /// It also leads by this much of the subject's travel along the rail. Default 0; raise it if the eye trails.
        pub lead_time: f32 = 0.0, 0.0 to 10.0;
        /// Eases its travel. Default 0.3; raise it for a heavier camera.
        pub time: f32 = 0.3, 0.0 to 60.0;
        /// Its top speed along the rail. Default 12; raise it for a subject that is faster.
        pub max_speed: f32 = 12.0, 0.01 to 1e5;
    }
}

settings! {
    /// For [`Preset::Free`](super::Preset::Free).
    FreeSettings {
        /// The furthest that the eye may go from the pivot. Default 10; raise it if there is more worth seeing.
        pub reach: f32 = 10.0, 0.1 to 1e5;
        /// Its speed at full [input](crate::Rig::fly). Default 4.
        pub speed: f32 = 4.0, 0.0 to 1e4;
        /// Eases a start and a stop. Default 0.12; lower it for finer placing.
        pub time: f32 = 0.12, 0.0 to 60.0;
        /// Tips the camera's top to the left. Default 0.
        pub roll_degrees: f32 = 0.0, -180.0 to 180.0;
        /// The narrowest that zooming makes the lens. Default 10.
        pub min_fov_degrees: f32 = 10.0, 1.0 to 179.0;
        /// The widest. Default 100.
        pub max_fov_degrees: f32 = 100.0, 1.0 to 179.0;
    }
}

impl RailSettings {
    /// A camera that is not on a rail may have no points.
    pub(super) fn check_points(&self, is_used: bool) -> Result<(), Error> {
        let count = self.points.len();
        check_count("rail.points", count, MOST_RAIL_POINTS, "points")?;
        if count == 1 || (count == 0 && is_used) {
            return Err(Error::new("rail.points", format!("must have at least 2 points, not {count}")));
        }
        for (index, &point) in self.points.iter().enumerate() {
            check_point("", Vec3::from(point))
                .map_err(|error| Error::new(format!("rail.points[{index}]"), error.problem()))?;
        }
        Ok(())
    }
}
