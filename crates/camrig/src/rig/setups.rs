//! Many cameras, and what chooses among them.

use std::sync::Arc;

use glam::{Quat, Vec3};

use super::{Rig, State};
use crate::blend::Blend;
use crate::camera;
use crate::error::{check_count, check_point, check_range};
use crate::input::Tick;
use crate::math::tolerance::Skin;
use crate::settings::lower::CameraSpec;
use crate::setup::{Camera, Switch};
use crate::world::scene::Scene;
use crate::{Actor, BadInput, Cache, Error, Filter, Settings, Setup, World};

/// [Setups](crate::setup). A change shows in the next frame.
impl Rig {
    /// The cameras as they are now, with their zones where they have been moved to.
    pub fn setup(&self) -> Setup {
        self.chooser.setup()
    }

    /// Replaces every camera, as when a file is edited. The view blends to whichever is then live, even if that is the
    /// same one with other settings. Flags stay, and so do the player's options, if they have been changed.
    ///
    /// # Errors
    /// Names the camera and the field that is wrong. The old setup runs on.
    pub fn set_setup(&mut self, setup: Setup) -> Result<(), Error> {
        setup.validate()?;
        record!(self, SetSetup(Borrowed(&setup)));
        self.chooser.replace(setup, self.chooser.has_players_options());
        Ok(())
    }

    /// Adds a camera, or changes the one of its name. The player's options stay.
    ///
    /// # Errors
    /// Names the field that is wrong. Nothing changes.
    pub fn set_camera(&mut self, camera: Camera) -> Result<(), Error> {
        record!(self, SetCamera(Borrowed(&camera)));
        let mut setup = self.setup();
        match setup.cameras.iter_mut().find(|other| other.name == camera.name) {
            Some(place) => *place = camera,
            None => setup.cameras.push(camera),
        }
        setup.validate()?;
        self.chooser.replace(setup, true);
        Ok(())
    }

    /// Removes a camera, and the blend rules that name it. If it is live, the view blends to the next.
    ///
    /// # Errors
    /// If there is none of that name, or no other.
    pub fn remove_camera(&mut self, name: &str) -> Result<(), Error> {
        record!(self, RemoveCamera(name.into()));
        let mut setup = self.setup();
        if setup.camera(name).is_none() {
            return Err(Error::new("name", format!("is `{name:.64}`, which names no camera")));
        }
        setup.cameras.retain(|camera| camera.name != name);
        setup.blends.retain(|rule| ![rule.from.as_deref(), rule.to.as_deref()].contains(&Some(name)));
        setup.validate()?;
        self.chooser.replace(setup, true);
        Ok(())
    }

    /// Sets or clears a flag, which a camera's [`when`](Camera::when) may name. It is cheap to do on every frame.
    ///
    /// # Errors
    /// If the name is empty or over 256 bytes, or 1,024 others are set.
    pub fn set_flag(&mut self, name: &str, value: bool) -> Result<(), Error> {
        self.chooser.set_flag(name, value)?;
        record!(self, SetFlag(name.into(), value));
        Ok(())
    }

    /// Whether a flag is set.
    pub fn flag(&self, name: &str) -> bool {
        self.chooser.flags().is_set(name)
    }

    /// The flags that are set, in order of name.
    pub fn flags(&self) -> impl Iterator<Item = &str> {
        self.chooser.flags().names()
    }

    /// Moves the cameras' zones that have this [name](crate::Zone::name). It is cheap to do on every frame.
    ///
    /// # Errors
    /// If none has, or a number is not finite.
    pub fn move_zone(&mut self, name: &str, center: impl Into<[f32; 3]>, yaw_degrees: f32) -> Result<(), Error> {
        let center = Vec3::from(center.into());
        record!(self, MoveZone(name.into(), center, yaw_degrees));
        check_point("center", center)?;
        check_range("yaw_degrees", yaw_degrees, -1e6, 1e6)?;
        if !self.chooser.move_zone(name, center, yaw_degrees) {
            return Err(Error::new("name", format!("is `{name:.64}`, which names no camera's zone")));
        }
        Ok(())
    }

    /// Says where a [mount](crate::Settings::mount) is, and how it is turned, as `[x, y, z, w]`. The fixed cameras and
    /// rails on it follow, with no blend. It is cheap to do on every frame. Until then it is at the origin.
    ///
    /// # Errors
    /// If a number is not finite, the name is empty or over 256 bytes, or 1,024 others have been given.
    pub fn move_mount(
        &mut self,
        name: &str,
        position: impl Into<[f32; 3]>,
        rotation: impl Into<[f32; 4]>,
    ) -> Result<(), Error> {
        let (position, rotation) = (Vec3::from(position.into()), Quat::from_array(rotation.into()));
        record!(self, MoveMount(name.into(), position, rotation));
        self.mounts.set(name, position, rotation)
    }

    /// The name of the live camera: the last [frame](crate::Frame::camera)'s, or the first camera's until there is one.
    pub fn live_camera(&self) -> &str {
        self.chooser.live()
    }

    /// The live camera's settings.
    pub fn live_settings(&self) -> &Settings {
        &self.state.live().settings
    }

    /// The switch of cameras that began in the last update. The [frame](crate::Frame::camera) names the live one.
    pub fn camera_switch(&self) -> Option<&Switch> {
        self.chooser.switch()
    }

    /// Says who else is in the picture, and where, in place of the last list. It is cheap to do on every frame.
    ///
    /// # Errors
    /// Names the actor whose number is out of range, or says that there are over 64. The last list stays.
    pub fn set_actors(&mut self, actors: impl IntoIterator<Item = Actor>) -> Result<(), Error> {
        let kept = self.actors.len();
        self.actors.reserve(2 * Actor::MOST + 1 - kept);
        self.actors.extend(actors.into_iter().take(Actor::MOST + 1));
        let checked = check_actors(&self.actors[kept..]);
        self.actors.drain(if checked.is_ok() { 0..kept } else { kept..self.actors.len() });
        record!(self, SetActors(Borrowed(&self.actors)));
        checked
    }

    /// The actors that were last given.
    pub fn actors(&self) -> &[Actor] {
        &self.actors
    }
}

/// What choosing a camera did in one frame.
#[derive(Default)]
pub(super) struct Chosen {
    pub is_cut: bool,
    pub queries: u32,
}

impl Rig {
    /// Starts a blend to another camera, if it should be live.
    pub(super) fn choose(&mut self, tick: &Tick<'_>, world: &dyn World) -> Result<Chosen, BadInput> {
        // The world has yet to gather for this frame, and lines of sight would leave its region.
        let (feet, cache) = (tick.input.subject.feet, Cache::default());
        let filter = Filter::new(&self.owners, tick.settings.collision.layers);
        let scene = &mut Scene::new(world, filter, &cache, feet, Skin::at(feet, 0.0));
        let state = &self.state;
        let eye_of = |spec: &Arc<CameraSpec>| state.eye_of(tick, spec, &self.mounts);
        let choice = self.chooser.update(scene, tick, state.last.as_ref(), eye_of);
        if scene.nonsense {
            return Err(BadInput::World);
        }
        let is_cut = choice.is_some_and(|(spec, seconds)| {
            self.state.follow_choice(spec, seconds);
            seconds == 0.0
        });
        Ok(Chosen { is_cut, queries: scene.queries })
    }
}

impl State {
    pub(super) fn players_view(&self) -> Option<camera::PlayersView> {
        self.cameras.live().players_view(self.handed_on, self.heading())
    }

    fn follow_choice(&mut self, spec: Arc<CameraSpec>, seconds: f32) {
        self.handed_on = self.players_view();
        self.make_live(spec, Blend::new(seconds));
        if !self.live().is_placed() {
            self.cameras.live_mut().take_view(self.handed_on);
        }
    }
}

fn check_actors(actors: &[Actor]) -> Result<(), Error> {
    check_count("actors", actors.len(), Actor::MOST, "actors")?;
    let mut numbered = actors.iter().enumerate();
    numbered.try_for_each(|(index, actor)| actor.validate().map_err(|error| error.within(&format!("actors[{index}]"))))
}
