//! Draws a scenario's frames.

use camrig_portal::{Stage, Visibility};
use glam::{Affine3A, DVec3, DVec4, Quat, Vec3};
use image::RgbImage;

use super::canvas::Canvas;
use super::face::{Color, Face, Thing, sphere_round};
use super::figure::JACKET;
use super::rooms::Rooms;
use super::shade::{Footing, SAMPLES};
use super::{Camera, Figure, Scene, overlay};
use crate::build::Build;
use crate::cells;
use crate::exact::Cuboid;
use crate::scenario::{BoxKind, Scenario};
use crate::scene::{SceneBox, narrow};
use crate::timeline::{Cue, Timeline};
use crate::trace::TraceFrame;

const TARGET: Color = [170, 96, 236];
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

pub struct Film {
    scene: Scene,
    rooms: Option<Rooms>,
    /// The boxes that move or fade.
    props: Vec<SceneBox>,
    build: Build,
    /// Each frame's cue, and how far through its walk the subject is.
    cues: Vec<(Cue, f32)>,
}

impl Film {
    pub fn new(scenario: &Scenario, set: &crate::scene::Scene) -> Self {
        let (fixed, props): (Vec<_>, Vec<_>) =
            set.boxes.iter().cloned().partition(|block| block.kind == BoxKind::Solid && !block.moves());
        let sheets = set.sheets.iter().map(|triangle| Face::sheet(narrow(triangle)));
        let faces = sheets.chain(fixed.iter().flat_map(|block| faces_of(block.pose_at(0.0), block.color)));
        let (rooms, scene) = if let Some(graph) = &set.cells {
            let (rooms, scene) = Rooms::new(graph.clone(), set.level.triangles(), faces.collect());
            (Some(rooms), scene)
        } else {
            (None, Scene { faces: set.level.triangles().iter().copied().map(Face::sheet).chain(faces).collect() })
        };
        Self { scene, rooms, props, build: scenario.build(), cues: with_strides(&Timeline::new(scenario)) }
    }

    /// What a camera saw on the frame with this index. `portals` outlines the regions through which it saw each cell.
    pub fn picture(&self, index: usize, frame: &TraceFrame, size: [u32; 2], portals: bool) -> RgbImage {
        let (cue, things) = (&self.cues[index].0, self.things(index, frame));
        let mut canvas = blank(frame, size.map(|pixels| pixels as usize * SAMPLES));
        let seen = self.draw(&mut canvas, frame, &things, |stage, wanted| wanted(stage));
        let footing = Footing { feet: cue.feet.as_vec3(), scale: self.build.scale(cue) as f32 };
        let mut image = self.scene.develop(&canvas, &things, Some(footing));
        if let (true, Some(rooms)) = (portals, &self.rooms) {
            overlay::draw(&mut image, &rooms.graph, &seen);
        }
        image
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
        let tilt = Quat::from_rotation_arc(Vec3::Y, cue.up.as_vec3());
        let build = Affine3A::from_quat(tilt) * Affine3A::from_scale(Vec3::splat(self.build.scale(cue) as f32));
        let subject = Figure {
            feet: cue.feet.as_vec3().into(),
            facing_degrees: cue.facing_degrees as f32,
            opacity: frame.opacity.unwrap_or(1.0) as f32,
            stride: *stride,
        };
        let target = cue.target.map(|center| {
            let marker = Cuboid { center, size: DVec3::splat(0.4), yaw_degrees: 45.0 };
            Thing { faces: faces_of(marker, Some(TARGET)).into(), opacity: 1.0 }
        });
        let boom = [DVec3::from(frame.eye), self.build.pivot(cue)];
        let props = self.props.iter().map(|block| prop(block, cue.t, boom));
        [subject.thing(build)].into_iter().chain(target).chain(props).collect()
    }
}

type Rule = fn(Stage, &dyn Fn(Stage) -> bool) -> bool;

fn blank(frame: &TraceFrame, size: [usize; 2]) -> Canvas {
    let (eye, rotation) = (DVec3::from(frame.eye).as_vec3().into(), DVec4::from(frame.rotation).as_vec4().into());
    Canvas::new(&Camera { eye, rotation, fov_degrees: frame.fov as f32, near: frame.near as f32 }, size)
}

fn faces_of(cuboid: Cuboid, color: Option<Color>) -> [Face; 12] {
    cuboid.triangles().map(|triangle| Face::solid(narrow(&triangle), color))
}

fn prop(block: &SceneBox, t: f64, [eye, pivot]: [DVec3; 2]) -> Thing {
    let pose = block.pose_at(t);
    let is_in_the_way = || (0..=16).any(|step| pose.distance(eye.lerp(pivot, f64::from(step) / 16.0)) < BOOM_RADIUS);
    let (color, is_faded) = match block.kind {
        BoxKind::Solid => (MOVER, false),
        BoxKind::Foliage => (FOLIAGE, is_in_the_way()),
        BoxKind::Owned => (JACKET, true),
    };
    Thing { faces: faces_of(pose, block.color.or(Some(color))).into(), opacity: if is_faded { FADED } else { 1.0 } }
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
