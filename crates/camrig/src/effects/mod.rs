//! Kicks and sway, each given as much room as there is. None of it feeds back.

mod envelope;
mod fit;
mod kick;
pub(crate) mod noise;

use envelope::{Envelope, Shape};
use fit::KickLimits;
use glam::{EulerRot, Quat, Vec3};
pub use kick::Kick;
use kick::Kind;
use noise::wobble;

use crate::Settings;
use crate::guard::check;
use crate::input::Tick;
use crate::math::damping::{remaining, settle};
use crate::state::{CameraState, Unkicked};
use crate::world::scene::Scene;

/// Seconds. How quickly each kind of kick rises, in the order of [`Effects::envelopes`].
const RISE_TIMES: [f32; 5] = [0.008, 0.015, 0.015, 0.04, 0.1];
/// Seconds. Eases a change in the amount of sway.
const SWAY_TIME: f32 = 0.5;
/// Shake along the view is hardly seen, and reads as the boom pumping.
const SHAKE_AXES: Vec3 = Vec3::new(1.0, 1.0, 0.25);

/// What the effects ask of one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Impulse {
    /// The turn that steers the aim.
    pub recoil: Option<Quat>,
    /// The turn that does not.
    pub turn: Option<Quat>,
    /// In view space.
    pub shake: Vec3,
    /// Along the view, backward.
    pub back: f32,
    pub fov_degrees: f32,
}

/// The kicks that have yet to strike, in order of time.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Pending(Vec<(f64, Kick)>);

impl Pending {
    pub fn add(&mut self, effects: &Effects, kick: Kick) {
        let time = effects.clock + f64::from(kick.delay);
        self.0.insert(self.0.partition_point(|(other, _)| *other <= time), (time, kick));
    }

    pub fn clear(&mut self) {
        self.0.clear();
    }

    /// Forgets those that a good frame has taken.
    pub fn commit(&mut self, effects: &Effects) {
        self.0.retain(|(time, _)| *time > effects.clock);
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.0.iter_mut().filter_map(|(_, kick)| kick.source.as_mut()).for_each(|(place, _)| *place += offset);
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Effects {
    clock: f64,
    /// Shake, recoil to the right, recoil up, field of view, and distance.
    envelopes: [Envelope; 5],
    sway: f32,
    limits: KickLimits,
}

impl Effects {
    pub fn clear(&mut self) {
        self.envelopes = Default::default();
    }

    pub fn apply(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, pending: &Pending, state: &mut CameraState) {
        let impulse = self.advance(tick, pending, state.view.eye.at);
        if impulse == Impulse::default() {
            self.limits = KickLimits::default();
            return;
        }
        // A kick is swept out from a place that has room.
        let chasing = state.view.eye == state.correction.eye;
        check(scene, tick, state);
        let (unshaken, view) = self.limits.kick(scene, tick, state, impulse, chasing);
        let turned = |rotation: Quat, turn: Option<Quat>| turn.map_or(rotation, |turn| (rotation * turn).normalize());
        let rotation = turned(state.rotation, impulse.recoil);
        state.unkicked = Some(Unkicked { rotation, unshaken, ..state.steady() });
        (state.view, state.rotation) = (view, turned(rotation, impulse.turn));
    }

    /// `eye` is where kicks from a place are felt.
    fn advance(&mut self, tick: &Tick<'_>, pending: &Pending, eye: Vec3) -> Impulse {
        let (settings, dt) = (tick.settings, tick.input.dt);
        let (now, sway) = (self.clock + f64::from(dt), settings.effects.sway);
        if pending.0.is_empty() && self.envelopes == [Envelope::default(); 5] && sway == 0.0 && self.sway == 0.0 {
            self.clock = now;
            return Impulse::default();
        }
        for (time, kick) in pending.0.iter().take_while(|(time, _)| *time <= now) {
            self.decay_to(*time, settings);
            let size = kick.size_at(tick.input.subject.feet, eye);
            let mut strike = |index: usize, size: f32| self.envelopes[index].kick(size, limits(settings)[index]);
            match kick.kind {
                Kind::Shake => strike(0, size),
                Kind::Recoil(direction) => {
                    strike(1, direction.normalize().x * size);
                    strike(2, direction.normalize().y * size);
                }
                Kind::Fov => strike(3, size),
                Kind::Distance => strike(4, size),
            }
        }
        self.decay_to(now, settings);
        self.sway = sway + settle((self.sway - sway) * remaining(SWAY_TIME, dt));
        self.impulse(tick)
    }

    fn decay_to(&mut self, time: f64, settings: &Settings) {
        let dt = (time - std::mem::replace(&mut self.clock, time)) as f32;
        for (index, envelope) in self.envelopes.iter_mut().enumerate() {
            envelope.advance(shape(settings, index), dt);
        }
    }

    fn impulse(&self, tick: &Tick<'_>) -> Impulse {
        let Settings { effects, comfort, lens, .. } = tick.settings;
        let [shake, right, up, fov_degrees, back] = std::array::from_fn(|index| {
            self.envelopes[index].level(shape(tick.settings, index), limits(tick.settings)[index])
        });

        let (mut offset, mut degrees) = (Vec3::ZERO, Vec3::ZERO);
        let shaking = (shake * comfort.shake, effects.shake_frequency, effects.shake_distance, effects.shake_degrees);
        let swaying = (self.sway * comfort.sway, effects.sway_frequency, effects.sway_distance, effects.sway_degrees);
        for (stream, (level, frequency, distance, angle)) in [(0, shaking), (2, swaying)] {
            if level != 0.0 {
                let cycles = self.clock * f64::from(frequency);
                offset += wobble(effects.seed, stream, cycles) * (level * distance);
                degrees += wobble(effects.seed, stream + 1, cycles) * (level * angle);
            }
        }
        // The same share of the subject and of the screen, whatever the size of the one and the shape of the other.
        let scale = tick.scale * lens.stand_off(tick.lens.aspect);
        Impulse {
            recoil: turn(Vec3::new(-right, up, 0.0) * comfort.recoil),
            turn: turn(degrees * Vec3::new(1.0, 1.0, 0.5 * comfort.roll)),
            shake: offset * SHAKE_AXES * scale,
            back: back * comfort.shake * scale,
            fov_degrees: fov_degrees * comfort.fov_kick,
        }
    }
}

fn shape(settings: &Settings, index: usize) -> Shape {
    let effects = &settings.effects;
    Shape {
        rise: RISE_TIMES[index],
        decay: if matches!(index, 1 | 2) { effects.recoil_time } else { effects.decay_time },
    }
}

fn limits(settings: &Settings) -> [f32; 5] {
    let effects = &settings.effects;
    let recoil = effects.max_recoil_degrees;
    [effects.max_shake, recoil, recoil, effects.max_fov_kick_degrees, effects.max_distance_kick]
}

/// From degrees to the left, up, and of roll. No turn at all leaves a rotation as it is, bit for bit.
fn turn(degrees: Vec3) -> Option<Quat> {
    let [yaw, raise, roll] = degrees.to_array().map(f32::to_radians);
    (degrees != Vec3::ZERO).then(|| Quat::from_euler(EulerRot::YXZ, yaw, raise, roll))
}
