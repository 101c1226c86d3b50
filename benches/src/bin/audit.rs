//! Times `camrig audit`, and reads its peak memory: on a level, on one house beside ten, and on a village alone
//! beside the same on a 2 km plane.
//!
//!     cargo run --release -p camrig-benches --bin audit -- [LEVEL --scale S]

use std::error::Error;
use std::fmt::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs};

use camrig_cli::scene::Scene;
use camrig_cli::{audit, house};
use clap::Parser;
use serde_json::Value;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const ROUNDS: usize = 3;
/// Each audit runs in a process of its own, so that the peak is its own.
const CHILD: &str = "--child";
/// In metres. It is a whole number of the audit's grids, so each house is sampled alike.
const HOUSES_APART: f32 = 72.0;
/// The side of the ground that the village stands on when it is alone, in metres. Its houses span 42.
const VILLAGE_GROUND: f32 = 56.0;

#[derive(Parser)]
struct Audit {
    #[command(flatten)]
    args: audit::Args,
}

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    /// Summed over the threads. It holds up on a busy machine, where `seconds` does not.
    cpu_seconds: f64,
    megabytes: f64,
}

fn main() -> Result<()> {
    let args: Vec<String> = env::args().skip(1).collect();
    if args.first().is_some_and(|first| first == CHILD) {
        audit::execute(&Audit::parse_from(args).args)?;
        eprintln!("{}", own_usage().ok_or("this benchmark reads /proc, so it needs Linux")?);
        return Ok(());
    }
    let folder = tempfile::tempdir()?;
    let mut contestants = vec![
        ("1 house".to_owned(), houses(1, folder.path())?),
        ("10 houses".to_owned(), houses(10, folder.path())?),
        ("a village".to_owned(), village(VILLAGE_GROUND, folder.path())?),
        ("the village on a 2 km plane".to_owned(), village(2000.0, folder.path())?),
    ];
    contestants.extend(args.first().map(|level| (level.clone(), args.clone())));

    let mut best = vec![Cost { seconds: f64::MAX, cpu_seconds: f64::MAX, megabytes: 0.0 }; contestants.len()];
    let mut findings = vec![Value::Null; contestants.len()];
    for _ in 0..ROUNDS {
        for (((_, args), best), findings) in contestants.iter().zip(&mut best).zip(&mut findings) {
            let cost = measure(args, folder.path())?;
            *findings =
                serde_json::from_slice::<Value>(&fs::read(folder.path().join("report/report.json"))?)?["findings"]
                    .take();
            best.seconds = best.seconds.min(cost.seconds);
            best.cpu_seconds = best.cpu_seconds.min(cost.cpu_seconds);
            best.megabytes = best.megabytes.max(cost.megabytes);
        }
    }
    for ((name, _), Cost { seconds, cpu_seconds, megabytes }) in contestants.iter().zip(&best) {
        println!("{name}: {seconds:.2} s on two threads, {cpu_seconds:.2} s of CPU, {megabytes:.0} MB");
    }
    let ratio = |of: fn(&Cost) -> f64| of(&best[1]) / of(&best[0]);
    let [time, cpu, memory] =
        [ratio(|cost| cost.seconds), ratio(|cost| cost.cpu_seconds), ratio(|cost| cost.megabytes)];
    println!("ten times the floor: {time:.1} times the time, {cpu:.1} the CPU, {memory:.1} the memory");
    let alike = if findings[2] == findings[3] { "the same" } else { "NOT the same" };
    let (cpu, count) = (best[3].cpu_seconds / best[2].cpu_seconds, findings[2].as_array().map_or(0, Vec::len));
    println!("the plane: {cpu:.2} times the CPU, and {alike} {count} findings");
    Ok(())
}

/// Writes a street of built-in houses, and gives the arguments that audit all of it.
fn houses(count: usize, folder: &Path) -> Result<Vec<String>> {
    let scenario = house::scenario();
    let triangles = Scene::load(&scenario)?.static_triangles();
    let [x, y, z] = scenario.subject.iter().find_map(|key| key.position).unwrap_or_default();
    let path = folder.join(format!("{count}.obj"));
    let (mut text, mut args) = (String::new(), vec![path.display().to_string()]);
    for shift in (0..count).map(|house| house as f32 * HOUSES_APART) {
        for triangle in &triangles {
            triangle.iter().try_for_each(|[x, y, z]| writeln!(text, "v {} {y} {z}", x + shift))?;
            text += "f -3 -2 -1\n";
        }
        args.push(format!("--start={},{y},{z}", x + f64::from(shift)));
    }
    fs::write(path, text)?;
    Ok(args)
}

/// Writes four built-in houses, with no yards, on a square of ground, and gives the arguments that audit them.
fn village(ground: f32, folder: &Path) -> Result<Vec<String>> {
    let triangles = Scene::load(&house::scenario())?.static_triangles();
    let of_the_house = triangles.iter().filter(|corners| corners.iter().all(|[x, _, z]| x.abs().max(z.abs()) < 9.0));
    let half = ground / 2.0;
    let mut text =
        format!("v -{half} 0 {half}\nv {half} 0 {half}\nv {half} 0 -{half}\nv -{half} 0 -{half}\nf 1 2 3 4\n");
    for triangle in of_the_house {
        for [across, along] in [[-12.0, -12.0], [12.0, -12.0], [-12.0, 12.0], [12.0, 12.0]] {
            triangle.iter().try_for_each(|[x, y, z]| writeln!(text, "v {} {y} {}", x + across, z + along))?;
            text += "f -3 -2 -1\n";
        }
    }
    let path = folder.join(format!("village-{ground}.obj"));
    fs::write(&path, text)?;
    Ok(vec![path.display().to_string()])
}

fn measure(args: &[String], folder: &Path) -> Result<Cost> {
    let mut child = Command::new(env::current_exe()?);
    child.arg(CHILD).args(args).args(["--threads", "2", "--out"]).arg(folder.join("report")).stdout(Stdio::null());
    let start = Instant::now();
    let said = String::from_utf8(child.output()?.stderr)?;
    let seconds = start.elapsed().as_secs_f64();
    let usage = said.lines().last().and_then(|line| line.split_once(' '));
    let usage = usage.and_then(|(cpu, memory)| Some((cpu.parse().ok()?, memory.parse().ok()?)));
    let (cpu_seconds, megabytes) = usage.ok_or(said.as_str())?;
    Ok(Cost { seconds, cpu_seconds, megabytes })
}

/// This process's CPU seconds, and its peak in megabytes.
fn own_usage() -> Option<String> {
    let (stat, status) = (fs::read_to_string("/proc/self/stat").ok()?, fs::read_to_string("/proc/self/status").ok()?);
    let user_and_system = stat.rsplit(')').next()?.split_whitespace().skip(11).take(2);
    let hundredths: f64 = user_and_system.filter_map(|ticks| ticks.parse::<f64>().ok()).sum();
    let kibibytes: f64 = status.split("VmHWM:").nth(1)?.split_whitespace().next()?.parse().ok()?;
    Some(format!("{} {}", hundredths / 100.0, kibibytes * 1024.0 / 1e6))
}
