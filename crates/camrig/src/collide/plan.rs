//! Reading the forecast: what to let pass, what to glide in ahead of, and how far it is worth growing back.

use super::forecast::{Forecast, Room, SLOTS};
use super::leg::Outlook;
use crate::ProbeKind;
use crate::list::List;
use crate::scene::{Scene, Spot};
use crate::tick::Tick;

/// The most stretches of blocked boom that are examined in a frame, and the most sweeps of the eye's path in each.
const STRETCHES: usize = 2;
const CHORDS: usize = 3;

/// For a leg that nothing may pass.
pub(super) fn outlook(tick: &Tick<'_>, rooms: impl Iterator<Item = (f32, f32)>, full: f32, least: f32) -> Outlook {
    let anticipation = tick.settings.calm.anticipation_time;
    rooms.filter(|&(_, room)| room < f32::INFINITY).fold(Outlook::OPEN, |outlook, (time, room)| {
        // The leg may be this much longer than the room for now, and still slow to a stop as the wall arrives.
        let share = ((time - 0.05) / (anticipation - 0.05).max(1e-3)).max(0.0);
        let goal = if share < 1.0 { room.max(least) + full * share * share } else { f32::INFINITY };
        let ceiling = room.max(least);
        Outlook { goal: outlook.goal.min(goal), ceiling: outlook.ceiling.min(ceiling) }
    })
}

pub(super) struct Plan {
    pub outlook: Outlook,
    /// What is in the boom's way now will pass.
    pub passing: bool,
}

/// The boom as it stands.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub eye: Spot,
    pub length: f32,
    pub full: f32,
    pub radius: f32,
    pub hidden_for: f32,
}

pub(super) fn plan(scene: &mut Scene<'_>, tick: &Tick<'_>, forecast: &Forecast, now: Room, boom: Standing) -> Plan {
    let mut rooms = List::<_, { SLOTS + 1 }>::new((0.0, now));
    rooms.push((0.0, now));
    forecast.rooms().for_each(|(time, &room)| rooms.push((time, room)));

    // The eye can only be behind something that leaves room for its probe.
    let is_behind = |room: &Room| room.boom < boom.length - 2.0 * boom.radius;
    let lets_pass = tick.settings.calm.max_hidden_time > 0.0 || !tick.settings.collision.pull_in_for_occlusion;
    let (mut next, mut passing) = (0, false);
    for _ in 0..if lets_pass { STRETCHES } else { 0 } {
        let Some(first) = (next..rooms.len()).find(|&index| is_behind(&rooms[index].1)) else { break };
        next = (first..rooms.len()).find(|&index| !is_behind(&rooms[index].1)).unwrap_or(rooms.len());
        let hidden_for = if first == 0 { boom.hidden_for } else { 0.0 };
        if !(stays_in_sight(tick, &rooms[first..next], forecast.spacing, boom.length, hidden_for, next == rooms.len())
            && eye_gets_by(scene, &rooms[first.saturating_sub(1)..rooms.len().min(next + 1)], first == 0, boom))
        {
            break;
        }
        passing |= first == 0;
        rooms[first..next].iter_mut().for_each(|(_, room)| room.boom = f32::INFINITY);
    }

    let lasting = rooms[1..].iter().filter(|(_, room)| !room.fleeting).map(|(time, room)| (*time, room.boom));
    let unfaded = tick.settings.fade.opaque_beyond * tick.scale;
    Plan { outlook: outlook(tick, lasting, boom.full.max(4.0 * tick.scale), unfaded), passing }
}

/// Whether the subject is never hidden for long in a stretch. If it is `unfinished`, nothing is known of its end.
fn stays_in_sight(
    tick: &Tick<'_>,
    stretch: &[(f32, Room)],
    spacing: f32,
    length: f32,
    mut hidden_for: f32,
    unfinished: bool,
) -> bool {
    let longest = tick.settings.calm.max_hidden_time * 0.75;
    let mut hidden = false;
    !tick.settings.collision.pull_in_for_occlusion
        || stretch.iter().all(|(time, room)| {
            hidden = room.sight < length;
            hidden_for = if hidden { hidden_for + spacing.min(*time) } else { 0.0 };
            hidden_for <= longest
        }) && !(hidden && unfinished)
}

/// Whether the eye's own path is free, from the instant before a stretch to the one after.
fn eye_gets_by(scene: &mut Scene<'_>, rooms: &[(f32, Room)], has_begun: bool, boom: Standing) -> bool {
    let eye_at = |(_, room): &(f32, Room)| {
        let is_behind = room.boom < boom.length - 2.0 * boom.radius;
        room.start + room.direction * if is_behind { boom.length } else { boom.length.min(room.boom) }
    };
    let mut eye = if has_begun { boom.eye } else { scene.walk_loosely(boom.eye, eye_at(&rooms[0])) };
    let radius = boom.radius - scene.skin.margin;
    rooms[usize::from(rooms.len() > 1)..].chunks(SLOTS.div_ceil(CHORDS)).all(|chord| {
        let end = chord.last().map_or(eye.at, eye_at);
        scene.travel(ProbeKind::Forecast, eye, end, radius).map(|spot| eye = spot).is_some()
    })
}
