//! The player's hands, and the game's word that the world has jumped.

use glam::{Vec2, Vec3};

use super::{Rig, State};
use crate::View;
use crate::input::Mouse;
use crate::math::portable::Portable;
use crate::math::tolerance::WORLD_LIMIT;
use crate::math::tolerance::is_in_world;

/// Look input. A number that is not finite is dropped, and the next frame's [status](crate::BadInput::Control) says so.
///
/// While a shot has the whole view, the player's look and zoom are dropped too: they would turn a camera that nobody sees.
impl Rig {
    /// Turns by a mouse movement, in counts to the right and down. Do not multiply it by the frame time.
    pub fn look(&mut self, counts: impl Into<[f32; 2]>) {
        let counts = Vec2::from(counts.into());
        record!(self, Look(counts));
        if self.accepts(counts.extend(0.0)) && counts != Vec2::ZERO && self.state.shows_game_camera() {
            let State { controls, cameras, placed, .. } = &mut self.state;
            let live = placed.live().unwrap_or(&cameras.live().spec);
            let degrees = controls.mouse.degrees(counts, &live.settings.look);
            if live.is_placed() { placed.turn(degrees) } else { cameras.turn(degrees) }
        }
    }

    /// Says that the cursor was just grabbed, which restarts the mouse's filter and
    /// [debounce](crate::settings::LookSettings::mouse_debounce).
    pub fn begin_mouse_look(&mut self) {
        record!(self, BeginMouseLook);
        self.state.controls.mouse = Mouse::default();
    }

    /// Holds a stick through the next frame: −1 to 1, to the right and up. Give it raw; the rig has the dead zone.
    pub fn stick(&mut self, tilt: impl Into<[f32; 2]>) {
        let tilt = Vec2::from(tilt.into());
        record!(self, Stick(tilt));
        if self.accepts(tilt.extend(0.0)) {
            self.state.controls.stick = tilt;
        }
    }

    /// Holds keys through the next frame, each from −1 to 1: look right, look up, and zoom in.
    pub fn keys(&mut self, right: f32, up: f32, zoom_in: f32) {
        let keys = Vec3::new(right, up, zoom_in);
        record!(self, Keys(keys));
        if self.accepts(keys) {
            self.state.controls.keys = keys.clamp(Vec3::NEG_ONE, Vec3::ONE);
        }
    }

    /// Flies a [free](crate::Preset::Free) camera through the next frame, each from −1 to 1: to the right, up, and along
    /// the view. Look input turns it, and zooming narrows its lens.
    pub fn fly(&mut self, right: f32, up: f32, forward: f32) {
        let way = Vec3::new(right, up, forward);
        record!(self, Fly(way));
        if self.accepts(way) {
            self.state.controls.fly = way.clamp(Vec3::NEG_ONE, Vec3::ONE);
        }
    }

    /// Zooms in by steps of a mouse wheel, or out if they are negative. A step in starts from where the eye is, even
    /// if a wall holds it short.
    pub fn wheel(&mut self, steps: f32) {
        record!(self, Wheel(steps));
        if self.accepts(Vec3::splat(steps)) && self.state.shows_game_camera() {
            let ratio = self.settings().look.wheel_ratio.power(-steps);
            if self.state.live().is_placed() {
                return self.state.placed.zoom(ratio);
            }
            self.state.cameras.all_mut().for_each(|camera| camera.look.zoom(ratio, &camera.spec.settings));
        }
    }

    /// The chosen yaw: 0 looks toward −Z, and 90 toward −X. Under `chase` and `vehicle` it is relative to the heading.
    pub fn yaw_degrees(&self) -> f32 {
        let flown = self.state.placed.free_angles().map(|angles| angles.yaw.to_degrees());
        flown.unwrap_or(self.state.cameras.live().look.choice.yaw_degrees)
    }

    /// Sets the yaw outright.
    pub fn set_yaw_degrees(&mut self, degrees: f32) {
        record!(self, SetYaw(degrees));
        if self.accepts(Vec3::splat(degrees)) {
            if let Some(angles) = self.state.placed.free_angles_mut() {
                angles.yaw = (degrees % 360.0).to_radians();
                return;
            }
            self.state.cameras.set_angles(|look| (look.choice.yaw_degrees, look.yaw_is_set) = (degrees, true));
        }
    }

    /// The chosen pitch. Above 0, the eye is over the pivot and looks down.
    pub fn pitch_degrees(&self) -> f32 {
        let flown = self.state.placed.free_angles().map(|angles| angles.pitch.to_degrees());
        flown.unwrap_or(self.state.cameras.live().look.choice.pitch_degrees)
    }

    /// Sets the pitch outright, even past the player's limits.
    pub fn set_pitch_degrees(&mut self, degrees: f32) {
        record!(self, SetPitch(degrees));
        if self.accepts(Vec3::splat(degrees)) {
            if let Some(angles) = self.state.placed.free_angles_mut() {
                angles.pitch = (degrees % 360.0).to_radians();
                return;
            }
            self.state.cameras.set_angles(|look| look.choice.pitch_degrees = degrees);
        }
    }

    /// The chosen distance. Collision never changes it.
    pub fn distance(&self) -> f32 {
        self.state.cameras.live().look.choice.distance
    }

    /// Chooses a distance, even past the player's limits. The boom eases to it.
    pub fn set_distance(&mut self, distance: f32) {
        record!(self, SetDistance(distance));
        if self.accepts(Vec3::splat(distance)) {
            self.state.cameras.live_mut().look.choice.distance = distance.clamp(0.0, WORLD_LIMIT.sqrt());
        }
    }

    /// Moves smoothly to the other shoulder.
    pub fn swap_shoulder(&mut self) {
        record!(self, SwapShoulder);
        self.state.cameras.all_mut().for_each(|camera| camera.look.side *= -1.0);
    }

    /// The chase or vehicle camera's view.
    pub fn view(&self) -> View {
        self.state.cameras.live().look.view
    }

    /// Cuts to another view. This does nothing unless the preset is `chase` or `vehicle`.
    pub fn set_view(&mut self, view: View) {
        record!(self, SetView(view));
        if self.state.live().body.has_heading() && view != self.view() {
            self.state.subject.restart |= self.state.cameras.set_view(view);
        }
    }

    pub(super) fn accepts(&mut self, numbers: Vec3) -> bool {
        self.bad_control |= !is_in_world(numbers);
        is_in_world(numbers)
    }
}

/// Jumps.
impl Rig {
    /// Says that the subject has jumped to another place. The next frame is a cut, with nothing eased.
    ///
    /// A jump beyond [`teleport_distance`](crate::Settings::teleport_distance) is noticed without this.
    pub fn teleport(&mut self) {
        record!(self, Teleport);
        self.state.subject.restart = true;
    }

    /// Says that `offset` was added to every position in the world, as with a floating origin. Nothing visible changes.
    pub fn rebase(&mut self, offset: impl Into<[f32; 3]>) {
        let offset = Vec3::from(offset.into());
        record!(self, Rebase(offset));
        if !self.accepts(offset) {
            return;
        }
        self.state.subject.rebase(offset);
        self.state.placed.rebase(offset);
        self.mounts.rebase(offset);
        if let Some(last) = &mut self.state.last {
            last.origin += offset;
        }
        if let Some(shots) = &mut self.shots {
            shots.rebase(offset);
        }
        self.chooser.rebase(offset);
        self.edit_running_cameras(|settings| settings.rebase(offset));
        self.actors.iter_mut().for_each(|actor| actor.rebase(offset));
        self.kicks.rebase(offset);
        if let Some(frame) = &mut self.frame {
            frame.rebase(offset);
        }
    }
}

impl State {
    pub(super) fn shows_game_camera(&self) -> bool {
        self.last.as_ref().is_none_or(|last| !last.hides_game_camera)
    }
}
