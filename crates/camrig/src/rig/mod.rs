//! The camera, and the order of its stages.

mod controls;
mod publish;
mod staging;
mod tuning;

use glam::{Vec2, Vec3};

use crate::aim::Aim;
use crate::collide::{Chain, Collided, Request};
use crate::director::desk::Desk;
use crate::effects::{Effects, Pending};
use crate::follow::{Published, Trail, pursue};
use crate::guard::{Candidate, Fitted, Leeway, guard};
use crate::look::Look;
use crate::mode::{Hooks, Modes};
use crate::motion::Motion;
use crate::scene::{Scene, Spot};
use crate::tick::{Tick, span_scale};
use crate::tolerance::Skin;
use crate::transition::Transition;
use crate::{
    BadInput, Cache, Error, Filter, Frame, Input, OwnerId, Preset, Region, Settings, Status, Subject, View, World,
};

/// A camera. Call [`update`](Self::update) once a frame, after the subject has moved.
///
/// A rig has no clock and no hidden inputs, so the same calls give the same frames. A clone is a snapshot: keep one,
/// and put it back to roll back.
#[derive(Clone, Debug)]
pub struct Rig {
    settings: Settings,
    state: State,
    hooks: Hooks,
    desk: Option<Box<Desk>>,
    kicks: Pending,
    owners: Vec<OwnerId>,
    cache: Cache,
    /// The last good frame.
    frame: Option<Frame>,
    /// A control was given a number that is not finite.
    bad_control: bool,
}

/// All that the game camera carries from one frame to the next. A frame works on a copy, so a bad one leaves no trace.
#[derive(Clone, Copy, Debug)]
struct State {
    look: Look,
    modes: Modes,
    trail: Trail,
    transition: Transition,
    chain: Chain,
    effects: Effects,
    leeway: Leeway,
    last: Option<Last>,
    /// The next frame starts afresh, as a cut.
    restart: bool,
}

#[derive(Clone, Copy, Debug)]
struct Last {
    input: Input,
    motion: Motion,
    published: Published,
    collided: Collided,
    /// The eye and the lens that were published.
    shown: Fitted,
}

impl Rig {
    /// A camera with these settings. Its first frame is a cut, with nothing eased.
    ///
    /// # Errors
    /// Names the setting that is out of range.
    pub fn new(settings: Settings) -> Result<Self, Error> {
        settings.validate()?;
        let state = State {
            look: Look::new(&settings),
            modes: Modes::default(),
            trail: Trail::default(),
            transition: Transition::default(),
            chain: Chain::default(),
            effects: Effects::default(),
            leeway: Leeway::default(),
            last: None,
            restart: true,
        };
        let (hooks, kicks, owners, cache) = Default::default();
        Ok(Self { settings, state, hooks, desk: None, kicks, owners, cache, frame: None, bad_control: false })
    }

    /// Advances by `dt` seconds. `aspect` is the viewport's width over its height.
    ///
    /// This never panics. Input that makes no sense gives the last good pose, and a [`Status`] that says why.
    pub fn update(&mut self, dt: f32, subject: &Subject, aspect: f32, world: &dyn World) -> Frame {
        self.step(&Input::new(dt, subject, aspect), world)
    }

    /// As [`update`](Self::update), for a frame that also has real time, a target or a platform.
    pub fn step(&mut self, input: &Input, world: &dyn World) -> Frame {
        if let Some(desk) = &mut self.desk {
            desk.open();
        }
        match self.try_step(input, world) {
            Ok(frame) => self.frame.insert(frame).clone(),
            Err(cause) => self.refused(cause),
        }
    }

    /// The last good frame, once there is one.
    pub fn frame(&self) -> Option<&Frame> {
        self.frame.as_ref()
    }

    fn try_step(&mut self, input: &Input, world: &dyn World) -> Result<Frame, BadInput> {
        if std::mem::take(&mut self.bad_control) {
            return Err(BadInput::Control);
        }
        let (input, settings, mut state) = (&input.checked()?, &self.settings, self.state);
        let scale = span_scale(settings, input);
        let before = self.state.last.as_ref();
        let motion = state.track_subject(input, settings, scale);
        let lens = settings.lens.framed(input.aspect);
        let tick = &Tick { settings, input, motion: &motion, lens, scale, restart: state.last.is_none() };

        state.look.advance(tick);
        let (wished, followed) = state.modes.wish(tick, &mut state.look);
        let wished = self.hooks.run_mode(tick, wished)?;
        let (wished, aimed) = state.follow(tick, wished, followed);
        let aim = self.hooks.constrain(tick, aimed)?;

        let (origin, reach) = (input.subject.feet, aim.eye().length().max(wished.eye().length()));
        world.gather(&region(tick, &aim, reach), &mut self.cache);
        let filter = Filter::new(&self.owners, settings.collision.layers);
        let scene = &mut Scene::new(world, filter, &self.cache, origin, Skin::at(origin, reach));
        let collided = state.collide(scene, tick, &wished, &aim);

        let last_chase = before.map(|last| last.recall(last.collided.eye, origin));
        let directed = self.desk.as_mut().map(|desk| desk.direct(scene, tick, &aim, collided.eye, last_chase));
        let staged = directed.transpose()?.flatten();
        let jolt = state.effects.advance(tick, &self.kicks, staged.map_or(collided.eye, |staged| staged.eye).at);

        let last_shown = before.map(|last| Fitted { eye: last.recall(last.shown.eye, origin), ..last.shown });
        let candidate = &Candidate { aim: &aim, chase: &collided, staged: staged.as_ref(), jolt, last_shown };
        let guarded = guard(scene, tick, candidate, &mut state.leeway);
        let frame = publish::frame(scene, tick, candidate, &guarded);
        if scene.nonsense {
            return Err(BadInput::World);
        }
        let published = Published { wished, aimed, eye: collided.eye.at, displaced: collided.displaced };
        state.last = Some(Last { input: *input, motion, published, collided, shown: guarded.shown });
        self.commit(&state, input.dt);
        Ok(frame)
    }

    /// Keeps what a good frame did.
    fn commit(&mut self, state: &State, dt: f32) {
        self.state = *state;
        self.kicks.commit(&state.effects);
        if let Some(desk) = &mut self.desk {
            desk.commit(dt);
        }
    }

    fn refused(&self, cause: BadInput) -> Frame {
        let frame = self.frame.clone().unwrap_or_else(|| publish::before_the_first(&self.settings));
        Frame { status: Status::BadInput(cause), cut: false, ..frame }
    }
}

impl Last {
    /// One of that frame's spots, from where the feet are now.
    fn recall(&self, spot: Spot, feet: Vec3) -> Spot {
        Spot { at: self.input.subject.feet - feet + spot.at, ..spot }
    }
}

impl State {
    /// Measures the subject's move. After a teleport, it forgets all that was being eased.
    fn track_subject(&mut self, input: &Input, settings: &Settings, scale: f32) -> Motion {
        let last = self.last.as_ref().filter(|_| !self.restart);
        let next = last.and_then(|last| last.motion.next(input, settings, scale, last.published.aimed.rotation));
        next.unwrap_or_else(|| {
            let motion = Motion::new(input).keeping_heading(self.last.as_ref().map(|last| &last.motion));
            (self.modes, self.trail, self.transition, self.chain) = Default::default();
            (self.last, self.restart) = (None, false);
            motion
        })
    }

    /// The wish and the aim that lags behind it, with any blend of settings.
    fn follow(&mut self, tick: &Tick<'_>, wished: Aim, followed: Vec3) -> (Aim, Aim) {
        let Some(Last { published: last, .. }) = &self.last else { return (wished, wished) };
        if tick.settings.preset == Preset::Chase {
            // Blended first, because the pursuit feeds on its own result, and would add the gap again each frame.
            let mut wished = self.transition.blend(tick, &last.wished, wished);
            if tick.settings.classic_stiffness().is_none() {
                wished.boom += last.displaced;
            }
            self.trail = Trail::default();
            (wished, pursue(tick, last, self.look.view == View::InHead, wished))
        } else {
            let trailed = self.trail.follow(tick, followed, wished);
            let aimed = self.transition.blend(tick, &last.aimed, trailed);
            (aimed, aimed)
        }
    }

    fn collide(&mut self, scene: &mut Scene<'_>, tick: &Tick<'_>, wished: &Aim, aim: &Aim) -> Collided {
        let last = self.last.as_ref();
        let body = match (tick.input.subject.cell, last) {
            (Some(cell), _) => Spot { at: tick.body(), cell: Some(cell) },
            (None, Some(last)) => scene.locate(last.recall(last.collided.body, scene.origin), tick.body()),
            (None, None) => scene.find(tick.body()),
        };
        let turned = last.map_or(Vec2::ZERO, |last| {
            aim.angles.since(last.published.aimed.angles).truncate() - Vec2::X * tick.motion.twist
        });
        let last_eye = last.map(|last| last.collided.eye);
        self.chain.collide(scene, tick, Request { aim, body, wished_length: wished.boom.length(), turned, last_eye })
    }
}

/// The box round the chain, now and as far ahead as the forecast looks.
fn region(tick: &Tick<'_>, aim: &Aim, reach: f32) -> Region {
    let ahead = tick.motion.velocity * (2.0 * tick.settings.calm.anticipation_time);
    let (feet, size) = (tick.input.subject.feet, reach + 2.0 * aim.lens.radius().max(aim.min_radius));
    Region::new(feet + ahead.min(Vec3::ZERO) - size, feet + ahead.max(Vec3::ZERO) + size)
}
