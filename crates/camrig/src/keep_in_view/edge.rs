//! The hard limit: whatever the stages before have done, the subject stays inside the screen's edge.

use glam::{Quat, Vec2, Vec3};

use crate::ProbeKind;
use crate::input::Tick;
use crate::math::damping::smoothstep;
use crate::math::reframe::reframe;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::state::{CameraState, Correction};
use crate::world::scene::{Scene, Spot};

/// The share of the screen, from its middle, that the subject is held within. Every softer limit lies inside it.
const EDGE: f32 = 0.99;
/// For a person, in metres. Under a long lens that share leaves no sliver to speak of, so this much is kept inside.
const SLIVER: f32 = 0.015;
/// For a person, in metres. The limit lets go of an eye that comes in to the subject, which has faded by then.
const LETTING_GO: (f32, f32) = (0.25, 0.5);
/// Aim comes first once the shoulder offset alone puts the subject this far toward the edge.
const SHOULDER_REACH: f32 = 0.9;
/// Metres. The depth that a subject behind the eye is brought to.
const LEAST_DEPTH: f32 = 0.05;
/// Passes that fit a turn to the sliver, which depends on the depth, and then halvings of it where aim comes first.
const PASSES: usize = 4;
const HALVINGS: usize = 20;

/// The stage. The default is a fresh start.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Edge {
    /// The last frame did not show the subject. A blend from there would whip round if it had to at once.
    is_lost: bool,
}

/// What the rig knows of the frame, beyond its state.
#[derive(Clone, Copy)]
pub(crate) struct Duty {
    /// The camera is one that looks at the subject, and the game has not framed it some other way.
    pub frames_subject: bool,
    pub is_blending: bool,
}

impl Edge {
    /// Turns the view by the least that will do. Under a camera that may not turn, it moves the eye.
    pub fn apply(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, duty: Duty, state: &mut CameraState) {
        let (sight, eye) = (Sight::new(tick, state), state.correction.eye.at);
        if sight.is_well_inside(eye) {
            self.is_lost = false;
            return;
        }
        // Another subject was not in the last frame at all.
        self.is_lost |= state.jumped;
        let within = if self.is_lost { EDGE } else { 1.0 };
        let is_shown = |point: Vec3| Sight { point, shoulder: 0.0, sliver: 0.0, ..sight }.share_from(eye) <= within;
        let is_found = is_shown(sight.point) || is_shown(tick.pivot());
        let is_searching = std::mem::replace(&mut self.is_lost, !is_found) && !is_found && duty.is_blending;
        if !duty.frames_subject || is_searching || sight.share_from(eye) <= EDGE {
            return;
        }
        let turns = tick.camera.may_turn || !tick.settings.confine.is_empty() || state.route.is_some();
        let goal = if turns { eye } else { sight.moved(eye) };
        let [before, after] = [eye, goal].map(|eye| tick.nearest_on_subject(eye).distance(eye));
        let apart = before.max(after) / tick.subject_size().max(0.01);
        let strength = smoothstep((apart - LETTING_GO.0) / (LETTING_GO.1 - LETTING_GO.0));
        if strength == 0.0 {
            return;
        }
        self.is_lost &= strength < 1.0;
        if turns {
            state.rotation = state.rotation.slerp(sight.turned(eye, tick.motion.up()), strength).normalize();
            state.chase_rotation = state.rotation;
        } else {
            sight.move_eye(scene, eye.lerp(goal, strength), state);
        }
    }
}

/// The point that must be seen, and the view that must see it.
#[derive(Clone, Copy)]
struct Sight {
    point: Vec3,
    rotation: Quat,
    half_size: Vec2,
    /// The offset, under a camera that the player aims.
    shoulder: f32,
    pivot: Vec3,
    sliver: f32,
}

impl Sight {
    fn new(tick: &Tick<'_>, state: &CameraState) -> Self {
        // Under a ceiling that is lower than the pivot, the subject is lower too.
        let point = tick.nearest_on_subject(state.correction.anchor.at);
        let shoulder = if tick.camera.may_turn { 0.0 } else { state.raw.shoulder };
        let (half_size, sliver) = (state.raw.lens.half_size(), SLIVER * tick.subject_size());
        Self { point, rotation: state.rotation, half_size, shoulder, pivot: tick.pivot(), sliver }
    }

    /// Half the size of the window that holds the point, at a depth of 1. Where aim comes first, it is wider than the
    /// screen.
    fn window(&self, depth: f32) -> Vec2 {
        let pivot_beyond = (self.rotation * Vec3::Z).dot(self.point - self.pivot).max(0.0);
        let room = SHOULDER_REACH * self.half_size.x * (depth + pivot_beyond).max(1e-3);
        let inset =
            ((self.half_size - self.sliver / depth.max(1e-3)) / EDGE).max(self.half_size / 2.0).min(self.half_size);
        inset * (self.shoulder.abs() / room).max(1.0)
    }

    fn seen_from(&self, eye: Vec3) -> Vec3 {
        self.rotation.inverse() * (self.point - eye)
    }

    /// The usual case, which needs no division.
    fn is_well_inside(&self, eye: Vec3) -> bool {
        let seen = self.seen_from(eye);
        seen.truncate().abs().cmplt(self.half_size * (-seen.z * EDGE) - self.sliver).all()
    }

    /// How far toward the screen's edge the point is, where the edge is 1.
    fn share_from(&self, eye: Vec3) -> f32 {
        let seen = self.seen_from(eye);
        if seen.z < 0.0 {
            (seen.truncate() / self.window(-seen.z)).abs().max_element() / -seen.z
        } else {
            f32::INFINITY
        }
    }

    /// The least turn that has the point in the window.
    fn turned(self, eye: Vec3, up: Vec3) -> Quat {
        let whole = Self { shoulder: 0.0, ..self }.turned_to_edge(eye, up);
        if self.shoulder == 0.0 {
            return whole;
        }
        // The window narrows as the view turns, so only a search is sure to end inside it.
        let (mut outside, mut inside) = (self.rotation, whole);
        for _ in 0..HALVINGS {
            let rotation = outside.lerp(inside, 0.5);
            if (Self { rotation, ..self }).share_from(eye) <= EDGE {
                inside = rotation;
            } else {
                outside = rotation;
            }
        }
        inside
    }

    fn turned_to_edge(mut self, eye: Vec3, up: Vec3) -> Quat {
        for _ in 0..PASSES {
            let seen = self.seen_from(eye);
            let at_edge =
                seen.truncate() * (EDGE / (seen.truncate() / self.window(-seen.z)).abs().max_element().max(1e-6));
            self.rotation =
                reframe(self.rotation, at_edge.extend(-1.0).normalize(), (self.point - eye).normalize(), up);
        }
        self.rotation
    }

    /// The eye that has the point at the edge, by a move across the view.
    fn moved(&self, eye: Vec3) -> Vec3 {
        let seen = self.seen_from(eye);
        let depth = (-seen.z).max(LEAST_DEPTH);
        let limit = self.window(depth) * (EDGE * depth);
        self.point - self.rotation * seen.truncate().max(-limit).min(limit).extend(-depth)
    }

    /// Slides the eye toward `goal`. If a solid is in the way, the eye comes in along the line from the subject.
    fn move_eye(&self, scene: &mut Scene<'_>, goal: Vec3, state: &mut CameraState) {
        let Correction { eye, anchor, body, .. } = state.correction;
        let Some(radius) = state.correction.sweep_radius(scene.skin) else { return };
        let frames = |eye: &Spot| eye.at == goal || Self { sliver: 0.0, ..*self }.share_from(eye.at) < 1.0;
        let mut slid = scene.slide(ProbeKind::Travel, eye, goal - eye.at, radius);
        if !frames(&slid) {
            // It may have slid past the edge that turned it, into the open.
            let onward = scene.sweep(ProbeKind::Travel, slid, goal, radius);
            slid = onward.map_or(slid, |reach| scene.walk(slid, reach.end.at));
        }
        let slid = Some(slid).filter(|slid| {
            // It must not go from off the screen to behind a wall.
            [anchor, body].into_iter().any(|from| scene.is_free_of_still(from, slid.at, SIGHT_RADIUS))
        });
        let drawn_in = || {
            let reach = scene.sweep(ProbeKind::Travel, anchor, goal, radius).ok().filter(|at| !at.started_inside())?;
            Some(scene.walk(anchor, reach.end.at)).filter(frames)
        };
        if let Some(eye) = slid.filter(frames).or_else(drawn_in).or(slid) {
            state.move_eye(eye);
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::vec3;

    use super::*;

    const EYES: [Vec3; 4] = [vec3(3.0, 0.0, 1.0), vec3(0.2, -2.0, 1.0), vec3(-2.0, 1.5, 0.1), vec3(1.0, 1.0, -0.5)];
    const SIGHT: Sight = Sight {
        point: Vec3::ZERO,
        rotation: Quat::IDENTITY,
        half_size: Vec2::new(1.0, 0.5),
        shoulder: 0.0,
        pivot: Vec3::ZERO,
        sliver: 0.0,
    };

    #[test]
    fn a_turn_or_a_move_brings_the_point_just_to_the_edge() {
        for eye in EYES {
            assert!(SIGHT.share_from(eye) > 1.0);
            let turned = Sight { rotation: SIGHT.turned(eye, Vec3::Y), ..SIGHT };
            for share in [turned.share_from(eye), SIGHT.share_from(SIGHT.moved(eye))] {
                assert!((share - EDGE).abs() < 1e-4, "{eye}: {share}");
            }
        }
    }
}
