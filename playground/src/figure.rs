//! What people look like, and how their limbs swing. Each is one skinned mesh, seen from both sides.

use std::f32::consts::TAU;

use bevy::mesh::VertexAttributeValues;
use bevy::mesh::skinning::{SkinnedMesh, SkinnedMeshInverseBindposes};
use bevy::prelude::*;

/// Dresses an entity whose origin is at its feet, and which faces −Z.
#[derive(Component, Clone, Copy)]
#[require(Gait, Transform, Visibility)]
pub struct Figure {
    pub coat: Color,
}

#[derive(Component, Default)]
pub struct Gait {
    /// Over the ground.
    pub speed: f32,
    pub posture: Posture,
    phase: f32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Posture {
    #[default]
    Upright,
    Airborne,
    Crawling,
    Seated,
}

#[derive(Clone, Copy, PartialEq)]
enum Bone {
    Trunk,
    Cape,
    LeftLeg,
    RightLeg,
    LeftArm,
    RightArm,
}

#[derive(Component)]
struct Joint {
    bone: Bone,
    figure: Entity,
}

impl Bone {
    const ALL: [Self; 6] = [Self::Trunk, Self::Cape, Self::LeftLeg, Self::RightLeg, Self::LeftArm, Self::RightArm];

    /// Where it turns, at rest.
    fn joint(self) -> Vec3 {
        match self {
            Self::Trunk => vec3(0.0, 0.8, 0.0),
            Self::Cape => vec3(0.0, 1.36, 0.2),
            Self::LeftLeg => vec3(-0.1, 0.8, 0.0),
            Self::RightLeg => vec3(0.1, 0.8, 0.0),
            Self::LeftArm => vec3(-0.27, 1.32, 0.0),
            Self::RightArm => vec3(0.27, 1.32, 0.0),
        }
    }

    /// How far it is swung forward, in radians. `stride` runs from −1 to 1 at a walk.
    fn swing(self, gait: &Gait, stride: f32) -> f32 {
        let side = self.joint().x.signum();
        match (self, gait.posture) {
            (Self::Trunk, Posture::Crawling) => -1.45,
            (Self::Trunk, _) => 0.0,
            (Self::Cape, Posture::Crawling) => 0.0,
            (Self::Cape, _) => -0.1 * gait.speed.min(8.0) - 0.08 * stride,
            (Self::LeftArm | Self::RightArm, Posture::Crawling) => 2.4 - 0.6 * side * stride,
            (Self::LeftLeg | Self::RightLeg, Posture::Crawling) => 0.35 + 0.4 * side * stride,
            (_, Posture::Seated) => 1.35,
            (Self::LeftLeg | Self::RightLeg, _) => 0.75 * side * stride,
            (Self::LeftArm | Self::RightArm, _) => -0.6 * side * stride,
        }
    }
}

pub fn plugin(app: &mut App) {
    app.add_observer(dress).add_systems(Update, swing_limbs);
}

/// A piece of the mesh, at rest. The trunk pulls on what the bone does not.
fn part(mesh: impl Into<Mesh>, color: Color, at: Vec3, bone: Bone) -> Mesh {
    let mesh = mesh.into().translated_by(at);
    let positions = mesh.attribute(Mesh::ATTRIBUTE_POSITION).and_then(|values| values.as_float3()).unwrap_or_default();
    // The cape bends: its hem follows its own bone, and its collar the trunk.
    let pull = |height: f32| if bone == Bone::Cape { ((bone.joint().y - height) / 0.7).clamp(0.0, 1.0) } else { 1.0 };
    let weights: Vec<_> = positions.iter().map(|&[_, y, _]| [pull(y), 1.0 - pull(y), 0.0, 0.0]).collect();
    let count = weights.len();
    mesh.with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, vec![color.to_linear().to_f32_array(); count])
        .with_inserted_attribute(
            Mesh::ATTRIBUTE_JOINT_INDEX,
            VertexAttributeValues::Uint16x4(vec![[bone as u16, 0, 0, 0]; count]),
        )
        .with_inserted_attribute(Mesh::ATTRIBUTE_JOINT_WEIGHT, weights)
}

fn body(coat: Color) -> Mesh {
    let [trousers, skin, leather, straw] = [[48, 62, 92], [240, 190, 150], [110, 72, 44], [238, 200, 104]]
        .map(|[red, green, blue]| Color::srgb_u8(red, green, blue));
    let ball = |radius| Sphere::new(radius).mesh().uv(16, 10);
    let pill = |radius, length| Capsule3d::new(radius, length).mesh().longitudes(14).latitudes(8);
    let cape = Plane3d::new(Vec3::Z, vec2(0.21, 0.36)).mesh().subdivisions(4);
    let mut parts = vec![
        part(Cylinder::new(0.215, 0.06), leather, vec3(0.0, 0.88, 0.0), Bone::Trunk),
        part(cape, coat.darker(0.12), vec3(0.0, 1.0, 0.225), Bone::Cape),
        part(ball(0.165), skin, vec3(0.0, 1.56, 0.0), Bone::Trunk),
        part(ball(0.16), leather, vec3(0.0, 1.57, 0.03), Bone::Trunk),
        part(ball(0.022), trousers, vec3(-0.06, 1.58, -0.147), Bone::Trunk),
        part(ball(0.022), trousers, vec3(0.06, 1.58, -0.147), Bone::Trunk),
        part(Cylinder::new(0.27, 0.02), straw, vec3(0.0, 1.66, 0.0), Bone::Trunk),
        part(Cylinder::new(0.145, 0.11), straw, vec3(0.0, 1.72, 0.0), Bone::Trunk),
    ];
    for (leg, arm) in [(Bone::LeftLeg, Bone::LeftArm), (Bone::RightLeg, Bone::RightArm)] {
        parts.extend([
            part(pill(0.085, 0.6), trousers, leg.joint() + vec3(0.0, -0.36, 0.0), leg),
            part(Cuboid::new(0.16, 0.11, 0.27), leather, leg.joint() + vec3(0.0, -0.745, -0.04), leg),
            part(pill(0.065, 0.36), coat, arm.joint() + vec3(0.0, -0.2, 0.0), arm),
            part(ball(0.065), skin, arm.joint() + vec3(0.0, -0.48, 0.0), arm),
        ]);
    }
    let mut body = part(pill(0.21, 0.32), coat, vec3(0.0, 1.06, 0.0), Bone::Trunk);
    for part in &parts {
        body.merge(part).expect("the parts have the same attributes");
    }
    body
}

fn dress(
    added: On<Add, Figure>,
    mut commands: Commands,
    figures: Query<&Figure>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut materials: ResMut<Assets<StandardMaterial>>,
    mut bind_poses: ResMut<Assets<SkinnedMeshInverseBindposes>>,
) -> Result {
    let figure = added.entity;
    let mut joints: Vec<Entity> = Vec::new();
    for bone in Bone::ALL {
        let (parent, origin) = joints.first().map_or((figure, Vec3::ZERO), |&trunk| (trunk, Bone::Trunk.joint()));
        let joint = (Joint { bone, figure }, Transform::from_translation(bone.joint() - origin), ChildOf(parent));
        joints.push(commands.spawn(joint).id());
    }
    let inverse_bindposes = bind_poses.add(Bone::ALL.map(|bone| Mat4::from_translation(-bone.joint())).to_vec());
    let cloth = StandardMaterial { perceptual_roughness: 0.8, double_sided: true, cull_mode: None, ..default() };
    commands.spawn((
        Mesh3d(meshes.add(body(figures.get(figure)?.coat))),
        MeshMaterial3d(materials.add(cloth)),
        SkinnedMesh { inverse_bindposes, joints },
        ChildOf(figure),
    ));
    Ok(())
}

fn swing_limbs(mut gaits: Query<&mut Gait>, mut joints: Query<(&Joint, &mut Transform)>, time: Res<Time>) {
    let dt = time.delta_secs();
    for mut gait in &mut gaits {
        gait.phase = (gait.phase + gait.speed.sqrt() * 5.5 * dt) % TAU;
    }
    for (joint, mut transform) in &mut joints {
        let Ok(gait) = gaits.get(joint.figure) else { continue };
        let walking = gait.phase.sin() * (gait.speed / 3.0).min(1.2);
        let stride = if gait.posture == Posture::Airborne { 0.8 } else { walking };
        transform.rotation.smooth_nudge(&Quat::from_rotation_x(joint.bone.swing(gait, stride)), 20.0, dt);
        if joint.bone == Bone::Trunk {
            let hips = if gait.posture == Posture::Crawling { vec3(0.0, 0.33, 0.3) } else { Bone::Trunk.joint() };
            transform.translation.smooth_nudge(&hips, 20.0, dt);
        }
    }
}
