//! Shapes of the parry library, which both physics engines use.

/// Defines `ParryShape` for the `parry` module in scope. Each engine has a version of its own, with unrelated types.
macro_rules! define_parry_shape {
    () => {
        use bevy::math::Affine3A;
        use bevy::math::bounding::Aabb3d;
        use camrig::ColliderId;
        use parry::math::Vector;
        use parry::shape::{Cuboid, Shape as AnyShape, SharedShape, TypedShape, VoxelType};

        use super::convex::{Convex, Surface, nearest_on_triangle};
        use super::shape::{Reach, Shape};

        struct ParryShape(SharedShape);

        impl Shape for ParryShape {
            fn bounds(&self) -> Aabb3d {
                let bounds = self.0.compute_local_aabb();
                Aabb3d { min: bounds.mins.to_array().into(), max: bounds.maxs.to_array().into() }
            }

            fn parts(&self, pose: Affine3A, reach: &Reach, visit: &mut dyn FnMut(Convex)) {
                split(&*self.0, pose, reach, &mut |part, pose| visit_part(part, pose, visit));
            }

            fn list(
                &self,
                id: ColliderId,
                pose: Affine3A,
                reach: &Reach,
                found: &mut dyn FnMut(camrig::RecordedSolid),
            ) {
                split(&*self.0, pose, reach, &mut |part, pose| list_part(id, part, pose, reach, found));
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

        /// Calls `found` with each convex part of a shape that may be within reach, and its pose.
        fn split(shape: &dyn AnyShape, pose: Affine3A, reach: &Reach, found: &mut dyn FnMut(&dyn AnyShape, Affine3A)) {
            let local = reach.local_to(pose);
            let is_near = |node: &parry::partitioning::BvhNode| local.meets(node.mins(), node.maxs());
            let Aabb3d { min, max } = local.bounds();
            let region = parry::bounding_volume::Aabb::new(min.to_array().into(), max.to_array().into());
            match shape.as_typed_shape() {
                TypedShape::TriMesh(mesh) => {
                    mesh.bvh().leaves(is_near).for_each(|index| found(&mesh.triangle(index), pose));
                }
                TypedShape::HeightField(field) => {
                    field.map_elements_in_local_aabb(&region, &mut |_, triangle| found(triangle, pose));
                }
                TypedShape::Polyline(line) => {
                    line.bvh().leaves(is_near).for_each(|index| found(&line.segment(index), pose));
                }
                TypedShape::Voxels(voxels) => {
                    let half_size = voxels.voxel_size().abs() / 2.0;
                    let start = voxels.voxel_at_point(local.start().to_array().into());
                    for voxel in voxels.voxels_intersecting_local_aabb(&region) {
                        // A buried voxel matters only to a query that starts in it.
                        let is_buried = voxel.state.voxel_type() == VoxelType::Interior && voxel.grid_coords != start;
                        if !is_buried && local.meets(voxel.center - half_size, voxel.center + half_size) {
                            found(&Cuboid::new(half_size), pose * Affine3A::from_translation(vec3(voxel.center)));
                        }
                    }
                }
                TypedShape::Compound(compound) => {
                    for index in compound.bvh().leaves(is_near) {
                        let (offset, part) = &compound.shapes()[index as usize];
                        let rotation = Quat::from_array(offset.rotation.to_array());
                        let offset = Affine3A::from_rotation_translation(rotation, vec3(offset.translation));
                        split(&**part, pose * offset, reach, found);
                    }
                }
                _ => found(shape, pose),
            }
        }

        /// A rounded shape's core, and the radius of its border.
        fn core_of(shape: &dyn AnyShape) -> (&dyn AnyShape, f32) {
            match shape.as_typed_shape() {
                TypedShape::RoundCuboid(it) => (&it.inner_shape, it.border_radius),
                TypedShape::RoundTriangle(it) => (&it.inner_shape, it.border_radius),
                TypedShape::RoundCylinder(it) => (&it.inner_shape, it.border_radius),
                TypedShape::RoundCone(it) => (&it.inner_shape, it.border_radius),
                TypedShape::RoundConvexPolyhedron(it) => (&it.inner_shape, it.border_radius),
                _ => (shape, 0.0),
            }
        }

        fn visit_part(part: &dyn AnyShape, pose: Affine3A, visit: &mut dyn FnMut(Convex)) {
            if let TypedShape::Triangle(triangle) = part.as_typed_shape() {
                let corners = triangle.vertices().map(|corner| pose.transform_point3(vec3(corner)));
                return visit(&|from| nearest_on_triangle(corners, from));
            }
            // parry only approximates a rounded shape's nearest point, but has the exact one of its core.
            let (core, border) = core_of(part);
            visit_convex(core, border, pose, visit);
        }

        /// A recording has no cylinders or cones, so those are faceted. Of rounded shapes, only a box keeps its border.
        fn list_part(
            id: ColliderId,
            part: &dyn AnyShape,
            pose: Affine3A,
            reach: &Reach,
            found: &mut dyn FnMut(camrig::RecordedSolid),
        ) {
            const FACETS: u32 = 16;
            let place = |point: Vector| pose.transform_point3(vec3(point));
            let (core, border) = core_of(part);
            let (corners, faces) = match core.as_typed_shape() {
                TypedShape::Cuboid(it) => {
                    let size = 2.0 * (vec3(it.half_extents) + border);
                    let rotation = crate::affine::rotation(pose).unwrap_or_default();
                    return found(camrig::RecordedSolid::cuboid(id, pose.translation, size, rotation));
                }
                TypedShape::Ball(it) => return found(camrig::RecordedSolid::sphere(id, pose.translation, it.radius)),
                TypedShape::Capsule(it) => {
                    return found(camrig::RecordedSolid::capsule(
                        id,
                        place(it.segment.a),
                        place(it.segment.b),
                        it.radius,
                    ));
                }
                TypedShape::HalfSpace(it) => {
                    let (normal, region) =
                        (pose.transform_vector3(vec3(it.normal)).normalize_or(Vec3::Y), reach.bounds());
                    let side = region.min.distance(region.max);
                    let height = Vec3::from(reach.start() - pose.translation).dot(normal);
                    let center = Vec3::from(reach.start()) - normal * (height + side / 2.0);
                    let rotation = Quat::from_rotation_arc(Vec3::Y, normal);
                    return found(camrig::RecordedSolid::cuboid(id, center, [side; 3], rotation));
                }
                TypedShape::Segment(it) => (vec![it.a, it.b], vec![[0, 1, 1]]),
                TypedShape::Triangle(it) => (it.vertices().to_vec(), vec![[0, 1, 2]]),
                TypedShape::Cylinder(it) => it.to_trimesh(FACETS),
                TypedShape::Cone(it) => it.to_trimesh(FACETS),
                TypedShape::ConvexPolyhedron(it) => it.to_trimesh(),
                _ => part.compute_local_aabb().to_trimesh(),
            };
            for face in faces {
                found(camrig::RecordedSolid::triangle(id, face.map(|index| place(corners[index as usize]))));
            }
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
