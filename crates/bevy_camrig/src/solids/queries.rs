//! Exact queries on one solid.

use bevy::math::Affine3A;
use bevy::math::bounding::BoundingVolume;
use bevy::prelude::*;
use camrig::{Contact, Hit, Probe, Sweep};

use super::convex::{Convex, Meeting, cast, way_off};
use super::shape::Reach;
use super::solid::Placed;
use crate::affine;

/// A sweep is split into no more stretches than this, however fine a shape's grid.
const MAX_STRETCHES: f32 = 256.0;

impl Placed<'_> {
    /// The parts come with `origin` as theirs, which keeps them precise far from the world's.
    fn visit_parts(&self, origin: Vec3, reach: Reach, visit: &mut dyn FnMut(Convex)) {
        self.solid.shape.parts(Affine3A::from_translation(-origin) * self.pose, &reach, visit);
    }

    /// The sweep's first meeting with it, within `length`.
    pub fn first_hit(&self, sweep: &Sweep, mut length: f32) -> Option<Hit> {
        let (from, direction) = (Vec3::from(sweep.from.position), Vec3::from(sweep.direction()));
        let stride = self.solid.shape.stride().max(length / MAX_STRETCHES);
        let mut first = None;
        let mut starts_inside = false;
        let mut searched = 0.0;
        loop {
            let end = length.min(searched + stride);
            let reach = Reach::new(direction * searched, direction * (end - searched), sweep.radius);
            self.visit_parts(from, reach, &mut |part| match cast(part, direction, length, sweep.radius) {
                Some(Meeting::AtStart) => starts_inside = true,
                Some(Meeting::After { distance, point, normal }) => {
                    length = distance;
                    first = Some(Hit::new(self.solid.id(), distance, from + point, normal));
                }
                None => {}
            });
            if starts_inside {
                return Some(Hit::at_start(self.solid.id(), sweep));
            }
            let has_more = searched < end && end < length;
            if !has_more {
                return first;
            }
            searched = end;
        }
    }

    /// Its surface nearest to the probe's centre, within `radius`.
    pub fn nearest(&self, probe: &Probe, mut radius: f32) -> Option<Contact> {
        let center = Vec3::from(probe.center.position);
        let mut nearest = None;
        self.visit_parts(center, Reach::new(Vec3::ZERO, Vec3::ZERO, radius.max(0.0)), &mut |part| {
            let surface = part(Vec3::ZERO);
            if surface.distance <= radius {
                radius = surface.distance;
                let mut contact = Contact::new(self.solid.id(), surface.distance, center + surface.point, probe);
                contact.normal = surface.outward(Vec3::ZERO).or_else(|| way_off(part)).map(Into::into);
                nearest = Some(contact);
            }
        });
        nearest
    }

    /// From a point to the middle half of its box, which stands in for the inside that a mesh does not have.
    pub fn distance_to_middle(&self, point: Vec3) -> f32 {
        let middle = affine::moved_bounds(self.solid.bounds.scale_around_center(Vec3::splat(0.5)), self.pose);
        point.distance(point.max(middle.min.into()).min(middle.max.into()))
    }

    /// Whether it is a volume that holds the point.
    pub fn encloses(&self, point: Vec3) -> bool {
        self.nearest(&Probe::new(point, 0.0), 0.0).is_some_and(|contact| contact.distance < 0.0)
    }
}
