//! Random levels on a grid, and rays cast through their walls with no help from the crate.

use camrig_portal::{Cell, CellGraph, CellId, Portal};
use fastrand::Rng;
use glam::{Affine3A, EulerRot, IVec3, Quat, Vec2, Vec3};

const BLOCKS: IVec3 = IVec3::new(6, 2, 6);
const BLOCK: f32 = 3.0;
const OUTDOORS: CellId = CellId(0);

/// An opening in the face between `block` and the next along `axis`, in blocks along the other two axes.
#[derive(Clone, Copy)]
pub struct Hole {
    block: IVec3,
    axis: usize,
    min: Vec2,
    max: Vec2,
    pub cells: [CellId; 2],
}

impl Hole {
    fn point(&self, across: Vec2) -> Vec3 {
        let axis = |turn: usize| Vec3::AXES[(self.axis + turn) % 3];
        self.block.as_vec3() + axis(0) + axis(1) * across.x + axis(2) * across.y
    }
}

/// Rooms of one block or several, some of them not convex, in buildings with the outdoors between. It has many loops.
pub struct Maze {
    pub graph: CellGraph,
    pub holes: Vec<Hole>,
    owners: Vec<CellId>,
    /// From blocks to metres.
    placement: Affine3A,
}

fn blocks(min: IVec3, end: IVec3) -> impl Iterator<Item = IVec3> {
    (min.z..end.z).flat_map(move |z| (min.y..end.y).flat_map(move |y| (min.x..end.x).map(move |x| IVec3::new(x, y, z))))
}

fn owner(owners: &[CellId], block: IVec3) -> CellId {
    let is_inside = block.cmpge(IVec3::ZERO).all() && block.cmplt(BLOCKS).all();
    if is_inside { owners[(block.x + BLOCKS.x * (block.y + BLOCKS.y * block.z)) as usize] } else { OUTDOORS }
}

impl Maze {
    /// An odd seed tilts the level and moves it off the origin.
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let tilt = Quat::from_euler(EulerRot::YXZ, 6.0 * rng.f32(), rng.f32(), rng.f32());
        let (rotation, origin) =
            if seed % 2 == 1 { (tilt, Vec3::new(70.0, -20.0, 130.0)) } else { (Quat::IDENTITY, Vec3::ZERO) };
        let placement = Affine3A::from_scale_rotation_translation(Vec3::splat(BLOCK), rotation, origin);

        let (mut cells, mut owners) = (vec![Cell::outdoors("0")], Vec::new());
        for block in blocks(IVec3::ZERO, BLOCKS) {
            let neighbour = owner(&owners, block - IVec3::AXES[rng.usize(..3)]);
            let cell = match rng.u8(..10) {
                0 | 1 => OUTDOORS,
                2..=4 if neighbour != OUTDOORS => neighbour,
                _ => {
                    cells.push(Cell::new(cells.len().to_string()));
                    CellId(cells.len() as u32 - 1)
                }
            };
            if cell != OUTDOORS {
                let corners = blocks(block, block + 2).map(|corner| placement.transform_point3(corner.as_vec3()));
                cells[cell.0 as usize] = cells[cell.0 as usize].clone().hull(corners);
            }
            owners.push(cell);
        }

        let holes = cut_holes(&owners, &mut rng);
        let portals = holes.iter().map(|hole| {
            let corners = [hole.min, hole.min.with_y(hole.max.y), hole.max, hole.max.with_y(hole.min.y)];
            let [first, second] = hole.cells.map(|cell| cell.0.to_string());
            Portal::new(first, second, corners.map(|corner| placement.transform_point3(hole.point(corner))))
        });
        Self { graph: CellGraph::new(cells, portals).unwrap(), holes, owners, placement }
    }

    /// The point at these fractions of each block.
    pub fn in_each_block(&self, fractions: Vec3) -> impl Iterator<Item = Vec3> {
        blocks(IVec3::ZERO, BLOCKS).map(move |block| self.placement.transform_point3(block.as_vec3() + fractions))
    }

    /// Anywhere in the level, or a little outside it.
    pub fn random_point(&self, rng: &mut Rng) -> Vec3 {
        self.placement.transform_point3(Vec3::new(rng.f32(), rng.f32(), rng.f32()) * (BLOCKS + 1).as_vec3() - 0.5)
    }

    /// A point this many metres past the middle of a hole.
    pub fn past(&self, hole: &Hole, distance: f32) -> Vec3 {
        let middle = hole.point(hole.min.midpoint(hole.max));
        self.placement.transform_point3(middle + Vec3::AXES[hole.axis] * distance / BLOCK)
    }

    pub fn cell_at(&self, point: Vec3) -> CellId {
        owner(&self.owners, self.placement.inverse().transform_point3(point).floor().as_ivec3())
    }

    /// The cells that a ray passes through before it meets a wall. One that grazes an edge stops there.
    pub fn cast(&self, eye: Vec3, direction: Vec3) -> Vec<CellId> {
        const GRAZE: f32 = 2e-4;
        let to_blocks = self.placement.inverse();
        let (eye, direction) = (to_blocks.transform_point3(eye), to_blocks.transform_vector3(direction));
        let mut block = eye.floor().as_ivec3();
        let mut cells = vec![owner(&self.owners, block)];
        while block.cmpge(IVec3::splat(-2)).all() && block.cmplt(BLOCKS + 2).all() {
            let times = ((block.as_vec3() + (direction.signum() + 1.0) / 2.0 - eye) / direction).abs();
            let axis = times.min_position();
            let next = block + IVec3::AXES[axis] * direction[axis].signum() as i32;
            let (lower, cell) = (block.min(next), owner(&self.owners, next));
            let at = eye + direction * times[axis] - lower.as_vec3();
            let across = Vec2::new(at[(axis + 1) % 3], at[(axis + 2) % 3]);
            if cells.last() != Some(&cell) {
                let mut holes = self.holes.iter().filter(|hole| (hole.block, hole.axis) == (lower, axis));
                if !holes.any(|hole| (across.cmpgt(hole.min + GRAZE) & across.cmplt(hole.max - GRAZE)).all()) {
                    break;
                }
                cells.push(cell);
            }
            block = next;
        }
        cells
    }
}

fn cut_holes(owners: &[CellId], rng: &mut Rng) -> Vec<Hole> {
    let mut holes = Vec::new();
    for (block, axis) in blocks(IVec3::NEG_ONE, BLOCKS).flat_map(|block| (0..3).map(move |axis| (block, axis))) {
        let cells = [owner(owners, block), owner(owners, block + IVec3::AXES[axis])];
        let mut within = |low: f32, high: f32| Vec2::new(rng.f32(), rng.f32()) * (high - low) + low;
        let choices = [
            vec![],
            vec![(Vec2::ZERO, Vec2::ONE)],
            vec![(within(0.0, 0.45), within(0.55, 1.0))],
            vec![(within(0.0, 0.2), within(0.3, 0.45).with_y(0.9)), (within(0.5, 0.6).with_y(0.0), within(0.7, 1.0))],
        ];
        if cells[0] != cells[1] {
            holes.extend(choices[rng.usize(..4)].iter().map(|&(min, max)| Hole { block, axis, min, max, cells }));
        }
    }
    holes
}
