//! The built-in director: a stack of overrides, each blending in over all those before it.
//!
//! An interrupted blend runs on beneath the new one, so neither position nor velocity jumps, and every end stays live.

use glam::{Quat, Vec3};

use super::blend::{Blend, Sides};
use super::playlist::{Playlist, Slate, Take};
use super::shot::Gaze;
use super::viewpoint::{Live, Order, Viewpoint};
use crate::damping::remaining;
use crate::scene::Scene;
use crate::tolerance::SAME_TIME;

/// With more blends than this at once, the one that shows least is dropped.
const MOST_LAYERS: usize = 8;
/// Seconds. Fades out what a dropped blend still added.
const RESIDUE_TIME: f32 = 0.2;

/// The default is the game camera.
#[derive(Clone, Copy, Debug, Default)]
struct Layer {
    shot: Option<Slate>,
    begin: f64,
    blend: Blend,
    sides: Sides,
    gaze: Gaze,
    view: Viewpoint,
    weight: f32,
}

/// What dropped layers added to the view beneath the top one.
#[derive(Clone, Copy, Debug, Default)]
struct Residue {
    eye: Vec3,
    turn: Vec3,
    fov_degrees: f32,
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
        if self.top + 1 == MOST_LAYERS || self.residue.is_some() {
            let before = self.whole();
            if self.top + 1 == MOST_LAYERS {
                let faintest = self.faintest();
                self.stack.copy_within(faintest + 1.., faintest);
                self.top -= 1;
            }
            self.residue = None;
            let after = self.whole();
            let turn = before.rotation * after.rotation.inverse();
            self.residue = Some(Residue {
                eye: before.eye - after.eye,
                turn: if turn.w < 0.0 { -turn } else { turn }.to_scaled_axis(),
                fov_degrees: before.fov_degrees - after.fov_degrees,
            });
        }
        self.top += 1;
        self.stack[self.top] = layer;
    }

    /// The layer with the least share of the view. The oldest and the newest are kept.
    fn faintest(&self) -> usize {
        let share = |index: usize| {
            let above = self.stack[index + 1..=self.top].iter().map(|layer| 1.0 - layer.weight);
            self.stack[index].weight * above.product::<f32>()
        };
        (1..self.top).min_by(|&a, &b| share(a).total_cmp(&share(b))).unwrap_or(0)
    }

    fn advance(&mut self, scene: &mut Scene<'_>, live: &Live<'_>, playlist: &Playlist, now: f64) {
        self.drop_finished(now);
        self.around = (live.tick.motion.horizon, live.pivot);
        for layer in &mut self.stack[..=self.top] {
            layer.weight = layer.weight_at(now);
            layer.view = layer.shot.and_then(|slate| playlist.take(slate)).map_or(live.chase, |take| {
                take.shot.view(scene, live, scene.origin - take.shift, (now - take.begin) as f32, &mut layer.gaze)
            });
        }
        if let Some(Residue { eye, turn, fov_degrees }) = &mut self.residue {
            let left = remaining(RESIDUE_TIME, live.tick.input.dt);
            (*eye, *turn, *fov_degrees) = (*eye * left, *turn * left, *fov_degrees * left);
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
            self.residue = self.residue.filter(|_| self.top > 0);
        }
    }

    fn beneath_top(&mut self) -> Option<Viewpoint> {
        let (oldest, others) = self.stack[..self.top].split_first_mut()?;
        let view = others.iter_mut().fold(oldest.view, |view, layer| layer.over(view, self.around));
        Some(self.residue.map_or(view, |residue| Viewpoint {
            eye: view.eye + residue.eye,
            rotation: (Quat::from_scaled_axis(residue.turn) * view.rotation).normalize(),
            fov_degrees: (view.fov_degrees + residue.fov_degrees).clamp(1.0, 179.0),
        }))
    }

    fn whole(&mut self) -> Viewpoint {
        let (beneath, top) = (self.beneath_top(), &mut self.stack[self.top]);
        beneath.map_or(top.view, |beneath| top.over(beneath, self.around))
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
