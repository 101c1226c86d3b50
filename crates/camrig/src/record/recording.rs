//! A recording, and its file.
//!
//! Every later release reads its saved state, its frames and its solids. The calls and the answers, which replay it, are
//! read only by a build that has the same layout.

use std::collections::BTreeSet;
use std::mem::take;

use glam::Vec3;

use super::answers::Answer;
use super::{Call, Recorder, Replaying, Shown, solids};
use crate::bytes::{Format, Layout, Reader, Saved, write_slice};
use crate::math::tolerance::is_in_world;
use crate::{Actor, Error, Frame, Input, Lens, OwnerId, RecordedSolid, World};

const FORMAT: Format = Format { name: "recording", magic: *b"camrig\0R", version: 1, most_bytes: 512 << 20 };
const LOG_LAYOUT: Layout = Layout::RELEASE.and(Call::LAYOUT).and(Answer::LAYOUT);
const MOST_FRAMES: usize = 100_000;

/// The last seconds of a rig, from [`Rig::recording`](crate::Rig::recording). `camrig run` and `camrig render` take it as
/// a file whose name ends in `.camrec`.
#[derive(Clone, Debug, PartialEq)]
pub struct Recording {
    /// The rig's saved state, from before the first call.
    pub(crate) state: Vec<u8>,
    frames: Vec<RecordedFrame>,
    solids: Vec<RecordedSolid>,
    layout: Layout,
    calls: Vec<u8>,
    answers: Vec<u8>,
}

/// What one update was given, and what it gave. A refused frame holds the game's bad numbers as they were.
#[derive(Clone, Debug, PartialEq, camrig_derive::Saved)]
#[non_exhaustive]
pub struct RecordedFrame {
    /// The game time since the frame before.
    pub dt: f32,
    /// The real time since then.
    pub real_dt: f32,
    /// What the game added to every position since then, by [moving its origin](crate::Rig::rebase).
    pub rebased: [f32; 3],
    /// Where the subject's feet were.
    pub feet: [f32; 3],
    /// The way that it faced.
    pub forward: [f32; 3],
    /// The way that was up for it.
    pub up: [f32; 3],
    /// Whether it was said to be in the air.
    pub is_airborne: bool,
    /// The [target](crate::Input::with_target).
    pub target: Option<[f32; 3]>,
    /// The others in the picture.
    pub actors: Vec<Actor>,
    /// The flags that were set or cleared since the frame before. The first frame has all that were set.
    pub flags: Vec<(String, bool)>,
    /// The player's [yaw](crate::Rig::yaw_degrees).
    pub yaw_degrees: f32,
    /// The player's [pitch](crate::Rig::pitch_degrees).
    pub pitch_degrees: f32,
    /// The player's [distance](crate::Rig::distance).
    pub distance: f32,
    /// The frame's [eye](Frame::eye).
    pub eye: [f32; 3],
    /// Its [rotation](Frame::rotation).
    pub rotation: [f32; 4],
    /// Its [lens](Frame::lens).
    pub lens: Lens,
    /// Its [opacity](Frame::subject_opacity).
    pub subject_opacity: f32,
    /// Whether it [was a cut](Frame::is_cut).
    pub is_cut: bool,
    /// The [name](crate::Status::name) of its status.
    pub status: String,
    /// Its [live camera](Frame::camera).
    pub camera: String,
}

impl RecordedFrame {
    fn new(input: &Input, shown: Shown<'_>, actors: Vec<Actor>, flags: Vec<(String, bool)>, rebased: Vec3) -> Self {
        let (subject, [yaw_degrees, pitch_degrees, distance]) = (&input.subject, shown.choice);
        Self {
            dt: input.dt,
            real_dt: input.real_dt,
            rebased: rebased.into(),
            feet: subject.feet(),
            forward: subject.forward(),
            up: subject.up(),
            is_airborne: subject.airborne,
            target: input.target(),
            actors,
            flags,
            yaw_degrees,
            pitch_degrees,
            distance,
            eye: shown.eye.into(),
            rotation: shown.rotation.into(),
            lens: shown.lens,
            subject_opacity: shown.subject_opacity,
            is_cut: shown.is_cut,
            status: shown.status.name().to_owned(),
            camera: shown.camera.into_owned(),
        }
    }

    pub(crate) fn is_shown_by(&self, frame: &Frame) -> bool {
        (self.eye, self.rotation, self.lens, self.subject_opacity, self.is_cut)
            == (frame.eye(), frame.rotation(), frame.lens(), frame.subject_opacity(), frame.is_cut())
    }
}

/// What the rig had before the first call.
pub(crate) struct Start<'a> {
    pub state: Vec<u8>,
    pub flags: BTreeSet<String>,
    pub actors: Vec<Actor>,
    pub owners: &'a [OwnerId],
}

impl Recording {
    pub(crate) fn new(recorder: &Recorder, start: Start<'_>, world: &dyn World) -> Self {
        let Start { state, mut flags, mut actors, owners } = start;
        let calls = recorder.segments().flat_map(|segment| &segment.calls).copied().collect();
        let answers = recorder.segments().flat_map(|segment| &segment.answers).copied().collect();
        let blank = Self { state, frames: Vec::new(), solids: Vec::new(), layout: LOG_LAYOUT, calls, answers };

        let (mut frames, mut rebased) = (Vec::new(), Vec3::ZERO);
        let mut changed: Vec<_> = flags.iter().map(|flag| (flag.clone(), true)).collect();
        for call in blank.calls() {
            match call {
                Call::Rebase(offset) if is_in_world(offset) => rebased += offset,
                Call::SetActors(given) => actors = given.into_owned(),
                Call::SetFlag(name, value) => {
                    let is_a_change = if value { flags.insert(name.to_string()) } else { flags.remove(&*name) };
                    if is_a_change {
                        changed.push((name.into_owned(), value));
                    }
                }
                Call::Step(input, shown) => {
                    let (flags, rebased) = (take(&mut changed), take(&mut rebased));
                    frames.push(RecordedFrame::new(&input, shown, actors.clone(), flags, rebased));
                }
                _ => {}
            }
        }
        Self { solids: solids::near(&places(&frames), &blank.answers, owners, world), frames, ..blank }
    }

    /// The contents of a `.camrec` file.
    pub fn to_bytes(&self) -> Vec<u8> {
        FORMAT.seal(|out| {
            write_slice(&self.state, out);
            self.frames.write(out);
            self.solids.write(out);
            self.layout.write(out);
            write_slice(&self.calls, out);
            write_slice(&self.answers, out);
        })
    }

    /// Reads a `.camrec` file, from this release or an older one.
    ///
    /// # Errors
    /// If it is cut short, damaged, over 512 MiB, or from a later release than this can read.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let read = |from: &mut Reader<'_>| {
            let state = from.slice()?.to_vec();
            let (frames, solids, layout) = from.read()?;
            Some(Self { state, frames, solids, layout, calls: from.slice()?.to_vec(), answers: from.slice()?.to_vec() })
        };
        let is_within_limits =
            |read: &Self| read.frames.len() <= MOST_FRAMES && read.solids.len() <= solids::MOST_SOLIDS;
        read(&mut Reader::of_input(FORMAT.open(bytes)?)).filter(is_within_limits).ok_or_else(|| FORMAT.malformed())
    }

    /// The frames as the game had them, from the oldest.
    pub fn frames(&self) -> &[RecordedFrame] {
        &self.frames
    }

    /// What the world listed round them, as it stood when the recording was made.
    pub fn solids(&self) -> &[RecordedSolid] {
        &self.solids
    }

    pub(crate) fn has_this_layout(&self) -> bool {
        self.layout == LOG_LAYOUT
    }

    pub(crate) fn calls(&self) -> impl Iterator<Item = Call<'static>> {
        let mut from = Reader::of_input(&self.calls);
        std::iter::from_fn(move || from.read())
    }

    pub(crate) fn world(&self) -> Replaying<'_> {
        Replaying::new(&self.answers)
    }

    pub(crate) fn error(problem: impl Into<String>) -> Error {
        FORMAT.error(problem)
    }
}

/// Where the eye and the feet were, latest first, about the origin as it is now.
fn places(frames: &[RecordedFrame]) -> Vec<Vec3> {
    let (mut points, mut shift) = (Vec::new(), Vec3::ZERO);
    for frame in frames.iter().rev() {
        points
            .extend([frame.eye, frame.feet].map(|at| Vec3::from(at) + shift).into_iter().filter(|&at| is_in_world(at)));
        shift += Vec3::from(frame.rebased);
    }
    points
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Adding to one of these types needs a copy of it as it was, here, and a new version of the format.
    #[test]
    fn frames_and_solids_have_the_layout_of_version_1() {
        assert_eq!(<(RecordedFrame, RecordedSolid)>::LAYOUT, Layout(8_387_056_794_266_987_772));
    }
}
