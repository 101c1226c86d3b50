//! The shots that have been asked for, and which of them is shown when.
//!
//! Each has a start and an end on the game's clock or the real one. A frame only reads them, so a refused frame changes nothing.

use glam::Vec3;

use super::Shot;
use crate::blend::Elapsed;
use crate::math::tolerance::SAME_TIME;

/// Names a shot, or a sequence, that a rig was asked to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub struct ShotId(u64);

/// Something that happened to a shot. Each shot ends with exactly one `Finished` or `Cancelled`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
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
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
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
pub(super) type PlaybackId = (ShotId, usize);

/// One playing of a shot.
#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Playback {
    pub id: PlaybackId,
    pub shot: Shot,
    /// On the shot's own clock.
    begin: f64,
    end: f64,
    /// Its start on the game's clock, which settles a tie between shots on either.
    game_begin: f64,
    /// How far the world has been rebased since it was played.
    pub shift: Vec3,
    pub shown: bool,
    cancelled: bool,
    /// Its end was reported. It is kept only while a blend still leaves from it.
    over: bool,
}

impl Playback {
    fn clock(&self, time: Elapsed) -> f64 {
        time.on(self.shot.real_time)
    }

    /// Seconds since it began.
    pub fn age(&self, time: Elapsed) -> f64 {
        self.clock(time) - self.begin
    }
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[cfg_attr(feature = "save", saved(check = |playlist| playlist.played < u64::MAX / 2))]
pub(super) struct Playlist {
    playbacks: Vec<Playback>,
    /// The time of the last good frame.
    pub clock: Elapsed,
    played: u64,
    pub events: Vec<ShotEvent>,
}

impl Playlist {
    pub fn is_empty(&self) -> bool {
        self.playbacks.is_empty()
    }

    pub fn get(&self, id: PlaybackId) -> Option<&Playback> {
        self.playbacks.binary_search_by_key(&id, |playback| playback.id).ok().map(|index| &self.playbacks[index])
    }

    pub fn play(&mut self, shots: Vec<Shot>) -> ShotId {
        let id = ShotId(self.played);
        self.played += 1;
        let (first, real_time) = (self.playbacks.len(), shots.iter().any(|shot| shot.real_time));
        self.playbacks.extend(shots.into_iter().enumerate().map(|(index, shot)| Playback {
            id: (id, index),
            shot: if real_time { shot.real_time() } else { shot },
            begin: 0.0,
            end: 0.0,
            game_begin: 0.0,
            shift: Vec3::ZERO,
            shown: false,
            cancelled: false,
            over: false,
        }));
        schedule(self.playbacks[first..].iter_mut(), self.clock);
        self.events.reserve(2 * self.playbacks.len());
        id
    }

    /// Ends the shots that are `chosen`, and says whether there were any.
    pub fn stop(&mut self, chosen: impl Fn(ShotId) -> bool) -> bool {
        let now = self.clock;
        self.unfinished(chosen).map(|playback| (playback.end, playback.cancelled) = (playback.clock(now), true)).count()
            > 0
    }

    pub fn skip(&mut self, id: ShotId) -> bool {
        let now = self.clock;
        let mut playbacks = self.unfinished(|other| other == id);
        let Some(skipped) = playbacks.next() else { return false };
        (skipped.end, skipped.cancelled) = (skipped.clock(now), true);
        schedule(playbacks, now);
        true
    }

    fn unfinished(&mut self, chosen: impl Fn(ShotId) -> bool) -> impl Iterator<Item = &mut Playback> {
        self.playbacks.iter_mut().filter(move |playback| chosen(playback.id.0) && !playback.over && !playback.cancelled)
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.playbacks.iter_mut().for_each(|playback| playback.shift += offset);
    }

    /// The shot to show at `time`.
    pub fn winner(&self, time: Elapsed) -> Option<&Playback> {
        let running = self
            .playbacks
            .iter()
            .filter(|playback| (playback.begin..playback.end).contains(&(playback.clock(time) + SAME_TIME)));
        running.max_by(|a, b| a.shot.priority.cmp(&b.shot.priority).then(a.game_begin.total_cmp(&b.game_begin)))
    }

    /// The next time after `time`, and no later than `now`, at which a shot starts or ends.
    pub fn next_change(&self, time: Elapsed, now: Elapsed) -> Option<Elapsed> {
        let shares_of_the_rest = self.playbacks.iter().flat_map(|playback| {
            let (from, to) = (playback.clock(time), playback.clock(now));
            let is_due = move |&change: &f64| change > from + SAME_TIME && change <= to + SAME_TIME;
            [playback.begin, playback.end].into_iter().filter(is_due).map(move |change| (change - from) / (to - from))
        });
        let (share, rest) = (shares_of_the_rest.min_by(f64::total_cmp)?, now.since(time));
        Some(if share < 1.0 { time.plus(Elapsed { game: rest.game * share, real: rest.real * share }) } else { now })
    }

    /// Moves the clock on after a good frame, reports what happened, and forgets the shots that are no longer `in_use`.
    pub fn advance(&mut self, now: Elapsed, in_use: impl Fn(PlaybackId) -> bool) {
        let mut next = Some(self.clock);
        while let Some(time) = next {
            let mut report = |playback: &Playback, kind| {
                self.events.push(ShotEvent { id: playback.id.0, index: playback.id.1, kind });
            };
            for playback in self
                .playbacks
                .iter_mut()
                .filter(|playback| !playback.over && playback.end <= playback.clock(time) + SAME_TIME)
            {
                playback.over = true;
                report(
                    playback,
                    if playback.shown && !playback.cancelled {
                        ShotEventKind::Finished
                    } else {
                        ShotEventKind::Cancelled
                    },
                );
            }
            let started = self.winner(time).filter(|playback| !playback.shown).map(|playback| playback.id);
            if let Some(playback) = self.playbacks.iter_mut().find(|playback| Some(playback.id) == started) {
                playback.shown = true;
                self.events.push(ShotEvent { id: playback.id.0, index: playback.id.1, kind: ShotEventKind::Started });
            }
            next = self.next_change(time, now);
        }
        self.clock = now;
        for waiting in self.playbacks.iter_mut().filter(|playback| playback.shot.real_time && playback.begin > now.real)
        {
            waiting.game_begin = now.game;
        }
        self.playbacks.retain(|playback| !playback.over || in_use(playback.id));
    }
}

/// Lays shots end to end, from `time`.
fn schedule<'a>(playbacks: impl Iterator<Item = &'a mut Playback>, now: Elapsed) {
    let mut last_end = None;
    for playback in playbacks {
        playback.begin = last_end.unwrap_or(playback.clock(now)) + f64::from(playback.shot.delay);
        playback.game_begin = if playback.shot.real_time { now.game } else { playback.begin };
        playback.end = playback.begin + playback.shot.seconds();
        last_end = Some(playback.end);
    }
}
