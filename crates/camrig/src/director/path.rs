//! Keys, joined by a smooth curve that is flown at an even speed.

use std::ops::{Add, Mul, Sub};
use std::sync::Arc;

use glam::{Quat, Vec3, Vec4};

use super::helpers::{lerp, smoothstep};
use super::shot::Stop;
use super::viewpoint::Live;
use crate::Error;
use crate::error::{check_fov, check_point, check_range, check_seconds};
use crate::math::angles::{Angles, nearest_turn};
use crate::math::tolerance::SAME_TIME;

/// Metres. Keys closer than this are given the time of this much travel, so that a turn on the spot is no jump.
const SHORTEST_LEG: f32 = 0.5;

/// A pose on a [path](crate::Shot::path).
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Key(Option<Posed>);

#[derive(Clone, Copy, Debug, PartialEq)]
struct Posed {
    eye: Vec3,
    look_at: Vec3,
    fov_degrees: Option<f32>,
    roll_degrees: f32,
}

impl Key {
    /// The game camera, wherever it is by then. A path that starts or ends here has no seam, in position or velocity.
    /// The field of view and the roll are the game camera's too.
    pub const CHASE: Self = Self(None);

    /// At `eye`, looking at a point. If all of a path's keys look at one point, so does every frame between them.
    pub fn new(eye: impl Into<[f32; 3]>, look_at: impl Into<[f32; 3]>) -> Self {
        Self(Some(Posed {
            eye: eye.into().into(),
            look_at: look_at.into().into(),
            fov_degrees: None,
            roll_degrees: 0.0,
        }))
    }

    /// The vertical field of view. Default the shot's.
    pub fn fov_degrees(self, degrees: f32) -> Self {
        Self(self.0.map(|posed| Posed { fov_degrees: Some(degrees), ..posed }))
    }

    /// Tips the camera's top to the left. It is not wrapped: from 0 to 360 is a barrel roll.
    pub fn roll_degrees(self, roll_degrees: f32) -> Self {
        Self(self.0.map(|posed| Posed { roll_degrees, ..posed }))
    }
}

impl Posed {
    fn check(self) -> Result<(), Error> {
        check_point("eye", self.eye)?;
        check_point("look_at", self.look_at)?;
        self.fov_degrees.map_or(Ok(()), check_fov)?;
        check_range("roll_degrees", self.roll_degrees, -3600.0, 3600.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Path {
    keys: Arc<[Key]>,
    /// Of each leg that no live key can bend.
    lengths: Arc<[Option<f32>]>,
    /// What every key looks at, if they agree.
    focus: Option<Vec3>,
    pub seconds: f32,
}

impl Path {
    pub fn new(keys: impl IntoIterator<Item = Key>, seconds: f32) -> Self {
        let keys: Arc<[Key]> = keys.into_iter().collect();
        let length = |leg| {
            let [a, b, c, d] = round(leg, keys.len()).map(|index| keys[index].0);
            Some(Leg::new([a?, b?, c?, d?].map(|key| key.eye)).length_to(1.0))
        };
        let lengths = (0..keys.len().saturating_sub(1).max(keys.len().min(1))).map(length).collect();
        let mut points = keys.iter().filter_map(|key| Some(key.0?.look_at));
        let focus = points.next().filter(|&first| points.all(|point| point == first));
        Self { keys, lengths, focus, seconds }
    }

    pub fn check(&self) -> Result<(), Error> {
        if self.keys.is_empty() {
            return Err(Error::new("keys", "must have at least one key"));
        }
        for (index, key) in self.keys.iter().enumerate() {
            key.0.map_or(Ok(()), Posed::check).map_err(|error| error.within(&format!("keys[{index}]")))?;
        }
        check_seconds("seconds", self.seconds)?;
        if self.seconds == 0.0 && self.keys.len() > 1 {
            return Err(Error::new("seconds", "must be above 0, to get from one key to the next"));
        }
        Ok(())
    }

    pub fn is_still(&self) -> bool {
        !self.keys.contains(&Key::CHASE)
    }

    pub fn is_chase_at(&self, age: f32) -> bool {
        let tolerance = 2.0 * SAME_TIME as f32;
        (age <= tolerance && self.keys.first() == Some(&Key::CHASE))
            || (age >= self.seconds - tolerance && self.keys.last() == Some(&Key::CHASE))
    }

    pub fn stop(
        &self,
        live: &Live<'_>,
        origin: Vec3,
        age: f32,
        ramp: Option<f32>,
        framed: impl Fn(Option<f32>) -> f32,
    ) -> Stop {
        let leg = |index| {
            let eye = |key: usize| self.keys[key].0.map_or(live.chase.eye, |posed| posed.eye - origin);
            Leg::new(round(index, self.keys.len()).map(eye))
        };
        let length = |index: usize| self.lengths[index].unwrap_or_else(|| leg(index).length_to(1.0));
        let (index, covered) = self.find_leg(self.progress(age, ramp), |index| length(index).max(SHORTEST_LEG));
        let (leg, keys) = (leg(index), round(index, self.keys.len()));
        let t = leg.parameter_at(covered);

        let [from, to] = [keys[1], keys[2]].map(|key| f32::from(self.keys[key] == Key::CHASE));
        let eye = if covered < 1.0 { leg.at(t) } else { leg.points[2] };
        let mut stop = Stop { eye, chase_share: lerp(from, to, smoothstep(covered)), ..Stop::default() };
        // A live key borrows its neighbour's look, and the game camera's is blended over that.
        let own = self.keys[keys[1]].0.or(self.keys[keys[2]].0);
        let Some(own) = own else { return Stop { eye: live.chase.eye, chase_share: 1.0, ..stop } };
        let [b, c] = [keys[1], keys[2]].map(|key| self.keys[key].0.unwrap_or(own));
        let posed = [self.keys[keys[0]].0.unwrap_or(b), b, c, self.keys[keys[3]].0.unwrap_or(c)];

        let horizon = live.tick.motion.horizon;
        let mut yaw = None;
        let looks: [Vec4; 4] = std::array::from_fn(|slot| {
            let (key, angles) = (posed[slot], self.angles(posed[slot], keys[slot], horizon));
            let yaw = *yaw.insert(nearest_turn(angles.yaw, yaw));
            Vec4::new(yaw, angles.pitch, key.roll_degrees, framed(key.fov_degrees))
        });
        let [yaw, pitch, roll_degrees, fov_degrees] = leg.between(looks, covered).into();
        stop.rotation = Angles::new(yaw, pitch).rotation(horizon);
        stop.depth = leg.between(posed.map(|key| key.eye.distance(key.look_at)), covered);
        Stop { roll_degrees, fov_degrees, focus: self.focus.map(|focus| focus - origin), ..stop }
    }

    /// A key that looks straight down takes its heading from the nearest that does not.
    fn angles(&self, key: Posed, index: usize, horizon: Quat) -> Angles {
        let along = |key: Posed| Angles::along(key.look_at - key.eye, horizon);
        along(key).unwrap_or_else(|| {
            let mut others = self.keys[..index].iter().rev().chain(&self.keys[index..]);
            let yaw = others.find_map(|key| along(key.0?)).map_or(0.0, |angles| angles.yaw);
            let rise = (key.look_at - key.eye).normalize_or_zero().dot(horizon * Vec3::Y);
            Angles::new(yaw, -rise * std::f32::consts::FRAC_PI_2)
        })
    }

    /// The share of the whole length that is behind: a ramp up, an even speed, and a ramp down.
    fn progress(&self, age: f32, ramp: Option<f32>) -> f32 {
        if age >= self.seconds {
            return 1.0;
        }
        let [rise, fall] = [self.keys.first(), self.keys.last()].map(|key| {
            let unasked = if key == Some(&Key::CHASE) { 1.0 / 3.0 } else { 0.0 };
            ramp.map_or(unasked, |ramp| (ramp / self.seconds).min(0.5))
        });
        // How far behind an even speed a ramp falls. Its speed is a smoothstep, so the acceleration has no step either.
        let lost = |time: f32, ramp: f32| {
            let x = if time < ramp { time / ramp } else { 1.0 };
            ramp * (x - x * x * x * (1.0 - x / 2.0))
        };
        let time = (age / self.seconds).max(0.0);
        (time - lost(time, rise) - (fall / 2.0 - lost(1.0 - time, fall))) / (1.0 - (rise + fall) / 2.0)
    }

    /// The leg at this share of the path, and the share of that leg.
    fn find_leg(&self, progress: f32, length: impl Fn(usize) -> f32) -> (usize, f32) {
        let legs = 0..self.lengths.len();
        let mut left = f64::from(progress) * legs.clone().map(|leg| f64::from(length(leg))).sum::<f64>();
        for leg in legs.filter(|_| progress < 1.0) {
            let length = f64::from(length(leg));
            if left < length {
                return (leg, (left / length).max(0.0) as f32);
            }
            left -= length;
        }
        (self.lengths.len() - 1, 1.0)
    }
}

/// The keys that shape a leg: the one before it, its two ends, and the one after.
fn round(leg: usize, keys: usize) -> [usize; 4] {
    [leg.saturating_sub(1), leg, leg + 1, leg + 2].map(|index| index.min(keys - 1))
}

/// A cubic from one key to the next. Its tangents go by the distances between keys, so uneven keys make no loops.
struct Leg {
    points: [Vec3; 4],
    /// This leg's share of itself and the one before, and of itself and the one after.
    shares: [f32; 2],
}

impl Leg {
    fn new(points: [Vec3; 4]) -> Self {
        let [before, own, after] = [0, 1, 2].map(|index| points[index].distance(points[index + 1]));
        Self { points, shares: [before, after].map(|other| own / (own + other).max(f32::MIN_POSITIVE)) }
    }

    fn tangents<T: Copy + Sub<Output = T> + Mul<f32, Output = T>>(&self, [a, b, c, d]: [T; 4]) -> [T; 2] {
        [(c - a) * self.shares[0], (d - b) * self.shares[1]]
    }

    fn at(&self, t: f32) -> Vec3 {
        hermite([self.points[1], self.points[2]], self.tangents(self.points), t)
    }

    /// Other values along the leg. They never overshoot their keys, so a lens stays between the two authored.
    fn between<T: Channels>(&self, values: [T; 4], t: f32) -> T {
        let [a, b, c, d] = values;
        let [start, end] = self.tangents(values);
        hermite([b, c], [start.within(b - a, c - b), end.within(d - c, c - b)], t)
    }

    fn speed(&self, t: f32) -> f32 {
        let ([start, end], chord) = (self.tangents(self.points), self.points[2] - self.points[1]);
        (chord * (6.0 * t * (1.0 - t)) + start * ((1.0 - t) * (1.0 - 3.0 * t)) + end * (t * (3.0 * t - 2.0))).length()
    }

    /// By Gauss's rule of five points.
    fn length_to(&self, t: f32) -> f32 {
        const RULE: [(f32, f32); 5] = [
            (0.046_910, 0.118_463),
            (0.230_765, 0.239_314),
            (0.5, 0.284_446),
            (0.769_235, 0.239_314),
            (0.953_090, 0.118_463),
        ];
        t * RULE.iter().map(|(node, weight)| weight * self.speed(t * node)).sum::<f32>()
    }

    /// The parameter at this share of the leg's length, by Newton's method.
    fn parameter_at(&self, share: f32) -> f32 {
        let whole = self.length_to(1.0);
        let step = |t: f32, _| {
            let miss = self.length_to(t) - share * whole;
            (t - miss / self.speed(t).max(0.25 * whole).max(f32::MIN_POSITIVE)).clamp(0.0, 1.0)
        };
        (0..6).fold(share, step)
    }
}

/// Numbers that are carried along a path side by side.
trait Channels: Copy + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self> {
    /// This slope, held to what keeps the curve monotonic, given the change over the next leg and over its own.
    fn within(self, other: Self, own: Self) -> Self;
}

impl Channels for f32 {
    fn within(self, other: Self, own: Self) -> Self {
        if other * own < 0.0 { 0.0 } else { self.clamp(3.0 * own.min(0.0), 3.0 * own.max(0.0)) }
    }
}

impl Channels for Vec4 {
    fn within(self, other: Self, own: Self) -> Self {
        Self::from_array(std::array::from_fn(|lane| self[lane].within(other[lane], own[lane])))
    }
}

fn hermite<T>([from, to]: [T; 2], [start, end]: [T; 2], t: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    let rest = 1.0 - t;
    from + (to - from) * smoothstep(t) + start * (t * rest * rest) - end * (t * t * rest)
}
