//! The physics engine's own queries.

use camrig::{ColliderId, Contact, Hit, Probe, Sweep};
use godot::classes::{BoxShape3D, PhysicsDirectSpaceState3D, PhysicsShapeQueryParameters3D, SphereShape3D};
use godot::prelude::*;

/// A cast is repeated from its safe end, until that is this close to its unsafe one.
const PRECISION: f32 = 0.001;
const MOST_CASTS: usize = 5;
/// A search for shapes reaches this much further than its query, since Jolt rounds their edges off.
const SEARCH_MARGIN: f32 = 0.05;
pub const MOST_NEARBY: usize = 128;

/// Shapes and parameters for queries, which are costly to make.
pub struct Tools {
    sphere: Gd<SphereShape3D>,
    cuboid: Gd<BoxShape3D>,
    query: Gd<PhysicsShapeQueryParameters3D>,
}

impl Default for Tools {
    fn default() -> Self {
        Self {
            sphere: SphereShape3D::new_gd(),
            cuboid: BoxShape3D::new_gd(),
            query: PhysicsShapeQueryParameters3D::new_gd(),
        }
    }
}

pub struct Engine<'a> {
    pub space: Gd<PhysicsDirectSpaceState3D>,
    pub tools: &'a mut Tools,
}

/// One shape of a body.
#[derive(Clone, Copy, PartialEq)]
pub struct Part {
    pub collider: ColliderId,
    pub body: Rid,
    pub shape: i32,
}

/// The surface that a sphere is deepest in.
struct Surface {
    collider: ColliderId,
    point: Vector3,
    normal: Vector3,
}

impl Engine<'_> {
    /// Holds for the queries that follow.
    pub fn filter(&mut self, layers: u32, ignored: &Array<Rid>) {
        self.tools.query.set_collision_mask(layers);
        self.tools.query.set_exclude(ignored);
    }

    /// What lies in a box round the sweep. A mesh may be listed many times.
    pub fn nearby(&mut self, sweep: &Sweep<'_>) -> Vec<Part> {
        let Tools { cuboid, query, .. } = self.tools;
        let (along, width) = (Vector3::from_array(sweep.direction()), 2.0 * (sweep.radius + SEARCH_MARGIN));
        let across = along.cross(if along.y.abs() < 0.7 { Vector3::UP } else { Vector3::RIGHT }).normalized();
        let middle = Vector3::from_array(sweep.from.position).lerp(Vector3::from_array(sweep.to), 0.5);
        cuboid.set_size(Vector3::new(sweep.length() + width, width, width));
        query.set_shape(&*cuboid);
        query.set_transform(Transform3D::new(Basis::from_cols(along, across, along.cross(across)), middle));
        query.set_motion(Vector3::ZERO);
        let found = self.space.intersect_shape_ex(&*query).max_results(MOST_NEARBY as i32).done();
        let part = |found: VarDictionary| {
            Some(Part { collider: collider(&found)?, body: found.get("rid")?.to(), shape: found.get("shape")?.to() })
        };
        found.iter_shared().filter_map(part).collect()
    }

    pub fn sweep(&mut self, sweep: &Sweep<'_>) -> Option<Hit> {
        let (from, direction) = (Vector3::from_array(sweep.from.position), Vector3::from_array(sweep.direction()));
        // A cast passes through what it starts in.
        if let Some(surface) = self.deepest(from, sweep.radius) {
            return Some(Hit::at_start(surface.collider, sweep));
        }
        let distance = self.cast(from, direction, sweep.length(), sweep.radius)?;
        let stop = from + direction * distance;
        let touched = [2.0, 10.0].into_iter().find_map(|slack| self.deepest(stop, sweep.radius + slack * PRECISION));
        let ahead = Surface { collider: ColliderId(0), point: stop + direction * sweep.radius, normal: -direction };
        let Surface { collider, point, normal } = touched.unwrap_or(ahead);
        Some(Hit::new(collider, distance, point.to_array(), normal.to_array()))
    }

    pub fn nearest(&mut self, probe: &Probe<'_>) -> Option<Contact> {
        let center = Vector3::from_array(probe.center.position);
        let Surface { collider, point, normal } = self.deepest(center, probe.radius)?;
        let mut contact = Contact::new(collider, (center - point).dot(normal), point.to_array(), probe);
        contact.normal = Some(normal.to_array());
        Some(contact)
    }

    fn place_sphere(&mut self, center: Vector3, radius: f32, motion: Vector3) {
        let Tools { sphere, query, .. } = self.tools;
        sphere.set_radius(radius);
        query.set_shape(&*sphere);
        query.set_transform(Transform3D::new(Basis::IDENTITY, center));
        query.set_motion(motion);
    }

    fn deepest(&mut self, center: Vector3, radius: f32) -> Option<Surface> {
        self.place_sphere(center, radius, Vector3::ZERO);
        let found = self.space.get_rest_info(&self.tools.query);
        Some(Surface {
            collider: collider(&found)?,
            point: found.get("point")?.to(),
            normal: found.get("normal")?.to(),
        })
    }

    /// How far the sphere goes before it meets something. `cast_motion` bisects, so one cast stops short.
    fn cast(&mut self, from: Vector3, direction: Vector3, length: f32, radius: f32) -> Option<f32> {
        let (mut safe, mut span) = (0.0, length);
        for cast in 0..MOST_CASTS {
            self.place_sphere(from + direction * safe, radius, direction * span);
            let shares = self.space.cast_motion(&self.tools.query);
            let &[free, blocked] = shares.as_slice() else { break };
            if free >= 1.0 {
                return (cast > 0).then_some(safe);
            }
            let doubt = span * (blocked - free);
            safe += span * free;
            if doubt < PRECISION {
                break;
            }
            // Past the unsafe end, where the sphere may only just touch.
            span = 2.0 * doubt;
        }
        Some(safe.min(length))
    }
}

fn collider(found: &VarDictionary) -> Option<ColliderId> {
    Some(ColliderId(found.get("collider_id")?.to::<i64>() as u64))
}
