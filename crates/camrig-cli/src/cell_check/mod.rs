//! Checks a level's cells against its triangles: the flood must see all that a ray does, from wherever a player stands.

mod clusters;
mod rays;
mod standing;

use std::collections::BTreeMap;

use camrig_mesh::{MeshWorld, Role};
use camrig_portal::CellGraph;
use glam::Vec3;
use rayon::prelude::*;
use serde::Serialize;

use self::rays::{Miss, RAYS_PER_EYE, Sight};
use self::standing::Standing;
use crate::error::Result;
use crate::floor::Character;
use crate::floor::geometry::Bounds;
use crate::progress;
use crate::scene::{LevelMesh, Scene};

#[derive(Serialize)]
pub struct Outcome {
    /// Those seen through by the most rays come first.
    pub openings: Vec<Opening>,
    /// Largest first.
    pub floors: Vec<BareFloor>,
    pub eyes: usize,
    pub rays: usize,
}

/// An opening with no portal.
#[derive(Serialize)]
pub struct Opening {
    /// The middle, and the size, of the box round the points at which rays passed through it.
    pub position: [f32; 3],
    pub size: [f32; 3],
    pub cells: [String; 2],
    pub rays: usize,
}

/// Floor with no cell.
#[derive(Serialize)]
pub struct BareFloor {
    pub position: [f32; 3],
    /// In square metres.
    pub area: f32,
}

pub fn check(level: LevelMesh, graph: &CellGraph, character: Character) -> Result<Outcome> {
    // Foliage and invisible walls hide nothing.
    let opaque = level.parts().filter(|(part, _)| part.role == Role::Solid).flat_map(|(_, triangles)| triangles);
    let world = MeshWorld::from_triangles(&Vec::from_iter(opaque.copied()));
    let scene = Scene { level: level.into(), ..Scene::default() };
    let Standing { eyes, bare, area_of_each } = Standing::new(&scene, graph, character)?;

    let sight = Sight { world: &world, graph, height: character.height };
    let bar = progress::bar(eyes.len() as u64, "casting");
    let misses = eyes.par_iter().enumerate().map(|(index, &eye)| sight.misses(eye, index)).inspect(|_| bar.inc(1));
    let misses: Vec<Miss> = misses.flatten().collect();
    drop(bar);

    let points: Vec<Vec3> = misses.iter().map(|miss| miss.place).collect();
    let openings = clusters::of(&points, character.height / 6.0).into_iter().map(|members| {
        let bounds = Bounds::of(members.iter().map(|&index| &points[index]));
        Opening {
            position: rounded(bounds.min.midpoint(bounds.max)),
            size: rounded(bounds.size()),
            cells: commonest_cells(members.iter().map(|&index| &misses[index]), graph),
            rays: members.len(),
        }
    });
    let floors = clusters::of(&bare, character.height / 6.0).into_iter().map(|members| {
        let points = || members.iter().map(|&index| bare[index]);
        let middle = points().sum::<Vec3>() / members.len() as f32;
        let nearest = points().min_by(|a, b| a.distance(middle).total_cmp(&b.distance(middle)));
        BareFloor { position: rounded(nearest.unwrap_or(middle)), area: members.len() as f32 * area_of_each }
    });
    Ok(Outcome {
        openings: openings.collect(),
        floors: floors.collect(),
        eyes: eyes.len(),
        rays: eyes.len() * RAYS_PER_EYE,
    })
}

/// A ray that grazes an opening's edge may pass by a third cell.
fn commonest_cells<'a>(misses: impl Iterator<Item = &'a Miss>, graph: &CellGraph) -> [String; 2] {
    let mut counts = BTreeMap::<_, usize>::new();
    for &Miss { from, to, .. } in misses {
        *counts.entry([from.min(to), from.max(to)]).or_default() += 1;
    }
    let cells = counts.into_iter().max_by_key(|&([a, b], count)| (a != b, count)).map(|(cells, _)| cells);
    cells.unwrap_or_default().map(|cell| cell.and_then(|cell| graph.name(cell)).unwrap_or("no cell").to_owned())
}

fn rounded(point: Vec3) -> [f32; 3] {
    ((point * 100.0).round() / 100.0 + 0.0).into()
}
