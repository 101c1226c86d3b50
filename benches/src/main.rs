//! Times camrig beside parry3d's ball cast and dolly, on the same frames.

mod peers;
mod route;

use camrig::{Sweep, World};
use camrig_benches::Stopwatch;
use camrig_cli::scenario::Scenario;
use camrig_mesh::MeshWorld;

fn main() -> camrig_cli::error::Result<()> {
    for path in std::env::args().skip(1) {
        let route = route::Route::new(&Scenario::load(&path)?)?;
        let triangles = route.scene.static_triangles();
        let Some(parry) = peers::Parry::new(&triangles) else { continue };
        let world = MeshWorld::from_triangles(&triangles);
        let [mut sweep, mut cast, mut dolly]: [Stopwatch; 3] = Default::default();
        for _ in 0..15 {
            let mut rig = peers::Dolly::new();
            sweep.round(&route.booms, |boom| world.sweep(&Sweep::new(boom.pivot, boom.eye, boom.radius)));
            cast.round(&route.booms, |boom| parry.cast(boom));
            dolly.round(&route.booms, |boom| rig.update(boom));
        }
        let [sweep, cast, dolly] = [sweep, cast, dolly].map(|watch| watch.mean_micros());
        println!("{}: sweep {sweep:.3} µs, parry cast {cast:.3} µs, dolly {dolly:.3} µs", route.name);
    }
    Ok(())
}
