//! The core's suite for worlds, allowing no error but rounding.

use bevy::ecs::system::SystemState;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy_camrig::{CameraWorld, Obstacle};
use camrig::conformance::{Feature, Shape, Suite};
use camrig::{ColliderId, Contact, Filter, OwnerId, Probe, Sweep, Swept, Unavailable};

use crate::backends::{Backend, Form, for_each_backend};
use crate::harness::Game;

for_each_backend!(conforms);

fn conforms(backend: Backend) {
    let mut suite = Suite::new(Feature::ALL).exact();
    if !backend.has_volumes() {
        suite = suite.without(Feature::Volumes).without(Feature::Curves);
    }
    let mut game = Game::new(backend);
    let mut owners = HashMap::new();
    for solid in suite.scene() {
        let form = match solid.shape {
            Shape::Cuboid { size } => Form::Cuboid(size.into()),
            Shape::Sphere { radius } => Form::Sphere(radius),
            Shape::Capsule { radius, length } => Form::Capsule { radius, length },
            _ => Form::Triangles(solid.triangles()),
        };
        let rotation = Quat::from_array(solid.rotation);
        let entity = game.spawn(Transform::from_translation(solid.position.into()).with_rotation(rotation));
        backend.make_solid(game.entity(entity), &form, solid.layers);
        if let Some(owner) = solid.owner {
            let parent = *owners.entry(owner).or_insert_with(|| game.spawn(Transform::IDENTITY));
            game.entity(entity).insert(ChildOf(parent));
        }
        if solid.foliage || solid.fadeable {
            game.entity(entity).insert(if solid.foliage { Obstacle::Foliage } else { Obstacle::Fading });
        }
    }
    game.run_frames(3);
    let mut state = SystemState::<CameraWorld>::new(game.world_mut());
    suite.check(&Renumbered { world: state.get(game.world()).unwrap(), owners }).unwrap();
}

/// Turns the suite's numbers for owners into entities.
struct Renumbered<'w, 's> {
    world: CameraWorld<'w, 's>,
    owners: HashMap<OwnerId, Entity>,
}

impl Renumbered<'_, '_> {
    fn with_filter<T>(&self, filter: Filter, query: impl FnOnce(Filter) -> T) -> T {
        let entities = filter.owners.iter().filter_map(|owner| self.owners.get(owner));
        query(Filter::new(&entities.map(|entity| OwnerId(entity.to_bits())).collect::<Vec<_>>(), filter.layers))
    }

    fn with_sweep<T>(&self, sweep: &Sweep, query: impl FnOnce(&Sweep) -> T) -> T {
        self.with_filter(sweep.filter, |filter| {
            let mut sweep = *sweep;
            sweep.filter = filter;
            query(&sweep)
        })
    }
}

impl camrig::World for Renumbered<'_, '_> {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        self.with_sweep(sweep, |sweep| self.world.sweep(sweep))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        self.with_filter(probe.filter, |filter| {
            let mut probe = *probe;
            probe.filter = filter;
            self.world.nearest(&probe)
        })
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        self.with_sweep(sweep, |sweep| self.world.occluders(sweep, found));
    }
}
