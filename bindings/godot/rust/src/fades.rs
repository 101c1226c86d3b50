//! Fades the target, and what hides it.

use camrig::Frame;
use godot::classes::GeometryInstance3D;
use godot::prelude::*;

use crate::{tree, world};

/// How much of an occluder still shows.
const OCCLUDER_OPACITY: f32 = 0.25;
/// Opacity gained or lost in a second.
const OCCLUDER_RATE: f32 = 5.0;

#[derive(Default)]
pub struct Fades(Vec<Fade>);

struct Fade {
    geometry: Gd<GeometryInstance3D>,
    /// The transparency that the game gave it.
    own: f32,
    opacity: f32,
    goal: f32,
    is_eased: bool,
}

impl Fades {
    pub fn update(&mut self, dt: f32, frame: &Frame, target: Gd<Node>) {
        for body in frame.occluders().iter().filter_map(|&collider| world::node_of(collider)) {
            // An imported mesh has its body as a child.
            let drawn = body.get_parent().filter(|parent| parent.is_class("MeshInstance3D")).unwrap_or(body);
            self.ask(drawn, OCCLUDER_OPACITY, !frame.is_cut());
        }
        if frame.subject_opacity() < 1.0 {
            self.ask(target, frame.subject_opacity(), false);
        }
        self.advance(OCCLUDER_RATE * dt);
    }

    /// Gives everything its own transparency back.
    pub fn clear(&mut self) {
        self.advance(1.0);
    }

    fn ask(&mut self, root: Gd<Node>, goal: f32, is_eased: bool) {
        for geometry in tree::subtree::<GeometryInstance3D>(root) {
            match self.0.iter_mut().find(|fade| fade.geometry.instance_id_unchecked() == geometry.instance_id()) {
                Some(fade) => (fade.goal, fade.is_eased) = (goal, is_eased),
                None => self.0.push(Fade { own: geometry.get_transparency(), geometry, opacity: 1.0, goal, is_eased }),
            }
        }
    }

    fn advance(&mut self, most: f32) {
        self.0.retain(|fade| fade.geometry.is_instance_valid());
        for fade in &mut self.0 {
            let most = if fade.is_eased { most } else { 1.0 };
            fade.opacity = std::mem::replace(&mut fade.goal, 1.0).clamp(fade.opacity - most, fade.opacity + most);
            fade.geometry.set_transparency(fade.own + (1.0 - fade.own) * (1.0 - fade.opacity));
        }
        self.0.retain(|fade| fade.opacity < 1.0);
    }
}
