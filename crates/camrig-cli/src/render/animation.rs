//! Writes GIFs that are small: one palette for all frames, and each frame only what has changed.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, Write};

use color_quant::NeuQuant;
use gif::{DisposalMethod, Encoder, Frame, Repeat};
use image::RgbImage;
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::face::Color;

/// The last index of the palette, which leaves a pixel as it was.
const UNCHANGED: u8 = 255;
/// How many frames the palette is chosen from.
const PALETTE_FRAMES: usize = 24;
/// The most pixels in the pictures that are drawn side by side.
const BATCH_PIXELS: usize = 4_000_000;

/// How many of a GIF's pictures are drawn side by side. A large one keeps every core busy by itself.
pub fn pictures_at_once([width, height]: [u32; 2]) -> usize {
    (BATCH_PIXELS / (width as usize * height as usize).max(1)).clamp(1, 2 * rayon::current_num_threads())
}

/// Draws `count` pictures, which must be of this size, and writes them as a GIF that loops.
pub fn write_gif(
    out: &mut dyn Write,
    size: [u32; 2],
    count: usize,
    frames_a_second: f64,
    picture: impl Fn(usize) -> RgbImage + Sync,
    bar: &ProgressBar,
) -> io::Result<()> {
    let (batch, mut counts) = (pictures_at_once(size), BTreeMap::new());
    let spread: Vec<usize> = (0..count).step_by(count.div_ceil(PALETTE_FRAMES).max(1)).collect();
    for indices in spread.chunks(batch) {
        let examples: Vec<_> = indices.par_iter().map(|&index| picture(index)).collect();
        for run in examples.iter().flat_map(|picture| picture.as_chunks::<3>().0.chunk_by(|a, b| a == b)) {
            *counts.entry(run[0]).or_insert(0) += run.len();
        }
    }
    let [width, height] = size.map(|side| u16::try_from(side).map_err(io::Error::other));
    let (width, height, mut palette) = (width?, height?, Palette::new(&counts));

    let mut encoder = Encoder::new(out, width, height, &palette.table()).map_err(io::Error::other)?;
    encoder.set_repeat(Repeat::Infinite).map_err(io::Error::other)?;
    let mut shown = vec![UNCHANGED; usize::from(width) * usize::from(height)];
    // A GIF's clock ticks in hundredths of a second.
    let ticks = |index: usize| (100.0 * index as f64 / frames_a_second).round();
    for first in (0..count).step_by(batch) {
        let pictures: Vec<_> = (first..count.min(first + batch)).into_par_iter().map(&picture).collect();
        for (index, picture) in (first..).zip(pictures) {
            let frame = Frame {
                delay: (ticks(index + 1) - ticks(index)) as u16,
                dispose: DisposalMethod::Keep,
                transparent: Some(UNCHANGED),
                buffer: changes(&mut shown, picture.pixels().map(|pixel| palette.index_of(pixel.0))).into(),
                width,
                height,
                ..Frame::default()
            };
            encoder.write_frame(&frame).map_err(io::Error::other)?;
            bar.inc(1);
        }
    }
    encoder.into_inner().map(drop).map_err(io::Error::other)
}

/// Brings `shown` up to date. A pixel that is already right is written again only to keep a run going.
fn changes(shown: &mut [u8], wanted: impl Iterator<Item = u8>) -> Vec<u8> {
    let mut last = UNCHANGED;
    let change = |(shown, wanted): (&mut u8, u8)| {
        last = if std::mem::replace(shown, wanted) == wanted && last != wanted { UNCHANGED } else { wanted };
        last
    };
    shown.iter_mut().zip(wanted).map(change).collect()
}

struct Palette {
    quantiser: NeuQuant,
    known: HashMap<Color, u8>,
    last: Option<(Color, u8)>,
}

impl Palette {
    /// From how many pixels have each colour.
    fn new(counts: &BTreeMap<Color, usize>) -> Self {
        // By the root of its count, or a large wall would outvote the subject and the text.
        let votes =
            counts.iter().flat_map(|(&[red, green, blue], count)| vec![[red, green, blue, 255]; 4 * count.isqrt()]);
        Self {
            quantiser: NeuQuant::new(1, UNCHANGED.into(), &votes.flatten().collect::<Vec<_>>()),
            known: HashMap::new(),
            last: None,
        }
    }

    fn table(&self) -> Vec<u8> {
        [self.quantiser.color_map_rgb(), vec![0; 3]].concat()
    }

    fn index_of(&mut self, color @ [red, green, blue]: Color) -> u8 {
        if let Some((_, index)) = self.last.filter(|(last, _)| *last == color) {
            return index;
        }
        let index = *self.known.entry(color).or_insert_with(|| self.quantiser.index_of(&[red, green, blue, 255]) as u8);
        self.last = Some((color, index));
        index
    }
}
