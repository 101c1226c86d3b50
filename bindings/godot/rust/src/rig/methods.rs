//! What scripts call.

use camrig::{Error, Frame, Kick, View};
use godot::prelude::*;

use super::CamRig3D;

#[godot_api(secondary)]
impl CamRig3D {
    /// Advances the camera, for a game that has turned [member auto_update] off.
    #[func]
    fn update(&mut self, delta: f32) {
        self.advance(delta, delta);
    }

    /// Sets or clears a flag that a camera's `when` names.
    #[func]
    fn set_flag(&mut self, name: String, is_set: bool) {
        report(self.rig().set_flag(&name, is_set));
    }

    /// Turns by a mouse movement. Do not multiply it by the frame time.
    #[func]
    fn look(&mut self, relative: Vector2) {
        self.rig().look(relative.to_array());
    }

    /// Holds a stick through the next frame, as `Input.get_vector` gives it: to the right and down.
    #[func]
    fn stick(&mut self, tilt: Vector2) {
        self.rig().stick([tilt.x, -tilt.y]);
    }

    /// Zooms in by steps of a mouse wheel, or out if they are negative.
    #[func]
    fn wheel(&mut self, steps: f32) {
        self.rig().wheel(steps);
    }

    /// Sets the player's view outright. A yaw of 0 looks toward -Z, and a pitch above 0 looks down.
    #[func]
    fn set_orbit(&mut self, yaw_degrees: f32, pitch_degrees: f32, distance: f32) {
        let rig = self.rig();
        rig.set_yaw_degrees(yaw_degrees);
        rig.set_pitch_degrees(pitch_degrees);
        rig.set_distance(distance);
    }

    /// Moves smoothly to the other shoulder.
    #[func]
    fn swap_shoulder(&mut self) {
        self.rig().swap_shoulder();
    }

    /// Says that the target has jumped to another place. The next frame is a cut.
    #[func]
    fn teleport(&mut self) {
        self.rig().teleport();
    }

    /// Flies a `free` camera through the next frame, along its own axes: -Z is forward.
    #[func]
    fn fly(&mut self, way: Vector3) {
        self.rig().fly(way.x, way.y, -way.z);
    }

    /// Plays the shots that [member setup_file] holds under this name.
    #[func]
    fn play(&mut self, name: String) {
        report(self.rig().play_named(&name).map(drop));
    }

    /// Ends every shot, with its blend out.
    #[func]
    fn stop_shots(&mut self) {
        self.rig().stop_all_shots();
    }

    /// For depth of field: how far along the view the target is. It is 0 from the target's own eyes.
    #[func]
    fn get_focus_distance(&self) -> f32 {
        self.frame().and_then(Frame::focus_distance).unwrap_or(0.0)
    }

    /// Blends to another target, as on getting into a car. Keep the old one in [member pass_through] until it lands.
    #[func]
    fn change_target(&mut self, target: Gd<Node3D>, seconds: f32) {
        let settings = self.rig().settings().clone();
        let outcome = self.rig().change_subject(settings, seconds);
        report(outcome.map(|()| self.target = Some(target)));
    }

    /// Cuts a `chase` or `vehicle` camera to the view from ahead, or back from it.
    #[func]
    fn look_back(&mut self, is_on: bool) {
        self.rig().set_view(if is_on { View::Back } else { View::Behind });
    }

    /// Shakes the view: 0.05 is a tap, and 1 a crash.
    #[func]
    fn shake(&mut self, strength: f32) {
        report(self.rig().shake(strength));
    }

    /// Throws the view, and the aim, toward a direction on the screen: to the right and down.
    #[func]
    fn recoil(&mut self, direction: Vector2, degrees: f32) {
        report(self.rig().kick(Kick::recoil([direction.x, -direction.y], degrees)));
    }

    /// The way to move the target, for a stick as `Input.get_vector` gives it. Call it on every frame: it follows the
    /// view that is shown, and keeps its meaning through a cut until the player lets go.
    #[func]
    fn get_move_direction(&mut self, tilt: Vector2) -> Vector3 {
        Vector3::from_array(self.rig().move_direction([tilt.x, -tilt.y]))
    }

    /// Where the line under the crosshair draws level with the target. Shoot from here.
    #[func]
    fn get_aim_origin(&self) -> Vector3 {
        self.frame().map_or(Vector3::ZERO, |frame| Vector3::from_array(frame.subject_aim_ray().origin))
    }

    /// Whether the eye is under [member water].
    #[func]
    fn is_underwater(&self) -> bool {
        self.frame().is_some_and(Frame::is_underwater)
    }

    /// The way that the crosshair points, free of shake.
    #[func]
    fn get_aim_direction(&self) -> Vector3 {
        self.frame().map_or(Vector3::FORWARD, |frame| Vector3::from_array(frame.aim_ray().direction))
    }

    /// The live camera's name. The rig's own settings are `main`.
    #[func]
    fn get_live_camera(&self) -> GString {
        self.frame().map_or("", Frame::camera).into()
    }

    /// From 1 down to 0, for a game that fades the target itself.
    #[func]
    fn get_target_opacity(&self) -> f32 {
        self.frame().map_or(1.0, Frame::subject_opacity)
    }

    /// Whether the near plane is known to cross no solid.
    #[func]
    fn is_safe(&self) -> bool {
        !self.is_refusing && self.frame().is_some_and(|frame| frame.status().is_safe())
    }

    /// Why the last change of the setup was refused, or an empty string. The old setup runs on.
    #[func]
    fn get_setup_problem(&mut self) -> GString {
        self.refresh();
        self.problem.as_deref().unwrap_or_default().into()
    }
}

fn report(outcome: Result<(), Error>) {
    if let Err(error) = outcome {
        godot_error!("camrig: {error}");
    }
}
