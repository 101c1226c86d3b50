//! What the route follower is asked for.

use glam::Vec3;

use crate::blend::{Stack, Viewpoint};
use crate::input::Tick;
use crate::math::list::List;
use crate::world::scene::Spot;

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
    pub fn at(wanted: Viewpoint, known: Spot) -> Self {
        Self {
            wanted,
            goal: wanted,
            progress: 1.0,
            ahead: List::new(Vec3::ZERO),
            known,
            real_time: false,
            fresh: false,
            cut: false,
        }
    }

    /// The frame's time, on the clock that the eye moves by.
    pub fn dt(&self, tick: &Tick<'_>) -> f32 {
        if self.real_time { tick.input.real_dt } else { tick.input.dt }
    }

    /// To follow the newest blend in a stack.
    pub fn of<S>(stack: &mut Stack<S, Viewpoint>, known: Spot) -> Self {
        let mut intent = Self::at(stack.top().value, known);
        if stack.is_blending() {
            let (wanted, beneath) = (stack.value(), stack.beneath_top());
            let top = stack.top();
            (intent.wanted, intent.progress, intent.real_time) = (wanted, top.weight, top.blend.real_time);
            let steps: u8 = if top.blend.arc { 4 } else { 1 };
            for step in (0..steps).rev() {
                let weight = 1.0 - (1.0 - top.weight) * f32::from(step) / f32::from(steps);
                intent.ahead.push(stack.preview(beneath, weight).eye);
            }
        }
        intent
    }
}
