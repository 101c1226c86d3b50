//! Short words for placing coloured shapes.

use avian3d::prelude::*;
use bevy::ecs::system::SystemParam;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;

/// An sRGB colour, as `0xRRGGBB`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Paint(pub u32);

impl Paint {
    pub const GRASS: Self = Self(0x7d_a4_4f);
    pub const PLASTER: Self = Self(0xf0_dd_b8);
    pub const MARBLE: Self = Self(0xf2_ec_de);
    pub const STONE: Self = Self(0xb3_a5_8e);
    pub const GRANITE: Self = Self(0x8d_84_7a);
    pub const WOOD: Self = Self(0x8a_5a_36);
    pub const TEAL: Self = Self(0x2b_7f_86);
    pub const IRON: Self = Self(0x3c_40_48);
    pub const PAVING: [Self; 3] = [Self(0xd6_c3_a0), Self(0xcb_b6_92), Self(0xde_cd_ae)];
    pub const TILES: [Self; 3] = [Self(0xc2_5b_3a), Self(0xb4_50_33), Self(0xcc_6a_44)];
    pub const LEAVES: [Self; 3] = [Self(0x3f_7d_3a), Self(0x55_93_3f), Self(0x33_6b_3c)];

    pub fn color(self) -> Color {
        let [_, red, green, blue] = self.0.to_be_bytes();
        Color::srgb_u8(red, green, blue)
    }

    /// One of the paints, scattered so that neighbours differ without a pattern.
    pub fn pick(paints: [Self; 3], seed: i32) -> Self {
        paints[(scatter(seed) * 3.0) as usize % 3]
    }
}

/// A number from 0 to 1 that jumps about with the seed.
pub fn scatter(seed: i32) -> f32 {
    let mixed = (seed as u32).wrapping_add(17).wrapping_mul(0x9e37_79b9);
    ((mixed ^ (mixed >> 15)).wrapping_mul(0x85eb_ca6b) >> 8) as f32 / (1 << 24) as f32
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Form {
    Cube,
    Cylinder,
    Blob,
    /// Three blobs in one mesh, so that they fade together.
    Bush,
    /// A gable, with its ridge along Z.
    Prism,
}

impl Form {
    /// One metre across.
    fn mesh(self) -> Mesh {
        match self {
            Self::Cube => Cuboid::default().into(),
            Self::Cylinder => Cylinder::new(0.5, 1.0).mesh().resolution(14).build(),
            Self::Blob => Sphere::new(0.5).mesh().ico(1).expect("one subdivision is within the limit"),
            Self::Bush => {
                let mut bush = Self::Blob.mesh();
                for (foot, size) in [(vec3(0.42, -0.48, 0.1), 0.62), (vec3(-0.3, -0.48, 0.36), 0.54)] {
                    bush.merge(&Self::Blob.mesh().transformed_by(standing(foot, size, size))).expect("blobs are alike");
                }
                bush
            }
            Self::Prism => {
                Extrusion::new(Triangle2d::new(vec2(-0.5, -0.5), vec2(0.5, -0.5), vec2(0.0, 0.5)), 1.0).into()
            }
        }
    }

    fn collider(self) -> Collider {
        match self {
            Self::Cube => Collider::cuboid(1.0, 1.0, 1.0),
            Self::Cylinder => Collider::cylinder(0.5, 1.0),
            _ => Collider::convex_hull_from_mesh(&self.mesh()).expect("the forms have volume"),
        }
    }
}

/// Shapes share their meshes and materials, as they would in a game: a fade must not spread between them.
#[derive(SystemParam)]
pub struct Builder<'w, 's> {
    pub commands: Commands<'w, 's>,
    meshes: ResMut<'w, Assets<Mesh>>,
    materials: ResMut<'w, Assets<StandardMaterial>>,
    forms: Local<'s, HashMap<Form, Handle<Mesh>>>,
    paints: Local<'s, HashMap<Paint, Handle<StandardMaterial>>>,
}

/// The place of a form that fills the box between two corners.
pub fn between(a: [f32; 3], b: [f32; 3]) -> Transform {
    let (a, b) = (Vec3::from(a), Vec3::from(b));
    Transform::from_translation(a.midpoint(b)).with_scale((b - a).abs())
}

/// The place of a form that stands on `foot`.
pub fn standing(foot: Vec3, width: f32, height: f32) -> Transform {
    Transform::from_translation(foot + Vec3::Y * height / 2.0).with_scale(vec3(width, height, width))
}

impl Builder<'_, '_> {
    /// Something to look at, which nothing collides with.
    pub fn decor(&mut self, form: Form, paint: Paint, place: Transform) -> EntityCommands<'_> {
        let faceted = || form.mesh().with_duplicated_vertices().with_computed_flat_normals();
        let mesh = self.forms.entry(form).or_insert_with(|| self.meshes.add(faceted())).clone();
        let matte = StandardMaterial { perceptual_roughness: 0.9, reflectance: 0.2, ..paint.color().into() };
        let material = self.paints.entry(paint).or_insert_with(|| self.materials.add(matte)).clone();
        self.commands.spawn((Mesh3d(mesh), MeshMaterial3d(material), place))
    }

    pub fn solid(&mut self, form: Form, paint: Paint, place: Transform) -> EntityCommands<'_> {
        let mut entity = self.decor(form, paint, place);
        entity.insert((RigidBody::Static, form.collider()));
        entity
    }

    pub fn block(&mut self, paint: Paint, a: [f32; 3], b: [f32; 3]) -> EntityCommands<'_> {
        self.solid(Form::Cube, paint, between(a, b))
    }

    pub fn lamp(&mut self, at: Vec3) {
        let color = Color::srgb(1.0, 0.78, 0.5);
        let glow = self.materials.add(StandardMaterial { emissive: color.to_linear() * 6.0, ..color.into() });
        let light = PointLight { color, intensity: 220_000.0, range: 7.0, ..default() };
        self.commands.spawn((light, Transform::from_translation(at - Vec3::Y * 0.5)));
        let place = Transform::from_translation(at).with_scale(Vec3::splat(0.22));
        self.decor(Form::Blob, Paint::MARBLE, place).insert(MeshMaterial3d(glow));
    }
}
