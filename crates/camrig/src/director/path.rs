//! Keys, joined by a smooth curve that is flown at an even speed.

use glam::{Quat, Vec3, Vec4};

use super::context::Context;
use super::helpers::{lerp, smoothstep};
use crate::Error;
use crate::error::{check_fov, check_point, check_range, check_seconds};
use crate::math::angles::{Angles, nearest_turn};
use crate::math::spline::{Segment, neighbours};
use crate::math::tolerance::SAME_TIME;

/// Metres. Keys closer than this are given the time of this much travel, so that a turn on the spot is no jump.
const SHORTEST_SEGMENT: f32 = 0.5;

/// A pose on a [path](crate::Shot::path).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[must_use]
pub struct Key(pub(super) Option<Posed>);

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Posed {
    pub eye: Vec3,
    pub look_at: Vec3,
    pub fov_degrees: Option<f32>,
    pub roll_degrees: f32,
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
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[cfg_attr(feature = "save", saved(check = |path| path.lengths.len() == path.keys.len().saturating_sub(1).max(1)))]
pub(super) struct KeyPath {
    pub keys: Vec<Key>,
    /// Of each segment that no live key can bend.
    lengths: Vec<Option<f32>>,
    /// What every key looks at, if they agree.
    focus: Option<Vec3>,
    pub seconds: f32,
}

impl KeyPath {
    pub fn new(keys: impl IntoIterator<Item = Key>, seconds: f32) -> Self {
        let keys: Vec<Key> = keys.into_iter().collect();
        let length = |segment| {
            let [a, b, c, d] = neighbours(segment, keys.len()).map(|index| keys[index].0);
            Some(Segment::new([a?, b?, c?, d?].map(|key| key.eye)).length_to(1.0))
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

    pub fn rebase(&mut self, offset: Vec3) {
        let points =
            self.keys.iter_mut().filter_map(|key| key.0.as_mut()).flat_map(|key| [&mut key.eye, &mut key.look_at]);
        points.chain(&mut self.focus).for_each(|point| *point += offset);
    }

    pub fn is_still(&self) -> bool {
        !self.keys.contains(&Key::CHASE)
    }

    pub fn is_chase_at(&self, age: f32) -> bool {
        let tolerance = 2.0 * SAME_TIME as f32;
        (age <= tolerance && self.keys.first() == Some(&Key::CHASE))
            || (age >= self.seconds - tolerance && self.keys.last() == Some(&Key::CHASE))
    }

    pub fn sample(
        &self,
        context: &Context<'_>,
        origin: Vec3,
        age: f32,
        ramp: Option<f32>,
        framed: impl Fn(Option<f32>) -> f32,
    ) -> Sample {
        let segment = |index| {
            let eye = |key: usize| self.keys[key].0.map_or(context.chase.eye, |posed| posed.eye - origin);
            Segment::new(neighbours(index, self.keys.len()).map(eye))
        };
        let length = |index: usize| self.lengths[index].unwrap_or_else(|| segment(index).length_to(1.0));
        let (index, covered) = self.find_segment(self.progress(age, ramp), |index| length(index).max(SHORTEST_SEGMENT));
        let (segment, keys) = (segment(index), neighbours(index, self.keys.len()));
        let t = segment.parameter_at(covered);

        let [from, to] = [keys[1], keys[2]].map(|key| f32::from(self.keys[key] == Key::CHASE));
        let eye = if covered < 1.0 { segment.at(t) } else { segment.points[2] };
        let mut sample = Sample { eye, chase_share: lerp(from, to, smoothstep(covered)), ..Sample::default() };
        // A live key borrows its neighbour's look, and the game camera's is blended over that.
        let own = self.keys[keys[1]].0.or(self.keys[keys[2]].0);
        let Some(own) = own else { return Sample { eye: context.chase.eye, chase_share: 1.0, ..sample } };
        let [b, c] = [keys[1], keys[2]].map(|key| self.keys[key].0.unwrap_or(own));
        let posed = [self.keys[keys[0]].0.unwrap_or(b), b, c, self.keys[keys[3]].0.unwrap_or(c)];

        let horizon = context.tick.motion.horizon;
        let mut yaw = None;
        let looks: [Vec4; 4] = std::array::from_fn(|slot| {
            let (key, angles) = (posed[slot], self.angles(posed[slot], keys[slot], horizon));
            let yaw = *yaw.insert(nearest_turn(angles.yaw, yaw));
            Vec4::new(yaw, angles.pitch, key.roll_degrees, framed(key.fov_degrees))
        });
        let [yaw, pitch, roll_degrees, fov_degrees] = segment.between(looks, covered).into();
        sample.rotation = Angles::new(yaw, pitch).rotation(horizon);
        sample.depth = segment.between(posed.map(|key| key.eye.distance(key.look_at)), covered);
        Sample { roll_degrees, fov_degrees, focus: self.focus.map(|focus| focus - origin), ..sample }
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

    /// The segment at this share of the path, and the share of that segment.
    fn find_segment(&self, progress: f32, length: impl Fn(usize) -> f32) -> (usize, f32) {
        let segments = 0..self.lengths.len();
        let mut left = f64::from(progress) * segments.clone().map(|segment| f64::from(length(segment))).sum::<f64>();
        for segment in segments.filter(|_| progress < 1.0) {
            let length = f64::from(length(segment));
            if left < length {
                return (segment, (left / length).max(0.0) as f32);
            }
            left -= length;
        }
        (self.lengths.len() - 1, 1.0)
    }
}

/// Where a shot stands at one moment.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sample {
    pub eye: Vec3,
    /// Level. It serves when there is no one point to look at.
    pub rotation: Quat,
    /// How far off the thing is that `rotation` looks at.
    pub depth: f32,
    pub focus: Option<Vec3>,
    pub roll_degrees: f32,
    pub fov_degrees: f32,
    /// How much of the rotation and the lens is the game camera's.
    pub chase_share: f32,
}
