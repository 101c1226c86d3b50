//! Reading the forecast: what to let pass, what to glide in ahead of, and how far it is worth growing back.

use super::forecast::{Forecast, SLOTS};
use super::leg::Outlook;
use super::room::Room;
use crate::ProbeKind;
use crate::input::Tick;
use crate::math::list::List;
use crate::world::scene::{Scene, Spot};

/// The most stretches of blocked boom that are examined in a frame, and the most sweeps of the eye's path in each.
const STRETCHES: usize = 2;
const CHORDS: usize = 3;
/// A glide that is late by its own easing, and by the gap between slots, would end in a jump.
const STRICT_LEAD: f32 = 0.4;
/// An eye that may leave the chain can finish a late glide that way, and so keeps more distance.
const LOOSE_LEAD: f32 = 0.1;
/// Metres.
const DEEPEST_GLIDE: f32 = 6.0;
/// A boom that has just grown waits this much longer, in depth, before it turns back: the course may change again.
const RELUCTANCE: f32 = 8.0;
/// The share of the longest hidden time that a passing thing is planned to take. The rest is for a wrong guess.
const PASSING_SHARE: f32 = 0.85;

/// How a leg comes in ahead of a wall.
#[derive(Clone, Copy)]
pub(super) struct Glide {
    /// A glide this deep takes the whole anticipation time. A quarter as deep takes half as long.
    depth: f32,
    /// The share of that time by which it aims to arrive early.
    lead: f32,
    /// It is never planned shorter than this.
    least: f32,
}

impl Glide {
    /// For a leg of this length that cannot leave the chain.
    pub fn strict(full: f32) -> Self {
        Self { depth: full, lead: STRICT_LEAD, least: 0.0 }
    }

    pub fn outlook(self, tick: &Tick<'_>, rooms: impl Iterator<Item = (f32, f32)>, foreseen: bool) -> Outlook {
        let mut outlook = Outlook { goal: f32::INFINITY, ceiling: f32::INFINITY, foreseen };
        for (time, room) in rooms.filter(|&(_, room)| room < f32::INFINITY) {
            let share = (time / tick.settings.calm.anticipation_time - self.lead).max(0.0) / (1.0 - self.lead);
            let room = room.max(self.least);
            outlook.ceiling = outlook.ceiling.min(room);
            if share < 1.0 {
                // The leg may be this much longer than the room for now, and still slow to a stop as the wall arrives.
                outlook.goal = outlook.goal.min(room + self.depth * share * share);
            }
        }
        outlook
    }
}

pub(super) struct Plan {
    pub outlook: Outlook,
    /// What is in the boom's way now will pass.
    pub passing: bool,
    /// The forecast knows of it, so its end is known too. Otherwise it came unforeseen.
    pub vouched: bool,
}

/// The boom as it stands.
#[derive(Clone, Copy)]
pub(super) struct Standing {
    pub eye: Spot,
    pub length: f32,
    pub full: f32,
    pub radius: f32,
    pub hidden_for: f32,
    pub has_just_grown: bool,
}

impl Standing {
    /// The eye can only be behind something that leaves room for its probe.
    fn is_behind(&self, room: &Room) -> bool {
        room.boom < self.length - 2.0 * self.radius
    }
}

pub(super) fn plan(scene: &mut Scene<'_>, tick: &Tick<'_>, forecast: &Forecast, now: &Room, boom: Standing) -> Plan {
    let settings = tick.settings;
    let lets_pass = tick.camera.avoidance.lets_things_pass;
    let passed = if lets_pass && (boom.is_behind(now) || forecast.rooms().any(|(_, room)| boom.is_behind(room))) {
        passes(scene, tick, forecast, now, boom)
    } else {
        [false; SLOTS + 1]
    };
    let lasting = forecast.rooms().zip(&passed[1..]).filter(|((_, room), passed)| !room.fleeting && !**passed);
    let lasting = lasting.map(|((time, room), _)| (time, room.boom));
    let depth = (DEEPEST_GLIDE * tick.scale).max(1.5 * boom.full) * if boom.has_just_grown { RELUCTANCE } else { 1.0 };
    let lead = if lets_pass { LOOSE_LEAD } else { STRICT_LEAD };
    let glide = Glide { depth, lead, least: settings.fade.opaque_beyond * tick.scale };
    let outlook = glide.outlook(tick, lasting, forecast.active && !now.fleeting);
    Plan { outlook, passing: passed[0], vouched: passed[0] && passed[1] && !now.fleeting }
}

/// For now and for each known slot, whether what blocks the boom then can be let pass.
fn passes(
    scene: &mut Scene<'_>,
    tick: &Tick<'_>,
    forecast: &Forecast,
    now: &Room,
    boom: Standing,
) -> [bool; SLOTS + 1] {
    let mut rooms = List::<_, { SLOTS + 1 }>::new((0.0, now));
    rooms.push((0.0, now));
    forecast.rooms().for_each(|room| rooms.push(room));

    let (mut passed, mut next) = ([false; SLOTS + 1], 0);
    for _ in 0..STRETCHES {
        let Some(first) = (next..rooms.len()).find(|&index| boom.is_behind(rooms[index].1)) else { break };
        next = (first..rooms.len()).find(|&index| !boom.is_behind(rooms[index].1)).unwrap_or(rooms.len());
        let hidden_for = if first == 0 { boom.hidden_for } else { 0.0 };
        let seen = !tick.settings.collision.pull_in_for_occlusion
            || stays_in_sight(tick, &rooms[first..next], forecast.spacing, boom.length, hidden_for)
                // Nothing says when a stretch that runs off the end of the forecast will be over.
                && (next < rooms.len() || rooms[next - 1].1.sight >= boom.length);
        if !(seen && eye_gets_by(scene, &rooms[first.saturating_sub(1)..rooms.len().min(next + 1)], first == 0, boom)) {
            break;
        }
        passed[first..next].fill(true);
    }
    passed
}

/// Whether the subject is never hidden for long in a stretch.
fn stays_in_sight(tick: &Tick<'_>, stretch: &[(f32, &Room)], spacing: f32, length: f32, mut hidden_for: f32) -> bool {
    stretch.iter().all(|(time, room)| {
        hidden_for = if room.sight < length { hidden_for + spacing.min(*time) } else { 0.0 };
        hidden_for <= tick.settings.calm.max_hidden_time * PASSING_SHARE
    })
}

/// Whether the eye's own path is free, from the instant before a stretch to the one after.
fn eye_gets_by(scene: &mut Scene<'_>, rooms: &[(f32, &Room)], has_begun: bool, boom: Standing) -> bool {
    let eye_at = |&(_, room): &(f32, &Room)| {
        room.start + room.direction * if boom.is_behind(room) { boom.length } else { boom.length.min(room.boom) }
    };
    let mut eye = if has_begun { boom.eye } else { scene.walk_loosely(boom.eye, eye_at(&rooms[0])) };
    let radius = boom.radius - scene.skin.margin;
    rooms[usize::from(rooms.len() > 1)..].chunks(SLOTS.div_ceil(CHORDS)).all(|chord| {
        let end = chord.last().map_or(eye.at, eye_at);
        scene.travel(ProbeKind::Forecast, eye, end, radius).map(|spot| eye = spot).is_some()
    })
}
