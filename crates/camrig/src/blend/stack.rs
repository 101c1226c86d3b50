//! The layers of a blend, in bounded memory.

use std::fmt::Debug;
use std::ops::{Add, Mul};

use glam::{Quat, Vec3};

use super::{Blend, Inertia, Offset};
use crate::Input;
use crate::input::Tick;
use crate::math::tolerance::SAME_TIME;

/// With more layers than this at once, the oldest blend is stopped where it is.
const MOST_LAYERS: usize = 8;
/// Seconds. The step over which a weight's rate is measured.
const INSTANT: f32 = 1e-3;

/// What values are blended about.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Around {
    pub horizon: Quat,
    /// What an arc swings round.
    pub pivot: Vec3,
    /// The subject's scale and the screen's aspect, for a blend that goes round the subject and keeps it on screen.
    pub subject: Option<(f32, f32)>,
}

impl Around {
    /// For a blend that knows of no subject.
    pub fn level(horizon: Quat) -> Self {
        Self { horizon, ..Self::default() }
    }

    pub fn subject(tick: &Tick<'_>, pivot: Vec3) -> Self {
        Self { horizon: tick.motion.horizon, pivot, subject: Some((tick.scale, tick.lens.aspect)) }
    }
}

/// Seconds on each of the two clocks.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Elapsed {
    pub game: f64,
    pub real: f64,
}

impl Elapsed {
    pub const ZERO: Self = Self { game: 0.0, real: 0.0 };

    /// One frame's.
    pub fn of(input: &Input) -> Self {
        Self { game: input.dt.into(), real: input.real_dt.into() }
    }

    pub fn on(self, real_time: bool) -> f64 {
        if real_time { self.real } else { self.game }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { game: self.game + other.game, real: self.real + other.real }
    }

    pub fn since(self, earlier: Self) -> Self {
        Self { game: self.game - earlier.game, real: self.real - earlier.real }
    }
}

pub(crate) trait Blendable: Copy {
    /// Which way round a blend goes. It is chosen once, so that ends which drift past half a turn apart cause no jump.
    type Sides: Copy + Debug + Default;

    /// This at weight 0, and `to` at 1.
    fn mix(self, to: Self, weight: f32, blend: Blend, sides: &mut Self::Sides, around: Around) -> Self;
    fn offset_to(self, to: Self) -> Offset;
    fn moved_by(self, offset: Offset, around: Around) -> Self;
}

/// A source of values, such as a camera or a shot, and how far it has blended in.
#[derive(Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Layer<S, V: Blendable> {
    pub source: S,
    pub blend: Blend,
    /// The source's last value.
    pub value: V,
    /// The weight that went with that value. It is 0 until the source has given one.
    pub weight: f32,
    age: f64,
    pub sides: V::Sides,
    /// How fast `value` is changing. It is measured only in a blend.
    rate: Offset,
}

#[derive(Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[cfg_attr(feature = "save", saved(check = |stack| (1..=MOST_LAYERS).contains(&stack.layers.len())))]
pub(crate) struct Stack<S, V: Blendable> {
    /// From the oldest, which is shown whole. There is always one.
    layers: Vec<Layer<S, V>>,
    /// What is left of blends that had to make room for newer ones.
    inertia: Option<Inertia>,
    around: Around,
}

impl<S, V: Blendable> Stack<S, V> {
    /// `value` stands in until the source has given one.
    pub fn new(source: S, value: V) -> Self {
        let mut layers = Vec::with_capacity(MOST_LAYERS);
        layers.push(Layer::new(source, Blend::default(), value));
        Self { layers, inertia: None, around: Around::default() }
    }

    pub fn is_blending(&self) -> bool {
        self.layers.len() > 1
    }

    pub fn top(&self) -> &Layer<S, V> {
        &self.layers[self.layers.len() - 1]
    }

    pub fn top_mut(&mut self) -> &mut Layer<S, V> {
        let top = self.layers.len() - 1;
        &mut self.layers[top]
    }

    /// From the oldest.
    pub fn sources(&self) -> impl DoubleEndedIterator<Item = &S> {
        self.layers.iter().map(|layer| &layer.source)
    }

    /// From the oldest.
    pub fn sources_mut(&mut self) -> impl DoubleEndedIterator<Item = &mut S> {
        self.layers.iter_mut().map(|layer| &mut layer.source)
    }

    /// The share of the last value that came from the sources that pass a test.
    pub fn share_of(&self, test: impl Fn(&S) -> bool) -> f32 {
        self.layers
            .iter()
            .fold(0.0, |beneath, layer| beneath + (f32::from(test(&layer.source)) - beneath) * layer.weight)
    }

    /// Starts a blend to `source`.
    pub fn push(&mut self, source: S, blend: Blend) {
        if self.layers.len() == MOST_LAYERS {
            self.fold_oldest_blend();
        }
        self.layers.push(Layer::new(source, blend, self.top().value));
    }

    /// Moves every blend on, and drops the layers that a finished one covers.
    pub fn elapse(&mut self, elapsed: Elapsed) {
        self.layers[1..].iter_mut().for_each(|layer| layer.age += elapsed.on(layer.blend.real_time));
        if let Some(whole) = self.layers.iter().rposition(|layer| layer.weight_at(layer.age) >= 1.0) {
            self.drop_beneath(whole);
        }
    }

    /// Ends every blend at once.
    pub fn finish(&mut self) {
        self.drop_beneath(self.layers.len() - 1);
    }

    /// Asks each source for this frame's value, and tells it whether it is the top one.
    pub fn update<E>(
        &mut self,
        dt: f32,
        around: Around,
        mut value_of: impl FnMut(&mut S, bool) -> Result<V, E>,
    ) -> Result<(), E> {
        let top = self.layers.len() - 1;
        for (index, layer) in self.layers.iter_mut().enumerate() {
            let value = value_of(&mut layer.source, index == top)?;
            if top > 0 && layer.weight > 0.0 && dt >= INSTANT {
                layer.rate = layer.value.offset_to(value) * dt.recip();
            }
            (layer.value, layer.weight) = (value, layer.weight_at(layer.age));
        }
        if let Some(inertia) = &mut self.inertia {
            inertia.coast(dt);
        }
        self.around = around;
        Ok(())
    }

    /// The blend of all the layers.
    pub fn value(&mut self) -> V {
        let (base, around) = (self.base(), self.around);
        self.layers[1..].iter_mut().fold(base, |beneath, layer| layer.over(beneath, around))
    }

    /// What the newest blend lies over.
    pub fn beneath_top(&mut self) -> V {
        let (base, around, top) = (self.base(), self.around, self.layers.len() - 1);
        self.layers[..top].iter_mut().skip(1).fold(base, |beneath, layer| layer.over(beneath, around))
    }

    /// The newest blend at another weight.
    pub fn preview(&self, beneath: V, weight: f32) -> V {
        let top = self.top();
        beneath.mix(top.value, weight, top.blend, &mut { top.sides }, self.around)
    }

    /// The value in some seconds, if every source keeps its velocity.
    pub fn forecast(&self, seconds: f32) -> V {
        let value = |layer: &Layer<S, V>| layer.value.moved_by(layer.rate * seconds, self.around);
        let base = self.base().moved_by(self.layers[0].rate * seconds, self.around);
        self.layers[1..].iter().fold(base, |beneath, layer| {
            let weight = layer.weight_at(layer.age + f64::from(seconds));
            beneath.mix(value(layer), weight, layer.blend, &mut { layer.sides }, self.around)
        })
    }

    /// Something else that each source has, blended by the same weights.
    pub fn weigh<T: Add<Output = T> + Mul<f32, Output = T>>(&self, of: impl Fn(&S) -> T) -> T {
        let blend = |beneath: T, layer: &Layer<S, V>| beneath * (1.0 - layer.weight) + of(&layer.source) * layer.weight;
        self.layers[1..].iter().fold(of(&self.layers[0].source), blend)
    }

    pub fn around(&self) -> Around {
        self.around
    }

    /// Says that updates stop for a while, so that no velocity is measured across the gap.
    pub fn rest(&mut self) {
        self.top_mut().weight = 0.0;
    }

    /// What every blend lies over.
    fn base(&self) -> V {
        let oldest = self.layers[0].value;
        self.inertia.map_or(oldest, |inertia| oldest.moved_by(inertia.offset, self.around))
    }

    fn drop_beneath(&mut self, index: usize) {
        if index > 0 {
            self.layers.drain(..index);
            (self.layers[0].blend, self.layers[0].rate) = Default::default();
            self.inertia = None;
        }
    }

    /// Frees a place in the stack, and keeps the value and its velocity as they are.
    fn fold_oldest_blend(&mut self) {
        let (base, mut next) = (self.base(), self.layers.remove(1));
        if next.weight > 0.0 {
            let oldest = &self.layers[0];
            let growth = (next.weight_at(next.age + f64::from(INSTANT)) - next.weight_at(next.age)) / INSTANT;
            let coasting = self.inertia.unwrap_or_default().rate * (1.0 - next.weight);
            let parting = (next.rate - oldest.rate) * next.weight;
            self.inertia = Some(Inertia {
                offset: oldest.value.offset_to(next.over(base, self.around)),
                rate: base.offset_to(next.value) * growth + coasting + parting,
            });
        }
    }
}

impl<S, V: Blendable> Layer<S, V> {
    fn new(source: S, blend: Blend, value: V) -> Self {
        Self { source, blend, value, weight: 0.0, age: 0.0, sides: V::Sides::default(), rate: Offset::default() }
    }

    fn weight_at(&self, age: f64) -> f32 {
        let seconds = f64::from(self.blend.seconds);
        if age + SAME_TIME >= seconds { 1.0 } else { self.blend.easing.at((age / seconds) as f32) }
    }

    fn over(&mut self, beneath: V, around: Around) -> V {
        beneath.mix(self.value, self.weight, self.blend, &mut self.sides, around)
    }
}

/// `clone_from` leaves the source to copy itself in place, since every frame is backed up.
impl<S: Clone, V: Blendable> Clone for Layer<S, V> {
    fn clone(&self) -> Self {
        Self { source: self.source.clone(), ..*self }
    }

    fn clone_from(&mut self, other: &Self) {
        let Self { source, blend, value, weight, age, sides, rate } = other;
        self.source.clone_from(source);
        (self.blend, self.value, self.weight) = (*blend, *value, *weight);
        (self.age, self.sides, self.rate) = (*age, *sides, *rate);
    }
}

/// Every copy has room for all the layers, so that no update allocates.
impl<S: Clone, V: Blendable> Clone for Stack<S, V> {
    fn clone(&self) -> Self {
        let mut layers = Vec::with_capacity(MOST_LAYERS);
        layers.extend_from_slice(&self.layers);
        Self { layers, ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        self.layers.clone_from(&source.layers);
        (self.inertia, self.around) = (source.inertia, source.around);
    }
}

#[cfg(test)]
mod tests {
    use std::convert::Infallible;

    use glam::Vec4;

    use super::*;

    const DT: f32 = 1.0 / 240.0;

    impl Blendable for f32 {
        type Sides = ();

        fn mix(self, to: Self, weight: f32, _: Blend, (): &mut (), _: Around) -> Self {
            self + (to - self) * weight
        }

        fn offset_to(self, to: Self) -> Offset {
            Offset([Vec4::splat(to - self); 4])
        }

        fn moved_by(self, offset: Offset, _: Around) -> Self {
            self + offset.0[0].x
        }
    }

    /// Each source is its own value.
    fn step(stack: &mut Stack<f32, f32>) -> f32 {
        stack.elapse(Elapsed { game: DT.into(), real: 2.0 * f64::from(DT) });
        let Ok(()) = stack.update(DT, Around::default(), |source, _| Ok::<_, Infallible>(*source));
        stack.value()
    }

    #[test]
    fn a_blend_lands_on_time_and_leaves_one_layer() {
        let mut stack = Stack::new(0.0, 0.0);
        stack.push(1.0, Blend::new(0.5));
        let values: Vec<f32> = (0..120).map(|_| step(&mut stack)).collect();
        assert!((values[59] - 0.5).abs() < 1e-5 && values[118] < 1.0);
        assert_eq!((values[119], stack.is_blending()), (1.0, false));
    }

    #[test]
    fn a_blend_on_real_time_keeps_to_that_clock() {
        let mut stack = Stack::new(0.0, 0.0);
        stack.push(1.0, Blend::new(0.5).real_time());
        let values: Vec<f32> = (0..60).map(|_| step(&mut stack)).collect();
        assert!((values[29] - 0.5).abs() < 1e-5 && values[58] < 1.0 && values[59] == 1.0);
    }

    #[test]
    fn velocity_is_continuous_through_more_reversals_than_there_are_layers() {
        let mut stack = Stack::new(0.0, 0.0);
        let values: Vec<f32> = (0..2400_u16)
            .map(|frame| {
                if frame % 24 == 0 {
                    stack.push(f32::from(frame / 24 % 2), Blend::new(2.0));
                }
                assert!(stack.layers.len() <= MOST_LAYERS);
                step(&mut stack)
            })
            .collect();
        let sharpest = values.windows(3).map(|three| (three[0] - 2.0 * three[1] + three[2]).abs()).fold(0.0, f32::max);
        // One such blend alone peaks at 1.5 a second squared.
        assert!(sharpest / (DT * DT) < 5.0, "{}", sharpest / (DT * DT));
    }
}
