//! Ordinary play: a subject that walks up to a wall, stands and looks about, and then stands somewhere else.

use glam::DVec3;

use super::dice::Dice;
use super::route::standing_place;
use crate::exact::Soup;
use crate::scenario::{OrbitKey, Scenario, SubjectKey, TargetKey};

/// The seconds of each walk, and of each pose with its walk. A camera as it comes must be still for the last of them.
const WALK_TIME: f64 = 0.75;
const POSE_TIME: f64 = 8.0;
/// How near a character's body lets it come to a wall, in metres.
const BODY_RADIUS: f64 = 0.25;

pub fn poses(dice: &mut Dice, level: &Soup, scenario: &mut Scenario) {
    let steers = dice.chance(0.8);
    for index in 0..=(scenario.duration / POSE_TIME) as usize {
        let (start, from) = (index as f64 * POSE_TIME, roomy_place(dice, level));
        let (stop, to) = (start + WALK_TIME, toward_a_wall(dice, from, level));
        let facing = dice.about(180.0);
        scenario.subject.push(SubjectKey { teleport: true, ..SubjectKey::at(start, from).facing(facing) });
        scenario.subject.push(SubjectKey::at(stop, to).facing(facing + dice.about(90.0)));
        let target = to + DVec3::Y * 1.5 + dice.offset(6.0) * DVec3::new(1.0, 0.2, 1.0);
        scenario.target.push(TargetKey { teleport: true, ..TargetKey::at(start, target) });
        if steers {
            let (yaw, distance) = (dice.about(180.0), dice.pick(&[2.0, 2.0, 4.0, 4.0, 8.0]));
            scenario.orbit.push(OrbitKey { teleport: true, ..OrbitKey::new(start, yaw, 0.0, distance) });
            scenario.orbit.push(OrbitKey::new(stop, yaw + dice.about(90.0), dice.within(-40.0..60.0), distance));
        }
    }
}

fn roomy_place(dice: &mut Dice, level: &Soup) -> DVec3 {
    let has_room =
        |feet: &DVec3| [0.9, 1.5].iter().all(|height| !level.has_within(feet + DVec3::Y * height, BODY_RADIUS));
    let first = standing_place(dice, level);
    std::iter::once(first).chain((0..20).map(|_| standing_place(dice, level))).find(has_room).unwrap_or(first)
}

fn toward_a_wall(dice: &mut Dice, from: DVec3, level: &Soup) -> DVec3 {
    let body = from + DVec3::Y * 0.9;
    let far = body + dice.offset(3.0).with_y(0.0);
    let free = level.first_hit(body, far).map_or(f64::MAX, |(distance, _)| distance - dice.scale(BODY_RADIUS..1.5));
    let next = body.move_towards(far, free.max(0.0));
    level.first_hit(next, next - DVec3::Y * 1.5).map_or(from, |(drop, _)| next - DVec3::Y * drop)
}
