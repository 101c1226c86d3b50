//! What a shot is, and where it looks.

use glam::{Quat, Vec3};

use super::Blend;
use super::context::Context;
use super::path::{Key, KeyPath, Sample};
use crate::blend::{Around, Elapsed, Sides, Viewpoint};
use crate::error::{check_fov, check_point, check_range, check_seconds};
use crate::math::level::LevelLook;
use crate::math::pose::look_along;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::world::scene::Scene;
use crate::{Error, ProbeKind};

/// A place for a shot to stand or look, which may move with the game. A point in the world converts to one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark(Place);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Place {
    World(Vec3),
    Subject(Vec3),
    Target,
}

impl Mark {
    /// The subject's pivot.
    pub const PIVOT: Self = Self(Place::Subject(Vec3::ZERO));
    /// The frame's [target](crate::Input::with_target), or the pivot when there is none.
    pub const TARGET: Self = Self(Place::Target);

    /// A point in the world.
    pub fn point(point: impl Into<[f32; 3]>) -> Self {
        Self(Place::World(point.into().into()))
    }

    /// So far to the right of the pivot, above it and behind it. This turns with the subject, and grows with its
    /// [span](crate::Subject::with_span).
    pub fn subject(offset: impl Into<[f32; 3]>) -> Self {
        Self(Place::Subject(offset.into().into()))
    }

    fn check(self, field: &str) -> Result<(), Error> {
        match self.0 {
            Place::World(point) | Place::Subject(point) => check_point(field, point),
            Place::Target => Ok(()),
        }
    }

    fn is_still(self) -> bool {
        matches!(self.0, Place::World(_))
    }

    fn find(self, context: &Context<'_>, origin: Vec3) -> Vec3 {
        let (input, motion) = (context.tick.input, context.tick.motion);
        match self.0 {
            Place::World(point) => point - origin,
            Place::Subject(offset) => {
                let ahead = input.subject.facing.reject_from_normalized(motion.up());
                context.pivot + look_along(ahead, motion.up(), motion.horizon) * offset * context.tick.scale
            }
            Place::Target => input.target.map_or(context.pivot, |target| target - input.subject.feet),
        }
    }
}

impl From<[f32; 3]> for Mark {
    fn from(point: [f32; 3]) -> Self {
        Self::point(point)
    }
}

/// A view that takes over from the game camera, for [`Rig::play`](crate::Rig::play).
///
/// Unless you say otherwise, it cuts in, has the game camera's field of view, and lasts until it is
/// [stopped](crate::Rig::stop). A path ends at its last key.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Shot {
    position: Position,
    /// Only a path may have none.
    look_at: Option<Mark>,
    fov_degrees: Option<f32>,
    roll_degrees: f32,
    ramp: Option<f32>,
    length: Option<Length>,
    pub(super) priority: i32,
    pub(super) delay: f32,
    pub(super) blend_in: Blend,
    blend_out: Option<Blend>,
    pub(super) real_time: bool,
}

#[derive(Clone, Debug, PartialEq)]
enum Position {
    At(Mark),
    Along(KeyPath),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Length {
    Hold(f32),
    Whole(f32),
}

impl Shot {
    /// Stands at `eye`, and looks at a point.
    pub fn fixed(eye: impl Into<[f32; 3]>, look_at: impl Into<[f32; 3]>) -> Self {
        Self::tracking(Mark::point(eye), Mark::point(look_at))
    }

    /// Stands at one [`Mark`], and keeps another in the middle of the screen.
    pub fn tracking(eye: impl Into<Mark>, look_at: impl Into<Mark>) -> Self {
        Self::new(Position::At(eye.into())).looking_at(look_at)
    }

    /// Flies through `keys` in `seconds`, along a smooth curve and at an even speed.
    ///
    /// ```
    /// # use camrig::{Shot, director::Key};
    /// let tower = [0.0, 12.0, -30.0];
    /// let keys = [Key::new([20.0, 25.0, -40.0], tower), Key::new([12.0, 8.0, -10.0], tower), Key::CHASE];
    /// let opening = Shot::path(keys, 6.0);
    /// # opening.validate().unwrap();
    /// ```
    pub fn path(keys: impl IntoIterator<Item = Key>, seconds: f32) -> Self {
        Self::new(Position::Along(KeyPath::new(keys, seconds)))
    }

    fn new(position: Position) -> Self {
        Self {
            position,
            look_at: None,
            fov_degrees: None,
            roll_degrees: 0.0,
            ramp: None,
            length: None,
            priority: 0,
            delay: 0.0,
            blend_in: Blend::default(),
            blend_out: None,
            real_time: false,
        }
    }

    /// Looks at this instead. On a path, it replaces what the keys look at.
    pub fn looking_at(self, mark: impl Into<Mark>) -> Self {
        Self { look_at: Some(mark.into()), ..self }
    }

    /// The vertical field of view. A path's key may have its own.
    pub fn fov_degrees(self, degrees: f32) -> Self {
        Self { fov_degrees: Some(degrees), ..self }
    }

    /// Tips the camera's top to the left. It adds to the roll of a path's keys.
    pub fn roll_degrees(self, roll_degrees: f32) -> Self {
        Self { roll_degrees, ..self }
    }

    /// How long a path takes to reach its speed, and to sample. By default only an end at [`Key::CHASE`] is eased, over a
    /// third of the time.
    pub fn ramp(self, seconds: f32) -> Self {
        Self { ramp: Some(seconds), ..self }
    }

    /// The highest is shown, and the latest to start wins a tie. Default 0.
    pub fn priority(self, priority: i32) -> Self {
        Self { priority, ..self }
    }

    /// Starts this much later.
    pub fn delay(self, seconds: f32) -> Self {
        Self { delay: seconds, ..self }
    }

    /// How the view gets here when the shot starts.
    pub fn blend_in(self, blend: impl Into<Blend>) -> Self {
        Self { blend_in: blend.into(), ..self }
    }

    /// How the view leaves when the shot ends, unless another starts then. By default it leaves as it came.
    pub fn blend_out(self, blend: impl Into<Blend>) -> Self {
        Self { blend_out: Some(blend.into()), ..self }
    }

    /// Ends this long after it has blended in, and reached the end of its path.
    pub fn hold(self, seconds: f32) -> Self {
        Self { length: Some(Length::Hold(seconds)), ..self }
    }

    /// Ends this long after it starts, wherever it has got to.
    pub fn end_after(self, seconds: f32) -> Self {
        Self { length: Some(Length::Whole(seconds)), ..self }
    }

    /// Runs on [real time](crate::Input::with_real_dt), blends included, so that it plays on through a pause or slow
    /// motion. A sequence has one clock, which is real if any of its shots asks.
    pub fn real_time(self) -> Self {
        Self { real_time: true, ..self }
    }

    /// Checks it, as [`Rig::play`](crate::Rig::play) does.
    ///
    /// # Errors
    /// Names the first number that is out of range, or a path with no keys.
    pub fn validate(&self) -> Result<(), Error> {
        match &self.position {
            Position::At(eye) => eye.check("eye")?,
            Position::Along(path) => path.check()?,
        }
        self.look_at.map_or(Ok(()), |mark| mark.check("look_at"))?;
        self.fov_degrees.map_or(Ok(()), check_fov)?;
        check_range("roll_degrees", self.roll_degrees, -3600.0, 3600.0)?;
        check_seconds("ramp", self.ramp.unwrap_or(0.0))?;
        check_seconds("delay", self.delay)?;
        check_seconds("blend_in", self.blend_in.seconds)?;
        check_seconds("blend_out", self.exit().seconds)?;
        match self.length {
            Some(Length::Hold(seconds)) => check_seconds("hold", seconds),
            Some(Length::Whole(seconds)) => check_seconds("end_after", seconds),
            None => Ok(()),
        }
    }

    fn key_path(&self) -> Option<&KeyPath> {
        match &self.position {
            Position::At(_) => None,
            Position::Along(path) => Some(path),
        }
    }

    pub(super) fn exit(&self) -> Blend {
        self.blend_out.unwrap_or(self.blend_in)
    }

    /// From its start to its end, which may be never.
    pub(super) fn seconds(&self) -> f64 {
        let arrival = self.key_path().map_or(0.0, |path| path.seconds).max(self.blend_in.seconds);
        match self.length {
            Some(Length::Whole(seconds)) => seconds.into(),
            Some(Length::Hold(seconds)) => f64::from(arrival) + f64::from(seconds),
            None => self.key_path().map_or(f64::INFINITY, |_| arrival.into()),
        }
    }

    /// Whether it shows just what the game camera does, at this age.
    pub(super) fn is_chase_at(&self, age: f32) -> bool {
        self.key_path().is_some_and(|path| path.is_chase_at(age))
    }

    /// Whether it would look the same if the subject were elsewhere.
    pub(super) fn ignores_subject(&self) -> bool {
        self.look_at.is_none_or(Mark::is_still)
            && match &self.position {
                Position::At(eye) => eye.is_still(),
                Position::Along(path) => path.is_still(),
            }
    }

    /// `origin` is where the subject's feet are, in the space that the shot was written in.
    pub(super) fn view(
        &self,
        scene: &mut Scene<'_>,
        context: &Context<'_>,
        origin: Vec3,
        age: f32,
        look: &mut LookState,
    ) -> Viewpoint {
        let (lens, aspect, horizon) =
            (&context.tick.settings.lens, context.tick.lens.aspect, context.tick.motion.horizon);
        let framed = |fov: Option<f32>| {
            fov.or(self.fov_degrees).map_or(context.chase.fov_degrees, |fov| lens.framed_fov_degrees(fov, aspect))
        };
        let sample = match &self.position {
            Position::At(eye) => {
                Sample { eye: eye.find(context, origin), fov_degrees: framed(None), ..Sample::default() }
            }
            Position::Along(path) => path.sample(context, origin, age, self.ramp, framed),
        };
        if sample.chase_share >= 1.0 {
            *look = LookState::default();
            return Viewpoint { eye: sample.eye, ..context.chase };
        }
        let (up, dt) = (context.tick.motion.up(), Elapsed::of(context.tick.input).on(self.real_time) as f32);
        let (level, depth) = match self.look_at.map(|mark| mark.find(context, origin)).or(sample.focus) {
            Some(point) => {
                (look.level.follow(point - sample.eye, up, context.chase.rotation, dt), point.distance(sample.eye))
            }
            None => (sample.rotation, sample.depth),
        };
        let back = depth * (lens.stand_off(aspect) - 1.0) * (1.0 - sample.chase_share);
        let eye = stand_off(scene, context, sample.eye, level * Vec3::Z * back);
        let rotation = level * Quat::from_rotation_z((self.roll_degrees + sample.roll_degrees).to_radians());
        let own = Viewpoint { eye, rotation, fov_degrees: sample.fov_degrees };
        look.landing.mix(own, Viewpoint { eye, ..context.chase }, sample.chase_share, false, Around::level(horizon))
    }
}

/// Backs away for a tall screen, but not out of the room.
fn stand_off(scene: &mut Scene<'_>, context: &Context<'_>, eye: Vec3, back: Vec3) -> Vec3 {
    if back == Vec3::ZERO {
        return eye;
    }
    let from = scene.find(eye);
    let room = scene.sweep(ProbeKind::Travel, from, eye + back, SIGHT_RADIUS).map_or(0.0, |reach| reach.room);
    eye + back.clamp_length_max((room - context.tick.lens.radius()).max(0.0))
}

/// What a shot remembers of the way that it looked.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct LookState {
    level: LevelLook,
    landing: Sides,
}
