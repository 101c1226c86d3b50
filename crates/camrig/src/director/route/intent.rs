//! What the route follower is asked for.

use glam::Vec3;

use crate::blend::{Around, Stack, Viewpoint};
use crate::input::Tick;
use crate::math::list::List;
use crate::world::scene::Spot;

/// Seconds from now, for [`Intent::soon`].
pub(super) const FORECAST_TIMES: [f32; 3] = [0.15, 0.3, 0.45];

/// The eye cannot get there but by a cut.
pub(crate) struct NoWay;

/// Where a blend wants the camera, solids aside.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Intent {
    pub wanted: Viewpoint,
    /// Where the blend would end, if it ended now.
    pub goal: Viewpoint,
    /// The share of the blend that is done. It is 1 when there is none.
    pub progress: f32,
    /// Places that the eye will pass, in order.
    pub ahead: List<Vec3, 4>,
    /// Where the eye will be, relative to the feet of then.
    pub soon: [Vec3; 3],
    /// The pivot, if the view is of the subject. An eye that leaves its course then turns to keep it in its place.
    pub watched: Option<Vec3>,
    /// An eye whose cell is known, which saves looking it up if the blend ends there.
    pub known: Spot,
    /// Whether the eye moves on real time.
    pub real_time: bool,
    /// Whether a blend began in this frame.
    pub fresh: bool,
    pub cut: bool,
}

impl Intent {
    /// To be at `wanted`, with no blend.
    pub fn at(wanted: Viewpoint, known: Spot, around: Around) -> Self {
        Self {
            wanted,
            goal: wanted,
            progress: 1.0,
            ahead: List::new(Vec3::ZERO),
            soon: [wanted.eye; 3],
            watched: wanted.shows_subject(around).then_some(around.pivot),
            known,
            real_time: false,
            fresh: false,
            cut: false,
        }
    }

    /// Makes it a cut to the goal.
    pub fn give_up(&mut self) {
        (self.wanted, self.cut) = (self.goal, true);
    }

    /// The frame's time, on the clock that the eye moves by.
    pub fn dt(&self, tick: &Tick<'_>) -> f32 {
        if self.real_time { tick.input.real_dt } else { tick.input.dt }
    }

    /// To follow the newest blend in a stack.
    pub fn of<S>(stack: &mut Stack<S, Viewpoint>, known: Spot) -> Self {
        let mut intent = Self::at(stack.top().value, known, stack.around());
        if stack.is_blending() {
            let (wanted, beneath) = (stack.value(), stack.beneath_top());
            let top = stack.top();
            (intent.wanted, intent.progress, intent.real_time) = (wanted, top.weight, top.blend.real_time);
            intent.soon = FORECAST_TIMES.map(|seconds| stack.forecast(seconds).eye);
            intent.watched = (top.sides.watches() == Some(true)).then_some(stack.around().pivot);
            let steps: u8 = if top.blend.arc || !top.sides.is_straight() { 4 } else { 1 };
            for step in (0..steps).rev() {
                let weight = 1.0 - (1.0 - top.weight) * f32::from(step) / f32::from(steps);
                intent.ahead.push(stack.preview(beneath, weight).eye);
            }
        }
        intent
    }
}
