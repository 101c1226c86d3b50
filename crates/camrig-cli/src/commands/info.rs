//! `camrig info`

use std::collections::HashMap;
use std::path::PathBuf;

use camrig_mesh::{Part, Role, Triangle};
use glam::Vec3;
use serde::Serialize;

use super::{JSON_VERSION, Verdict, print, print_json, warn_of_level};
use crate::error::Result;
use crate::exact::widen;
use crate::level_mesh;
use crate::level_options::LevelOptions;
use crate::scenario::Level;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A glTF, GLB or OBJ file
    level: PathBuf,
    /// List the parts too, widest first, with their sizes and roles
    #[arg(long)]
    parts: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: LevelOptions,
}

#[derive(Serialize)]
struct Info<'a> {
    version: u32,
    /// Of all but the parts that are ignored.
    #[serde(flatten)]
    extent: Extent,
    /// Those of the triangles that have no area.
    degenerate: usize,
    /// The triangles that are left out of the other figures.
    ignored: usize,
    warnings: &'a [String],
    #[serde(skip_serializing_if = "Option::is_none")]
    parts: Option<Vec<Row<'a>>>,
}

#[derive(Clone, Copy, Default, Serialize)]
struct Extent {
    triangles: usize,
    min: [f32; 3],
    max: [f32; 3],
}

/// All the parts that have the same names and role.
#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    mesh: Option<&'a str>,
    material: Option<&'a str>,
    role: String,
    #[serde(flatten)]
    extent: Extent,
}

impl Extent {
    fn add(&mut self, triangles: &[Triangle]) {
        let corners = || triangles.as_flattened().iter().copied().map(Vec3::from);
        let (min, max) = if self.triangles == 0 { (Vec3::MAX, Vec3::MIN) } else { (self.min.into(), self.max.into()) };
        self.min = corners().fold(min, Vec3::min).into();
        self.max = corners().fold(max, Vec3::max).into();
        self.triangles += triangles.len();
    }

    fn size(&self) -> Vec3 {
        Vec3::from(self.max) - Vec3::from(self.min)
    }
}

pub fn execute(args: &Args) -> Result<Verdict> {
    let level = level_mesh::import(&args.level, &args.options.applied_to(Level::default()))?;
    warn_of_level(&args.level, level.warnings());
    let mut info = Info {
        version: JSON_VERSION,
        extent: Extent::default(),
        degenerate: 0,
        ignored: 0,
        warnings: level.warnings(),
        parts: args.parts.then(|| rows(level.parts())),
    };
    for part in level.parts() {
        if part.role() == Role::Ignored {
            info.ignored += part.triangles().len();
            continue;
        }
        info.extent.add(part.triangles());
        let triangles = part.triangles().iter().map(widen);
        info.degenerate += triangles.filter(|[a, b, c]| (b - a).cross(c - a).length_squared() == 0.0).count();
    }
    if args.json {
        print_json(&info)?;
    } else {
        print(&format!("{}: {}", args.level.display(), summary(&info)))?;
        info.parts.as_deref().map_or(Ok(()), |rows| print(&table(rows)))?;
    }
    Ok(Verdict::Held)
}

/// Widest first, since a backdrop is what one most often looks for.
fn rows<'a>(parts: impl Iterator<Item = Part<'a>>) -> Vec<Row<'a>> {
    let (mut rows, mut places) = (Vec::new(), HashMap::new());
    for part in parts {
        let (name, mesh, material) = (part.name(), part.mesh(), part.material());
        let place = *places.entry((name, mesh, material, part.role())).or_insert(rows.len());
        if place == rows.len() {
            rows.push(Row { name, mesh, material, role: part.role().to_string(), extent: Extent::default() });
        }
        rows[place].extent.add(part.triangles());
    }
    rows.sort_by(|a, b| b.extent.size().max_element().total_cmp(&a.extent.size().max_element()));
    rows
}

fn summary(info: &Info<'_>) -> String {
    let Info { extent, degenerate, ignored, .. } = info;
    let ignored = if *ignored > 0 { format!(", and {ignored} more that are ignored") } else { String::new() };
    let row = |name: &str, [x, y, z]: [f32; 3]| format!("  {name:<10}{x:>10.3} {y:>10.3} {z:>10.3} m\n");
    let rows = [row("min", extent.min), row("max", extent.max), row("size", extent.size().into())].concat();
    format!("{} triangles, {degenerate} of them with no area{ignored}\n{rows}", extent.triangles)
}

fn table(rows: &[Row<'_>]) -> String {
    let mut text = format!("\n  {:<12}{:>9}  {:^26}  name\n", "role", "triangles", "size, m");
    for Row { name, mesh, material, role, extent } in rows {
        // A name is quoted, so that it cannot steer the terminal.
        let mut names = format!("{name:?}");
        names.extend(mesh.filter(|mesh| mesh != name).map(|mesh| format!(", mesh {mesh:?}")));
        names.extend(material.map(|material| format!(", material {material:?}")));
        let Vec3 { x, y, z } = extent.size();
        text += &format!("  {role:<12}{:>9}  {x:>8.2} {y:>8.2} {z:>8.2}  {names}\n", extent.triangles);
    }
    text
}
