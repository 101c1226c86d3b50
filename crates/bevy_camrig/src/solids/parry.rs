//! Shapes of the parry library, which both physics engines use.

/// Defines `ParryShape` for the `parry` module in scope. Each engine has a version of its own, with unrelated types.
macro_rules! define_parry_shape {
    () => {
        use bevy::math::Affine3A;
        use bevy::math::bounding::Aabb3d;
        use parry::math::Vector;
        use parry::shape::{Cuboid, Shape as AnyShape, SharedShape, Triangle, TypedShape, VoxelType};

        use super::convex::{Convex, Surface, nearest_on_triangle};
        use super::shape::{Reach, Shape};

        struct ParryShape(SharedShape);

        impl Shape for ParryShape {
            fn bounds(&self) -> Aabb3d {
                let bounds = self.0.compute_local_aabb();
                Aabb3d { min: bounds.mins.to_array().into(), max: bounds.maxs.to_array().into() }
            }

            fn parts(&self, pose: Affine3A, reach: &Reach, visit: &mut dyn FnMut(Convex)) {
                visit_parts(&*self.0, pose, reach, visit);
            }

            fn stride(&self) -> f32 {
                let cell = match self.0.as_typed_shape() {
                    TypedShape::Voxels(voxels) => voxels.voxel_size().abs().min_element(),
                    TypedShape::HeightField(field) => field.cell_width().abs().min(field.cell_height().abs()),
                    _ => f32::INFINITY,
                };
                4.0 * cell
            }
        }

        fn visit_parts(shape: &dyn AnyShape, pose: Affine3A, reach: &Reach, visit: &mut dyn FnMut(Convex)) {
            let local = reach.local_to(pose);
            let is_near = |node: &parry::partitioning::BvhNode| local.meets(node.mins(), node.maxs());
            let Aabb3d { min, max } = local.bounds();
            let region = parry::bounding_volume::Aabb::new(min.to_array().into(), max.to_array().into());
            match shape.as_typed_shape() {
                TypedShape::Triangle(triangle) => visit_triangle(triangle, pose, visit),
                TypedShape::TriMesh(mesh) => {
                    mesh.bvh().leaves(is_near).for_each(|index| visit_triangle(&mesh.triangle(index), pose, visit));
                }
                TypedShape::HeightField(field) => {
                    field.map_elements_in_local_aabb(&region, &mut |_, triangle| visit_triangle(triangle, pose, visit));
                }
                TypedShape::Polyline(line) => {
                    line.bvh().leaves(is_near).for_each(|index| visit_convex(&line.segment(index), 0.0, pose, visit));
                }
                TypedShape::Voxels(voxels) => {
                    let half_size = voxels.voxel_size().abs() / 2.0;
                    let start = voxels.voxel_at_point(local.start().to_array().into());
                    for voxel in voxels.voxels_intersecting_local_aabb(&region) {
                        // A buried voxel matters only to a query that starts in it.
                        let is_buried = voxel.state.voxel_type() == VoxelType::Interior && voxel.grid_coords != start;
                        if !is_buried && local.meets(voxel.center - half_size, voxel.center + half_size) {
                            let pose = pose * Affine3A::from_translation(vec3(voxel.center));
                            visit_convex(&Cuboid::new(half_size), 0.0, pose, visit);
                        }
                    }
                }
                TypedShape::Compound(compound) => {
                    for index in compound.bvh().leaves(is_near) {
                        let (offset, part) = &compound.shapes()[index as usize];
                        let rotation = Quat::from_array(offset.rotation.to_array());
                        let offset = Affine3A::from_rotation_translation(rotation, vec3(offset.translation));
                        visit_parts(&**part, pose * offset, reach, visit);
                    }
                }
                // parry only approximates a rounded shape's nearest point, but has the exact one of its core.
                TypedShape::RoundCuboid(it) => visit_convex(&it.inner_shape, it.border_radius, pose, visit),
                TypedShape::RoundTriangle(it) => visit_convex(&it.inner_shape, it.border_radius, pose, visit),
                TypedShape::RoundCylinder(it) => visit_convex(&it.inner_shape, it.border_radius, pose, visit),
                TypedShape::RoundCone(it) => visit_convex(&it.inner_shape, it.border_radius, pose, visit),
                TypedShape::RoundConvexPolyhedron(it) => visit_convex(&it.inner_shape, it.border_radius, pose, visit),
                _ => visit_convex(shape, 0.0, pose, visit),
            }
        }

        fn visit_triangle(triangle: &Triangle, pose: Affine3A, visit: &mut dyn FnMut(Convex)) {
            let corners = [triangle.a, triangle.b, triangle.c].map(|corner| pose.transform_point3(vec3(corner)));
            visit(&|from| nearest_on_triangle(corners, from));
        }

        fn visit_convex(core: &dyn AnyShape, border: f32, pose: Affine3A, visit: &mut dyn FnMut(Convex)) {
            let Some(inverse) = crate::affine::inverse(pose) else { return };
            visit(&|from| {
                let local = Vector::from(inverse.transform_point3(from).to_array());
                let mut found = core.project_local_point(local, false);
                if !found.point.is_finite() {
                    // The very centre of a ball has no nearest point.
                    found = core.project_local_point(local + Vector::Y * 1e-6, false);
                }
                let offset = pose.transform_vector3(vec3(found.point - local));
                let to_core = if found.is_inside { -offset.length() } else { offset.length() };
                let outward = -offset.normalize_or_zero() * to_core.signum();
                Surface { point: from + offset + outward * border, distance: to_core - border }
            });
        }

        fn vec3(vector: Vector) -> Vec3 {
            vector.to_array().into()
        }
    };
}
pub(super) use define_parry_shape;
