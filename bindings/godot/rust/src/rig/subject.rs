//! Reads the target, and the other nodes that a frame depends on.

use camrig::{Actor, Input, OwnerId, Subject};
use godot::classes::{CharacterBody3D, CollisionObject3D};
use godot::prelude::*;

use super::{CamRig3D, SUBJECT};
use crate::tree;

const ACTOR_RADIUS: f32 = 0.5;

impl CamRig3D {
    pub(super) fn frame_input(&self, delta: f32, real_delta: f32, mut target: Gd<Node3D>) -> Input {
        let pose = target.get_global_transform_interpolated();
        let character = body_of(&target).try_cast::<CharacterBody3D>().ok();
        let up = character.as_ref().map_or(Vector3::UP, |body| body.get_up_direction());
        let mut subject = Subject::at((pose.origin + up * self.feet_height).to_array())
            .facing_along((-pose.basis.col_c()).to_array())
            .with_body_up(pose.basis.col_b().to_array())
            .with_up(up.to_array());
        match character {
            Some(body) if body.is_on_floor() => subject = subject.on_ground(body.get_floor_normal().to_array()),
            Some(_) => subject = subject.in_air(),
            None => {}
        }
        let aspect = self.base().get_viewport().map_or(0.0, |viewport| viewport.get_visible_rect().size.aspect());
        let input = Input::new(delta, &subject, aspect).with_real_dt(real_delta);
        let input = tree::living(&self.water).map_or(input, |node| input.with_water(drawn_at(node)));
        tree::living(&self.lock_on).map_or(input, |node| input.with_target(drawn_at(node)))
    }

    pub(super) fn own_bodies(&self, target: &Gd<Node3D>) -> Vec<(OwnerId, Rid)> {
        let roots = living(&self.pass_through).into_iter().map(Gd::upcast).chain([body_of(target)]);
        roots.flat_map(tree::subtree::<CollisionObject3D>).map(|body| (SUBJECT, body.get_rid())).collect()
    }

    pub(super) fn move_zones_and_actors(&mut self) {
        for zone in self.cameras().iter().flat_map(|camera| camera.bind().zones()) {
            let zone = zone.bind();
            // It fails for a zone of a setup that was refused, which has been reported.
            self.rig().move_zone(&zone.id(), zone.center(), zone.yaw_degrees()).ok();
        }
        let actors = living(&self.actors).into_iter().map(|node| {
            let number = |name: &str| node.has_meta(name).then(|| node.get_meta(name).try_to_relaxed().ok()).flatten();
            Actor::new(drawn_at(node.clone()), number("camrig_radius").unwrap_or(ACTOR_RADIUS))
                .weight(number("camrig_weight").unwrap_or(1.0))
                .id(node.get_name().to_string().as_str())
        });
        if let Err(error) = self.rig().set_actors(actors) {
            godot_error!("camrig: {error}");
        }
    }
}

fn drawn_at(mut node: Gd<Node3D>) -> [f32; 3] {
    node.get_global_transform_interpolated().origin.to_array()
}

/// A game may free a node that is still in the list.
fn living(nodes: &Array<Option<Gd<Node3D>>>) -> Vec<Gd<Node3D>> {
    let items = nodes.clone().upcast_any_array();
    items.iter_shared().filter_map(|item| tree::living(&item.try_to().ok())).collect()
}

/// The target may be a model or a marker, inside the body that moves it.
fn body_of(target: &Gd<Node3D>) -> Gd<Node> {
    let target: Gd<Node> = target.clone().upcast();
    let mut lineage = std::iter::successors(Some(target.clone()), |node| node.get_parent());
    lineage.find(|node| node.is_class("CharacterBody3D") || node.is_class("RigidBody3D")).unwrap_or(target)
}
