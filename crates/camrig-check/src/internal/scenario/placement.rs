//! Turns and moves a whole scenario. A camera should do the same wherever the scene stands.

use glam::{DQuat, DVec3};
use serde_json::Value;

use super::keys::SubjectKey;
use super::settings::{CameraTable, entry, preset_of};
use super::staging::Shot;
use super::{BoxKey, Scenario};
use crate::internal::document::{from_value, same_name};
use crate::internal::error::{Error, Result};

/// The presets whose `yaw_degrees` counts from the subject's facing.
pub const BEHIND_THE_FACING: [&str; 3] = ["chase", "adventure", "vehicle"];

/// A turn about +Y at the origin, and then a move.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Placement {
    pub yaw_degrees: f64,
    pub offset: [f64; 3],
}

impl Scenario {
    /// The subject's own place, facing and view are turned and moved too, where the file leaves them out.
    pub fn place(&mut self, placement: Placement) -> Result<()> {
        if self.level.is_some() || self.built_in_cells.is_some() {
            return Err(Error::new("a scenario with a `level` or cells cannot be turned or moved"));
        }
        for block in &mut self.boxes {
            placement.solid(&mut block.center, &mut block.yaw, &mut block.keys);
        }
        for round in self.spheres.iter_mut().chain(&mut self.capsules) {
            placement.solid(&mut round.center, &mut round.yaw, &mut round.keys);
        }
        self.quads.iter_mut().flat_map(|quad| &mut quad.corners).for_each(|corner| placement.point(corner));
        self.place_tracks(placement);
        self.shots.iter_mut().for_each(|shot| placement.shot(shot));
        let sequences =
            self.stored_shots.iter_mut().filter_map(Value::as_object_mut).flat_map(|by_name| by_name.values_mut());
        sequences.flat_map(items).for_each(|shot| placement.stored_shot(shot));
        for event in &mut self.events {
            event.from.iter_mut().for_each(|from| placement.point(from));
            event.camera.iter_mut().for_each(|camera| placement.camera(camera, &CameraTable::new()));
            event.cameras.iter_mut().for_each(|camera| placement.camera(camera, &self.camera));
        }
        self.cameras.iter_mut().for_each(|camera| placement.camera(camera, &self.camera));
        if self.has_setup() {
            placement.groups(&mut self.camera);
        } else if !self.has_preset("integer") {
            placement.camera(&mut self.camera, &CameraTable::new());
        }
        self.validate()
    }

    fn place_tracks(&mut self, placement: Placement) {
        if self.subject.is_empty() {
            self.subject.push(SubjectKey::default());
        }
        self.subject[0].facing.get_or_insert(0.0);
        placement.track(self.subject.iter_mut().map(|key| &mut key.position));
        for key in &mut self.subject {
            key.facing.iter_mut().for_each(|facing| *facing += placement.yaw_degrees);
            key.up.iter_mut().chain(&mut key.ground).for_each(|way| placement.direction(way));
        }
        self.water.iter_mut().for_each(|height| *height += placement.offset[1]);
        placement.track(self.target.iter_mut().map(|key| &mut key.position));
        for actor in &mut self.actors {
            placement.track(actor.keys.iter_mut().map(|key| &mut key.position));
        }
        if !(self.has_preset("chase") || self.has_preset("vehicle"))
            && let Some(first) = self.orbit.first_mut()
        {
            first.yaw.get_or_insert(0.0);
            self.orbit.iter_mut().flat_map(|key| &mut key.yaw).for_each(|yaw| *yaw += placement.yaw_degrees);
        }
    }
}

impl Placement {
    fn direction(&self, way: &mut [f64; 3]) {
        *way = (DQuat::from_rotation_y(self.yaw_degrees.to_radians()) * DVec3::from(*way)).into();
    }

    fn point(&self, point: &mut [f64; 3]) {
        self.direction(point);
        *point = (DVec3::from(*point) + DVec3::from(self.offset)).into();
    }

    /// A track starts at the origin unless its first key says otherwise.
    fn track<'a>(&self, positions: impl Iterator<Item = &'a mut Option<[f64; 3]>>) {
        for (index, position) in positions.enumerate() {
            if index == 0 {
                position.get_or_insert_default();
            }
            position.iter_mut().for_each(|point| self.point(point));
        }
    }

    fn solid(&self, center: &mut Option<[f64; 3]>, yaw: &mut f64, keys: &mut [BoxKey]) {
        *yaw += self.yaw_degrees;
        center.iter_mut().for_each(|center| self.point(center));
        for key in keys {
            key.center.iter_mut().for_each(|center| self.point(center));
            key.yaw.iter_mut().for_each(|yaw| *yaw += self.yaw_degrees);
        }
    }

    fn shot(&self, shot: &mut Shot) {
        let keys = shot.keys.iter_mut().flat_map(|key| [&mut key.eye, &mut key.look_at]);
        keys.chain([&mut shot.eye, &mut shot.look_at]).flatten().for_each(|point| self.point(point));
        shot.then.iter_mut().for_each(|next| self.shot(next));
    }

    /// `shared` lies beneath it, and has not been turned.
    /// Or one of its keys. A mark that is not a point moves with the game.
    fn stored_shot(&self, shot: &mut Value) {
        let mark = |mark: &mut Value| change(mark, |point| self.point(point));
        ["eye", "look_at"].iter().for_each(|name| field(shot, name).for_each(mark));
        ["two_shot", "over_shoulder"].iter().for_each(|name| field(shot, name).flat_map(items).for_each(mark));
        field(shot, "keys").flat_map(items).for_each(|key| self.stored_shot(key));
    }

    fn camera(&self, camera: &mut CameraTable, shared: &CameraTable) {
        let preset = preset_of(camera).or(preset_of(shared)).unwrap_or("orbit");
        if !BEHIND_THE_FACING.iter().any(|name| same_name(name, preset)) {
            let inherited = shared.iter().find(|(name, _)| same_name(name, "yaw_degrees"));
            self.yaw(entry(camera, "yaw_degrees").or_insert(inherited.map_or(0.into(), |(_, yaw)| yaw.clone())));
        }
        self.groups(camera);
    }

    fn groups(&self, camera: &mut CameraTable) {
        for (name, group) in camera {
            let is = |known: &str| same_name(name, known);
            if is("zones") || is("confine") {
                items(group).for_each(|volume| self.volume(volume));
            } else if is("fixed") {
                field(group, "eye").for_each(|eye| change(eye, |eye| self.point(eye)));
            } else if is("rail") {
                field(group, "points").flat_map(items).for_each(|point| change(point, |point| self.point(point)));
            } else if let (true, Some(chase)) = (is("chase"), group.as_object_mut()) {
                change(entry(chase, "direction").or_insert([0, 0, -1].into()), |way| self.direction(way));
            }
        }
    }

    fn volume(&self, volume: &mut Value) {
        field(volume, "center").for_each(|center| change(center, |center| self.point(center)));
        let is_a_box = field(volume, "size").next().is_some();
        if let (true, Some(table)) = (is_a_box, volume.as_object_mut()) {
            self.yaw(entry(table, "yaw").or_insert(0.into()));
        }
    }

    /// Wrapped, since settings take no more than a turn.
    fn yaw(&self, degrees: &mut Value) {
        if let Some(before) = degrees.as_f64() {
            *degrees = ((before + self.yaw_degrees) % 360.0).into();
        }
    }
}

fn items(list: &mut Value) -> impl Iterator<Item = &mut Value> {
    list.as_array_mut().into_iter().flatten()
}

fn field<'a>(table: &'a mut Value, name: &str) -> impl Iterator<Item = &'a mut Value> {
    table.as_object_mut().into_iter().flatten().filter(move |(key, _)| same_name(key, name)).map(|(_, value)| value)
}

fn change(value: &mut Value, how: impl FnOnce(&mut [f64; 3])) {
    if let Ok(mut triple) = from_value(value) {
        how(&mut triple);
        *value = triple.into();
    }
}
