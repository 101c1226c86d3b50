//! A headless app whose clock the test moves.

use std::time::Duration;

use bevy::camera::Viewport;
use bevy::ecs::schedule::SingleThreadedExecutor;
use bevy::ecs::system::RunSystemOnce;
use bevy::input::InputPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy_camrig::CameraWorld;
use bevy_camrig::prelude::*;
use camrig::{Frame, Hit, Sweep, World as _};

use crate::backends::{Backend, Form};

#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    pub app: App,
    pub backend: Backend,
}

impl Game {
    pub fn new(backend: Backend) -> Self {
        Self::with(backend, |app| backend.add_physics(app))
    }

    pub fn with(backend: Backend, setup: impl FnOnce(&mut App)) -> Self {
        Self::in_app(App::new(), backend, setup)
    }

    pub fn in_app(mut app: App, backend: Backend, setup: impl FnOnce(&mut App)) -> Self {
        let assets = AssetPlugin { watch_for_changes_override: Some(false), ..default() };
        app.add_plugins((MinimalPlugins, TransformPlugin, assets, InputPlugin, CamrigPlugin))
            .add_plugins(bevy::world_serialization::WorldSerializationPlugin)
            .init_asset::<Mesh>()
            .init_asset::<StandardMaterial>();
        setup(&mut app);
        app.finish();
        app.cleanup();
        // Tests already run side by side, and a log can only be caught on the test's own thread.
        for (_, schedule) in app.world_mut().resource_mut::<Schedules>().iter_mut() {
            schedule.set_executor(SingleThreadedExecutor::new());
        }
        Self { app, backend }
    }

    pub fn step(&mut self, dt: f64) {
        self.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f64(dt))).update();
    }

    /// At 60 Hz.
    pub fn run_frames(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.step(1.0 / 60.0));
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn entity(&mut self, entity: Entity) -> EntityWorldMut<'_> {
        self.world_mut().entity_mut(entity)
    }

    pub fn get<C: Component>(&self, entity: Entity) -> &C {
        self.world().get(entity).expect("the entity has the component")
    }

    pub fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).expect("the entity has the component")
    }

    pub fn solid(&mut self, form: &Form, place: Transform) -> Entity {
        let (backend, entity) = (self.backend, self.spawn(place));
        backend.make_solid(self.entity(entity), form, 1);
        entity
    }

    /// A box that is only drawn.
    pub fn prop(&mut self, size: Vec3, at: Vec3) -> Entity {
        let mesh = self.world_mut().resource_mut::<Assets<Mesh>>().add(Cuboid::from_size(size));
        self.spawn((Mesh3d(mesh), Transform::from_translation(at)))
    }

    /// A wide wall whose near face is at this Z, behind a subject at the origin.
    pub fn wall_at(&mut self, z: f32) -> Entity {
        self.solid(&Form::Cuboid(vec3(40.0, 20.0, 1.0)), Transform::from_xyz(0.0, 0.0, z + 0.5))
    }

    /// A target at the origin, and an orbit camera that wishes to be at (0, 1.5, 4).
    pub fn target_and_camera(&mut self) -> (Entity, Entity) {
        let target = self.spawn(Transform::IDENTITY);
        (target, self.spawn(CameraRig::new(target)))
    }

    pub fn resize(&mut self, camera: Entity, physical_size: UVec2) {
        self.edit::<Camera>(camera).viewport = Some(Viewport { physical_size, ..default() });
    }

    pub fn frame(&self, camera: Entity) -> &Frame {
        self.get::<CameraRig>(camera).frame().expect("the rig has run")
    }

    /// As it would be drawn.
    pub fn eye(&self, camera: Entity) -> Vec3 {
        self.get::<GlobalTransform>(camera).translation()
    }

    pub fn lens(&self, camera: Entity) -> &PerspectiveProjection {
        let Projection::Perspective(lens) = self.get(camera) else { panic!("the projection has changed its kind") };
        lens
    }

    pub fn sweep(&mut self, from: Vec3, to: Vec3, radius: f32) -> Option<Hit> {
        let sweep = move |world: CameraWorld| world.sweep(&Sweep::new(from, to, radius)).unwrap().hit;
        self.world_mut().run_system_once(sweep).unwrap()
    }

    /// Those of every camera are cleared.
    pub fn take_events(&mut self, camera: Entity) -> Vec<CameraEventKind> {
        let mut events = self.world_mut().resource_mut::<Messages<CameraEvent>>();
        events.drain().filter(|event| event.camera == camera).map(|event| event.kind).collect()
    }
}

#[track_caller]
pub fn assert_near(found: Vec3, wanted: Vec3) {
    assert!(found.distance(wanted) < 1e-3, "{found} is not {wanted}");
}
