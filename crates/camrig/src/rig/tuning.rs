//! Changing what kind of camera a running rig is.

use std::sync::Arc;

use super::Rig;
use crate::blend::Blend;
use crate::error::check_range;
use crate::math::tolerance::LONGEST_FRAME;
use crate::settings::lower::CameraSpec;
use crate::{Error, Input, Mode, OwnerId, Settings, Wish};

/// Settings, and cameras of your own.
impl Rig {
    /// The settings in use. With a [setup](crate::setup) they are the first camera's, which is the one that
    /// [`set_settings`](Self::set_settings) and [`blend_to`](Self::blend_to) change. The player's options in them are
    /// every camera's.
    pub fn settings(&self) -> &Settings {
        self.chooser.settings()
    }

    /// Replaces the settings at once, as for an options menu. A change of preset is a cut.
    ///
    /// # Errors
    /// Names the setting that is out of range. The old settings stay.
    pub fn set_settings(&mut self, settings: Settings) -> Result<(), Error> {
        self.blend_to(settings, 0.0)
    }

    /// Changes camera, as from exploring to aiming, and keeps all that is not the camera's own:
    ///
    /// - the player's options: `comfort`, and `look` but for its pitch limits and `scale_with_fov`
    /// - the subject's build: `pivot_height`, `body_height` and `authored_span`
    /// - `collision.layers`, `effects.seed`, and `lens` but for its field of view
    ///
    /// `blend` is a number of seconds, or a [`Blend`], which can run on real time. The player keeps their heading, and
    /// each preset keeps its zoom. Asking for the camera that is live changes nothing, so this may be called on every
    /// frame.
    ///
    /// ```
    /// # use camrig::{Rig, Settings};
    /// # let mut settings = Settings::orbit();
    /// # settings.look.invert_y = true;
    /// # let (mut rig, aiming) = (Rig::new(settings)?, true);
    /// rig.switch_to(if aiming { Settings::shoulder() } else { Settings::orbit() }, 0.25)?;
    /// # assert!(rig.settings().look.invert_y);
    /// # Ok::<(), camrig::Error>(())
    /// ```
    ///
    /// # Errors
    /// Names the setting, or the time, that is out of range. The old settings stay.
    pub fn switch_to(&mut self, mut settings: Settings, blend: impl Into<Blend>) -> Result<(), Error> {
        settings.take_player_options(self.settings());
        settings.take_world(self.settings());
        settings.take_build(self.settings());
        self.change_settings(settings, blend.into())
    }

    /// Blends to other settings over `seconds` of game time. It takes them whole, so a preset's defaults undo the
    /// player's options: to change camera, use [`switch_to`](Self::switch_to).
    ///
    /// The player keeps their heading, and each preset keeps its zoom. A blend may be interrupted by another. Asking
    /// for the settings that are in use changes nothing.
    ///
    /// # Errors
    /// Names the setting, or the time, that is out of range. The old settings stay.
    pub fn blend_to(&mut self, settings: Settings, seconds: f32) -> Result<(), Error> {
        self.change_settings(settings, Blend::new(seconds))
    }

    pub(super) fn change_settings(&mut self, settings: Settings, blend: Blend) -> Result<(), Error> {
        check_range("seconds", blend.seconds, 0.0, LONGEST_FRAME)?;
        if settings == *self.settings() {
            return Ok(());
        }
        settings.validate()?;
        record!(self, ChangeSettings(Borrowed(&settings), blend));
        let spec = Arc::new(CameraSpec::new(settings));
        if !self.chooser.set_first(&spec) {
            self.edit_running_cameras(|settings| settings.take_player_options(&spec.settings));
        } else if blend.seconds == 0.0 && spec.kind == self.state.live().kind {
            self.state.retune(spec);
        } else {
            self.begin_blend(spec, blend);
        }
        Ok(())
    }

    /// Whether a blend to other settings, or to another mode, has yet to land. For shots, see
    /// [`is_directed`](Self::is_directed).
    pub fn is_blending(&self) -> bool {
        self.state.placed.shows_blend(self.state.cameras.is_blending())
    }

    /// Blends over `seconds` to a camera of your own, which gets the preset's wish to change. It is followed, collided
    /// and guarded like any other. Only a camera on a boom runs it: `fixed`, `rail` and `free` do not.
    ///
    /// ```
    /// # use camrig::{Input, Rig, Settings, Subject, Wish};
    /// # let mut rig = Rig::new(Settings::orbit())?;
    /// // From high above, tilted a little.
    /// let overhead = |_: &Input, wish: &mut Wish| {
    ///     let [x, y, z] = wish.pivot();
    ///     wish.set_eye([x, y + 9.0, z + 3.0]);
    ///     wish.look_at([x, y, z]);
    /// };
    /// rig.set_mode(overhead, 0.5)?;
    /// # let eye = rig.update(0.0, &Subject::at([0.0; 3]), 1.0, &()).eye();
    /// # assert_eq!(eye.map(|metres| (metres * 1e4).round() / 1e4), [0.0, 10.5, 3.0]);
    /// # Ok::<(), camrig::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the time is negative or not finite.
    pub fn set_mode(&mut self, mode: impl Mode + Clone, seconds: f32) -> Result<(), Error> {
        check_range("seconds", seconds, 0.0, LONGEST_FRAME)?;
        self.hooks.set_mode(mode);
        self.begin_blend(Arc::clone(self.state.live()), Blend::new(seconds));
        Ok(())
    }

    /// Blends over `seconds` back to the preset alone.
    ///
    /// # Errors
    /// If the time is negative or not finite.
    pub fn clear_mode(&mut self, seconds: f32) -> Result<(), Error> {
        record!(self, ClearMode(seconds));
        check_range("seconds", seconds, 0.0, LONGEST_FRAME)?;
        self.hooks.clear_mode();
        self.begin_blend(Arc::clone(self.state.live()), Blend::new(seconds));
        Ok(())
    }

    /// Adds a rule of framing, which runs after following and just before collision. Safety wins over it.
    ///
    /// ```
    /// # use camrig::{Rig, Settings, Subject};
    /// # let mut rig = Rig::new(Settings::orbit())?;
    /// // No low angles: the eye stays at least a metre above the feet.
    /// rig.add_constraint(|input, wish| {
    ///     let [x, y, z] = wish.eye();
    ///     wish.set_eye([x, y.max(input.subject().feet()[1] + 1.0), z]);
    ///     wish.look_at(wish.pivot());
    /// });
    /// # rig.set_pitch_degrees(-50.0);
    /// # assert!((rig.update(0.0, &Subject::at([0.0; 3]), 1.0, &()).eye()[1] - 1.0).abs() < 1e-5);
    /// # Ok::<(), camrig::Error>(())
    /// ```
    pub fn add_constraint(&mut self, constraint: impl Fn(&Input, &mut Wish) + Send + Sync + 'static) {
        self.hooks.constraints.push(Arc::new(constraint));
    }

    /// Removes every constraint.
    pub fn clear_constraints(&mut self) {
        self.hooks.constraints.clear();
    }

    /// Names the subject and whatever else the camera passes through, such as its vehicle. It replaces the last list.
    pub fn set_owners(&mut self, owners: impl IntoIterator<Item = OwnerId>) {
        self.owners.clear();
        self.owners.extend(owners);
        record!(self, SetOwners(Borrowed(&self.owners)));
    }

    /// Changes the cameras that the view is made from, with no blend.
    pub(super) fn edit_running_cameras(&mut self, change: impl Fn(&mut Settings)) {
        self.state.cameras.all_mut().for_each(|camera| CameraSpec::edit(&mut camera.spec, &change));
        self.state.placed.specs_mut().for_each(|spec| CameraSpec::edit(spec, &change));
    }

    fn begin_blend(&mut self, spec: Arc<CameraSpec>, blend: Blend) {
        self.state.make_live(spec, blend);
        self.state.subject.restart |= blend.seconds == 0.0;
    }
}
