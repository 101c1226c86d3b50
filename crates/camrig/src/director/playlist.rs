//! The shots that have been asked for, and which of them is shown when.
//!
//! Each has a start and an end on one clock. A frame only reads them, so a refused frame changes nothing.

use glam::Vec3;

use super::Shot;
use crate::math::tolerance::SAME_TIME;

/// Names a shot, or a sequence, that a rig was asked to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ShotId(u64);

/// Something that happened to a shot. Each shot ends with exactly one `Finished` or `Cancelled`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ShotEvent {
    /// What playing it returned.
    pub id: ShotId,
    /// Its place in its sequence, from 0.
    pub index: usize,
    /// What happened.
    pub kind: ShotEventKind,
}

/// What happened to a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShotEventKind {
    /// It began to be shown, for the first time.
    Started,
    /// Its time ran out. The blend out starts now.
    Finished,
    /// It was stopped or skipped, or its time ran out before it was ever shown.
    Cancelled,
}

/// A shot's id, and its place in its sequence.
pub(super) type Slate = (ShotId, usize);

/// One playing of a shot.
#[derive(Clone, Debug)]
pub(super) struct Take {
    pub slate: Slate,
    pub shot: Shot,
    pub begin: f64,
    end: f64,
    /// How far the world has been rebased since it was played.
    pub shift: Vec3,
    pub shown: bool,
    cancelled: bool,
    /// Its end was reported. It is kept only while a blend still leaves from it.
    over: bool,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Playlist {
    takes: Vec<Take>,
    /// The time of the last good frame.
    pub clock: f64,
    played: u64,
    pub events: Vec<ShotEvent>,
}

impl Playlist {
    pub fn is_empty(&self) -> bool {
        self.takes.is_empty()
    }

    pub fn take(&self, slate: Slate) -> Option<&Take> {
        self.takes.binary_search_by_key(&slate, |take| take.slate).ok().map(|index| &self.takes[index])
    }

    pub fn play(&mut self, shots: Vec<Shot>) -> ShotId {
        let id = ShotId(self.played);
        self.played += 1;
        let first = self.takes.len();
        self.takes.extend(shots.into_iter().enumerate().map(|(index, shot)| Take {
            slate: (id, index),
            shot,
            begin: 0.0,
            end: 0.0,
            shift: Vec3::ZERO,
            shown: false,
            cancelled: false,
            over: false,
        }));
        schedule(self.takes[first..].iter_mut(), self.clock);
        self.events.reserve(2 * self.takes.len());
        id
    }

    /// Ends the shots that are `chosen`, and says whether there were any.
    pub fn stop(&mut self, chosen: impl Fn(ShotId) -> bool) -> bool {
        let now = self.clock;
        self.unfinished(chosen).map(|take| (take.end, take.cancelled) = (now, true)).count() > 0
    }

    pub fn skip(&mut self, id: ShotId) -> bool {
        let now = self.clock;
        let mut takes = self.unfinished(|other| other == id);
        let Some(skipped) = takes.next() else { return false };
        (skipped.end, skipped.cancelled) = (now, true);
        schedule(takes, now);
        true
    }

    fn unfinished(&mut self, chosen: impl Fn(ShotId) -> bool) -> impl Iterator<Item = &mut Take> {
        self.takes.iter_mut().filter(move |take| chosen(take.slate.0) && !take.over && !take.cancelled)
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.takes.iter_mut().for_each(|take| take.shift += offset);
    }

    /// The shot to show at `time`.
    pub fn winner(&self, time: f64) -> Option<&Take> {
        let running = self.takes.iter().filter(|take| (take.begin..take.end).contains(&(time + SAME_TIME)));
        running.max_by(|a, b| a.shot.priority.cmp(&b.shot.priority).then(a.begin.total_cmp(&b.begin)))
    }

    /// The next time after `time`, and no later than `now`, at which a shot starts or ends.
    pub fn next_change(&self, time: f64, now: f64) -> Option<f64> {
        let times = self.takes.iter().flat_map(|take| [take.begin, take.end]);
        let next = times.filter(|&change| change > time + SAME_TIME).min_by(f64::total_cmp)?;
        (next <= now + SAME_TIME).then_some(next.min(now))
    }

    /// Moves the clock on after a good frame, reports what happened, and forgets the shots that are no longer `in_use`.
    pub fn advance(&mut self, now: f64, in_use: impl Fn(Slate) -> bool) {
        let mut next = Some(self.clock);
        while let Some(time) = next {
            let mut report = |take: &Take, kind| {
                self.events.push(ShotEvent { id: take.slate.0, index: take.slate.1, kind });
            };
            for take in self.takes.iter_mut().filter(|take| !take.over && take.end <= time + SAME_TIME) {
                take.over = true;
                report(
                    take,
                    if take.shown && !take.cancelled { ShotEventKind::Finished } else { ShotEventKind::Cancelled },
                );
            }
            let started = self.winner(time).filter(|take| !take.shown).map(|take| take.slate);
            if let Some(take) = self.takes.iter_mut().find(|take| Some(take.slate) == started) {
                take.shown = true;
                self.events.push(ShotEvent { id: take.slate.0, index: take.slate.1, kind: ShotEventKind::Started });
            }
            next = self.next_change(time, now);
        }
        self.clock = now;
        self.takes.retain(|take| !take.over || in_use(take.slate));
    }
}

/// Lays shots end to end, from `time`.
fn schedule<'a>(takes: impl Iterator<Item = &'a mut Take>, mut time: f64) {
    for take in takes {
        take.begin = time + f64::from(take.shot.delay);
        take.end = take.begin + take.shot.seconds();
        time = take.end;
    }
}
