//! Shots and kicks.

use super::Rig;
use crate::director::{Director, ShotEvent, ShotStage};
use crate::{Error, Kick, Shot, ShotId};

/// Shots. A call counts from the time of the last frame, and shows in the next.
impl Rig {
    /// Starts a shot. It is shown unless one of higher [priority](Shot::priority) is; its time runs either way.
    ///
    /// # Errors
    /// Names what is wrong with the shot. Whatever is playing goes on.
    pub fn play(&mut self, shot: Shot) -> Result<ShotId, Error> {
        shot.validate()?;
        record!(self, Play(Borrowed(std::slice::from_ref(&shot))));
        Ok(self.shots.get_or_insert_default().play(vec![shot]))
    }

    /// Plays shots one after another. One that has no end lasts until it is [skipped](Self::skip).
    ///
    /// # Errors
    /// Names what is wrong with a shot, or says that there are none. Whatever is playing goes on.
    pub fn play_sequence(&mut self, shots: impl IntoIterator<Item = Shot>) -> Result<ShotId, Error> {
        let shots: Vec<Shot> = shots.into_iter().collect();
        if shots.is_empty() {
            return Err(Error::new("shots", "must have at least one shot"));
        }
        for (index, shot) in shots.iter().enumerate() {
            shot.validate().map_err(|error| error.within(&format!("shots[{index}]")))?;
        }
        record!(self, Play(Borrowed(&shots)));
        Ok(self.shots.get_or_insert_default().play(shots))
    }

    /// Plays the sequence that the [setup](crate::Setup::shots) stores under this name.
    ///
    /// # Errors
    /// If it has none of that name.
    pub fn play_named(&mut self, name: &str) -> Result<ShotId, Error> {
        let shots = self.chooser.stored_shots(name).cloned();
        self.play_sequence(
            shots.ok_or_else(|| Error::new("name", format!("is `{name:.64}`, which names no stored shot")))?,
        )
    }

    /// Ends a shot or a whole sequence, with its blend out. Returns false if it had ended already.
    pub fn stop(&mut self, id: ShotId) -> bool {
        record!(self, Stop(id));
        self.shots.as_mut().is_some_and(|shots| shots.stop(|other| other == id))
    }

    /// Ends every shot.
    pub fn stop_all_shots(&mut self) {
        record!(self, StopAllShots);
        if let Some(shots) = &mut self.shots {
            shots.stop(|_| true);
        }
    }

    /// Goes on to a sequence's next shot, or ends it if there is none. Returns false if it had ended already.
    pub fn skip(&mut self, id: ShotId) -> bool {
        record!(self, Skip(id));
        self.shots.as_mut().is_some_and(|shots| shots.skip(id))
    }

    /// The shot that the last frame showed, or was blending to.
    pub fn current_shot(&self) -> Option<ShotId> {
        self.shots.as_deref().and_then(ShotStage::shot)
    }

    /// Whether a shot or a director had any part in the last frame. It stays true until the blend out has landed, so
    /// give the player their controls back when it turns false.
    pub fn is_directed(&self) -> bool {
        self.shots.as_deref().is_some_and(ShotStage::has_the_frame)
    }

    /// What happened to shots in the last update, in order.
    pub fn shot_events(&self) -> &[ShotEvent] {
        self.shots.as_deref().map_or(&[], ShotStage::events)
    }

    /// Attaches a director of your own, in place of any other. Its answer is laid over the game camera and any shot.
    ///
    /// ```
    /// use camrig::director::{Override, bell};
    /// # use camrig::{Input, Pose, Rig, Settings, Subject};
    /// # let mut rig = Rig::new(Settings::orbit())?;
    ///
    /// // Glance at the sky for two seconds, from wherever the game camera is.
    /// let mut age = 0.0;
    /// rig.set_director(move |input: &Input, chase: Pose| {
    ///     age += input.dt();
    ///     let glance = Pose::looking_at(chase.eye, [0.0, 90.0, -50.0], input.subject().up(), 40.0);
    ///     (age < 2.0).then(|| Override::new(glance, bell(age / 2.0)))
    /// });
    /// # assert_eq!(rig.update(1.0, &Subject::at([0.0; 3]), 1.0, &()).lens().fov_degrees, 40.0);
    /// # Ok::<(), camrig::Error>(())
    /// ```
    pub fn set_director(&mut self, director: impl Director + Clone) {
        self.shots.get_or_insert_default();
        self.director = Some(Box::new(director));
    }

    /// Removes it. That is a cut, if it had most of the frame.
    pub fn clear_director(&mut self) {
        self.director = None;
    }
}

/// Kicks. They go through the guard, and never change the [chase pose](crate::Frame::chase_pose).
impl Rig {
    /// Shakes the view: 0.05 is a tap, and 1 a crash.
    ///
    /// # Errors
    /// If the strength is negative or not finite.
    pub fn shake(&mut self, strength: f32) -> Result<(), Error> {
        self.kick(Kick::shake(strength))
    }

    /// Adds a kick to those that are dying away.
    ///
    /// # Errors
    /// Names the number that is out of range.
    pub fn kick(&mut self, kick: Kick) -> Result<(), Error> {
        record!(self, Kick(kick));
        kick.validate()?;
        self.kicks.add(&self.state.effects, kick);
        Ok(())
    }

    /// Ends every kick at once, delayed ones too, as for a respawn.
    pub fn clear_kicks(&mut self) {
        record!(self, ClearKicks);
        self.kicks.clear();
        self.state.effects.clear();
    }
}
