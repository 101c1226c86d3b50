//! The node that a game adds.

mod methods;
mod subject;

use camrig::{Frame, OwnerId, Rig, Settings, Status};
use godot::classes::camera_3d::KeepAspect;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::{Camera3D, Engine, ICamera3D, InputEvent};
use godot::prelude::*;
use godot::register::info::PropertyInfo;

use crate::camera::CamRigCamera3D;
use crate::fades::Fades;
use crate::inspector::Overrides;
use crate::setup::Source;
use crate::world::{Physics, Tools};
use crate::{input, tree};

const SUBJECT: OwnerId = OwnerId(1);
/// After the game's own `_process`.
const PROCESS_PRIORITY: i32 = 1000;

/// A third-person camera that never clips and stays calm. Give it a target.
///
/// It sets its own transform, `fov` and `near`. Add [CamRigCamera3D] children for more cameras.
#[derive(GodotClass)]
#[class(init, tool, base = Camera3D)]
pub struct CamRig3D {
    /// Whom it follows. It faces its own -Z. The camera passes through its bodies.
    #[export]
    target: Option<Gd<Node3D>>,
    /// From the target's origin up to its feet: negative if the origin is at its middle.
    #[export]
    feet_height: f32,
    /// What a `lock-on` camera keeps on screen.
    #[export]
    lock_on: Option<Gd<Node3D>>,
    /// Any node on a level surface that the near plane must not straddle. Set it only at or in the water.
    #[export]
    water: Option<Gd<Node3D>>,
    /// Who else is framed, by a camera with `compose/group`. Each may have `camrig_radius` and `camrig_weight` metadata.
    #[export]
    actors: Array<Option<Gd<Node3D>>>,
    /// More nodes whose bodies the camera passes through, such as the target's vehicle.
    #[export]
    pass_through: Array<Option<Gd<Node3D>>>,
    /// Bodies that are on these layers alone never move the camera, and fade when they hide the target.
    #[export(flags_3d_physics)]
    foliage_layers: u32,
    /// A setup in TOML or JSON, to use in place of the settings below.
    #[export(file = "*.toml,*.json")]
    setup_file: GString,
    /// Whether the mouse (captured, or with its right button), a drag, the wheel and the right stick move the camera.
    #[export]
    #[init(val = true)]
    use_input: bool,
    /// Whether to fade the target and what hides it, by `transparency`. That needs the Forward+ renderer.
    #[export]
    #[init(val = true)]
    use_fades: bool,
    /// Turn it off to call [method update] yourself.
    #[export]
    #[init(val = true)]
    auto_update: bool,
    /// The settings that differ from the preset's, such as `{"preset": "shoulder", "lens.fov_degrees": 50}`.
    #[export(storage)]
    settings: VarDictionary,

    /// It is made when first needed, so that its first frame is of the game's own setup.
    rig: Option<Rig>,
    source: Option<Source>,
    /// Why the last setup was refused.
    problem: Option<String>,
    is_refusing: bool,
    tools: Option<Tools>,
    fades: Fades,
    base: Base<Camera3D>,
}

#[godot_api]
impl ICamera3D for CamRig3D {
    fn ready(&mut self) {
        let mut base = self.base_mut();
        base.set_process_priority(PROCESS_PRIORITY);
        // It follows the target's interpolated pose. To interpolate it again would move the eye off the safe place.
        base.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
        base.set_keep_aspect_mode(KeepAspect::HEIGHT);
    }

    fn exit_tree(&mut self) {
        self.fades.clear();
    }

    fn process(&mut self, delta: f32) {
        if Engine::singleton().is_editor_hint() {
            self.refresh();
        } else if self.auto_update {
            let time_scale = Engine::singleton().get_time_scale() as f32;
            let real_delta = if time_scale > 0.0 { delta / time_scale } else { delta };
            let is_paused = self.base().get_tree().is_paused();
            self.advance(if is_paused { 0.0 } else { delta }, real_delta);
        }
    }

    fn unhandled_input(&mut self, event: Gd<InputEvent>) {
        if self.use_input && !Engine::singleton().is_editor_hint() {
            input::handle(event, self.rig());
        }
    }

    fn get_configuration_warnings(&self) -> PackedStringArray {
        let no_target = self.target.is_none().then_some("Choose a target.");
        no_target.into_iter().chain(self.problem.as_deref()).map(GString::from).collect()
    }

    fn on_get_property_list(&mut self) -> Vec<PropertyInfo> {
        Overrides(&self.settings).properties()
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        Overrides(&self.settings).get(&property)
    }

    fn on_property_get_revert(&self, property: StringName) -> Option<Variant> {
        Overrides(&self.settings).default(&property)
    }

    fn on_set(&mut self, property: StringName, value: Variant) -> bool {
        Overrides(&self.settings).with(&property, &value).map(|changed| self.settings = changed).is_some()
    }
}

#[godot_api]
impl CamRig3D {
    /// The live camera has changed. The blend, if there is one, starts now.
    #[signal]
    fn camera_changed(from: GString, to: GString);

    /// The last shot has blended out. Give the player their controls back.
    #[signal]
    fn shots_finished();

    /// The view has jumped. The first frame is a cut.
    #[signal]
    fn cut();

    fn rig(&mut self) -> &mut Rig {
        if self.rig.is_none() {
            self.refresh();
        }
        self.rig.get_or_insert_with(|| Rig::new(Settings::orbit()).expect("a preset is in range"))
    }

    fn frame(&self) -> Option<&Frame> {
        self.rig.as_ref()?.frame()
    }

    fn cameras(&self) -> Vec<Gd<CamRigCamera3D>> {
        tree::children(&self.base())
    }

    /// Gives the rig a new setup, if anything that it is made from has changed.
    fn refresh(&mut self) {
        let cameras = self.cameras().iter().map(|camera| camera.bind().table()).collect();
        let source = Source { file: self.setup_file.clone(), main: Overrides(&self.settings).table(), cameras };
        if self.source.as_ref() == Some(&source) {
            return;
        }
        let adopted = self.source.insert(source).read().and_then(|setup| {
            let adopted = match &mut self.rig {
                Some(rig) => rig.set_setup(setup),
                None => Rig::from_setup(setup).map(|rig| self.rig = Some(rig)),
            };
            adopted.map_err(|error| error.to_string())
        });
        self.problem = adopted.err();
        if Engine::singleton().is_editor_hint() {
            self.base_mut().call_deferred("update_configuration_warnings", &[]);
        } else if let Some(problem) = &self.problem {
            godot_error!("camrig: {problem}");
        }
    }

    fn advance(&mut self, delta: f32, real_delta: f32) {
        let Some(target) = tree::living(&self.target).filter(|_| self.base().is_inside_tree()) else { return };
        let Some(space) = self.base().get_world_3d().and_then(|world| world.get_direct_space_state()) else { return };
        self.refresh();
        self.move_zones_and_actors();
        if self.use_input {
            input::poll(self.rig());
        }
        let (input, owned) = (self.frame_input(delta, real_delta, target.clone()), self.own_bodies(&target));
        let before = self.frame().map(|frame| GString::from(frame.camera()));
        let mut tools = self.tools.take().unwrap_or_default();
        let world = Physics::new(space, &mut tools, &owned, self.foliage_layers);
        self.rig().set_owners([SUBJECT]);
        let was_directed = self.rig().is_directed();
        let frame = self.rig().step(&input, &world);
        self.tools = Some(tools);

        let was_refusing = std::mem::replace(&mut self.is_refusing, matches!(frame.status(), Status::BadInput(_)));
        if self.is_refusing {
            if !was_refusing {
                godot_error!("camrig: {}", frame.status());
            }
            return;
        }
        if self.use_fades {
            self.fades.update(real_delta, &frame, target.upcast());
        } else {
            self.fades.clear();
        }
        self.show(&frame, before);
        if was_directed && !self.rig().is_directed() {
            self.signals().shots_finished().emit();
        }
    }

    fn show(&mut self, frame: &Frame, camera_before: Option<GString>) {
        let [x, y, z, w] = frame.rotation();
        let basis = Basis::from_quaternion(Quaternion::new(x, y, z, w).normalized());
        let mut base = self.base_mut();
        base.set_global_transform(Transform3D::new(basis, Vector3::from_array(frame.eye())));
        base.set_fov(frame.lens().fov_degrees);
        base.set_near(frame.lens().near);
        drop(base);
        if frame.is_cut() {
            self.signals().cut().emit();
        }
        if let Some(before) = camera_before.filter(|before| *before != frame.camera()) {
            self.signals().camera_changed().emit(&before, frame.camera());
        }
    }
}
