//! Hands a scenario's shots and kicks to the rig.
//!
//! Each is delayed to its own time within the frame, so that it plays the same at any frame rate.

use camrig::director::{Blend, Key, Mark};
use camrig::{Error, Kick, Rig};
use glam::DVec2;

use crate::internal::scenario::{Event, Followed, Scenario, Shot, ShotKey};
use crate::internal::timeline::Cue;

/// Sequences, in order of their start.
#[derive(Clone, Debug)]
pub(super) struct Shots(Vec<(f64, Vec<camrig::Shot>)>);

impl Shots {
    pub fn new(scenario: &Scenario) -> Self {
        let sequence = |first: &Shot| (first.start, std::iter::once(first).chain(&first.then).map(shot).collect());
        let mut sequences: Vec<(f64, _)> = scenario.shots.iter().map(sequence).collect();
        sequences.sort_by(|a, b| a.0.total_cmp(&b.0));
        Self(sequences)
    }

    pub fn play(&self, cue: &Cue, rig: &mut Rig) -> Result<(), Error> {
        for (start, shots) in cue.due(&self.0, |(start, _)| *start) {
            let first = shots.iter().take(1).map(|shot| shot.clone().delay(delay(cue, *start)));
            rig.play_sequence(first.chain(shots.iter().skip(1).cloned()))?;
        }
        Ok(())
    }
}

pub(super) fn apply_event(event: &Event, cue: &Cue, rig: &mut Rig) -> Result<(), Error> {
    let recoil = event.recoil.map(|degrees| DVec2::from(degrees).as_vec2()).filter(|degrees| degrees.length() > 0.0);
    let kicks = [
        event.shake.map(|strength| Kick::shake(strength as f32)),
        event.fov_kick.map(|degrees| Kick::fov(degrees as f32)),
        event.distance_kick.map(|metres| Kick::distance(metres as f32)),
        recoil.map(|degrees| Kick::recoil(degrees, degrees.length())),
    ];
    for kick in kicks.into_iter().flatten() {
        let kick = event.from.zip(event.reach).map_or(kick, |(place, reach)| kick.at(single(place), reach as f32));
        rig.kick(kick.delay(delay(cue, event.t)))?;
    }
    match rig.current_shot() {
        Some(shown) if event.stop_shot => rig.stop(shown),
        Some(shown) if event.skip_shot => rig.skip(shown),
        _ => false,
    };
    if let Some(name) = &event.play {
        rig.play_named(name)?;
    }
    Ok(())
}

/// The game time from the last frame to `time`.
fn delay(cue: &Cue, time: f64) -> f32 {
    if cue.controls.paused { 0.0 } else { (cue.dt - (cue.t - time)).clamp(0.0, cue.dt) as f32 }
}

fn shot(file: &Shot) -> camrig::Shot {
    let tracked = file.track.map(|followed| match followed {
        Followed::Subject => Mark::PIVOT,
        Followed::Target => Mark::TARGET,
    });
    let look_at = tracked.or(file.look_at.map(single).map(Mark::point));
    let eye = file.eye.map(single).map(Mark::point).or(file.offset.map(single).map(Mark::subject));
    let blend = |seconds: f64| {
        let blend = Blend::new(seconds as f32).easing(file.easing);
        if file.arc { blend.arc() } else { blend }
    };
    let mut shot = match eye {
        Some(eye) => camrig::Shot::tracking(eye, Mark::PIVOT),
        None => camrig::Shot::path(file.keys.iter().map(key), file.travel_time.unwrap_or(0.0) as f32),
    };
    shot = look_at.into_iter().fold(shot, camrig::Shot::looking_at);
    shot = with(shot, file.fov, camrig::Shot::fov_degrees);
    shot = with(shot, file.ramp, camrig::Shot::ramp);
    shot = with(shot, file.hold, camrig::Shot::hold);
    shot = with(shot, file.end.map(|end| end - file.start), camrig::Shot::end_after);
    let shot = shot.delay(file.start as f32).roll_degrees(file.roll as f32).priority(file.priority);
    shot.blend_in(blend(file.blend_in)).blend_out(blend(file.blend_out))
}

fn key(file: &ShotKey) -> Key {
    let key = file.eye.map_or(Key::CHASE, |eye| Key::new(single(eye), single(file.look_at.unwrap_or(eye))));
    with(key.roll_degrees(file.roll as f32), file.fov, Key::fov_degrees)
}

fn with<T>(value: T, number: Option<f64>, set: fn(T, f32) -> T) -> T {
    number.into_iter().fold(value, |value, number| set(value, number as f32))
}

fn single(point: [f64; 3]) -> [f32; 3] {
    point.map(|coordinate| coordinate as f32)
}
