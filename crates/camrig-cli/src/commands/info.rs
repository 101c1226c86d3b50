//! `camrig info`

use std::path::PathBuf;

use glam::Vec3;
use serde::Serialize;

use super::{JSON_VERSION, Verdict, print, print_json};
use crate::error::Result;
use crate::exact::{Bounds, widen};
use crate::scenario::UpAxis;
use crate::scene::LevelMesh;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A glTF, GLB or OBJ file
    level: PathBuf,
    /// Metres to each of the file's units
    #[arg(long, default_value_t = 1.0, allow_negative_numbers = true)]
    scale: f64,
    /// The axis that points up in the file
    #[arg(long, value_parser = crate::choices::up_axis(), default_value = "y", ignore_case = true)]
    up: UpAxis,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Info {
    version: u32,
    triangles: usize,
    /// Those of the triangles that have no area.
    degenerate: usize,
    min: [f32; 3],
    max: [f32; 3],
}

pub fn execute(args: &Args) -> Result<Verdict> {
    let level = LevelMesh::load(&args.level, args.scale, args.up)?;
    let triangles = || level.triangles().iter().map(widen);
    let bounds = Bounds::of(triangles().flatten());
    let info = Info {
        version: JSON_VERSION,
        triangles: level.triangles().len(),
        degenerate: triangles().filter(|[a, b, c]| (b - a).cross(c - a).length_squared() == 0.0).count(),
        min: bounds.min.as_vec3().into(),
        max: bounds.max.as_vec3().into(),
    };
    if args.json {
        print_json(&info)?;
    } else {
        let size = Vec3::from(info.max) - Vec3::from(info.min);
        let row = |name: &str, [x, y, z]: [f32; 3]| format!("  {name:<10}{x:>10.3} {y:>10.3} {z:>10.3} m\n");
        let count = format!("{} triangles, {} of them with no area", info.triangles, info.degenerate);
        let rows = [row("min", info.min), row("max", info.max), row("size", size.into())].concat();
        print(&format!("{}: {count}\n{rows}", args.level.display()))?;
    }
    Ok(Verdict::Held)
}
