//! `camrig render`

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use image::{Rgb, RgbImage, imageops};

use super::{Verdict, doubts, warn};
use crate::document::ensure_memory;
use crate::error::{Error, Result};
use crate::metrics::{Sample, measure};
use crate::render::{Caption, Film, Overlays, WORKING_BYTES, pictures_at_once, png_bytes, write_gif};
use crate::run::{CameraKind, run};
use crate::scenario::{Scenario, SetupFile};
use crate::scene::Scene;
use crate::spring_arm::EASE_OUT;
use crate::timeline::END_SLACK;
use crate::trace::Trace;
use crate::{files, house, progress};

/// The most pixels each way, for one camera.
const LONGEST_SIDE: u32 = 4096;
/// The pixels between two cameras' pictures.
const GUTTER: u32 = 4;

#[derive(Debug, clap::Args)]
pub struct Args {
    /// A TOML or JSON file, or a game's .camrec recording [default: a walk through a built-in house]
    scenario: Option<PathBuf>,
    /// The picture to write: .png for one frame, .gif for many
    #[arg(short, long, visible_alias = "out", value_name = "FILE")]
    output: PathBuf,
    /// The time of a PNG, in seconds [default: 0]
    #[arg(long, value_name = "T", conflicts_with_all = ["from", "to", "fps"])]
    at: Option<f64>,
    /// The time at which a GIF starts [default: 0]
    #[arg(long, value_name = "T")]
    from: Option<f64>,
    /// The time at which a GIF ends [default: the scenario's end]
    #[arg(long, value_name = "T")]
    to: Option<f64>,
    /// A GIF's frames a second [default: 20]
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..=50))]
    fps: Option<u32>,
    /// Each camera's width in pixels; the lens gives the height [default: 960 for a PNG, 480 for a GIF]
    #[arg(long, value_parser = clap::value_parser!(u32).range(16..=LONGEST_SIDE as i64))]
    width: Option<u32>,
    /// Outline the regions through which each cell is seen
    #[arg(long)]
    portals: bool,
    /// Outline the live camera's dead zone and limits, mark the pivot, and name the camera
    #[arg(long)]
    guides: bool,
    /// Put a model of a plain spring arm beside the camera, with a chart of each boom
    #[arg(long)]
    compare: bool,
    /// The time constant with which the spring arm eases out, in seconds [default: 0.11]
    #[arg(long, value_name = "T", value_parser = crate::choices::seconds)]
    ease_out: Option<f64>,
    /// The camera to run
    #[arg(long, value_parser = crate::choices::camera(), default_value = "rig", ignore_case = true)]
    camera: CameraKind,
    /// Draw this trace, from any camera, in place of running one
    #[arg(long, value_name = "FILE", conflicts_with_all = ["camera", "set"])]
    trace: Option<PathBuf>,
    /// Use a game's setup, in TOML or JSON, in place of the scenario's cameras
    #[arg(long, value_name = "FILE", conflicts_with = "trace")]
    setup: Option<PathBuf>,
    /// Change a setting in the scenario's `camera`, as in --set preset=chase
    #[arg(long, value_name = "NAME=VALUE")]
    set: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Format {
    Png,
    Gif,
}

pub fn execute(args: &Args) -> Result<Verdict> {
    let format = format_of(&args.output)?;
    let mut scenario = args.scenario.as_ref().map_or_else(|| Ok(house::scenario()), Scenario::load)?;
    if let Some(path) = &args.setup {
        scenario.replace_setup(&SetupFile::load(path)?);
    }
    args.set.iter().try_for_each(|assignment| scenario.set(assignment))?;
    scenario.validate()?;
    doubts::of_recording(&scenario).for_each(|doubt| warn(&doubt));
    files::keep_inputs(&args.output, scenario.inputs().iter().chain(&args.trace))?;
    let times = times(args, format, scenario.duration)?;
    let scene = Scene::load(&scenario)?;
    super::doubts::of_level(&scenario, &scene).for_each(|doubt| super::warn(&doubt));
    if args.portals && scene.cells.is_none() {
        return Err(scenario.blame(Error::new("--portals needs cells, and `level.cells` is not given")));
    }

    let takes = takes(args, &scenario, &scene)?;
    let width = args.width.unwrap_or(if format == Format::Png { 960 } else { 480 });
    let aspect = takes[0].trace.frames[takes[0].index_at(*times.start())].aspect;
    let charted = if format == Format::Png { 0.0..=scenario.duration } else { times.clone() };
    let size = fitted([width, LONGEST_SIDE], aspect);
    let screen = Screen {
        film: Film::new(&scenario, &scene),
        takes,
        size,
        overlays: Overlays { portals: args.portals, guides: args.guides },
        charted,
    };

    ensure_memory(screen.memory(format)).map_err(|error| error.at(format_args!("--width {width}")))?;
    files::write_whole(&args.output, |out| match format {
        Format::Png => out.write_all(&png_bytes(&screen.picture(*times.start()))),
        Format::Gif => {
            let fps = f64::from(args.fps.unwrap_or(20));
            let count = 1 + ((times.end() - times.start() + END_SLACK) * fps) as usize;
            let picture = |index: usize| screen.picture(times.start() + index as f64 / fps);
            write_gif(out, screen.whole_size(), count, fps, picture, &progress::bar(count as u64, "drawing"))
        }
    })?;
    Ok(Verdict::Held)
}

fn format_of(path: &Path) -> Result<Format> {
    match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
        "png" => Ok(Format::Png),
        "gif" => Ok(Format::Gif),
        _ => Err(Error::new("the name must end in .png or .gif").in_file(path)),
    }
}

fn times(args: &Args, format: Format, duration: f64) -> Result<RangeInclusive<f64>> {
    for (option, time) in [("--at", args.at), ("--from", args.from), ("--to", args.to)] {
        if let Some(time) = time.filter(|time| !(0.0..=duration).contains(time)) {
            return Err(Error::new(format!(
                "{option} {time} is not in the scenario, which runs from 0 to {duration} s"
            )));
        }
    }
    let (from, to) = (args.from.or(args.at).unwrap_or(0.0), args.to.unwrap_or(duration));
    match format {
        Format::Png if args.from.or(args.to).is_some() || args.fps.is_some() => {
            Err(Error::new("--from, --to and --fps are for a GIF; choose a PNG's time with --at"))
        }
        Format::Gif if args.at.is_some() => {
            Err(Error::new("--at is for a PNG; choose a GIF's times with --from and --to"))
        }
        _ if from > to => Err(Error::new(format!("--from {from} is after --to {to}"))),
        _ => Ok(from..=to),
    }
}

/// One camera's run.
struct Take {
    name: String,
    trace: Trace,
    samples: Vec<Sample>,
}

impl Take {
    /// The last frame that is not after `t`.
    fn index_at(&self, t: f64) -> usize {
        self.samples.partition_point(|sample| sample.t <= t + END_SLACK).saturating_sub(1)
    }
}

/// From left to right.
fn takes(args: &Args, scenario: &Scenario, scene: &Scene) -> Result<Vec<Take>> {
    let arm = CameraKind::SpringArm { ease_out: args.ease_out.unwrap_or(EASE_OUT) };
    let is_the_arm = matches!(args.camera, CameraKind::SpringArm { .. });
    if args.ease_out.is_some() && !args.compare && !is_the_arm {
        return Err(Error::new("--ease-out is for --compare, or --camera spring-arm"));
    }
    let take = |name: String, trace: Trace| Ok(Take { samples: measure(scenario, scene, &trace)?, name, trace });
    let running = |kind: CameraKind| take(name_of(kind), run(scenario, scene, kind)?);
    let main = match &args.trace {
        Some(path) => {
            let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            take(name, progress::load_trace(path)?).map_err(|error: Error| error.in_file(path))
        }
        None => running(if is_the_arm { arm } else { args.camera }),
    };
    args.compare.then(|| running(arm)).into_iter().chain([main]).collect()
}

fn name_of(kind: CameraKind) -> String {
    match kind {
        CameraKind::Rig => "camrig".to_owned(),
        CameraKind::SpringArm { .. } => "plain spring arm".to_owned(),
        CameraKind::Integer => "integer".to_owned(),
    }
}

/// The largest size with this aspect that fits.
fn fitted([width, height]: [u32; 2], aspect: f64) -> [u32; 2] {
    let tall = (f64::from(width) / aspect).round() as u32;
    if tall <= height { [width, tall.max(1)] } else { [((f64::from(height) * aspect).round() as u32).max(1), height] }
}

/// Lays out the cameras' pictures, and their captions if there are two.
struct Screen {
    film: Film,
    takes: Vec<Take>,
    size: [u32; 2],
    overlays: Overlays,
    /// The times that the captions cover.
    charted: RangeInclusive<f64>,
}

impl Screen {
    fn whole_size(&self) -> [u32; 2] {
        let captions = if self.takes.len() > 1 { Caption::HEIGHT } else { 0 };
        [(self.size[0] + GUTTER) * self.takes.len() as u32 - GUTTER, self.size[1] + captions]
    }

    /// About the bytes that drawing takes: each picture, a view that is being put on it, and what is being encoded.
    fn memory(&self, format: Format) -> usize {
        let size @ [width, height] = self.whole_size();
        let (pixels, at_once) = (width as usize * height as usize, pictures_at_once(size));
        let at_once = if format == Format::Gif { at_once.min(rayon::current_num_threads()) } else { 1 };
        at_once * (WORKING_BYTES + 6 * pixels) + 2 * pixels
    }

    fn picture(&self, t: f64) -> RgbImage {
        let ([width, height], has_captions) = (self.size, self.takes.len() > 1);
        let [whole_width, whole_height] = self.whole_size();
        let mut image = RgbImage::from_pixel(whole_width, whole_height, Rgb(Caption::BACKGROUND));
        for (column, take) in (0..).zip(&self.takes) {
            let (index, left) = (take.index_at(t), column * (width + GUTTER));
            let frame = &take.trace.frames[index];
            // A scenario may resize its viewport, and a picture cannot follow.
            let size = fitted(self.size, frame.aspect);
            let view = self.film.picture(index, frame, size, self.overlays);
            imageops::replace(
                &mut image,
                &view,
                (left + (width - size[0]) / 2).into(),
                ((height - size[1]) / 2).into(),
            );
            if has_captions {
                imageops::replace(
                    &mut image,
                    &self.caption(take).draw(t + END_SLACK, width),
                    left.into(),
                    height.into(),
                );
            }
        }
        image
    }

    fn caption<'a>(&'a self, take: &'a Take) -> Caption<'a> {
        let charted =
            |take: &'a Take| &take.samples[take.index_at(*self.charted.start())..=take.index_at(*self.charted.end())];
        let longest_boom = self.takes.iter().flat_map(charted).map(|sample| sample.boom).fold(0.0, f64::max);
        Caption { name: &take.name, samples: charted(take), longest_boom }
    }
}
