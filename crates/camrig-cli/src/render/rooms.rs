//! A level sorted into cells, and drawn by the plan.

use std::collections::BTreeSet;
use std::sync::Arc;

use camrig::CellId;
use camrig_portal::{CellGraph, Seen, Stage, Step, Visibility};
use glam::{Vec2, Vec3};

use super::Scene;
use super::canvas::Canvas;
use super::face::{Face, sphere_round};
use super::raster::Window;

/// A face is in a room if it comes this near to its hull, in metres. Hulls are seldom drawn into every recess.
const RECESS: f32 = 0.15;
/// A face is sorted in pieces with about this radius, in metres ...
const PIECE: f32 = 0.2;
/// ... unless it would be halved more often than this.
const MOST_HALVINGS: u32 = 16;
/// How far in front of a face to look for the outdoors, in metres.
const IN_FRONT: f32 = 0.01;

pub struct Rooms {
    pub graph: Arc<CellGraph>,
    /// The ids of each cell's faces. A face may be in many.
    pub faces: Vec<Vec<u32>>,
}

impl Rooms {
    /// Makes the scene too. A cell that has its own triangles draws those in place of its part of `mesh`.
    pub fn new(graph: Arc<CellGraph>, mesh: &[[[f32; 3]; 3]], props: Vec<Face>) -> (Self, Scene) {
        let mut lists = vec![Vec::new(); graph.cells().len()];
        let mut faces = Vec::new();
        let mut add = |face: Face, cells: BTreeSet<CellId>| {
            cells.iter().for_each(|cell| lists[cell.0 as usize].push(faces.len() as u32));
            faces.push(face);
        };
        let is_bare = |cell: &CellId| graph.triangles(*cell).is_empty();
        for cell in graph.cells() {
            graph.triangles(cell).iter().for_each(|&corners| add(Face::sheet(corners), [cell].into()));
        }
        if graph.cells().any(|cell| is_bare(&cell)) {
            for face in mesh.iter().copied().map(Face::sheet) {
                add(face, cells_of(&graph, &face).into_iter().filter(is_bare).collect());
            }
        }
        props.into_iter().for_each(|face| add(face, cells_of(&graph, &face)));
        (Self { graph, faces: lists }, Scene { faces })
    }

    /// Follows the draw plan. Each cell is kept to the rectangle round its regions, as a scissor test would keep it.
    pub fn draw(&self, scene: &Scene, seen: &Visibility, canvas: &mut Canvas, dynamics: impl Fn(&mut Canvas, Stage)) {
        // Nothing marks terrain as such, so it is whatever can be walked on.
        let is_terrain = |face: &Face| face.normal.y.abs() > 0.7;
        let draw = |canvas: &mut Canvas, part: Seen<'_>, wanted: &dyn Fn(&Face) -> bool| {
            let window = scissor(part, canvas.size);
            let faces = self.faces[part.cell().0 as usize].iter().map(|&id| (&scene.faces[id as usize], id));
            faces.filter(|(face, _)| wanted(face)).for_each(|(face, id)| canvas.draw(face, id, &window));
        };
        for step in seen.plan(&self.graph) {
            match step {
                Step::Landscape(part) => draw(canvas, part, &is_terrain),
                Step::Shell(part) => draw(canvas, part, &|face| !is_terrain(face)),
                Step::Room(part) => draw(canvas, part, &|_| true),
                Step::Punch(opening) => canvas.punch(opening.corners()),
                Step::Seal(opening) => canvas.seal(opening.corners()),
                Step::ClearDepth => canvas.clear_depth(),
                Step::Dynamics(stage) => dynamics(canvas, stage),
                _ => {}
            }
        }
    }
}

fn scissor(part: Seen<'_>, size: [usize; 2]) -> Window {
    let corners = part.regions().flat_map(|region| region.bounds()).map(|corner| on_grid(corner, size));
    let (min, max) = corners.fold((Vec2::MAX, Vec2::MIN), |(min, max), corner| (min.min(corner), max.max(corner)));
    let range = |axis: usize| (min[axis] as usize).min(size[axis])..(max[axis].ceil() as usize).min(size[axis]);
    Window { columns: range(0), rows: range(1) }
}

/// A point of the screen, in a grid whose first row is at the top.
pub fn on_grid([x, y]: [f32; 2], [width, height]: [usize; 2]) -> Vec2 {
    Vec2::new((1.0 + x) * width as f32, (1.0 - y) * height as f32) / 2.0
}

/// The cells from which a face might be seen.
fn cells_of(graph: &CellGraph, face: &Face) -> BTreeSet<CellId> {
    let sides: &[f32] = if face.is_solid { &[IN_FRONT] } else { &[IN_FRONT, -IN_FRONT] };
    let mut cells = BTreeSet::new();
    let mut pieces = vec![(face.corners, 0)];
    while let Some((mut corners, halvings)) = pieces.pop() {
        let (center, radius) = sphere_round(corners.into_iter());
        let mut rooms = Vec::new();
        graph.overlaps(center, radius + RECESS, |cell| rooms.extend((!graph.is_outdoor(cell)).then_some(cell)));
        if !rooms.is_empty() && radius > PIECE && halvings < MOST_HALVINGS {
            let opposite = |corner: usize| corners[(corner + 1) % 3].distance(corners[(corner + 2) % 3]);
            let apex = Vec3::from([0, 1, 2].map(opposite)).max_position();
            corners.rotate_left(apex);
            let [a, b, c] = corners;
            pieces.extend([[a, b, b.midpoint(c)], [a, b.midpoint(c), c]].map(|half| (half, halvings + 1)));
            continue;
        }
        cells.extend(rooms);
        let middle = corners.iter().sum::<Vec3>() / 3.0;
        for side in sides {
            graph.overlaps(middle + face.normal * side, 2.0 * radius, |cell| {
                cells.extend(graph.is_outdoor(cell).then_some(cell))
            });
        }
    }
    cells
}
