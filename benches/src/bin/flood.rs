//! Times the portal flood along a scenario's walk, beside plain frustum culling of the level's triangles.

use std::error::Error;
use std::path::PathBuf;

use camrig_benches::Stopwatch;
use camrig_cli::cells;
use camrig_cli::document::{Document, tree_of};
use camrig_cli::run::{CameraKind, run};
use camrig_cli::scenario::Scenario;
use camrig_cli::scene::Scene;
use camrig_cli::trace::TraceFrame;
use camrig_mesh::Triangle;
use camrig_portal::{CellGraph, View, Visibility};
use clap::Parser;
use glam::{DQuat, DVec3, Vec3A};
use serde_json::{Value, json};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 15;
const COPIES: usize = 10;

/// Times the portal flood beside frustum culling, and in ten copies of the level
#[derive(Parser)]
struct Args {
    /// A scenario that has `level.cells`
    scenario: PathBuf,
}

fn main() -> Result<()> {
    let scenario = Scenario::load(Args::parse().scenario)?;
    let path = scenario.level.as_ref().and_then(|level| level.cells.as_ref()).ok_or("it has no `level.cells`")?;
    let file = tree_of(&Document::open(scenario.resolve(path))?)?;
    let scene = Scene::load(&scenario)?;
    let (triangles, frames) = (scene.static_triangles(), run(&scenario, &scene, CameraKind::Rig)?.frames);
    let width = 1.0 + 2.0 * triangles.as_flattened().iter().map(|corner| corner[0].abs()).fold(0.0, f32::max);
    let [one, many] = [copies(&file, 1, width.into())?, copies(&file, COPIES, width.into())?];

    // The first copy's cells have the same ids in both graphs.
    let view = |frame: &TraceFrame| {
        cells::view(frame).in_cell(frame.cell.clone().flatten().and_then(|name| one.cell(&format!("{name} 0"))))
    };
    let views: Vec<View> = frames.iter().map(view).collect();
    let frusta: Vec<Frustum> = frames.iter().map(Frustum::new).collect();

    let [mut flood, mut in_many, mut culling] = [(); 3].map(|()| Stopwatch::with_laps_of(1));
    let (mut seen, mut kept) = (Visibility::new(), Vec::new());
    for _ in 0..ROUNDS {
        flood.round(&views, |view| seen.flood(&one, view));
        in_many.round(&views, |view| seen.flood(&many, view));
        culling.round(&frusta, |frustum| frustum.cull(&triangles, &mut kept));
    }

    println!("{} cells, {} triangles, {} frames", one.cells().len(), triangles.len(), frames.len());
    for (name, watch) in [("flood", &flood), ("flood in ten copies", &in_many), ("frustum culling", &culling)] {
        println!("{name}: mean {:.1} µs, worst {:.1} µs", watch.mean_micros(), watch.percentile_micros(100));
    }
    println!("floods over budget: {}", seen.overruns());
    println!("ten copies / one: {:.2}", in_many.mean_micros() / flood.mean_micros());
    println!("flood / frustum culling: {:.2}", flood.mean_micros() / culling.mean_micros());
    Ok(())
}

/// The level `count` times, side by side.
fn copies(file: &Value, count: usize, apart: f64) -> Result<CellGraph> {
    let copied = |list: &str| -> Vec<Value> {
        let parts = file[list].as_array().map_or(&[][..], Vec::as_slice);
        let copy = |copy: usize| parts.iter().map(move |part| moved(part, copy, apart));
        (0..count).flat_map(copy).collect()
    };
    let text = json!({ "version": file["version"], "cells": copied("cells"), "portals": copied("portals") });
    Ok(CellGraph::from_bytes(text.to_string().as_bytes())?)
}

/// Numbers every name, and shifts every point.
fn moved(value: &Value, copy: usize, apart: f64) -> Value {
    match value {
        Value::String(name) => format!("{name} {copy}").into(),
        Value::Array(items) => match (items.first().and_then(Value::as_f64), items.as_slice()) {
            (Some(x), [_, y, z]) => json!([x + apart * copy as f64, y, z]),
            _ => items.iter().map(|item| moved(item, copy, apart)).collect(),
        },
        Value::Object(fields) => fields.iter().map(|(name, field)| (name, moved(field, copy, apart))).collect(),
        other => other.clone(),
    }
}

/// The four sides of a view, which meet at its eye.
struct Frustum {
    eye: Vec3A,
    inward: [Vec3A; 4],
}

impl Frustum {
    fn new(frame: &TraceFrame) -> Self {
        let (up, rotation) = ((frame.fov.to_radians() / 2.0).tan(), DQuat::from_array(frame.rotation));
        let across = up * frame.aspect;
        let sides = [[1.0, 0.0, -across], [-1.0, 0.0, -across], [0.0, 1.0, -up], [0.0, -1.0, -up]];
        let inward = sides.map(|side| (rotation * DVec3::from(side)).as_vec3a());
        Self { eye: DVec3::from(frame.eye).as_vec3a(), inward }
    }

    /// Keeps each triangle that is not wholly outside one side, and says how many those are.
    fn cull(&self, triangles: &[Triangle], kept: &mut Vec<usize>) -> usize {
        let is_kept = |&index: &usize| {
            let corners = triangles[index].map(|corner| Vec3A::from(corner) - self.eye);
            self.inward.iter().all(|side| corners.iter().any(|corner| side.dot(*corner) >= 0.0))
        };
        kept.clear();
        kept.extend((0..triangles.len()).filter(is_kept));
        kept.len()
    }
}
