//! The solids of the suite, and the true distance to each.

use glam::{DQuat, DVec3, Quat, Vec3};

use super::{Feature, Suite};
use crate::OwnerId;

pub(super) const SUBJECT: OwnerId = OwnerId(1);
const STRANGER: OwnerId = OwnerId(2);

/// One collider of the suite's scene.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solid {
    /// What failures call it.
    pub name: &'static str,
    /// Its form, about its position.
    pub shape: Shape,
    /// Its centre.
    pub position: [f32; 3],
    /// A quaternion, `[x, y, z, w]`. Only a box is ever turned, and only with [`Feature::Rotation`].
    pub rotation: [f32; 4],
    /// Whose it is. Always `None` without [`Feature::Owners`].
    pub owner: Option<OwnerId>,
    /// One bit a layer. Always 1 without [`Feature::Layers`].
    pub layers: u32,
    /// Sweeps and probes must pass through it. Always false without [`Feature::Foliage`].
    pub foliage: bool,
    /// [`World::occluders`](crate::World::occluders) must report it. It may report the others too.
    pub fadeable: bool,
    /// Its hits must be marked as [moving](crate::Hit::moving), though it stays where it is through the check. Always
    /// false without [`Suite::with_moving`].
    pub moving: bool,
}

/// The form of a [`Solid`]. A suite uses only those that its features allow.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A box.
    Cuboid {
        /// Its full width, height and depth.
        size: [f32; 3],
    },
    /// With [`Feature::Curves`].
    Sphere {
        /// In metres.
        radius: f32,
    },
    /// With [`Feature::Curves`]. It is upright.
    Capsule {
        /// In metres.
        radius: f32,
        /// Between the centres of its two round ends.
        length: f32,
    },
    /// With [`Feature::Triangles`]. The position is the origin, so the corners are in world space.
    Triangles(Vec<[[f32; 3]; 3]>),
}

impl Solid {
    /// The surface in world space, for a world made of triangles. A sphere or a capsule has none.
    pub fn triangles(&self) -> Vec<[[f32; 3]; 3]> {
        match &self.shape {
            Shape::Cuboid { size } => {
                let place = |corner: Vec3| Quat::from_array(self.rotation) * (0.5 * corner * Vec3::from(*size));
                let face = |axis: usize, side: f32| {
                    let [out, u, v] = [0, 1, 2].map(|next| Vec3::AXES[(axis + next) % 3]);
                    let corners = [-u - v * side, u - v * side, u + v * side, -u + v * side];
                    quad(corners.map(|corner| (place(corner + out * side) + Vec3::from(self.position)).into()))
                };
                (0..3).flat_map(|axis| [face(axis, 1.0), face(axis, -1.0)]).flatten().collect()
            }
            Shape::Triangles(triangles) => triangles.clone(),
            Shape::Sphere { .. } | Shape::Capsule { .. } => Vec::new(),
        }
    }

    /// The solid in convex parts: itself, or each of its triangles.
    pub(super) fn parts(&self) -> Vec<Self> {
        match &self.shape {
            Shape::Triangles(all) => {
                all.iter().map(|&one| Self { shape: Shape::Triangles(vec![one]), ..self.clone() }).collect()
            }
            _ => vec![self.clone()],
        }
    }

    /// Negative inside.
    pub(super) fn distance(&self, point: DVec3) -> f64 {
        let rotation = DQuat::from_array(self.rotation.map(f64::from)).normalize();
        let point = rotation.conjugate() * (point - widen(self.position));
        match self.shape {
            Shape::Cuboid { size } => {
                let beyond = point.abs() - 0.5 * widen(size);
                beyond.max(DVec3::ZERO).length() + beyond.max_element().min(0.0)
            }
            Shape::Sphere { radius } => point.length() - f64::from(radius),
            Shape::Capsule { radius, length } => {
                let end = DVec3::Y * f64::from(0.5 * length);
                to_segment(point, -end, end) - f64::from(radius)
            }
            Shape::Triangles(ref all) => {
                all.iter().map(|one| to_triangle(point, one.map(widen))).fold(f64::MAX, f64::min)
            }
        }
    }

    fn new(name: &'static str, shape: Shape, position: [f32; 3]) -> Self {
        let rotation = Quat::IDENTITY.to_array();
        Self { name, shape, position, rotation, owner: None, layers: 1, foliage: false, fadeable: false, moving: false }
    }

    fn block(name: &'static str, min: [i16; 3], max: [i16; 3]) -> Self {
        let [min, max] = [min, max].map(|corner| Vec3::from(corner.map(f32::from)));
        Self::new(name, Shape::Cuboid { size: (max - min).into() }, min.midpoint(max).into())
    }
}

pub(super) fn solids(suite: &Suite) -> Vec<Solid> {
    let mut solids = vec![
        Solid::block("west floor", [-12, -1, -12], [0, 0, 12]),
        Solid::block("east floor", [0, -1, -12], [12, 0, 12]),
        Solid::block("back wall", [-4, 0, -5], [4, 4, -4]),
        Solid::block("side wall", [4, 0, -5], [5, 4, 0]),
        Solid::block("hanging block", [-10, 2, -10], [-6, 6, -6]),
        Solid { fadeable: true, ..Solid::block("pillar", [-3, 0, 3], [-2, 4, 4]) },
    ];
    let before_the_wall = |name, x: i16| Solid { fadeable: true, ..Solid::block(name, [x, 1, -3], [x + 1, 2, -2]) };
    let sheet = |name, triangles: &[_]| Solid::new(name, Shape::Triangles(triangles.to_vec()), [0.0; 3]);
    let slab = Solid::new("tilted slab", Shape::Cuboid { size: [3.0, 0.5, 2.0] }, [8.0, 2.5, 8.0]);
    let tilt = Quat::from_xyzw(0.2, 0.4, 0.4, 0.8).to_array();
    let optional = [
        (Feature::Owners, Solid { owner: Some(SUBJECT), ..before_the_wall("subject's crate", -4) }),
        (Feature::Owners, Solid { owner: Some(STRANGER), ..before_the_wall("stranger's crate", -2) }),
        (Feature::Layers, Solid { layers: 0b110, ..before_the_wall("crate on layers 0b110", 0) }),
        (Feature::Foliage, Solid { foliage: true, ..before_the_wall("bush", 2) }),
        (Feature::Rotation, Solid { rotation: tilt, ..slab }),
        (Feature::Curves, Solid::new("sphere", Shape::Sphere { radius: 1.0 }, [-8.0, 2.0, 8.0])),
        (Feature::Curves, Solid::new("capsule", Shape::Capsule { radius: 0.5, length: 2.0 }, [-8.0, 2.5, 2.0])),
        (
            Feature::Triangles,
            sheet("sheet", &quad([[-2.0, 1.0, 8.0], [2.0, 1.0, 8.0], [2.0, 4.0, 8.0], [-2.0, 4.0, 8.0]])),
        ),
        (Feature::Triangles, sheet("sliver", &[[[8.0, 1.0, 2.0], [8.0, 4.0, 2.0], [8.001, 2.5, 2.0]]])),
        (Feature::Triangles, sheet("triangle of no area", &[[[10.0, 1.0, 2.0], [10.0, 4.0, 2.0], [10.0, 2.5, 2.0]]])),
        (Feature::FarFromOrigin, Solid::block("far block", [5000, 0, 5000], [5002, 2, 5002])),
    ];
    solids.extend(optional.into_iter().filter(|&(feature, _)| suite.has(feature)).map(|(_, solid)| solid));
    solids.extend(suite.moving.then(|| Solid { moving: true, ..Solid::block("cart", [-1, 1, 5], [1, 3, 6]) }));
    solids
}

fn quad([a, b, c, d]: [[f32; 3]; 4]) -> [[[f32; 3]; 3]; 2] {
    [[a, b, c], [a, c, d]]
}

pub(super) fn widen(point: [f32; 3]) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

fn to_segment(point: DVec3, a: DVec3, b: DVec3) -> f64 {
    point.distance(a.lerp(b, ((point - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0)))
}

fn to_triangle(point: DVec3, [a, b, c]: [DVec3; 3]) -> f64 {
    let edges = [(a, b), (b, c), (c, a)];
    let normal = (b - a).cross(c - a).normalize_or_zero();
    if edges.iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) > 0.0) {
        return (point - a).dot(normal).abs();
    }
    edges.iter().map(|&(from, to)| to_segment(point, from, to)).fold(f64::MAX, f64::min)
}
