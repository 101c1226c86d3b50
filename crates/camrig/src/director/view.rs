//! Where a shot stands and looks, in one frame.

use glam::{Quat, Vec3};

use super::Shot;
use super::context::Context;
use super::dialogue::{Dialogue, LineOfAction, Pair};
use super::mark::{MarkTracker, Sphere};
use super::path::Sample;
use super::shot::Position;
use super::sight::KeepInSight;
use crate::blend::{Around, Sides, Viewpoint};
use crate::compose::Turn;
use crate::input::Tick;
use crate::math::level::LevelLook;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::state::RawPose;
use crate::world::scene::Scene;
use crate::{Input, Lens, ProbeKind};

/// What a shot carries from one frame to the next.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct ShotState {
    /// The point that is in focus.
    pub focus: Vec3,
    /// Where it stands and what it looks at, or the two that it is of.
    marks: [MarkTracker; 2],
    level: LevelLook,
    landing: Sides,
    dialogue: Dialogue,
    sight: KeepInSight,
    compose: Turn,
}

/// When and where a shot is played.
pub(super) struct Playing<'a> {
    pub shot: &'a Shot,
    pub age: f32,
    /// Where the subject's feet are, in the space that the shot was written in.
    pub origin: Vec3,
}

impl ShotState {
    pub fn view(
        &mut self,
        scene: &mut Scene<'_>,
        context: &Context<'_>,
        playing: &Playing<'_>,
        line: &mut LineOfAction,
    ) -> Viewpoint {
        // All that a shot eases runs on its own clock.
        let (shot, input) = (playing.shot, context.tick.input);
        let input = &Input { dt: if shot.real_time { input.real_dt } else { input.dt }, ..*input };
        let tick = &Tick { input, ..*context.tick };
        let context = &Context { tick, ..*context };

        let (sample, mark) = self.stand(scene, context, playing, line);
        if sample.chase_share >= 1.0 {
            *self = Self { focus: context.pivot, ..Self::default() };
            return Viewpoint { eye: sample.eye, ..context.chase };
        }
        let (up, lens) = (tick.motion.up(), Lens { fov_degrees: sample.fov_degrees, ..tick.lens });
        let is_two_shot = matches!(shot.position, Position::TwoShot(_));
        let (mut level, depth) = match mark.filter(|_| !is_two_shot) {
            Some(Sphere { center, .. }) => (
                self.level.follow(center - sample.eye, up, context.chase.rotation, input.dt),
                center.distance(sample.eye),
            ),
            None => (sample.rotation, sample.depth),
        };
        let mark = mark.unwrap_or(Sphere { center: sample.eye + level * Vec3::NEG_Z * depth, radius: 0.0 });
        self.focus = mark.center.lerp(context.pivot, sample.chase_share);

        let back = depth * (tick.settings.lens.stand_off(lens.aspect) - 1.0) * (1.0 - sample.chase_share);
        let mut eye = stand_off(scene, tick, sample.eye, level * Vec3::Z * back);
        if shot.keeps_in_sight && (!is_two_shot || self.dialogue.is_cramped || self.sight.is_drawn_in()) {
            eye = self.sight.apply(scene, tick, mark, eye, lens.radius()).lerp(eye, sample.chase_share);
        } else {
            self.sight.rest();
        }
        if matches!(shot.position, Position::OverShoulder(_)) {
            level = self.dialogue.make_room(level, lens, up);
        }
        let rotation = level * Quat::from_rotation_z((shot.roll_degrees + sample.roll_degrees).to_radians());
        let mut own = Viewpoint { eye, rotation, fov_degrees: sample.fov_degrees };
        if let (Some(compose), false) = (&shot.compose, is_two_shot) {
            let raw = &mut RawPose::seen_from(own, mark.center, tick);
            self.compose.apply(tick, compose, raw);
            own = Viewpoint { eye, ..Viewpoint::from(*raw) };
        }
        let chase = Viewpoint { eye, ..context.chase };
        self.landing.mix(own, chase, sample.chase_share, false, Around::level(tick.motion.horizon))
    }

    /// Where the shot stands, and what it looks at if that is one thing.
    fn stand(
        &mut self,
        scene: &mut Scene<'_>,
        context: &Context<'_>,
        &Playing { shot, age, origin }: &Playing<'_>,
        line: &mut LineOfAction,
    ) -> (Sample, Option<Sphere>) {
        let tick = context.tick;
        let framed = |fov: Option<f32>| {
            let frame = |fov| tick.settings.lens.framed_fov_degrees(fov, tick.lens.aspect);
            fov.or(shot.fov_degrees).map_or(context.chase.fov_degrees, frame)
        };
        let at = |eye: Vec3| Sample { eye, fov_degrees: framed(None), ..Sample::default() };
        let mut find = |index: usize, mark| self.marks[index].find(mark, context, origin);
        match shot.position {
            Position::At(eye) => (at(find(0, eye).center), shot.look_at.map(|mark| find(1, mark))),
            Position::Along(ref path) => {
                let sample = path.sample(context, origin, age, shot.ramp, framed);
                let focus = sample.focus.map(|center| Sphere { center, radius: 0.0 });
                (sample, shot.look_at.map(|mark| find(1, mark)).or(focus))
            }
            Position::TwoShot(marks) | Position::OverShoulder(marks) => {
                let (spheres, lens) =
                    ([find(0, marks[0]), find(1, marks[1])], Lens { fov_degrees: framed(None), ..tick.lens });
                let pair = &Pair { marks, spheres, context, lens };
                if matches!(shot.position, Position::OverShoulder(_)) {
                    return (at(self.dialogue.over_shoulder(scene, pair, line)), Some(spheres[1]));
                }
                let (eye, rotation) = self.dialogue.two_shot(scene, pair, shot.places, line);
                let middle = Sphere { center: spheres[0].center.midpoint(spheres[1].center), ..spheres[0] };
                (Sample { rotation, ..at(eye) }, Some(middle))
            }
        }
    }
}

/// Backs away for a tall screen, but not out of the room.
fn stand_off(scene: &mut Scene<'_>, tick: &Tick<'_>, eye: Vec3, back: Vec3) -> Vec3 {
    if back == Vec3::ZERO {
        return eye;
    }
    let from = scene.find(eye);
    let room = scene.sweep(ProbeKind::Travel, from, eye + back, SIGHT_RADIUS).map_or(0.0, |reach| reach.room);
    eye + back.clamp_length_max((room - tick.lens.radius()).max(0.0))
}
