//! Times today's update and the release's on the same frames, turn about. `checks/release.sh bench` builds it.
//!
//! Both follow a scenario's `subject` and `orbit` tracks through its still solids, each in its own `MeshWorld`.

#[allow(dead_code)]
#[path = "../src/timing.rs"]
mod timing;

use camrig_check::internal::document::from_value;
use camrig_check::internal::error::{Error, Result};
use camrig_check::internal::scenario::Scenario;
use camrig_check::internal::scene::Scene;
use camrig_check::internal::timeline::{Cue, Timeline};
use timing::{Stopwatch, geometric_mean};

const ROUNDS: usize = 15;

/// One round, for one version of the crates. It gives the mean queries in a frame.
macro_rules! contestant {
    ($core:ident, $mesh:ident, $scenario:expr, $triangles:expr) => {{
        let mut settings: $core::Settings = from_value(&$scenario.camera.clone().into())?;
        (settings.lens.fov_degrees, settings.lens.near) = ($scenario.lens.fov as f32, $scenario.lens.near as f32);
        let fresh = $core::Rig::new(settings).map_err(Error::new)?;
        let world = $mesh::MeshWorld::from_triangles($triangles);
        move |watch: &mut Stopwatch, cues: &[Cue]| {
            let (mut rig, mut queries) = (fresh.clone(), 0.0);
            watch.round(cues, |cue| {
                if cue.teleported {
                    rig.teleport();
                }
                if let Some(orbit) = cue.orbit {
                    rig.set_yaw_degrees((orbit.yaw % 360.0) as f32);
                    rig.set_pitch_degrees(orbit.pitch as f32);
                    rig.set_distance(orbit.distance as f32);
                }
                let subject = $core::Subject::at(cue.feet.as_vec3()).facing_along(cue.forward().as_vec3());
                let frame = rig.update(cue.dt as f32, &subject, cue.aspect as f32, &world);
                queries += f64::from(frame.query_count());
                frame
            });
            queries / cues.len() as f64
        }
    }};
}

fn main() -> std::process::ExitCode {
    match run() {
        Ok(()) => 0.into(),
        Err(error) => {
            eprintln!("error: {error}");
            2.into()
        }
    }
}

fn run() -> Result<()> {
    let scenarios = std::env::args_os().skip(1).map(Scenario::load).collect::<Result<Vec<_>>>()?;
    if scenarios.is_empty() {
        return Err(Error::new("name some scenarios, such as scenarios/calm/*.toml"));
    }
    println!(
        "{:<28}{:>16}{:>9}{:>11}{:>9}{:>7}",
        "scenario", "release, µs", "queries", "today, µs", "queries", "ratio"
    );
    let ratios = scenarios.iter().map(compare).collect::<Result<Vec<_>>>()?;
    println!("\ntoday / release: {:.2}", geometric_mean(ratios));
    Ok(())
}

fn compare(scenario: &Scenario) -> Result<f64> {
    let (triangles, cues) = (Scene::load(scenario)?.static_triangles(), Vec::from_iter(Timeline::new(scenario).cues()));
    let old = contestant!(old_camrig, old_mesh, scenario, &triangles);
    let new = contestant!(camrig, camrig_mesh, scenario, &triangles);
    let [mut old_watch, mut new_watch]: [Stopwatch; 2] = Default::default();
    let (mut old_queries, mut new_queries) = (0.0, 0.0);
    for _ in 0..ROUNDS {
        (old_queries, new_queries) = (old(&mut old_watch, &cues), new(&mut new_watch, &cues));
    }
    let (before, now) = (old_watch.mean_micros(), new_watch.mean_micros());
    println!(
        "{:<28}{before:>16.2}{old_queries:>9.1}{now:>11.2}{new_queries:>9.1}{:>7.2}",
        scenario.name(),
        now / before
    );
    Ok(now / before)
}
