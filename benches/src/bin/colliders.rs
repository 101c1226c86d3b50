//! Times a rig's update, with one collider moving beside it, among more and more that stay still.
//!
//!     cargo run --release -p camrig-benches --bin colliders

use camrig::{Rig, Settings, Subject};
use camrig_benches::Stopwatch;
use camrig_mesh::{Collider, MeshWorld};

const COUNTS: [usize; 3] = [2_000, 20_000, 200_000];
const ROUNDS: usize = 15;
const FRAMES: usize = 1_200;
const DT: f32 = 1.0 / 60.0;
/// Between crates, in metres. A larger world is wider, and no more crowded.
const APART: f32 = 3.0;

/// Crates in a square about the origin. They are added row by row, which is the hard order for a tree.
fn crates(count: usize) -> MeshWorld {
    let mut world = MeshWorld::from_triangles(&[[[-9e3, 0.0, -9e3], [0.0, 0.0, 9e3], [9e3, 0.0, -9e3]]]);
    let side = count.isqrt();
    for index in 0..count {
        let [x, z] = [index % side, index / side].map(|place| (place as f32 - (side / 2) as f32 + 0.5) * APART);
        world.add(Collider::cuboid([1.0, 2.0, 1.0]).at([x, 1.0, z]));
    }
    world
}

fn main() -> Result<(), camrig::Error> {
    let times: Vec<f32> = (0..FRAMES).map(|frame| frame as f32 * DT).collect();
    let mut contestants = COUNTS.map(|count| {
        let mut world = crates(count);
        (world.add(Collider::cuboid([1.0, 2.0, 0.2])), world, Stopwatch::default())
    });
    for _ in 0..ROUNDS {
        for (mover, world, stopwatch) in &mut contestants {
            let mut rig = Rig::new(Settings::default())?;
            rig.set_yaw_degrees(30.0);
            stopwatch.round(&times, |&t| {
                let z = 30.0 - 3.0 * t;
                world.set_pose(*mover, [APART, 1.0, z]);
                rig.update(DT, &Subject::at([0.0, 0.0, z]), 16.0 / 9.0, &*world).eye()
            });
        }
    }
    let micros = contestants.map(|(_, _, stopwatch)| stopwatch.mean_micros());
    for (count, micros) in COUNTS.into_iter().zip(micros) {
        println!("{count:>7} still colliders: {micros:.2} µs to move one and update");
    }
    println!("most / fewest: {:.2}", micros[2] / micros[0]);
    Ok(())
}
