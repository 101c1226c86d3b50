//! Draws a scenario's frames.

use camrig::{Settings, Setup};
use camrig_portal::{Stage, Visibility};
use glam::{Affine3A, DVec3, DVec4, Quat, Vec3};
use image::RgbImage;

use super::canvas::Canvas;
use super::face::{Color, Face, Thing, sphere_round};
use super::figure::JACKET;
use super::rooms::Rooms;
use super::shade::Footing;
use super::{Camera, Figure, Scene, guides, overlay, parts, vehicle};
use crate::actors::Actors;
use crate::build::Build;
use crate::cells;
use crate::exact::{Capsule, Cuboid, Volume};
use crate::scenario::{BoxKind, Scenario};
use crate::scene::{SceneBox, narrow};
use crate::timeline::{Cue, Timeline};
use crate::trace::TraceFrame;

const TARGET: Color = [170, 96, 236];
const ACTOR: Color = [226, 72, 96];
const ROUND: Color = [216, 200, 178];
const BACK: Color = [240, 110, 190];
const MOVER: Color = [214, 160, 84];
const FOLIAGE: Color = [84, 140, 78];
/// The opacity of foliage that is in the way, and of the subject's own colliders.
const FADED: f32 = 0.3;
/// Foliage is in the way within this distance of the boom, in metres.
const BOOM_RADIUS: f64 = 0.3;
/// The ground that two steps cover, in metres.
const STRIDE: f64 = 1.7;
/// The most strides a second.
const CADENCE: f64 = 2.5;

/// What is drawn over a picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Overlays {
    /// The regions through which each cell is seen.
    pub portals: bool,
    /// The dead zone, the limits, the pivot and the camera's name.
    pub guides: bool,
}

pub struct Film {
    scene: Scene,
    rooms: Option<Rooms>,
    /// The boxes that move or fade.
    props: Vec<SceneBox>,
    /// The level's parts that fade.
    foliage: Vec<Thing>,
    build: Build,
    /// The cameras that the scenario starts with.
    setup: Setup,
    actors: Actors,
    /// Each frame's cue, and how far through its walk the subject is.
    cues: Vec<(Cue, f32)>,
}

impl Film {
    pub fn new(scenario: &Scenario, set: &crate::scene::Scene) -> Self {
        let (fixed, props): (Vec<_>, Vec<_>) =
            set.boxes.iter().cloned().partition(|block| block.kind == BoxKind::Solid && !block.moves());
        let sheets = set.sheets.iter().map(|triangle| Face::sheet(narrow(triangle)));
        let faces = sheets.chain(fixed.iter().flat_map(faces_of_fixed));
        let (rooms, scene) = if let Some(graph) = &set.cells {
            let (rooms, scene) = Rooms::new(graph.clone(), set.level.triangles(), faces.collect());
            (Some(rooms), scene)
        } else {
            (None, Scene { faces: parts::solids(&set.level).chain(faces).collect() })
        };
        Self {
            scene,
            rooms,
            props,
            foliage: parts::foliage(&set.level, FOLIAGE),
            build: scenario.build(),
            setup: scenario.rig_setup().unwrap_or_default(),
            actors: Actors::new(scenario),
            cues: with_strides(&Timeline::new(scenario)),
        }
    }

    /// Paints the backs of one-sided faces, which a game would not draw at all.
    pub fn tint_backs(&mut self) {
        self.scene.faces.iter_mut().filter(|face| !face.is_two_sided).for_each(|face| face.back = Some(BACK));
    }

    /// What a camera saw on the frame with this index.
    pub fn picture(&self, index: usize, frame: &TraceFrame, size: [u32; 2], overlays: Overlays) -> RgbImage {
        let (cue, things) = (&self.cues[index].0, self.things(index, frame));
        let footing = Footing { feet: cue.feet.as_vec3(), scale: self.stature(cue) };
        let mut seen = Visibility::new();
        let mut image = self.scene.develop(&camera_of(frame), size, &things, Some(footing), |canvas| {
            seen = self.draw(canvas, frame, &things, |stage, wanted| wanted(stage));
        });
        if let (true, Some(rooms)) = (overlays.portals, &self.rooms) {
            overlay::draw(&mut image, &rooms.graph, &seen);
        }
        if overlays.guides {
            let compose = self.live(frame).map(|settings| &settings.compose);
            guides::draw(&mut image, &camera_of(frame), self.build.pivot(cue), frame.camera.as_deref(), compose);
        }
        image
    }

    /// The settings of the camera that a frame names, or else of the first.
    fn live(&self, frame: &TraceFrame) -> Option<&Settings> {
        let camera = frame.camera.as_ref().map_or(self.setup.cameras.first(), |name| self.setup.camera(name));
        camera.map(|camera| &camera.settings)
    }

    /// `rule` says whether a thing is drawn at a stage, given the stages that the plan wants it in.
    fn draw(&self, canvas: &mut Canvas, frame: &TraceFrame, things: &[Thing], rule: Rule) -> Visibility {
        let mut seen = Visibility::new();
        let Some(rooms) = &self.rooms else {
            self.scene.draw_all(canvas, things);
            return seen;
        };
        // Whole pixels make a slightly different aspect from the lens's.
        let aspect = canvas.size[0] as f64 / canvas.size[1] as f64;
        let eye_cell = frame.cell.iter().flatten().find_map(|name| rooms.graph.cell(name));
        seen.flood(&rooms.graph, &cells::view(&TraceFrame { aspect, ..frame.clone() }).in_cell(eye_cell));
        rooms.draw(&self.scene, &seen, canvas, |canvas, stage| {
            self.scene.draw_things(canvas, things, |thing| {
                let (center, radius) = sphere_round(thing.faces.iter().flat_map(|face| face.corners));
                thing.opacity >= 1.0 && rule(stage, &|stage| seen.draws_in(stage, &rooms.graph, center, radius))
            });
        });
        seen
    }

    /// The subject first.
    fn things(&self, index: usize, frame: &TraceFrame) -> Vec<Thing> {
        let (cue, stride) = &self.cues[index];
        let is_a_vehicle = self.live(frame).is_some_and(|settings| settings.preset.name() == "vehicle");
        // A person stays upright on a slope, and a vehicle does not.
        let ground = cue.ground.filter(|_| is_a_vehicle && !cue.airborne).and_then(DVec3::try_normalize);
        let tilt = Quat::from_rotation_arc(Vec3::Y, ground.unwrap_or(cue.up).as_vec3());
        let build = Affine3A::from_quat(tilt) * Affine3A::from_scale(Vec3::splat(self.stature(cue)));
        let subject = Figure {
            feet: cue.feet.as_vec3().into(),
            facing_degrees: cue.facing_degrees as f32,
            opacity: frame.opacity.unwrap_or(1.0) as f32,
            stride: *stride,
        };
        let target = cue.target.map(|center| {
            let marker = Volume::Cuboid(Cuboid::upright(center, DVec3::splat(0.4), 45.0));
            Thing { faces: faces_of(marker, Some(TARGET)), opacity: 1.0 }
        });
        let boom = [DVec3::from(frame.eye), self.build.pivot(cue)];
        let props = self.props.iter().map(|block| prop(block, cue.t, boom));
        let foliage = self.foliage.iter().map(|part| {
            let is_in_the_way = parts::is_near(part, boom, BOOM_RADIUS);
            Thing { opacity: if is_in_the_way { FADED } else { 1.0 }, ..part.clone() }
        });
        let actors = self.actors.at(cue.t).map(|actor| {
            let ball = Volume::Capsule(Capsule { ends: [actor.center; 2], radius: actor.radius });
            Thing { faces: faces_of(ball, Some(ACTOR)), opacity: actor.weight as f32 }
        });
        let subject = if is_a_vehicle { vehicle::thing(&subject, build) } else { subject.thing(build) };
        [subject].into_iter().chain(target).chain(props).chain(foliage).chain(actors).collect()
    }

    /// The subject is drawn at the size that the metrics give it, unless its pivot is at its feet.
    fn stature(&self, cue: &Cue) -> f32 {
        Some(self.build.stature(cue)).filter(|&stature| stature > 0.0).unwrap_or(self.build.scale(cue)) as f32
    }
}

type Rule = fn(Stage, &dyn Fn(Stage) -> bool) -> bool;

fn camera_of(frame: &TraceFrame) -> Camera {
    let (eye, rotation) = (DVec3::from(frame.eye).as_vec3().into(), DVec4::from(frame.rotation).as_vec4().into());
    Camera { eye, rotation, fov_degrees: frame.fov as f32, near: frame.near as f32 }
}

fn faces_of(volume: Volume, color: Option<Color>) -> Vec<Face> {
    volume.triangles().iter().map(|triangle| Face::solid(narrow(triangle), color)).collect()
}

/// A round solid has no floor or ceiling to be coloured as.
fn faces_of_fixed(block: &SceneBox) -> Vec<Face> {
    faces_of(block.volume_at(0.0), block.color.or(block.is_round.then_some(ROUND)))
}

fn prop(block: &SceneBox, t: f64, [eye, pivot]: [DVec3; 2]) -> Thing {
    let pose = block.volume_at(t);
    let is_in_the_way = || (0..=16).any(|step| pose.distance(eye.lerp(pivot, f64::from(step) / 16.0)) < BOOM_RADIUS);
    let (color, is_faded) = match block.kind {
        BoxKind::Solid => (MOVER, false),
        BoxKind::Foliage => (FOLIAGE, is_in_the_way()),
        BoxKind::Owned => (JACKET, true),
    };
    Thing { faces: faces_of(pose, block.color.or(Some(color))), opacity: if is_faded { FADED } else { 1.0 } }
}

/// The legs keep pace with the ground, and come together when the subject stops.
fn with_strides(timeline: &Timeline) -> Vec<(Cue, f32)> {
    let (mut stride, mut last) = (0.0, None);
    let step = |cue: Cue| {
        let feet = cue.feet - cue.platform.map_or(DVec3::ZERO, |platform| platform.center);
        let walked = last.replace(feet).map_or(0.0, |last: DVec3| last.distance(feet)) / STRIDE;
        let to_rest = f64::round(stride * 2.0) / 2.0 - stride;
        stride += if walked > 1e-5 { walked } else { to_rest }.clamp(-CADENCE * cue.dt, CADENCE * cue.dt);
        (cue, stride.fract() as f32)
    };
    timeline.cues().map(step).collect()
}

#[cfg(test)]
mod tests;
