//! The stage that frames a group with a camera on a boom: it slides and backs off before collision, and opens the lens
//! after it.
//!
//! It measures the room behind the camera itself, along the boom that the group would want with no walls. Reading last
//! frame's collision would be a loop: the eye slides because of a wall, clears it, and slides back.

use glam::{Vec2, Vec3};

use super::Confine;
use super::opening::{EDGE, Opening};
use super::spheres::{Spheres, presence};
use crate::ProbeKind;
use crate::input::Tick;
use crate::math::damping::SmoothPoint;
use crate::state::{CameraState, RawPose};
use crate::world::scene::{Scene, Spot};

/// Seconds. The least easing of the eye. The room between `fill` and the screen's edge takes up its lag.
const LEAST_TIME: f32 = 0.3;
/// Metres a second. The fastest that the eye backs off, or comes in again.
const TOP_SPEED: f32 = 7.0;
/// Halvings in the search for the lens that a cramped eye needs.
const BISECTIONS: usize = 10;
/// The least share of its wished depth that the eye gives up to a wall here. Collision takes any more.
const LEAST_ROOM: f32 = 0.15;
/// Metres. The eye stops this far short of a wall, so that collision has nothing to correct.
const WALL_GAP: f32 = 0.05;
/// A wall whose normal has this share along the view is behind the eye, and not beside it.
const FACING: f32 = 0.3;
/// Metres. The most that the slide leads its goal by, which bounds its overshoot when an actor appears at once.
const MOST_LEAD: f32 = 1.0;

/// The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Group {
    /// From the camera's own eye to the group's, in view space.
    offset: Option<SmoothPoint>,
    /// The goal, eased as the offset is. Its lag shows what the offset's would be, so that can be led out.
    trend: Option<SmoothPoint>,
    confine: Confine,
    opening: Opening,
}

impl Group {
    /// Moves the wished eye, by the `share` of the view that the group's camera has. `tick` is for that camera. This
    /// makes two queries at most.
    pub fn frame(
        &mut self,
        scene: &mut Scene<'_>,
        tick: &Tick<'_>,
        last: Option<&CameraState>,
        share: f32,
        state: &mut CameraState,
    ) {
        if tick.restart {
            *self = Self::default();
        }
        let (settings, raw, body) =
            (tick.settings, &mut state.raw, tick.body_spot(last.and_then(|last| last.correction.body.cell)));
        let own = raw.rotation.inverse() * (raw.eye() - raw.pivot);
        let presence = presence(tick);
        let goal = if presence > 0.0 { (place(scene, tick, body, raw, own.z) - own) * presence } else { Vec3::ZERO };

        let offset = self.offset.get_or_insert(SmoothPoint::at(goal));
        let (time, top_speed) = (settings.compose.time.max(LEAST_TIME), TOP_SPEED * tick.scale);
        let trend = self.trend.get_or_insert(SmoothPoint::at(goal));
        trend.approach(goal, LEAST_TIME, tick.input.dt);
        let goal = goal + (goal - trend.value).with_z(0.0).clamp_length_max(MOST_LEAD * tick.scale);
        // A spring's speed settles at its gap over its time, so this bounds the speed with no jolt.
        let near_goal = offset.value + (goal - offset.value).clamp_length_max(top_speed * time);
        offset.approach(near_goal, time, tick.input.dt);

        let mut eye = raw.eye() + raw.rotation * keep_subject(tick, raw, own, offset.value);
        if !settings.confine.is_empty() {
            eye = raw.eye().lerp(self.confine.hold(tick, eye), (offset.value.length() / tick.scale).min(1.0));
        }
        raw.set_eye(raw.eye().lerp(eye, share));
        // Collision then leaves room for the widest lens.
        raw.min_radius = raw.min_radius.max(scene.skin.probe(settings.compose.widest(raw.lens).radius()) * share);
        (state.wished_boom, state.pursues) = (raw.boom, false);
    }

    /// Opens the lens for whatever the eye, as collision left it, cannot see.
    pub fn open_lens(&mut self, tick: &Tick<'_>, share: f32, state: &mut CameraState) {
        let (settings, lens) = (&tick.settings.compose, state.view.lens);
        let spheres = Spheres::seen_from(tick, state.view.eye.at, state.rotation);
        let opened = self.opening.apply(tick, settings, &spheres, lens, settings.fill.midpoint(EDGE));
        if opened != lens {
            state.view.lens.fov_degrees += (opened.fov_degrees - lens.fov_degrees) * share;
            (state.raw.lens.fov_degrees, state.checked) = (state.view.lens.fov_degrees, false);
        }
    }
}

/// As much of an eased offset from `own` as leaves the subject within the lens that can open for it now.
fn keep_subject(tick: &Tick<'_>, raw: &RawPose, own: Vec3, offset: Vec3) -> Vec3 {
    let half_size = tick.settings.compose.widest_now(tick, raw.lens).half_size() * EDGE;
    let subject = Spheres::seen_from(tick, raw.pivot, raw.rotation).subject_alone().fit(half_size);
    (subject.slide(own + offset) - own).max(offset.min(Vec3::ZERO)).min(offset.max(Vec3::ZERO))
}

/// The eye that frames the group, from the pivot in view space. It is no nearer than `least_depth`, but for a wall.
fn place(scene: &mut Scene<'_>, tick: &Tick<'_>, body: Spot, raw: &RawPose, least_depth: f32) -> Vec3 {
    let (settings, spheres) = (tick.settings, Spheres::seen_from(tick, raw.pivot, raw.rotation));
    let fill = settings.compose.fill.min(EDGE);
    let (narrowest, widest) = (raw.lens.half_size() * fill, settings.compose.widest(raw.lens).half_size() * EDGE);
    let longest = (settings.max_distance * tick.scale).max(least_depth);
    let at_depth = |depth: f32| {
        let half_size = least_view(&spheres, depth, narrowest, widest);
        let eye = spheres.fit(half_size).eye().with_z(depth);
        // Where not all of them fit, the subject does.
        let subject = spheres.subject_alone().fit(half_size);
        subject.slide(subject.slide(eye).clamp_length_max(longest))
    };
    let unhindered = at_depth(spheres.fit(narrowest).eye().z.max(least_depth).min(longest));
    let Some((room, normal)) = wall(scene, tick, body, raw, raw.rotation * unhindered) else { return unhindered };
    let stop = unhindered.clamp_length_max((room - WALL_GAP * tick.scale).max(LEAST_ROOM * unhindered.length()));
    let (eye, normal) = (at_depth(stop.z), raw.rotation.inverse() * normal);
    // The wider lens centres them from another place, which a wall at a slant may cover.
    let covered = if normal.z < -FACING { (stop - eye).dot(normal).max(0.0) / -normal.z } else { 0.0 };
    eye.with_z((eye.z - covered).max(stop.z / 2.0))
}

/// The half size of the narrowest view that holds the spheres from this depth, within bounds.
fn least_view(spheres: &Spheres<'_>, depth: f32, mut narrow: Vec2, mut wide: Vec2) -> Vec2 {
    if spheres.fit(narrow).eye().z <= depth {
        return narrow;
    }
    for _ in 0..BISECTIONS {
        let middle = narrow.midpoint(wide);
        *if spheres.fit(middle).eye().z <= depth { &mut wide } else { &mut narrow } = middle;
    }
    wide
}

/// The length of a boom that is free, and the normal of what stops it. It is tried to each side, so that a pole is no
/// wall.
fn wall(scene: &mut Scene<'_>, tick: &Tick<'_>, body: Spot, raw: &RawPose, boom: Vec3) -> Option<(f32, Vec3)> {
    if !tick.settings.collision.pull_in_for_occlusion {
        return None;
    }
    let radius = scene.skin.probe(tick.settings.compose.widest(raw.lens).radius()).max(raw.min_radius);
    let aside = raw.right() * (radius + tick.settings.calm.thin_width * tick.scale / 2.0);
    let mut furthest: Option<(f32, Vec3)> = None;
    for start in [raw.pivot + aside, raw.pivot - aside] {
        let from = scene.walk_loosely(body, start);
        let reach = scene.sweep(ProbeKind::Forecast, from, start + boom, radius).ok()?;
        // With no normal, that side began in a solid, and says nothing.
        if let Some(normal) = reach.hit?.normal.filter(|_| furthest.is_none_or(|(room, _)| reach.room > room)) {
            furthest = Some((reach.room, normal.into()));
        }
    }
    furthest
}
