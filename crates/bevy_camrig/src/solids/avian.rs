//! The Avian back end.

use std::sync::Arc;

use avian3d::parry;
use avian3d::prelude::{Collider, ColliderDisabled, CollisionLayers, PhysicsSystems, RigidBody, Sensor};
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;

use super::shape::{Body, Fit};
use super::stale::{watch_presence, watch_value};
use crate::hierarchy::Hierarchy;
use crate::sets::CamrigSystems;

super::parry::define_parry_shape!();

pub(super) fn plugin(app: &mut App) {
    app.configure_sets(PostUpdate, CamrigSystems::Solids.after(PhysicsSystems::Writeback));
    watch_value::<Collider, ()>(app);
    watch_presence::<ColliderDisabled>(app);
    watch_presence::<CollisionLayers>(app);
    watch_presence::<RigidBody>(app);
    watch_presence::<Sensor>(app);
}

type Parts = (&'static Collider, Option<&'static CollisionLayers>, Has<Sensor>);

#[derive(SystemParam)]
pub(super) struct AvianBodies<'w, 's> {
    colliders: Query<'w, 's, Parts, Without<ColliderDisabled>>,
    rigid_bodies: Query<'w, 's, (Entity, &'static RigidBody)>,
}

impl AvianBodies<'_, '_> {
    /// In Avian, a disabled rigid body's colliders are still solid.
    pub fn get(&self, entity: Entity, hierarchy: &Hierarchy) -> Option<Body> {
        let (collider, layers, is_sensor) = self.colliders.get(entity).ok()?;
        let rigid_body = hierarchy.lineage(entity).find_map(|entity| self.rigid_bodies.get(entity).ok());
        Some(Body {
            // Avian never mirrors a shape.
            shape: Arc::new(ParryShape(collider.shape_scaled().clone())),
            fit: Fit::Unscaled,
            layers: layers.copied().unwrap_or_default().memberships.0,
            is_sensor,
            rigid_body: rigid_body.filter(|(_, kind)| !kind.is_static()).map(|(entity, _)| entity),
        })
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use camrig::Sweep;

    use super::super::solid::{Placed, Solid};
    use super::*;

    struct Counted(ParryShape, Arc<AtomicUsize>);

    impl Shape for Counted {
        fn bounds(&self) -> Aabb3d {
            self.0.bounds()
        }

        fn parts(&self, pose: Affine3A, reach: &Reach, visit: &mut dyn FnMut(Convex)) {
            self.0.parts(pose, reach, &mut |part| {
                self.1.fetch_add(1, Ordering::Relaxed);
                visit(part);
            });
        }

        fn list(&self, id: ColliderId, pose: Affine3A, reach: &Reach, found: &mut dyn FnMut(camrig::RecordedSolid)) {
            self.0.list(id, pose, reach, found);
        }

        fn stride(&self) -> f32 {
            self.0.stride()
        }
    }

    #[test]
    fn a_sweep_into_a_hill_of_voxels_visits_only_those_at_its_face() {
        let columns = (-5..45).flat_map(|x| (-5..45).map(move |z| (x, z)));
        let cells: Vec<_> = columns.flat_map(|(x, z)| (-5..(x + z) / 2).map(move |y| ivec3(x, y, z))).collect();
        let hill = ParryShape(Collider::voxels(Vec3::splat(0.1), &cells).shape().clone());
        let visits = Arc::new(AtomicUsize::new(0));
        let shape = Arc::new(Counted(hill, visits.clone()));
        let body = Body { shape, fit: Fit::Unscaled, layers: 1, is_sensor: false, rigid_body: None };
        let solid = Solid::new(Entity::PLACEHOLDER, body, Affine3A::IDENTITY, None).unwrap();
        let placed = Placed { solid: &solid, pose: Affine3A::IDENTITY, is_moving: false };

        let sweep = Sweep::new([0.0, 1.5, 0.0], [3.0, 0.7, 3.0], 0.15);
        let hit = placed.first_hit(&sweep, sweep.length()).unwrap();
        let visits = visits.load(Ordering::Relaxed);
        println!("{visits} voxels visited");
        assert!(visits < 100, "{visits}");

        let center = Vec3::from(sweep.from.position) + Vec3::from(sweep.direction()) * hit.distance;
        let gap = |cell: &IVec3| center.distance(center.clamp(cell.as_vec3() * 0.1, (cell + 1).as_vec3() * 0.1));
        let least_gap = cells.iter().map(gap).fold(f32::INFINITY, f32::min);
        assert!((least_gap - 0.15).abs() < 1e-3, "it stopped {least_gap} m from the hill");

        let buried = Sweep::new([3.0, 0.5, 3.0], [3.0, 0.6, 3.0], 0.15);
        assert_eq!(placed.first_hit(&buried, buried.length()).map(|hit| hit.normal), Some(None));
    }
}
