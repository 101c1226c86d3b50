//! Finds trouble that comes again and again. Once is a doorway or a corner, which no level is without.

use std::ops::Range;

/// This many events make a run.
const REPEATS: usize = 3;

/// A fall of the boom, by frames.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Dive {
    pub top: usize,
    pub bottom: usize,
}

/// Each fall of at least `swing`. A rise of as much parts one from the next.
pub(super) fn dives(booms: &[f64], swing: f64) -> Vec<Dive> {
    let mut dives: Vec<Dive> = Vec::new();
    // There is a peak while the boom is out, and none during a dive.
    let mut peak = Some(0);
    for (frame, &boom) in booms.iter().enumerate() {
        match (peak, dives.last_mut()) {
            (Some(top), _) if boom >= booms[top] => peak = Some(frame),
            (Some(top), _) if booms[top] - boom >= swing => {
                dives.push(Dive { top, bottom: frame });
                peak = None;
            }
            (None, Some(dive)) if boom < booms[dive.bottom] => dive.bottom = frame,
            (None, Some(dive)) if boom - booms[dive.bottom] >= swing => peak = Some(frame),
            _ => {}
        }
    }
    dives
}

/// The runs of at least `REPEATS` events, each within `gap` frames of the last, as ranges of `frames`.
pub(super) fn runs(frames: &[usize], gap: usize) -> Vec<Range<usize>> {
    let mut end = 0;
    let ranges = frames.chunk_by(|a, b| b - a <= gap).map(|run| {
        end += run.len();
        end - run.len()..end
    });
    ranges.filter(|run| run.len() >= REPEATS).collect()
}

/// The frames at which `flags` turns true.
pub(super) fn onsets(flags: impl Iterator<Item = bool>) -> Vec<usize> {
    let mut before = true;
    flags
        .enumerate()
        .filter(|&(_, flag)| !std::mem::replace(&mut before, flag) && flag)
        .map(|(frame, _)| frame)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stepped_fall_is_one_dive_until_the_boom_recovers() {
        let booms = [4.0, 4.0, 3.0, 3.2, 2.0, 2.4, 3.0, 3.5, 1.0, 1.0];
        assert_eq!(dives(&booms, 0.5), [Dive { top: 1, bottom: 4 }, Dive { top: 7, bottom: 8 }]);
        assert_eq!(dives(&[4.0, 3.7, 4.0, 3.7], 0.5), []);
    }

    #[test]
    fn a_long_pause_ends_a_run() {
        assert_eq!(runs(&[0, 10, 50, 60, 70, 80, 200, 210, 220], 10), [2..6, 6..9]);
    }
}
