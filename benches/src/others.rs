//! Other cameras on the same routes: those that turn by themselves, and a setup with many zones.

use camrig::settings::Preset;
use camrig_benches::peers::Parry;
use camrig_benches::route::Route;
use camrig_benches::{Stopwatch, geometric_mean};
use camrig_cli::document::from_value;
use camrig_cli::error::{Error, Result};
use camrig_cli::exact::Bounds;
use camrig_cli::scenario::Scenario;
use camrig_cli::table::{Align, columns};
use camrig_cli::timeline::Timeline;
use serde_json::{Value, json};

use crate::tape::Tape;

/// Presets that are run with no `orbit` track, as a player who leaves the stick alone has them.
const HANDS_OFF: [&str; 2] = ["adventure", "vehicle"];
/// The setup has a grid of zones, with this many rows and columns, and a camera for each row.
const ZONES: [u32; 2] = [40, 25];

/// A row for each camera, with the means over the scenarios.
pub fn describe(scenarios: &[Scenario], rounds: u32) -> Result<String> {
    let mut rows = vec![["camera", "queries", "update", "update / cast", "adapter / cast"].map(str::to_owned).into()];
    for preset in Preset::ALL.iter().map(|preset| preset.name()).filter(|name| HANDS_OFF.contains(name)) {
        rows.push(row(preset, scenarios, rounds, |scenario| hands_off(scenario, preset))?);
    }
    rows.push(row(&format!("a setup with {} zones", ZONES[0] * ZONES[1]), scenarios, rounds, with_zones)?);
    Ok(columns(&rows, &[Align::Left]))
}

fn row(
    name: &str,
    scenarios: &[Scenario],
    rounds: u32,
    change: impl Fn(&Scenario) -> Result<Scenario>,
) -> Result<Vec<String>> {
    let all = scenarios.iter().map(|scenario| measure(scenario, &change(scenario)?, rounds));
    let all = all.collect::<Result<Vec<_>>>()?;
    let queries = all.iter().map(|figures| figures[0]).sum::<f64>() / all.len() as f64;
    let means = [1, 2, 3].map(|column| geometric_mean(all.iter().map(|figures| figures[column])));
    Ok([name.to_owned()].into_iter().chain([queries].iter().chain(&means).map(|mean| format!("{mean:.2}"))).collect())
}

/// The columns of a row. The cast is that of the scenario as it was written, so that all cameras have the same peer.
fn measure(written: &Scenario, changed: &Scenario, rounds: u32) -> Result<[f64; 4]> {
    let (booms, route) = (Route::new(written)?.booms, Route::new(changed)?);
    let scene = &route.scene;
    let parry =
        Parry::new(&scene.static_triangles()).ok_or_else(|| Error::new("it has nothing fixed").at(&route.name))?;
    let tape = Tape::default();
    route.update_through(&mut Stopwatch::default(), scene, |world, step| step(&tape.recording(world)))?;
    let [mut update, mut adapter, mut cast]: [Stopwatch; 3] = Default::default();
    for _ in 0..rounds {
        route.update(&mut update, scene)?;
        cast.round(&booms, |boom| parry.cast(boom));
        route.update_through(&mut adapter, scene, |_, step| step(&parry.as_world()))?;
    }
    let [update, adapter, cast] = [update, adapter, cast].map(|watch| watch.mean_micros());
    Ok([tape.queries() as f64 / booms.len() as f64, update, update / cast, adapter / cast])
}

fn hands_off(scenario: &Scenario, preset: &str) -> Result<Scenario> {
    let mut changed = Scenario { orbit: Vec::new(), ..scenario.clone() };
    changed.adopt(&from_value(&json!({ "preset": preset }))?)?;
    Ok(changed)
}

/// Zones of 2 m by 2 m lie all over the ground that the route covers, so it goes in and out of them.
fn with_zones(scenario: &Scenario) -> Result<Scenario> {
    let Bounds { min, max } = Bounds::of(Timeline::new(scenario).cues().map(|cue| cue.feet));
    let zone = |row: u32, column: u32| {
        let shares = [f64::from(row) / f64::from(ZONES[0]), 0.5, f64::from(column) / f64::from(ZONES[1])];
        let center = min + (max - min) * glam::DVec3::from(shares);
        json!({ "center": center.to_array(), "size": [2.0, max.y - min.y + 4.0, 2.0] })
    };
    let camera = |row: u32| {
        let zones: Vec<Value> = (0..ZONES[1]).map(|column| zone(row, column)).collect();
        json!({ "name": format!("row {row}"), "priority": row + 1, "zones": zones })
    };
    let cameras: Value = [json!({ "name": "elsewhere" })].into_iter().chain((0..ZONES[0]).map(camera)).collect();
    Ok(Scenario { cameras: from_value(&cameras)?, blends: Vec::new(), ..scenario.clone() })
}
