//! The way through the house, and how the player turns the camera on it.

use glam::DVec3;

use super::plan::UPSTAIRS;
use crate::scenario::{OrbitKey, Scenario, SubjectKey};

/// In metres a second.
const WALKING_SPEED: f64 = 2.4;
/// The fastest that the player turns the camera, in degrees a second.
const LOOK_SPEED: f64 = 100.0;
/// The seconds that the subject takes to face a new way.
const TURNING_TIME: f64 = 0.25;
const DISTANCE: f64 = 3.2;

/// Where the feet get to, and the camera's yaw and pitch by then.
const STOPS: &[([f64; 3], f64, f64)] = &[
    // Up the path, and in at the front door.
    ([0.0, 0.0, 13.0], 15.0, 8.0),
    ([0.0, 0.0, 7.5], 0.0, 8.0),
    ([0.0, 0.0, 4.0], 0.0, 8.0),
    // Between the lounge's posts.
    ([-0.9, 0.0, 2.1], 50.0, 12.0),
    ([-3.2, 0.0, 2.0], 90.0, 12.0),
    ([-5.8, 0.0, 1.8], 60.0, 14.0),
    ([-6.7, 0.0, 0.2], 10.0, 12.0),
    ([-6.7, 0.0, -1.8], -15.0, 8.0),
    // Through the study and the pantry.
    ([-4.0, 0.0, -1.8], -70.0, 8.0),
    ([-4.0, 0.0, -3.8], -50.0, 10.0),
    ([-2.0, 0.0, -4.8], -85.0, 12.0),
    ([2.0, 0.0, -4.8], -95.0, 12.0),
    ([3.0, 0.0, -3.6], -130.0, 12.0),
    ([3.0, 0.0, -1.8], -110.0, 8.0),
    // Down the corridor, into the closet, and a look round it.
    ([7.1, 0.0, -1.8], -85.0, 6.0),
    ([7.1, 0.0, -3.3], -10.0, 6.0),
    ([7.1, 0.0, -3.3], 100.0, 15.0),
    ([7.1, 0.0, -1.8], 110.0, 8.0),
    // Through the kitchen.
    ([5.2, 0.0, -1.8], 130.0, 8.0),
    ([5.2, 0.0, 0.4], 180.0, 12.0),
    ([5.2, 0.0, 3.2], 150.0, 14.0),
    ([3.2, 0.0, 4.3], 100.0, 12.0),
    ([1.25, 0.0, 4.3], 80.0, 10.0),
    // Up the stair, and round the bedroom.
    ([1.25, 0.0, 3.7], 20.0, 5.0),
    ([1.25, UPSTAIRS, -0.5], 0.0, -10.0),
    ([1.0, UPSTAIRS, -1.5], 40.0, 10.0),
    ([-3.0, UPSTAIRS, -1.5], 90.0, 12.0),
    ([-4.6, UPSTAIRS, 0.5], 150.0, 14.0),
    ([-4.2, UPSTAIRS, 2.6], 230.0, 14.0),
    ([-3.2, UPSTAIRS, -1.5], 310.0, 12.0),
    // Across the landing, and round the loft's posts.
    ([3.2, UPSTAIRS, -1.5], 270.0, 8.0),
    ([6.3, UPSTAIRS, -1.0], 220.0, 8.0),
    ([6.3, UPSTAIRS, 2.2], 150.0, 8.0),
    ([3.6, UPSTAIRS, 2.2], 70.0, 8.0),
    ([3.2, UPSTAIRS, -1.5], 40.0, 8.0),
    // Downstairs, and out.
    ([1.25, UPSTAIRS, -1.5], 100.0, 12.0),
    ([1.25, UPSTAIRS, -0.5], 170.0, 22.0),
    ([1.25, 0.0, 3.7], 180.0, 32.0),
    ([0.0, 0.0, 4.2], 170.0, 14.0),
    ([0.0, 0.0, 8.5], 180.0, 8.0),
    // Past the tree, and a look back at the house.
    ([-4.8, 0.0, 11.0], 100.0, 10.0),
    ([-3.0, 0.0, 14.0], -10.0, -5.0),
    ([-3.0, 0.0, 14.0], -20.0, -8.0),
];

/// The tracks, with no geometry.
pub fn scenario() -> Scenario {
    let (start, yaw, pitch) = STOPS[0];
    let mut subject = vec![SubjectKey::at(0.0, start).facing(0.0)];
    let mut orbit = vec![OrbitKey::new(0.0, yaw, pitch, DISTANCE)];
    let (mut t, mut facing) = (0.0, 0.0);
    for (&(from, yaw_before, _), &(to, yaw, pitch)) in STOPS.iter().zip(&STOPS[1..]) {
        let (from, way) = (DVec3::from(from), DVec3::from(to) - DVec3::from(from));
        let time = (way.length() / WALKING_SPEED).max((yaw - yaw_before).abs() / LOOK_SPEED).max(2.0 * TURNING_TIME);
        if way != DVec3::ZERO {
            let heading = (-way.x).atan2(-way.z).to_degrees();
            facing += (heading - facing + 180.0).rem_euclid(360.0) - 180.0;
            subject.push(SubjectKey::at(t + TURNING_TIME, from + way * TURNING_TIME / time).facing(facing));
        }
        t += time;
        subject.push(SubjectKey::at(t, to));
        orbit.push(OrbitKey::new(t, yaw, pitch, DISTANCE));
    }
    Scenario { subject, orbit, ..Scenario::new((t + 1.0).ceil()) }
}
