//! The same solid, as each back end's users would make it.

use bevy::asset::RenderAssetUsages;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use bevy_camrig::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Backend {
    Meshes,
    #[cfg(feature = "avian")]
    Avian,
    #[cfg(feature = "rapier")]
    Rapier,
}

/// Makes a module with one test for each back end, out of a function that takes one.
macro_rules! for_each_backend {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn meshes() {
                super::$test($crate::backends::Backend::Meshes);
            }

            #[test]
            #[cfg(feature = "avian")]
            fn avian() {
                super::$test($crate::backends::Backend::Avian);
            }

            #[test]
            #[cfg(feature = "rapier")]
            fn rapier() {
                super::$test($crate::backends::Backend::Rapier);
            }
        }
    )*};
}
pub(crate) use for_each_backend;

pub enum Form {
    Cuboid(Vec3),
    Sphere(f32),
    Capsule { radius: f32, length: f32 },
    Triangles(Vec<[[f32; 3]; 3]>),
}

impl Form {
    pub fn mesh(&self) -> Mesh {
        match *self {
            Self::Cuboid(size) => Cuboid::from_size(size).into(),
            Self::Sphere(radius) => Sphere::new(radius).into(),
            Self::Capsule { radius, length } => Capsule3d::new(radius, length).into(),
            Self::Triangles(ref all) => Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::all())
                .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, all.as_flattened().to_vec()),
        }
    }
}

#[cfg(any(feature = "avian", feature = "rapier"))]
fn indexed(triangles: &[[[f32; 3]; 3]]) -> (Vec<Vec3>, Vec<[u32; 3]>) {
    let indices = (0..triangles.len() as u32).map(|index| [0, 1, 2].map(|corner| 3 * index + corner));
    (triangles.as_flattened().iter().copied().map(Vec3::from).collect(), indices.collect())
}

impl Backend {
    pub fn has_volumes(self) -> bool {
        self != Self::Meshes
    }

    pub fn add_physics(self, app: &mut App) {
        match self {
            Self::Meshes => app,
            #[cfg(feature = "avian")]
            Self::Avian => app.add_plugins(avian3d::PhysicsPlugins::default()),
            #[cfg(feature = "rapier")]
            Self::Rapier => app.add_plugins(<bevy_rapier3d::plugin::RapierPhysicsPlugin>::default()),
        };
    }

    pub fn make_solid(self, mut entity: EntityWorldMut, form: &Form, layers: u32) {
        match self {
            Self::Meshes => {
                let mesh = entity.resource_mut::<Assets<Mesh>>().add(form.mesh());
                entity.insert((Mesh3d(mesh), CameraSolid::on_layers(layers)));
            }
            #[cfg(feature = "avian")]
            Self::Avian => {
                use avian3d::prelude::*;
                let collider = match *form {
                    Form::Cuboid(size) => Collider::cuboid(size.x, size.y, size.z),
                    Form::Sphere(radius) => Collider::sphere(radius),
                    Form::Capsule { radius, length } => Collider::capsule(radius, length),
                    Form::Triangles(ref all) => {
                        let (corners, indices) = indexed(all);
                        Collider::trimesh(corners, indices)
                    }
                };
                entity.insert((collider, CollisionLayers::new(layers, LayerMask::ALL)));
            }
            #[cfg(feature = "rapier")]
            Self::Rapier => {
                use bevy_rapier3d::prelude::*;
                let collider = match *form {
                    Form::Cuboid(size) => Collider::cuboid(size.x / 2.0, size.y / 2.0, size.z / 2.0),
                    Form::Sphere(radius) => Collider::ball(radius),
                    Form::Capsule { radius, length } => Collider::capsule_y(length / 2.0, radius),
                    Form::Triangles(ref all) => {
                        let (corners, indices) = indexed(all);
                        Collider::trimesh(corners, indices).unwrap()
                    }
                };
                entity.insert((collider, CollisionGroups::new(Group::from_bits_retain(layers), Group::ALL)));
            }
        }
    }
}
