//! Recording a rig, and replaying that.

use super::{Loaded, Rig};
use crate::bytes::Reader;
use crate::error::check_range;
use crate::record::{Call, Recorder, Shown, Start};
use crate::{Error, Frame, Input, Recording, World};

/// The recorder, with the `save` feature. It turns a bug that was seen in a game into a file.
impl Rig {
    /// Keeps at least the last `seconds` of real time from now on: every call, and what the world answered. It starts
    /// afresh if it was recording. A clone of the rig has a copy of it all, so rolling back rolls that back too.
    ///
    /// ```
    /// # use camrig::{Recording, Rig, Settings, Subject};
    /// # let (mut rig, level) = (Rig::new(Settings::orbit())?, ());
    /// rig.start_recording(10.0)?;
    /// # let frame = rig.update(1.0 / 60.0, &Subject::at([0.0; 3]), 1.0, &level);
    ///
    /// // When a tester presses a key, write these bytes to `bug.camrec`:
    /// let bytes = rig.recording(&level).map(|recording| recording.to_bytes());
    /// # assert_eq!(Recording::from_bytes(&bytes.unwrap())?.replay()?, [frame]);
    /// # Ok::<(), camrig::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the time is not from 0.1 to 120.
    pub fn start_recording(&mut self, seconds: f32) -> Result<(), Error> {
        check_range("seconds", seconds, 0.1, Recorder::LONGEST)?;
        let mut state = Vec::new();
        self.write_running(&mut state);
        self.recorder = Some(Box::new(Recorder::new(seconds, self.chooser.shared_setup(), &state)));
        Ok(())
    }

    /// Stops, and forgets what was kept.
    pub fn stop_recording(&mut self) {
        self.recorder = None;
    }

    /// What has been kept, with the [solids](World::solids) round it. There is none until a frame has been recorded.
    /// Recording goes on.
    pub fn recording(&self, world: &dyn World) -> Option<Recording> {
        let recorder = self.recorder.as_deref()?;
        let oldest = recorder.segments().next()?;
        let first = Self::read_running(oldest.setup.chooser(), &mut Reader::of_input(&oldest.state))?;
        let flags = first.flags().map(str::to_owned).collect();
        let start = Start { state: first.save(), flags, actors: first.actors, owners: &self.owners };
        Some(Recording::new(recorder, start, world)).filter(|recording| !recording.frames().is_empty())
    }

    pub(super) fn step_recorded(&mut self, mut recorder: Box<Recorder>, input: &Input, world: &dyn World) -> Frame {
        if recorder.has_overflowed() {
            self.write_running(recorder.restart(self.chooser.shared_setup()));
        }
        let frame = self.advance(input, &recorder.listen(world));
        recorder.note_step(input, Shown::new(&frame, [self.yaw_degrees(), self.pitch_degrees(), self.distance()]));
        if recorder.is_full() {
            self.write_running(recorder.begin_segment(self.chooser.shared_setup()));
        }
        self.recorder = Some(recorder);
        frame
    }

    /// Makes a call again. Returns the frame, if it is a step.
    fn repeat(&mut self, call: Call<'_>, world: &dyn World) -> Result<Option<Frame>, Error> {
        match call {
            Call::Step(input, _) => return Ok(Some(self.step(&input, world))),
            Call::Look(counts) => self.look(counts),
            Call::BeginMouseLook => self.begin_mouse_look(),
            Call::Stick(tilt) => self.stick(tilt),
            Call::Keys(keys) => self.keys(keys.x, keys.y, keys.z),
            Call::Fly(way) => self.fly(way.x, way.y, way.z),
            Call::Wheel(steps) => self.wheel(steps),
            Call::SetYaw(degrees) => self.set_yaw_degrees(degrees),
            Call::SetPitch(degrees) => self.set_pitch_degrees(degrees),
            Call::SetDistance(distance) => self.set_distance(distance),
            Call::SwapShoulder => self.swap_shoulder(),
            Call::SetView(view) => self.set_view(view),
            Call::Teleport => self.teleport(),
            Call::Rebase(offset) => self.rebase(offset),
            Call::ChangeSettings(settings, blend) => self.change_settings(settings.into_owned(), blend)?,
            Call::ClearMode(seconds) => self.clear_mode(seconds)?,
            Call::SetOwners(owners) => self.set_owners(owners.into_owned()),
            Call::SetSetup(setup) => self.set_setup(setup.into_owned())?,
            Call::SetCamera(camera) => self.set_camera(camera.into_owned())?,
            Call::RemoveCamera(name) => self.remove_camera(&name)?,
            Call::SetFlag(name, value) => self.set_flag(&name, value)?,
            Call::MoveZone(name, center, yaw_degrees) => self.move_zone(&name, center, yaw_degrees)?,
            Call::MoveMount(name, position, rotation) => self.move_mount(&name, position, rotation)?,
            Call::SetActors(actors) => self.set_actors(actors.into_owned())?,
            Call::Play(shots) => _ = self.play_sequence(shots.into_owned())?,
            Call::Stop(id) => _ = self.stop(id),
            Call::StopAllShots => self.stop_all_shots(),
            Call::Skip(id) => _ = self.skip(id),
            Call::Kick(kick) => self.kick(kick)?,
            Call::ClearKicks => self.clear_kicks(),
            Call::MoveDirection(tilt) => _ = self.move_direction(tilt),
            Call::ChangeSubject(blend) => self.expect_new_subject(blend),
        }
        Ok(None)
    }
}

impl Recording {
    /// The rig as it was before the first frame, as far as this release can [load](Rig::load) it.
    ///
    /// # Errors
    /// If its state is damaged.
    pub fn rig(&self) -> Result<Rig, Error> {
        Rig::from_saved(&self.state)
    }

    /// Runs the rig again through every call, with the world's answers in place of the world. The frames have the same
    /// bits as the game's, so a debugger sees what the game did.
    ///
    /// # Errors
    /// If they would not have: another release recorded it, or another platform's arithmetic, or a rig with a mode,
    /// constraint or director of the game's own. The stored [`frames`](Self::frames) are still good.
    pub fn replay(&self) -> Result<Vec<Frame>, Error> {
        let (mut rig, loaded) = Rig::open(&self.state)?;
        if loaded != Loaded::Exact || !self.has_this_layout() {
            return Err(Self::error("was made by another release of camrig"));
        }
        let (world, mut frames) = (self.world(), Vec::new());
        for call in self.calls() {
            // A call that was refused then is refused now.
            let Ok(Some(frame)) = rig.repeat(call, &world) else { continue };
            if world.is_lost() || !self.frames().get(frames.len()).is_some_and(|stored| stored.is_shown_by(&frame)) {
                break;
            }
            frames.push(frame);
        }
        if frames.len() < self.frames().len() {
            let causes =
                "it had a mode, constraint or director of the game's own, or another platform or build made it";
            return Err(Self::error(format!("replays differently from frame {}: {causes}", frames.len())));
        }
        Ok(frames)
    }
}
