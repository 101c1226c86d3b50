//! What 1,000 zones and the recorder add to an update.

use std::path::PathBuf;

use camrig::setup::Camera;
use camrig::{Rig, Zone};
use camrig_benches::Stopwatch;
use camrig_benches::route::Route;
use camrig_cli::commands::print;
use camrig_cli::error::{Error, Result};
use camrig_cli::house;
use camrig_cli::scenario::Scenario;
use camrig_cli::table::{Align, columns};
use clap::Parser;

const ZONES: usize = 1000;
const ROW: usize = 32;
/// Metres from one zone to the next. Each is a metre less across.
const PITCH: f32 = 5.0;

/// Times an update alone, among 1,000 zones, and with the recorder on
#[derive(Parser)]
struct Args {
    /// With none, the built-in walk
    scenario: Option<PathBuf>,
    /// How often each contestant runs. The best time for each stretch of frames is kept
    #[arg(long, default_value_t = 15)]
    rounds: u32,
}

type Preparation<'a> = &'a dyn Fn(&mut Rig) -> std::result::Result<(), camrig::Error>;

fn main() -> Result<()> {
    let args = Args::parse();
    let route = Route::new(&args.scenario.map_or_else(|| Ok(house::scenario()), Scenario::load)?)?;
    let start = route.booms[0].pivot;
    let contestants: [(&str, Preparation<'_>); 4] = [
        ("one camera", &|_| Ok(())),
        ("1,000 zones, never live", &|rig| add_zones(rig, start, -1)),
        ("1,000 zones, blending in and out", &|rig| add_zones(rig, start, 1)),
        ("recording 10 s", &|rig| rig.start_recording(10.0)),
    ];
    let mut watches: [Stopwatch; 4] = Default::default();
    for _ in 0..args.rounds {
        for ((_, prepare), watch) in contestants.iter().zip(&mut watches) {
            let mut rig = route.rig()?;
            prepare(&mut rig).map_err(Error::new)?;
            route.drive(rig, watch, &route.scene, |world, step| step(world))?;
        }
    }
    let mut rows = vec![["", "µs a frame", "ratio"].map(str::to_owned).to_vec()];
    for ((name, _), watch) in contestants.iter().zip(&watches) {
        let (time, alone) = (watch.mean_micros(), watches[0].mean_micros());
        rows.push(vec![(*name).to_owned(), format!("{time:.2}"), format!("{:.2}", time / alone)]);
    }
    print(&columns(&rows, &[Align::Left]))
}

/// A camera for each zone, in a grid about the start, so that the route crosses one every few metres.
fn add_zones(rig: &mut Rig, [x, y, z]: [f32; 3], priority: i32) -> std::result::Result<(), camrig::Error> {
    let mut setup = rig.setup();
    for index in 0..ZONES {
        let [across, along] = [index % ROW, index / ROW].map(|place| (place as f32 - ROW as f32 / 2.0) * PITCH);
        let zone = Zone::cuboid([x + across, y, z + along], [PITCH - 1.0; 3]);
        setup.cameras.push(Camera::new(index.to_string(), rig.settings().clone()).priority(priority).zone(zone));
    }
    rig.set_setup(setup)
}
