//! Blends between places on a scenario's walk, to show what the search round walls costs, and how often it succeeds.

use std::error::Error;
use std::path::PathBuf;

use camrig::{Rig, Settings, Shot, Subject, Sweep, World};
use camrig_benches::Stopwatch;
use camrig_benches::peers::Parry;
use camrig_benches::route::{Boom, Route};
use camrig_cli::commands::run::load;
use camrig_mesh::MeshWorld;
use clap::Parser;
use glam::Vec3;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 3;
const PLACES: usize = 24;
const BLEND_TIME: f32 = 2.0;
const FRAMES: usize = 300;
const DT: f32 = 1.0 / 60.0;
/// Metres. Places further apart call for a cut, not a blend.
const FURTHEST: f32 = 20.0;

/// Times blends whose straight line is blocked, beside parry3d's ball cast
#[derive(Parser)]
struct Args {
    /// Files, or folders of them. With none, the built-in walk
    scenarios: Vec<PathBuf>,
}

fn main() -> Result<()> {
    let scenarios = load(&Args::parse().scenarios)?;
    println!("the search may make {} queries a frame", Settings::orbit().director.queries_per_frame);
    scenarios.iter().try_for_each(|scenario| measure(&Route::new(scenario)?))
}

fn measure(route: &Route) -> Result<()> {
    let triangles = route.scene.static_triangles();
    let (world, parry) = (MeshWorld::from_triangles(&triangles), Parry::new(&triangles).ok_or("it has no solids")?);
    let mut cast = Stopwatch::default();
    (0..ROUNDS).for_each(|_| cast.round(&route.booms, |boom| parry.cast(boom)));

    let places: Vec<&Boom> = route.booms.iter().step_by(route.booms.len().div_ceil(PLACES)).collect();
    let (mut blends, mut cuts, mut most_queries, mut slowest) = (0, 0, 0, 0.0_f64);
    for (from, to) in places.iter().flat_map(|from| places.iter().map(move |to| (from, to))) {
        let mut start = Rig::new(Settings::orbit())?;
        let subject = Subject::at(Vec3::from(from.pivot) - Vec3::Y * start.settings().pivot_height);
        start.set_yaw_degrees(from.orbit.yaw as f32);
        let eye = start.update(0.0, &subject, 16.0 / 9.0, &world).eye();
        let is_blocked = world.sweep(&Sweep::new(eye, to.pivot, 0.01)).is_ok_and(|swept| swept.hit.is_some());
        if !is_blocked || Vec3::from(eye).distance(to.pivot.into()) > FURTHEST {
            continue;
        }
        start.play(Shot::fixed(to.pivot, from.pivot).blend_in(BLEND_TIME))?;

        let (mut watch, mut was_cut) = (Stopwatch::with_laps_of(1), false);
        for _ in 0..ROUNDS {
            let mut rig = start.clone();
            watch.round(&[(); FRAMES], |()| {
                let frame = rig.update(DT, &subject, 16.0 / 9.0, &world);
                (was_cut, most_queries) = (was_cut || frame.is_cut(), most_queries.max(frame.query_count()));
            });
        }
        (blends, cuts, slowest) = (blends + 1, cuts + u32::from(was_cut), slowest.max(watch.percentile_micros(100)));
    }
    println!(
        "{}: {blends} blocked blends, {cuts} became cuts; the worst frame made {most_queries} queries in all, and took \
         {slowest:.0} µs, as long as {:.0} parry casts",
        route.name,
        slowest / cast.mean_micros()
    );
    Ok(())
}
