//! The things that can be added to a world.

use camrig::{ColliderId, Filter, OwnerId, RecordedSolid};
use glam::{DQuat, DVec3, Vec3};

use crate::exact::{Ball, Capsule, Closest, Convex, Cuboid, Line, Meeting, Reach};
use crate::pose::Placement;
use crate::tree::{Aabb, SweepCull};
use crate::{Mesh, Pose};

pub(crate) const DEFAULT_LAYERS: u32 = 1;

/// A shape to [add](crate::MeshWorld::add) to a world, with its pose and how the camera treats it.
///
/// Boxes, spheres and capsules are volumes: a query that starts in one is told so, and the way out. The sign of a size
/// is ignored. A collider whose size or pose is not finite meets nothing.
///
/// ```
/// # use camrig_mesh::Collider;
/// let player = Collider::capsule(0.3, 1.2).at([0.0, 0.9, 0.0]).owner(camrig::OwnerId(1));
/// let bush = Collider::sphere(0.8).at([3.0, 0.5, 2.0]).foliage();
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Collider {
    shape: Shape,
    pose: Pose,
    owner: Option<OwnerId>,
    layers: u32,
    foliage: bool,
    fadeable: bool,
}

#[derive(Clone, Debug)]
enum Shape {
    Cuboid(Cuboid),
    Capsule(Capsule),
    Mesh(Mesh),
}

impl Collider {
    /// A box of this full width, height and depth, centred on its pose.
    pub fn cuboid(size: impl Into<[f32; 3]>) -> Self {
        Self::new(Shape::Cuboid(Cuboid { half_size: 0.5 * Vec3::from(size.into()).abs().as_dvec3() }))
    }

    /// A sphere, centred on its pose.
    pub fn sphere(radius: f32) -> Self {
        Self::capsule(radius, 0.0)
    }

    /// An upright capsule, centred on its pose. `length` is between the centres of its two round ends.
    pub fn capsule(radius: f32, length: f32) -> Self {
        let end = DVec3::new(0.0, 0.5 * f64::from(length.abs()), 0.0);
        Self::new(Shape::Capsule(Capsule { ends: [-end, end], radius: radius.abs().into() }))
    }

    /// Triangles, whose coordinates are relative to the pose.
    pub fn mesh(mesh: Mesh) -> Self {
        Self::new(Shape::Mesh(mesh))
    }

    fn new(shape: Shape) -> Self {
        Self { shape, pose: Pose::default(), owner: None, layers: DEFAULT_LAYERS, foliage: false, fadeable: true }
    }

    /// Where it starts: a [`Pose`], or just a position. The default is the origin.
    pub fn at(self, pose: impl Into<Pose>) -> Self {
        Self { pose: pose.into(), ..self }
    }

    /// Whose it is. A camera ignores what its subject owns.
    pub fn owner(self, owner: OwnerId) -> Self {
        Self { owner: Some(owner), ..self }
    }

    /// The layers that it is on, one bit each. The default is [`DEFAULT_LAYERS`](crate::MeshWorld::DEFAULT_LAYERS).
    pub fn layers(self, layers: u32) -> Self {
        Self { layers, ..self }
    }

    /// Makes it foliage, which never moves the camera, and is reported for fading.
    pub fn foliage(self) -> Self {
        Self { foliage: true, ..self }
    }

    /// Whether it is reported for fading when it hides the subject. The default is true.
    pub fn fadeable(self, fadeable: bool) -> Self {
        Self { fadeable, ..self }
    }
}

/// A collider in a world.
#[derive(Clone, Debug)]
pub(crate) struct Placed {
    pub id: ColliderId,
    collider: Collider,
    /// `None` until it has a finite pose.
    placement: Option<Placement>,
    /// Whether its last pose differed from the one before.
    pub moving: bool,
}

impl Placed {
    pub fn new(id: ColliderId, collider: Collider) -> Self {
        Self { id, placement: Placement::new(collider.pose), collider, moving: false }
    }

    pub fn place(&mut self, placement: Placement) {
        self.moving = self.placement.replace(placement) != Some(placement);
    }

    pub fn blocks(&self, filter: &Filter<'_>) -> bool {
        !self.collider.foliage && filter.admits(self.collider.owner, self.collider.layers)
    }

    pub fn fades(&self, filter: &Filter<'_>) -> bool {
        self.collider.fadeable && filter.admits(self.collider.owner, self.collider.layers)
    }

    pub fn bounds(&self) -> Aabb {
        let (center, half_size) = match &self.collider.shape {
            Shape::Cuboid(cuboid) => (DVec3::ZERO, cuboid.half_size),
            Shape::Capsule(capsule) => (DVec3::ZERO, capsule.ends[1] + capsule.radius),
            Shape::Mesh(mesh) => {
                let (min, max) = (mesh.bounds().min.as_dvec3(), mesh.bounds().max.as_dvec3());
                (min.midpoint(max), 0.5 * (max - min))
            }
        };
        let placement = self.placement.filter(|_| half_size.is_finite());
        placement.map_or(Aabb::EMPTY, |placement| {
            Aabb::about(placement.world_point(center), placement.axes.abs() * half_size)
        })
    }

    pub fn solids(&self, found: &mut dyn FnMut(RecordedSolid)) {
        let (Some(placement), Collider { shape, owner, layers, foliage, .. }) = (&self.placement, &self.collider)
        else {
            return;
        };
        let mut offer = |mut solid: RecordedSolid| {
            (solid.owner, solid.is_foliage) = (*owner, *foliage);
            found(solid.layers(*layers).moving(self.moving));
        };
        let placed = |point: DVec3| placement.world_point(point).as_vec3();
        match shape {
            Shape::Cuboid(cuboid) => {
                let (size, rotation) = (2.0 * cuboid.half_size.as_vec3(), DQuat::from_mat3(&placement.axes).as_quat());
                offer(RecordedSolid::cuboid(self.id, placed(DVec3::ZERO), size, rotation));
            }
            Shape::Capsule(Capsule { ends, radius }) => {
                offer(RecordedSolid::capsule(self.id, placed(ends[0]), placed(ends[1]), *radius as f32))
            }
            Shape::Mesh(mesh) => {
                for corners in mesh.triangles() {
                    offer(RecordedSolid::triangle(
                        self.id,
                        corners.map(|corner| placed(Vec3::from(corner).as_dvec3())),
                    ));
                }
            }
        }
    }

    pub fn meet(&self, ball: &Ball, limit: f64) -> Option<Meeting> {
        let placement = self.placement.as_ref()?;
        let Line { start, direction, length, .. } = ball.line;
        let (start, direction) = (placement.local_point(start), placement.local_direction(direction));
        let ball = ball.along(Line { start, step: direction * length, direction, length });
        let meeting = match &self.collider.shape {
            Shape::Cuboid(cuboid) => cuboid.meet(&ball, limit),
            Shape::Capsule(capsule) => capsule.meet(&ball, limit),
            Shape::Mesh(mesh) => mesh.meet(&ball, &SweepCull::new(&ball), limit),
        };
        Some(match meeting? {
            Meeting::AtStart => Meeting::AtStart,
            Meeting::After(reach) => Meeting::After(Reach { point: placement.world_point(reach.point), ..reach }),
        })
    }

    pub fn closest(&self, point: DVec3, limit: f64) -> Option<Closest> {
        let placement = self.placement.as_ref()?;
        let point = placement.local_point(point);
        let Closest { distance, point, outward } = match &self.collider.shape {
            Shape::Cuboid(cuboid) => cuboid.closest(point),
            Shape::Capsule(capsule) => capsule.closest(point),
            Shape::Mesh(mesh) => mesh.closest(point, limit)?,
        };
        (distance <= limit).then(|| Closest {
            distance,
            point: placement.world_point(point),
            outward: placement.axes * outward,
        })
    }
}
