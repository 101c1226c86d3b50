//! The game's physics space, as the camera's world. The engine finds the shapes near each query.

mod engine;
mod exact;

use std::cell::RefCell;

use camrig::{ColliderId, Contact, Filter, OwnerId, Probe, Sweep, Swept, Unavailable, World};
use godot::classes::physics_server_3d::BodyState;
use godot::classes::{PhysicsDirectSpaceState3D, PhysicsServer3D};
use godot::prelude::*;

pub use self::engine::Tools;
use self::engine::{Engine, MOST_NEARBY, Part};
use self::exact::Exact;

/// Static bodies in this group fade when they hide the subject.
pub const FADE_GROUP: &str = "camrig_fade";

pub struct Physics<'a> {
    engine: RefCell<Engine<'a>>,
    /// Whose each body is.
    owned: &'a [(OwnerId, Rid)],
    foliage_layers: u32,
}

impl<'a> Physics<'a> {
    pub fn new(
        space: Gd<PhysicsDirectSpaceState3D>,
        tools: &'a mut Tools,
        owned: &'a [(OwnerId, Rid)],
        foliage_layers: u32,
    ) -> Self {
        Self { engine: RefCell::new(Engine { space, tools }), owned, foliage_layers }
    }

    fn ignored(&self, filter: &Filter<'_>) -> Array<Rid> {
        self.owned.iter().filter(|(owner, _)| filter.owners.contains(owner)).map(|&(_, body)| body).collect()
    }

    /// The solids near a sweep. It sets the engine's filter for them.
    fn solids(&self, sweep: &Sweep<'_>, filter: &Filter<'_>) -> Vec<Part> {
        let mut engine = self.engine.borrow_mut();
        engine.filter(filter.layers & !self.foliage_layers, &self.ignored(filter));
        engine.nearby(sweep)
    }

    /// Gives the parts that can be met exactly, and whether the engine must be asked about any others.
    fn split(parts: &[Part]) -> (Exact, bool) {
        let mut exact = Exact::default();
        let others = parts.iter().filter(|part| !exact.add(part)).count();
        (exact, others > 0 || parts.len() == MOST_NEARBY)
    }

    fn first(&self, sweep: &Sweep<'_>, parts: &[Part]) -> Option<camrig::Hit> {
        let (exact, has_others) = Self::split(parts);
        let plain = Sweep::new(sweep.from.position, sweep.to, sweep.radius);
        let mut ours = exact.world.sweep(&plain).ok().and_then(|swept| swept.hit);
        ours.iter_mut().for_each(|hit| hit.collider = exact.body_of(hit.collider));
        let theirs = has_others.then(|| self.engine.borrow_mut().sweep(sweep)).flatten();
        // A hit at the start has no normal, and comes before a touch there.
        ours.into_iter().chain(theirs).min_by_key(|hit| (hit.distance.to_bits(), hit.normal.is_some()))
    }
}

impl World for Physics<'_> {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        let parts = self.solids(sweep, &sweep.filter);
        let is_moving = |collider| parts.iter().any(|part| part.collider == collider && is_moving(part.body));
        Ok(Swept::new(self.first(sweep, &parts).map(|hit| hit.moving(is_moving(hit.collider)))))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        let (center, radius) = (probe.center.position, probe.radius);
        let (exact, has_others) = Self::split(&self.solids(&Sweep::new(center, center, radius), &probe.filter));
        let mut ours = exact.world.nearest(&Probe::new(center, radius));
        ours.iter_mut().for_each(|contact| contact.collider = exact.body_of(contact.collider));
        let theirs = has_others.then(|| self.engine.borrow_mut().nearest(probe)).flatten();
        ours.into_iter().chain(theirs).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        let layers = sweep.filter.layers | self.foliage_layers;
        self.engine.borrow_mut().filter(layers, &self.ignored(&sweep.filter));
        let mut parts = self.engine.borrow_mut().nearby(sweep);
        parts.sort_by_key(|part| part.collider);
        for own in parts.chunk_by(|a, b| a.collider == b.collider) {
            let collider = own[0].collider;
            if !node_of(collider).is_some_and(|body| can_fade(&body, self.foliage_layers)) {
                continue;
            }
            let mut others = self.ignored(&sweep.filter);
            others.extend(parts.iter().filter(|part| part.collider != collider).map(|part| part.body));
            self.engine.borrow_mut().filter(layers, &others);
            if self.first(sweep, own).is_some() {
                found(collider);
            }
        }
    }
}

fn is_moving(body: Rid) -> bool {
    let speed = |kind| PhysicsServer3D::singleton().body_get_state(body, kind).try_to::<Vector3>();
    [BodyState::LINEAR_VELOCITY, BodyState::ANGULAR_VELOCITY]
        .into_iter()
        .flat_map(speed)
        .any(|speed| !speed.is_zero_approx())
}

pub fn node_of(collider: ColliderId) -> Option<Gd<Node>> {
    Gd::try_from_instance_id(InstanceId::try_from_i64(collider.0 as i64)?).ok()
}

/// A static body may be the whole level, so it fades only if the game says so.
fn can_fade(body: &Gd<Node>, foliage_layers: u32) -> bool {
    let is_foliage = body.get("collision_layer").try_to::<u32>().is_ok_and(|layers| layers & foliage_layers != 0);
    is_foliage || body.is_in_group(FADE_GROUP) || body.is_class("CharacterBody3D") || body.is_class("RigidBody3D")
}
