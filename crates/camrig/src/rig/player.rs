//! Moving and aiming the player by the view, and giving the rig another subject.

use glam::{Quat, Vec2, Vec3};

use super::{Rig, State};
use crate::blend::Blend;
use crate::input::Tick;
use crate::math::tolerance::{SIGHT_RADIUS, Skin, WORLD_LIMIT};
use crate::settings::lower::Aim;
use crate::state::CameraState;
use crate::world::scene::Scene;
use crate::{BadInput, Cache, Error, Filter, Frame, Hit, ProbeKind, Settings, World};

/// The player.
impl Rig {
    /// The way in the world that the movement stick points: give it to the right and up, on every frame, at rest too.
    /// The answer is level, and as long as the tilt, up to 1.
    ///
    /// Up is up the screen of the view that is shown, shots included. While the stick is held it keeps its meaning
    /// through a cut, and through any turn that the camera makes by itself, until the player lets go or changes
    /// direction. The player's own look always steers, and so does a lock-on, so that a strafe circles the target.
    ///
    /// ```
    /// # use camrig::{Rig, Settings, Subject};
    /// # let (mut rig, mut feet, dt) = (Rig::new(Settings::chase())?, [0.0; 3], 0.1);
    /// # let left_stick = [1.0, 0.0];
    /// let way = rig.move_direction(left_stick);
    /// feet = std::array::from_fn(|axis| feet[axis] + way[axis] * 4.0 * dt);
    /// let frame = rig.update(dt, &Subject::at(feet).facing_along(way), 16.0 / 9.0, &());
    /// # assert_eq!(feet, [0.4, 0.0, 0.0]);
    /// # Ok::<(), camrig::Error>(())
    /// ```
    pub fn move_direction(&mut self, tilt: impl Into<[f32; 2]>) -> [f32; 3] {
        let tilt = Vec2::from(tilt.into());
        record!(self, MoveDirection(tilt));
        let tilt = if self.accepts(tilt.extend(0.0)) { tilt.clamp_length_max(1.0) } else { Vec2::ZERO };
        let forward = match (&self.frame, &self.state.last) {
            (Some(frame), Some(last)) => {
                let held = self.state.movement.forward(tilt, last.raw.angles.yaw + frame.view_turn());
                frame.movement * Quat::from_rotation_y(held - last.raw.angles.yaw)
            }
            _ => Quat::from_rotation_y(self.yaw_degrees().to_radians()),
        };
        (forward * Vec3::new(tilt.x, 0.0, -tilt.y)).into()
    }

    /// The first solid under the last frame's crosshair, within `range` beyond the subject. The hit's distance is along
    /// [`Frame::subject_aim_ray`]. It meets what the camera does, by one sweep a centimetre in radius.
    pub fn aim_hit(&self, range: f32, world: &dyn World) -> Option<Hit> {
        let (ray, last) = (self.frame.as_ref()?.subject_aim_ray(), self.state.last.as_ref()?);
        if range.is_nan() || range <= 0.0 {
            return None;
        }
        let filter = Filter::new(&self.owners, self.state.live().settings.collision.layers);
        let scene = &mut Scene::new(world, filter, &self.cache, last.origin, Skin::at(last.origin, 0.0));
        let start = scene.walk_loosely(last.correction.anchor, Vec3::from(ray.origin) - last.origin);
        let end = start.at + Vec3::from(ray.direction) * range.min(WORLD_LIMIT.sqrt());
        let hit = scene.sweep(ProbeKind::Sight, start, end, SIGHT_RADIUS).ok()?.hit?;
        let distance = (Vec3::from(hit.point) - Vec3::from(ray.origin)).dot(ray.direction.into()).max(0.0);
        Some(Hit { distance, ..hit })
    }

    /// Blends to another subject, as on getting into a car: call this, and give the new subject from the next update on.
    /// `settings` are the new camera, with the new subject's build. The player's options, the layers and the lens's near
    /// plane are kept, as by [`switch_to`](Self::switch_to).
    ///
    /// Name the colliders of both subjects in [`set_owners`](Self::set_owners) until the blend has landed. If a solid
    /// stands between the two, or either camera is not on a boom, the change is one cut.
    ///
    /// # Errors
    /// Names the setting, or the time, that is out of range. Nothing changes.
    pub fn change_subject(&mut self, mut settings: Settings, blend: impl Into<Blend>) -> Result<(), Error> {
        let blend = blend.into();
        settings.take_player_options(self.settings());
        settings.take_world(self.settings());
        self.change_settings(settings, blend)?;
        self.expect_new_subject(blend);
        Ok(())
    }

    pub(super) fn expect_new_subject(&mut self, blend: Blend) {
        record!(self, ChangeSubject(blend));
        self.state.subject.restart |= blend.seconds == 0.0;
        self.state.subject.changes_subject = true;
        self.state.subject_change = Some(SubjectChange { blend, velocity: self.state.subject.velocity() });
    }

    /// Starts the blend away from the old subject. Says whether it must be a cut instead.
    pub(super) fn leave_old_subject(&mut self, tick: &Tick<'_>, world: &dyn World) -> Result<bool, BadInput> {
        let State { subject_change, cameras, placed, last, .. } = &mut self.state;
        let (Some(change), Some(last), false) = (subject_change.take(), last, tick.restart) else { return Ok(false) };
        if placed.live().is_some() || placed.is_blending() {
            return Ok(true);
        }
        let (feet, cache) = (tick.input.subject.feet, Cache::default());
        let mut view = last.raw;
        view.pivot += last.origin - feet;

        // The chain runs from the new subject's body, so the whole way to the old pivot must be open to it.
        let filter = Filter::new(&self.owners, tick.settings.collision.layers);
        let scene = &mut Scene::new(world, filter, &cache, feet, Skin::at(feet, view.pivot.length()));
        let body = scene.find(tick.body());
        let is_open = scene.travel(ProbeKind::Travel, body, view.pivot, view.lens.radius() / 2.0).is_some();
        if scene.nonsense {
            return Err(BadInput::World);
        }
        if is_open {
            cameras.leave(view, change.velocity, change.blend);
        }
        Ok(!is_open)
    }
}

/// A change of subject that the next frame begins.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct SubjectChange {
    blend: Blend,
    /// The old subject's.
    velocity: Vec3,
}

impl State {
    /// Tells the movement stick how the view has turned, and how much of that the player asked for.
    pub(super) fn follow_view(&mut self, tick: &Tick<'_>, state: &CameraState, frame: &Frame) {
        if !self.movement.is_pushed() {
            return;
        }
        let is_locked_on = tick.camera.aim == Aim::Target && tick.input.target.is_some();
        let steers = (is_locked_on || tick.camera.aim == Aim::Stepped) && state.route.is_none() && !state.cut;
        let carried = if tick.settings.turn_with_platform { tick.motion.twist } else { 0.0 };
        let view = state.raw.angles.yaw + frame.view_turn();
        self.movement.follow(view, (!steers).then_some(state.looked.x + carried));
    }
}
