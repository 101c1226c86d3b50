//! What a shot is.

use glam::{Vec2, Vec3};

use super::path::{Key, KeyPath};
use super::{Blend, Mark};
use crate::Error;
use crate::error::{check_fov, check_range, check_seconds};
use crate::settings::ComposeSettings;

/// Degrees. A longer lens than a game camera's, as faces need.
const DIALOGUE_FOV: f32 = 40.0;
/// Screen units. Places that are closer than this, from left to right, give no side to stand on.
const LEAST_APART: f32 = 0.02;

/// A view that takes over from the game camera, for [`Rig::play`](crate::Rig::play).
///
/// Unless you say otherwise, it cuts in, has the game camera's field of view, and lasts until it is
/// [stopped](crate::Rig::stop). A path ends at its last key. With the `serde` feature it can be stored, as in a
/// [setup](crate::Setup::shots).
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[must_use]
#[cfg_attr(feature = "save", saved(check = |shot| shot.validate().is_ok()))]
pub struct Shot {
    pub(super) position: Position,
    /// A shot that stands at a mark always has one.
    pub(super) look_at: Option<Mark>,
    pub(super) places: Option<[Vec2; 2]>,
    pub(super) compose: Option<ComposeSettings>,
    pub(super) keeps_in_sight: bool,
    pub(super) fov_degrees: Option<f32>,
    pub(super) roll_degrees: f32,
    pub(super) ramp: Option<f32>,
    pub(super) length: Option<Length>,
    pub(super) priority: i32,
    pub(super) delay: f32,
    pub(super) blend_in: Blend,
    pub(super) blend_out: Option<Blend>,
    pub(super) real_time: bool,
}

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) enum Position {
    At(Mark),
    Along(KeyPath),
    TwoShot([Mark; 2]),
    /// The near one, and the far one.
    OverShoulder([Mark; 2]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) enum Length {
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

    /// Shows two side by side, through a 40° lens. It goes round toward one or the other to avoid walls, and keeps to one
    /// side of the line between them, as do the shots of the same two that follow.
    ///
    /// ```
    /// # use camrig::{Actor, Rig, Settings, Shot, director::Mark};
    /// # let mut rig = Rig::new(Settings::orbit())?;
    /// rig.set_actors([Actor::new([2.0, 1.6, 0.0], 0.3).id("smith")])?;
    /// let (hero, smith) = (Mark::PIVOT, Mark::actor("smith"));
    /// let talk = rig.play_sequence([
    ///     Shot::two_shot(hero, smith).blend_in(0.8),
    ///     Shot::over_shoulder(hero, smith),
    ///     Shot::over_shoulder(smith, hero).blend_out(0.8),
    /// ])?;
    /// rig.skip(talk); // at each line
    /// # Ok::<(), camrig::Error>(())
    /// ```
    pub fn two_shot(first: impl Into<Mark>, second: impl Into<Mark>) -> Self {
        Self::new(Position::TwoShot([first.into(), second.into()])).fov_degrees(DIALOGUE_FOV).keep_in_sight()
    }

    /// Looks at `far` past the shoulder of `near`, through a 40° lens, and [keeps it in sight](Self::keep_in_sight).
    /// It takes the shoulder that is on the same side of the line as the last shot of these two.
    pub fn over_shoulder(near: impl Into<Mark>, far: impl Into<Mark>) -> Self {
        Self::new(Position::OverShoulder([near.into(), far.into()])).fov_degrees(DIALOGUE_FOV).keep_in_sight()
    }

    fn new(position: Position) -> Self {
        Self {
            position,
            look_at: None,
            places: None,
            compose: None,
            keeps_in_sight: false,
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

    /// Puts the two of a [two-shot](Self::two_shot) at these places on the screen, which runs from −1 to 1 to the right
    /// and up. The horizon tilts if no level view would do that, as for two of unlike height at places of one height.
    pub fn places(self, first: impl Into<[f32; 2]>, second: impl Into<[f32; 2]>) -> Self {
        Self { places: Some([first.into().into(), second.into().into()]), ..self }
    }

    /// Turns the view to compose what it looks at, in place of holding that in the middle.
    pub fn compose(self, settings: ComposeSettings) -> Self {
        Self { compose: Some(settings), ..self }
    }

    /// Draws the eye in toward what it looks at, as far as brings it in front of any wall between them. Poles and things
    /// that move are let pass.
    pub fn keep_in_sight(self) -> Self {
        Self { keeps_in_sight: true, ..self }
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
            Position::TwoShot(marks) => self.check_pair("two_shot", marks)?,
            Position::OverShoulder(marks) => self.check_pair("over_shoulder", marks)?,
        }
        self.check_composition()?;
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

    fn check_pair(&self, field: &str, marks: &[Mark; 2]) -> Result<(), Error> {
        marks.iter().try_for_each(|mark| mark.check(field))?;
        if marks[0] == marks[1] {
            return Err(Error::new(field, "must name two, not the same one twice"));
        } else if self.look_at.is_some() {
            return Err(Error::new("look_at", format!("does not go with `{field}`, which says what to look at")));
        }
        Ok(())
    }

    fn check_composition(&self) -> Result<(), Error> {
        let is_two_shot = matches!(self.position, Position::TwoShot(_));
        if let Some(compose) = &self.compose {
            if is_two_shot {
                return Err(Error::new("compose", "does not go with `two_shot`: give `places`"));
            }
            compose.check_ranges().map_err(|error| error.within("compose"))?;
        }
        let Some([first, second]) = self.places else { return Ok(()) };
        if !is_two_shot {
            return Err(Error::new("places", "is for a `two_shot`"));
        }
        [first.x, first.y, second.x, second.y].into_iter().try_for_each(|at| check_range("places", at, -1.0, 1.0))?;
        if (first.x - second.x).abs() < LEAST_APART {
            return Err(Error::new("places", format!("must be at least {LEAST_APART} apart from left to right")));
        }
        Ok(())
    }

    fn key_path(&self) -> Option<&KeyPath> {
        match &self.position {
            Position::Along(path) => Some(path),
            _ => None,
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
        self.look_at.is_none_or(Mark::ignores_subject)
            && match &self.position {
                Position::At(eye) => eye.ignores_subject(),
                Position::Along(path) => path.is_still(),
                Position::TwoShot(marks) | Position::OverShoulder(marks) => {
                    marks.iter().all(|mark| mark.ignores_subject())
                }
            }
    }

    /// Whether it shows any of the game camera's view, at any time.
    pub(super) fn uses_chase(&self) -> bool {
        self.key_path().is_some_and(|path| !path.is_still())
    }

    /// Adds `offset` to every position in the world that it holds.
    pub(crate) fn rebase(&mut self, offset: Vec3) {
        self.look_at.iter_mut().for_each(|mark| mark.rebase(offset));
        match &mut self.position {
            Position::At(eye) => eye.rebase(offset),
            Position::Along(path) => path.rebase(offset),
            Position::TwoShot(marks) | Position::OverShoulder(marks) => {
                marks.iter_mut().for_each(|mark| mark.rebase(offset));
            }
        }
    }
}
