//! The built-in director: a stack of overrides, each blending in over all those before it.
//!
//! An interrupted blend runs on beneath the new one, so neither position nor velocity jumps, and every end stays live.

use glam::{Quat, Vec3};

use super::Blend;
use super::blend::Sides;
use super::playlist::{Playlist, Slate, Take};
use super::residue::{Gap, Residue};
use super::shot::Gaze;
use super::viewpoint::{Live, Order, Viewpoint};
use crate::math::tolerance::SAME_TIME;
use crate::world::scene::Scene;

/// With more blends than this at once, the oldest is stopped where it is.
const MOST_LAYERS: usize = 8;
/// Seconds. The step over which a weight's rate is measured.
const INSTANT: f32 = 1e-3;

/// The default is the game camera.
#[derive(Clone, Copy, Debug, Default)]
struct Layer {
    shot: Option<Slate>,
    begin: f64,
    blend: Blend,
    sides: Sides,
    gaze: Gaze,
    view: Viewpoint,
    /// How fast `view` is changing.
    rate: Gap,
    weight: f32,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Layers {
    /// From the oldest, which is shown whole, to `top`.
    stack: [Layer; MOST_LAYERS],
    top: usize,
    residue: Option<Residue>,
    /// The horizon and the pivot that the layers' views were made for.
    around: (Quat, Vec3),
}

impl Layers {
    pub fn shot(&self) -> Option<Slate> {
        self.stack[self.top].shot
    }

    pub fn is_idle(&self) -> bool {
        self.top == 0 && self.shot().is_none()
    }

    pub fn uses(&self, slate: Slate) -> bool {
        self.stack[..=self.top].iter().any(|layer| layer.shot == Some(slate))
    }

    pub fn ignores_subject(&self, playlist: &Playlist) -> bool {
        let still = |layer: &Layer| Some(playlist.take(layer.shot?)?.shot.ignores_subject());
        self.stack[..=self.top].iter().all(|layer| still(layer) == Some(true))
    }

    /// Ends every blend at once.
    pub fn finish(&mut self) {
        self.drop_beneath(self.top);
        self.stack[0].gaze = Gaze::default();
    }

    pub fn order(&mut self, scene: &mut Scene<'_>, live: &Live<'_>, playlist: &Playlist, now: f64) -> Order {
        let (mut fresh, mut cut) = (false, false);
        let mut next = Some(playlist.clock);
        while let Some(time) = next {
            let winner = playlist.winner(time);
            if winner.map(|take| take.slate) != self.shot() {
                fresh = true;
                cut |= self.change(playlist, winner, time);
            }
            next = playlist.next_change(time, now);
        }
        self.advance(scene, live, playlist, now);

        let (beneath, top) = (self.beneath_top(), &mut self.stack[self.top]);
        let mut order = Order { fresh, cut, ..Order::at(top.view) };
        if let Some(beneath) = beneath {
            (order.wanted, order.progress) = (top.over(beneath, self.around), top.weight);
            let steps: u8 = if top.blend.arc { 4 } else { 1 };
            for step in (0..steps).rev() {
                let weight = 1.0 - (1.0 - top.weight) * f32::from(step) / f32::from(steps);
                order.ahead.push(Layer { weight, ..*top }.over(beneath, self.around).eye);
            }
        }
        order
    }

    /// Starts the blend to `next`, or to the game camera, and says whether that is a cut.
    fn change(&mut self, playlist: &Playlist, next: Option<&Take>, time: f64) -> bool {
        let last = self.shot().and_then(|slate| playlist.take(slate));
        let starting = next.filter(|take| !take.shown && take.begin >= time - SAME_TIME);
        let mut blend =
            starting.map(|take| take.shot.blend_in).or(last.map(|take| take.shot.exit())).unwrap_or_default();

        self.drop_finished(time);
        let is_chase = |take: &Take| take.shot.is_chase_at((time - take.begin) as f32);
        let seamless = self.top == 0 && last.is_none_or(is_chase) && next.is_none_or(is_chase);
        if seamless && next.is_none() {
            blend.seconds = 0.0;
        }
        self.push(Layer { shot: next.map(|take| take.slate), begin: time, blend, ..Layer::default() });
        blend.seconds == 0.0 && !seamless
    }

    fn push(&mut self, layer: Layer) {
        if self.top + 1 == MOST_LAYERS {
            self.fold_oldest_blend(layer.begin);
        }
        self.top += 1;
        self.stack[self.top] = layer;
    }

    /// Frees a place in the stack, and keeps the view and its velocity as they are.
    fn fold_oldest_blend(&mut self, now: f64) {
        let (base, [oldest, mut next, ..]) = (self.base(), self.stack);
        if next.weight > 0.0 {
            let growth = (next.weight_at(now + f64::from(INSTANT)) - next.weight_at(now)) / INSTANT;
            let coasting = self.residue.unwrap_or_default().rate.times(1.0 - next.weight);
            let parting = next.rate.plus(oldest.rate.times(-1.0)).times(next.weight);
            self.residue = Some(Residue {
                gap: Gap::between(oldest.view, next.over(base, self.around)),
                rate: Gap::between(base, next.view).times(growth).plus(coasting).plus(parting),
            });
        }
        self.stack.copy_within(2.., 1);
        self.top -= 1;
    }

    fn advance(&mut self, scene: &mut Scene<'_>, live: &Live<'_>, playlist: &Playlist, now: f64) {
        self.drop_finished(now);
        self.around = (live.tick.motion.horizon, live.pivot);
        let dt = live.tick.input.dt;
        for layer in &mut self.stack[..=self.top] {
            let view = layer.shot.and_then(|slate| playlist.take(slate)).map_or(live.chase, |take| {
                take.shot.view(scene, live, scene.origin - take.shift, (now - take.begin) as f32, &mut layer.gaze)
            });
            if layer.weight > 0.0 && dt >= INSTANT {
                layer.rate = Gap::between(layer.view, view).times(dt.recip());
            }
            (layer.view, layer.weight) = (view, layer.weight_at(now));
        }
        if let Some(residue) = &mut self.residue {
            residue.coast(dt);
        }
    }

    fn drop_finished(&mut self, now: f64) {
        if let Some(whole) = self.stack[..=self.top].iter().rposition(|layer| layer.weight_at(now) >= 1.0) {
            self.drop_beneath(whole);
        }
    }

    fn drop_beneath(&mut self, index: usize) {
        if index > 0 {
            self.stack.copy_within(index..=self.top, 0);
            self.top -= index;
            self.stack[0].blend.seconds = 0.0;
            self.residue = None;
        }
    }

    /// What every blend lies over.
    fn base(&self) -> Viewpoint {
        self.residue.map_or(self.stack[0].view, |residue| residue.added_to(self.stack[0].view))
    }

    fn beneath_top(&mut self) -> Option<Viewpoint> {
        let base = self.base();
        let (_, others) = self.stack[..self.top].split_first_mut()?;
        Some(others.iter_mut().fold(base, |view, layer| layer.over(view, self.around)))
    }
}

impl Layer {
    fn weight_at(&self, now: f64) -> f32 {
        let (age, seconds) = (now - self.begin, f64::from(self.blend.seconds));
        if age + SAME_TIME >= seconds || seconds == 0.0 { 1.0 } else { self.blend.easing.at((age / seconds) as f32) }
    }

    fn over(&mut self, beneath: Viewpoint, (horizon, pivot): (Quat, Vec3)) -> Viewpoint {
        self.sides.mix(beneath, self.view, self.weight, horizon, self.blend.arc.then_some(pivot))
    }
}
