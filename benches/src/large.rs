//! How the update and loading scale, on the built-in house cut into very many triangles.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt::Write as _;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use camrig_benches::Stopwatch;
use camrig_cli::error::{Error, Result};
use camrig_cli::house;
use camrig_cli::scene::{LevelMesh, Scene};
use camrig_cli::table::{Align, columns};
use camrig_mesh::{MeshWorld, Triangle};
use glam::Vec3;

use camrig_benches::route::Route;

const SMALL: usize = 100_000;
const GROWTH: usize = 10;

pub fn describe(rounds: u32) -> Result<String> {
    let route = Route::new(&house::scenario())?;
    let small = cut_up(&route.scene.static_triangles(), SMALL);
    let finer = cut_up(&small, GROWTH * SMALL);
    let loading = [loading("level.glb", &glb(&finer))?, loading("level.obj", obj(&finer).as_bytes())?].concat();

    let levels = [
        ("100,000", small.clone()),
        ("1,000,000: ten such houses", street(&small)),
        ("1,000,000: one, cut finer", finer),
    ];
    let mut levels = levels.map(|(name, triangles)| {
        (name, Scene { level: LevelMesh::new(triangles).into(), ..Scene::default() }, Stopwatch::default())
    });
    for _ in 0..rounds {
        levels.iter_mut().try_for_each(|(_, scene, watch)| route.update(watch, scene))?;
    }

    let mut rows = vec![["triangles in the built-in house", "update, µs", "ratio"].map(str::to_owned).to_vec()];
    rows.extend(levels.iter().map(|(name, _, watch)| {
        let update = watch.mean_micros();
        vec![(*name).to_owned(), format!("{update:.2}"), format!("{:.2}", update / levels[0].2.mean_micros())]
    }));
    Ok(format!("{}\n{loading}", columns(&rows, &[Align::Left])))
}

/// Loads a level as a game would, and says what that took. Only a process that has done nothing else can tell.
pub fn load_alone(path: &Path) -> Result<String> {
    let start = Instant::now();
    let _world = MeshWorld::load(path).map_err(Error::new)?;
    let seconds = start.elapsed().as_secs_f64();
    let memory = peak_megabytes().map_or("not known on this system".into(), |peak| format!("{peak:.0} MB"));
    Ok(format!("{seconds:.2} s, peak memory {memory}\n"))
}

fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024.0 / 1e6)
}

fn loading(name: &str, bytes: &[u8]) -> Result<String> {
    let load = || {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join(name);
        std::fs::write(&path, bytes)?;
        Command::new(std::env::current_exe()?).arg("--load").arg(path).output()
    };
    let output = load().map_err(Error::new)?;
    if !output.status.success() {
        return Err(Error::new(String::from_utf8_lossy(&output.stderr)));
    }
    let (megabytes, figures) = (bytes.len() / 1_000_000, String::from_utf8_lossy(&output.stdout));
    Ok(format!("loading 1,000,000 triangles from {name} ({megabytes} MB): {figures}"))
}

/// The same surface in `count` triangles, made by halving the longest edge again and again.
fn cut_up(triangles: &[Triangle], count: usize) -> Vec<Triangle> {
    // The bits of a positive float sort as the float does.
    let longest_edge = |triangle: &Triangle, index: usize| {
        let length = |edge: usize| Vec3::from(triangle[edge]).distance(triangle[(edge + 1) % 3].into()).to_bits();
        (0..3).map(|edge| (length(edge), Reverse(index), edge)).max().unwrap_or_default()
    };
    let mut triangles = triangles.to_vec();
    let mut queue: BinaryHeap<_> =
        triangles.iter().zip(0..).map(|(triangle, index)| longest_edge(triangle, index)).collect();
    while triangles.len() < count
        && let Some((_, Reverse(index), edge)) = queue.pop()
    {
        let [a, b, c] = [0, 1, 2].map(|next| triangles[index][(edge + next) % 3]);
        let middle = Vec3::from(a).midpoint(b.into()).into();
        triangles[index] = [a, middle, c];
        triangles.push([middle, b, c]);
        queue.extend([index, triangles.len() - 1].map(|index| longest_edge(&triangles[index], index)));
    }
    triangles
}

/// Copies of a level, side by side.
fn street(triangles: &[Triangle]) -> Vec<Triangle> {
    let width = 2.0 * triangles.as_flattened().iter().map(|corner| corner[0].abs()).fold(0.0, f32::max);
    let copy = |n: usize| triangles.iter().map(move |triangle| triangle.map(|[x, y, z]| [x + width * n as f32, y, z]));
    (0..GROWTH).flat_map(copy).collect()
}

/// No vertex is shared, here or in the GLB, which makes the files as large as they can be.
fn obj(triangles: &[Triangle]) -> String {
    let mut text = String::new();
    for triangle in triangles {
        for [x, y, z] in triangle {
            writeln!(text, "v {x:.6} {y:.6} {z:.6}").expect("a string takes any text");
        }
        text.push_str("f -3 -2 -1\n");
    }
    text
}

fn glb(triangles: &[Triangle]) -> Vec<u8> {
    let binary: Vec<u8> = triangles.as_flattened().as_flattened().iter().flat_map(|x| x.to_le_bytes()).collect();
    let (length, count) = (binary.len(), 3 * triangles.len());
    let json = format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{{"mesh": 0}}],
            "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}],
            "accessors": [{{"bufferView": 0, "componentType": 5126, "count": {count}, "type": "VEC3"}}],
            "bufferViews": [{{"buffer": 0, "byteLength": {length}}}], "buffers": [{{"byteLength": {length}}}]}}"#
    );
    let json = format!("{json:0$}", json.len().next_multiple_of(4));
    let word = |number: usize| (number as u32).to_le_bytes();
    let header = [*b"glTF", word(2), word(28 + json.len() + length), word(json.len()), *b"JSON"];
    [header.as_flattened(), json.as_bytes(), &word(length), b"BIN\0", &binary].concat()
}
