//! Which zones the subject is in.
//!
//! Only the zones near it are tested on each frame. That list (a Verlet list) is made again once the subject has gone
//! far enough to reach another zone, so it changes the cost and never the answer.

use std::collections::BinaryHeap;

use glam::{Quat, Vec3};

#[cfg(feature = "save")]
use crate::bytes::{Layout, Reader, Saved};
use crate::settings::{Volume, Zone};

/// Metres. A zone that has been entered holds until the body is this far outside it.
const HOLD: f32 = 0.5;
/// Metres that the body may go before the near zones are listed again.
const RANGE: f32 = 4.0;

#[derive(Clone, Debug)]
struct Watched {
    volume: Volume,
    yaw_degrees: f32,
    camera: usize,
    /// Whether the body was in it in the last good frame.
    held: bool,
    /// The same, in the frame that is running.
    inside: bool,
    is_near: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Zones {
    /// In the order of their cameras.
    all: Vec<Watched>,
    /// A sphere round each, kept apart so that listing reads little memory.
    bounds: Vec<(Vec3, f32)>,
    /// The zones that have names, in order of name.
    named: Vec<(String, usize)>,
    near: Vec<usize>,
    /// Where the body was when `near` was listed.
    listed_at: Option<Vec3>,
}

impl Zones {
    pub fn new(zones: &[(usize, Zone)]) -> Self {
        let watch = |&(camera, ref zone): &(usize, Zone)| Watched {
            volume: zone.volume(),
            yaw_degrees: zone.yaw_degrees,
            camera,
            held: false,
            inside: false,
            is_near: false,
        };
        let all: Vec<Watched> = zones.iter().map(watch).collect();
        let bounds = all.iter().map(|one| (one.volume.center, one.volume.half_size.length() + one.volume.radius));
        // A heap sorts in a tenth of the code that `sort` takes.
        let named: BinaryHeap<_> =
            zones.iter().zip(0..).filter_map(|((_, zone), index)| Some((zone.name.clone()?, index))).collect();
        let named = named.into_sorted_vec();
        Self { bounds: bounds.collect(), named, near: Vec::with_capacity(all.len()), all, listed_at: None }
    }

    /// Each zone's centre and yaw.
    pub fn places(&self) -> impl Iterator<Item = (Vec3, f32)> {
        self.all.iter().map(|one| (one.volume.center, one.yaw_degrees))
    }

    /// The zones that hold the body: each one's camera, and its place among that camera's zones.
    pub fn held(&self) -> impl Iterator<Item = (usize, usize)> {
        let held = self.all.iter().enumerate().filter(|(_, one)| one.held);
        held.map(|(index, one)| (one.camera, index - self.first_of(one.camera)))
    }

    /// Takes the body to be in one of a camera's zones, if it has that many.
    pub fn hold(&mut self, camera: usize, place: usize) {
        let index = self.first_of(camera).saturating_add(place);
        if let Some(one) = self.all.get_mut(index).filter(|one| one.camera == camera) {
            (one.held, self.listed_at) = (true, None);
        }
    }

    /// The cameras whose zones the body is in. One may come more than once.
    pub fn cameras(&self) -> impl Iterator<Item = usize> {
        self.near.iter().map(|&index| &self.all[index]).filter(|one| one.inside).map(|one| one.camera)
    }

    /// Returns whether the body went into or out of any.
    pub fn update(&mut self, body: Vec3) -> bool {
        if self.listed_at.is_none_or(|at| at.distance_squared(body) > RANGE * RANGE) {
            self.list_near(body);
        }
        let mut changed = false;
        for &index in &self.near {
            let one = &mut self.all[index];
            let inside = one.volume.distance(body) <= if one.held { HOLD } else { 0.0 };
            changed |= std::mem::replace(&mut one.inside, inside) != inside;
        }
        changed
    }

    /// The frame was good.
    pub fn commit(&mut self) {
        for &index in &self.near {
            self.all[index].held = self.all[index].inside;
        }
    }

    /// Returns whether any has that name.
    pub fn place(&mut self, name: &str, center: Vec3, yaw_degrees: f32) -> bool {
        let first = self.named.partition_point(|(other, _)| other.as_str() < name);
        let count = self.named[first..].iter().take_while(|(other, _)| other == name).count();
        (first..first + count).for_each(|place| self.put(self.named[place].1, center, yaw_degrees));
        count > 0
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.listed_at = None;
        for index in 0..self.all.len() {
            self.put(index, self.all[index].volume.center + offset, self.all[index].yaw_degrees);
        }
    }

    fn put(&mut self, index: usize, center: Vec3, yaw_degrees: f32) {
        let one = &mut self.all[index];
        one.volume = Volume { center, rotation: Quat::from_rotation_y(yaw_degrees.to_radians()), ..one.volume };
        (one.yaw_degrees, self.bounds[index].0) = (yaw_degrees, center);
        if !one.is_near && self.listed_at.is_some_and(|at| is_in_range(self.bounds[index], at)) {
            one.is_near = true;
            self.near.push(index);
        }
    }

    fn first_of(&self, camera: usize) -> usize {
        self.all.partition_point(|one| one.camera < camera)
    }

    fn list_near(&mut self, body: Vec3) {
        let is_occupied = |one: &Watched| one.held || one.inside;
        if self.listed_at.replace(body).is_none() {
            self.near.clear();
            self.near.extend(0..self.all.len());
        }
        // Those that hold the body stay, so that they are seen to be left.
        self.near.retain(|&index| {
            let one = &mut self.all[index];
            one.is_near = is_occupied(one);
            one.is_near
        });
        for (index, _) in self.bounds.iter().enumerate().filter(|(_, bounds)| is_in_range(**bounds, body)) {
            if !std::mem::replace(&mut self.all[index].is_near, true) {
                self.near.push(index);
            }
        }
    }
}

/// What is saved of a zone: its centre, its yaw, and whether it holds the body.
#[cfg(feature = "save")]
type Running = (Vec3, f32, bool);

#[cfg(feature = "save")]
impl Zones {
    pub const LAYOUT: Layout = Running::LAYOUT;

    pub fn write(&self, out: &mut Vec<u8>) {
        self.all.iter().for_each(|one| Running::write(&(one.volume.center, one.yaw_degrees, one.held), out));
    }

    pub fn read(&mut self, from: &mut Reader<'_>) -> Option<()> {
        for index in 0..self.all.len() {
            let (center, yaw_degrees, held) = from.read::<Running>()?;
            self.put(index, center, yaw_degrees);
            self.all[index].held = held;
        }
        Some(())
    }
}

/// Whether a body that starts here could reach the sphere before the list is made again, with room for rounding.
fn is_in_range((center, radius): (Vec3, f32), body: Vec3) -> bool {
    center.distance_squared(body) <= (radius + RANGE).powi(2) * 1.01
}
