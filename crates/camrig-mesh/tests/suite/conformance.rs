//! `MeshWorld` passes the conformance suite, and the suite catches the usual faults of an adapter.

use camrig::conformance::{Feature, Shape, Solid, Suite};
use camrig::{Cache, ColliderId, Contact, Filter, Hit, Probe, Region, Sweep, Swept, Unavailable, World};
use camrig_mesh::{Collider, Mesh, MeshWorld, Pose};
use glam::Vec3;

fn build(scene: impl IntoIterator<Item = Solid>) -> MeshWorld {
    let mut world = MeshWorld::new();
    for solid in scene {
        let shape = match solid.shape {
            Shape::Cuboid { size } => Collider::cuboid(size),
            Shape::Sphere { radius } => Collider::sphere(radius),
            Shape::Capsule { radius, length } => Collider::capsule(radius, length),
            _ => Collider::mesh(Mesh::new(&solid.triangles())),
        };
        let collider = shape.at(Pose::at(solid.position).rotated(solid.rotation));
        let collider = collider.layers(solid.layers).fadeable(solid.fadeable);
        let collider = if solid.foliage { collider.foliage() } else { collider };
        let id = world.add(solid.owner.into_iter().fold(collider, Collider::owner));
        if solid.moving {
            assert!(world.set_pose(id, [0.0; 3]) && world.set_pose(id, solid.position));
        }
    }
    world
}

fn everything() -> Suite {
    Suite::new(Feature::ALL).with_moving()
}

#[test]
fn colliders_conform_exactly() {
    everything().exact().check(&build(everything().scene())).unwrap();
}

#[test]
fn a_level_of_triangles_conforms_exactly_but_has_no_volumes() {
    let level =
        |suite: &Suite| MeshWorld::from_triangles(&suite.scene().iter().flat_map(Solid::triangles).collect::<Vec<_>>());
    let sheets = Suite::new(&[Feature::Rotation, Feature::Triangles, Feature::FarFromOrigin]).exact();
    sheets.check(&level(&sheets)).unwrap();

    let volumes = Suite::new(&[Feature::Volumes]);
    assert!(volumes.check(&level(&volumes)).unwrap_err().to_string().contains("a start inside a volume"));
}

#[test]
fn without_rotation_curves_or_triangles_the_scene_lies_on_whole_metres() {
    let suite = everything().without(Feature::Rotation).without(Feature::Curves).without(Feature::Triangles);
    for solid in suite.scene() {
        assert!(matches!(solid.shape, Shape::Cuboid { .. }));
        assert!(solid.triangles().as_flattened().as_flattened().iter().all(|x| x.fract() == 0.0), "{}", solid.name);
    }
}

/// A sound world, with faults laid over it.
#[derive(Clone, Copy)]
struct Adapter {
    sweep: fn(&MeshWorld, Sweep<'_>) -> Option<Hit>,
    nearest: fn(&MeshWorld, Probe<'_>) -> Option<Contact>,
    occluders: fn(&MeshWorld, Sweep<'_>, &mut dyn FnMut(ColliderId)),
}

const SOUND: Adapter = Adapter {
    sweep: |world, sweep| world.sweep(&sweep).unwrap().hit,
    nearest: |world, probe| world.nearest(&probe),
    occluders: |world, sweep, found| world.occluders(&sweep, found),
};

struct Adapted(MeshWorld, Adapter);

impl World for Adapted {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        Ok(Swept::new((self.1.sweep)(&self.0, *sweep)))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        (self.1.nearest)(&self.0, *probe)
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        (self.1.occluders)(&self.0, *sweep, found);
    }

    fn gather(&self, region: &Region, cache: &mut Cache) {
        *cache.get_or_default() = Some(*region);
    }
}

impl Adapter {
    fn check(self, suite: &Suite) -> Result<(), String> {
        suite.check(&Adapted(build(suite.scene()), self)).map_err(|failures| failures.to_string())
    }

    #[track_caller]
    fn fails_with(self, words: &str) {
        let failures = self.check(&everything()).expect_err("the fault went unseen");
        assert!(failures.contains(words), "no {words:?} in:\n{failures}");
    }
}

fn sweeping(sweep: fn(&MeshWorld, Sweep<'_>) -> Option<Hit>) -> Adapter {
    Adapter { sweep, ..SOUND }
}

fn probing(nearest: fn(&MeshWorld, Probe<'_>) -> Option<Contact>) -> Adapter {
    Adapter { nearest, ..SOUND }
}

fn grown(world: &MeshWorld, mut sweep: Sweep<'_>, by: f32) -> Option<Hit> {
    sweep.radius += by;
    (SOUND.sweep)(world, sweep)
}

fn altered(world: &MeshWorld, sweep: Sweep<'_>, alter: impl Fn(&mut Hit)) -> Option<Hit> {
    let mut hit = (SOUND.sweep)(world, sweep)?;
    alter(&mut hit);
    Some(hit)
}

#[test]
fn a_physics_engines_error_is_allowed_unless_the_suite_is_exact() {
    let engines = [
        sweeping(|world, sweep| grown(world, sweep, 0.0025)),
        sweeping(|world, sweep| grown(world, sweep, -0.0025)),
        sweeping(|world, sweep| altered(world, sweep, |hit| hit.distance = (hit.distance - 0.011).max(0.0))),
    ];
    for engine in engines {
        engine.check(&everything()).unwrap();
        assert!(engine.check(&everything().exact()).is_err());
    }
}

#[test]
fn faults_in_sweeps_are_caught() {
    sweeping(|_, _| None).fails_with("a wall stops the sphere");
    sweeping(|world, sweep| grown(world, sweep, -sweep.radius)).fails_with("an edge that a ray would pass");
    sweeping(|world, sweep| grown(world, sweep, -0.004)).fails_with("went 0.0040 m into the back wall");
    sweeping(|world, sweep| grown(world, sweep, 0.004)).fails_with("a touch is a miss");
    sweeping(|world, sweep| altered(world, sweep, |hit| hit.distance /= sweep.length())).fails_with("in metres");
    sweeping(|world, sweep| altered(world, sweep, |hit| hit.distance = f32::NAN)).fails_with("the distance must be");
    sweeping(|world, sweep| altered(world, sweep, |hit| hit.point = sweep.to)).fails_with("the point must be");
    sweeping(|world, sweep| altered(world, sweep, |hit| hit.normal = None)).fails_with("there must be a normal");
    sweeping(|world, sweep| altered(world, sweep, |hit| hit.normal = hit.normal.map(|normal| normal.map(|x| -x))))
        .fails_with("the normal must point away");
    sweeping(|world, sweep| altered(world, sweep, |hit| hit.normal = hit.normal.or(Some([0.0, 1.0, 0.0]))))
        .fails_with("Hit::at_start");
    sweeping(|world, sweep| (SOUND.sweep)(world, sweep).filter(|hit| hit.normal.is_some()))
        .fails_with("an overlap is met at the start");
    sweeping(|world, sweep| (SOUND.sweep)(world, sweep).filter(|_| sweep.length() > 0.0)).fails_with("no length");
}

#[test]
fn a_world_may_ignore_still_only_but_may_not_misuse_it() {
    fn ignoring(world: &MeshWorld, mut sweep: Sweep<'_>) -> Option<Hit> {
        sweep.still_only = false;
        (SOUND.sweep)(world, sweep)
    }
    sweeping(ignoring).check(&everything()).unwrap();
    sweeping(|world, sweep| ignoring(world, sweep).filter(|hit| !(sweep.still_only && hit.moving)))
        .fails_with("a moving solid hides no still one");
    sweeping(|world, sweep| (SOUND.sweep)(world, sweep).filter(|_| !sweep.still_only))
        .fails_with("a sweep for still solids meets one");
    sweeping(|world, sweep| altered(world, sweep, |hit| hit.moving = false)).fails_with("`moving` must be true");
    sweeping(|world, sweep| altered(world, sweep, |hit| hit.moving = true)).fails_with("`moving` must be false");
}

#[test]
fn faults_in_filters_are_caught() {
    fn refiltered<'a>(world: &MeshWorld, mut sweep: Sweep<'a>, filter: Filter<'a>) -> Option<Hit> {
        sweep.filter = filter;
        (SOUND.sweep)(world, sweep)
    }
    sweeping(|world, sweep| refiltered(world, sweep, Filter::new(&[], sweep.filter.layers)))
        .fails_with("ignored owner");
    sweeping(|world, sweep| refiltered(world, sweep, Filter::new(sweep.filter.owners, !0))).fails_with("other layers");
    // It filters the first hit, where it should filter the search.
    sweeping(|world, sweep| {
        refiltered(world, sweep, Filter::ALL).filter(|&hit| Some(hit) == (SOUND.sweep)(world, sweep))
    })
    .fails_with("hides nothing");

    let solid_bush = build(everything().scene().into_iter().map(|mut solid| {
        solid.foliage = false;
        solid
    }));
    assert!(everything().check(&solid_bush).unwrap_err().to_string().contains("foliage is skipped"));
}

#[test]
fn faults_in_probes_occluders_and_caches_are_caught() {
    probing(|_, _| None).fails_with("it missed the east floor, at a distance of 0.5000");
    probing(|world, probe| world.nearest(&probe).map(|c| Contact::new(c.collider, c.distance.abs(), c.point, &probe)))
        .fails_with("the distance is negative");
    probing(|world, probe| world.nearest(&probe).filter(|c| c.distance.abs() <= probe.radius))
        .fails_with("however far");
    probing(|world, probe| world.nearest(&Probe::new(probe.center.position, 9.0))).fails_with("beyond the radius");

    Adapter { occluders: |_, _, _| (), ..SOUND }.fails_with("a pillar on the way");
    Adapter {
        occluders: |world, sweep, found| world.occluders(&sweep, &mut |id| found(ColliderId(id.0 + 99))),
        ..SOUND
    }
    .fails_with("another name");

    sweeping(|world, sweep| {
        let region = sweep.cache.and_then(|cache| *cache.get::<Option<Region>>()?);
        let gathered = |hit: &Hit| {
            region.is_none_or(|r| Vec3::from(hit.point).clamp(r.min.into(), r.max.into()) == hit.point.into())
        };
        (SOUND.sweep)(world, sweep).filter(gathered)
    })
    .fails_with("after `gather`");
}
