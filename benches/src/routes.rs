//! The update and a single sweep, beside their peers on the same frames.

use camrig::{Sweep, World};
use camrig_benches::{Stopwatch, geometric_mean};
use camrig_cli::error::{Error, Result};
use camrig_cli::table::{Align, columns};
use camrig_mesh::MeshWorld;

use crate::tape::Tape;
use camrig_benches::peers::{Dolly, Parry};
use camrig_benches::route::Route;

const HEADINGS: [&str; 12] = [
    "scenario",
    "queries",
    "update",
    "99th",
    "adapter",
    "rig alone",
    "dolly",
    "sweep",
    "parry cast",
    "cast / sweep",
    "adapter / cast",
    "update / cast",
];

const KEY: &str = "\
Times are microseconds a frame.
  queries     what the rig asks of the world in a frame, on average
  99th        the 99th percentile of the update
  adapter     the update, through a plain parry3d adapter on the same triangles
  rig alone   the update, with the world's answers played back from a recording
  dolly       dolly's update, which has no collision
  sweep       one sweep from the pivot to the wished eye, with no cache
  parry cast  parry3d's ball cast, on the same triangles and along the same line
";

/// Times are in microseconds a frame.
pub struct Figures {
    name: String,
    queries: f64,
    update: f64,
    update_99th: f64,
    adapter: f64,
    rig_alone: f64,
    dolly: f64,
    sweep: f64,
    cast: f64,
}

pub fn measure(route: &Route, rounds: u32) -> Result<Figures> {
    let (scene, booms) = (&route.scene, &route.booms);
    let triangles = scene.static_triangles();
    let parry =
        Parry::new(&triangles).ok_or_else(|| Error::new("it has nothing fixed to cast a ball at").at(&route.name))?;
    let world = MeshWorld::from_triangles(&triangles);
    let tape = Tape::default();
    route.update_through(&mut Stopwatch::default(), scene, |world, step| step(&tape.recording(world)))?;

    let [mut update, mut adapter, mut rig_alone, mut dolly, mut sweep, mut cast]: [Stopwatch; 6] = Default::default();
    let mut each_update = Stopwatch::with_laps_of(1);
    for _ in 0..rounds {
        route.update(&mut update, scene)?;
        cast.round(booms, |boom| parry.cast(boom));
        sweep.round(booms, |boom| world.sweep(&Sweep::new(boom.pivot, boom.eye, boom.radius)));
        route.update(&mut each_update, scene)?;
        route.update_through(&mut adapter, scene, |_, step| step(&parry.as_world()))?;
        route.update_through(&mut rig_alone, scene, |_, step| step(&tape))?;
        let mut rig = Dolly::default();
        dolly.round(booms, |boom| rig.update(boom));
    }
    Ok(Figures {
        name: route.name.clone(),
        queries: tape.queries() as f64 / booms.len() as f64,
        update: update.mean_micros(),
        update_99th: each_update.percentile_micros(99),
        adapter: adapter.mean_micros(),
        rig_alone: rig_alone.mean_micros(),
        dolly: dolly.mean_micros(),
        sweep: sweep.mean_micros(),
        cast: cast.mean_micros(),
    })
}

/// A table, and then the means. Those of ratios are geometric.
pub fn describe(all: &[Figures]) -> String {
    let row = |figures: &Figures| {
        let &Figures { ref name, queries, update, update_99th, adapter, rig_alone, dolly, sweep, cast } = figures;
        let numbers = [
            queries,
            update,
            update_99th,
            adapter,
            rig_alone,
            dolly,
            sweep,
            cast,
            cast / sweep,
            adapter / cast,
            update / cast,
        ];
        std::iter::once(name.clone()).chain(numbers.map(|number| format!("{number:.2}"))).collect()
    };
    let rows: Vec<Vec<String>> =
        std::iter::once(HEADINGS.map(str::to_owned).into()).chain(all.iter().map(row)).collect();
    format!(
        "{KEY}\n{}\nmean queries: {:.1}\nparry cast / sweep: {:.2}\nadapter / parry cast: {:.2}\nupdate / parry cast: {:.2}\n",
        columns(&rows, &[Align::Left]),
        all.iter().map(|figures| figures.queries).sum::<f64>() / all.len() as f64,
        geometric_mean(all.iter().map(|figures| figures.cast / figures.sweep)),
        geometric_mean(all.iter().map(|figures| figures.adapter / figures.cast)),
        geometric_mean(all.iter().map(|figures| figures.update / figures.cast)),
    )
}
