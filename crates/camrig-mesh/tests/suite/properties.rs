//! Random scenes against the oracle, near the origin and 5 km from it.

use camrig::{Cache, Hit, Probe, Region, Sweep, World};
use camrig_mesh::{Collider, Mesh, MeshWorld, Pose, Triangle};
use glam::{DVec3, Quat, Vec3};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::oracle::{Body, Form, widen};

fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() }
}

/// Often on a coarse grid, so that exact ties, touches and parallels are common.
fn point(reach: f32) -> impl Strategy<Value = Vec3> + Clone {
    let coordinate = prop_oneof![-reach..reach, (-4..=4).prop_map(move |step| step as f32 * reach / 4.0)];
    [coordinate.clone(), coordinate.clone(), coordinate].prop_map(Vec3::from)
}

fn origin() -> impl Strategy<Value = Vec3> {
    prop_oneof![Just(Vec3::ZERO), Just(Vec3::new(5000.0, -300.0, 5000.0))]
}

fn radius() -> impl Strategy<Value = f32> {
    prop_oneof![Just(0.0), Just(0.01), Just(0.25), Just(0.5), 0.005_f32..0.6]
}

fn corners() -> impl Strategy<Value = [Vec3; 3]> {
    (point(2.0), point(2.0), point(2.0), 0..8).prop_map(|(a, b, c, kind)| match kind {
        0 => [a, a, a],
        1 => [a, b, b],
        2 => [a, b, a.midpoint(b)],
        3 => [a, b, a.lerp(b, 0.3) + c * 1e-5],
        4 => [a + b * 4e3, a + c * 4e3, a - (b + c) * 4e3],
        5 => [a, a + b * 0.05, a + c * 0.05],
        _ => [a, b, c],
    })
}

fn body() -> impl Strategy<Value = Body> {
    let form = prop_oneof![
        corners().prop_map(|corners| Form::Triangle(corners.map(Into::into))),
        point(2.0).prop_map(|size| Form::Cuboid(size.abs().into())),
        (radius(), point(2.0)).prop_map(|(radius, size)| Form::Capsule { radius, length: size.x.abs() }),
    ];
    let rotation = prop_oneof![Just(Quat::IDENTITY), point(3.0).prop_map(Quat::from_scaled_axis)];
    (form, point(2.0), rotation).prop_map(|(form, position, rotation)| Body { form, position, rotation })
}

fn moved(soup: &[[Vec3; 3]], origin: Vec3) -> Vec<Triangle> {
    soup.iter().map(|corners| corners.map(|corner| (corner + origin).into())).collect()
}

fn collider(body: &Body) -> Collider {
    let shape = match body.form {
        Form::Triangle(triangle) => Collider::mesh(Mesh::new(&[triangle])),
        Form::Cuboid(size) => Collider::cuboid(size),
        Form::Capsule { radius, length } => Collider::capsule(radius, length),
    };
    shape.at(Pose::at(body.position).rotated(body.rotation))
}

/// Distances must hold to 5 µm wherever they are. Only points are rounded to the f32 of the place.
fn check(world: &MeshWorld, bodies: &[Body], from: Vec3, to: Vec3, radius: f32) -> Result<(), TestCaseError> {
    const EXACT: f64 = 5e-6;
    let rounding = EXACT + f64::from(f32::EPSILON * from.abs().max_element());
    let touch = 1e-5 + rounding;
    let nearest = |point: DVec3| bodies.iter().map(|body| body.distance(point)).fold(f64::MAX, f64::min);
    let on_surface = |point| bodies.iter().any(|body| body.distance(widen(point)).abs() <= rounding);
    let (start, end, reach) = (from.as_dvec3(), to.as_dvec3(), f64::from(radius));
    let clearance = nearest(start);

    let hit = world.sweep(&Sweep::new(from, to, radius)).unwrap().hit;
    let stop = hit.map_or(end, |hit| start + (end - start).normalize_or_zero() * f64::from(hit.distance));
    match hit {
        Some(Hit { normal: None, distance, .. }) => prop_assert!(distance == 0.0 && clearance < reach + EXACT),
        _ => {
            let least = bodies.iter().map(|body| body.least_distance(start, stop)).fold(f64::MAX, f64::min);
            prop_assert!(least >= reach - touch, "{hit:?} came within {least}");
        }
    }
    if let Some(Hit { normal: Some(normal), point, distance, .. }) = hit {
        let gap = bodies.iter().map(|body| (body.distance(stop) - reach).abs()).fold(f64::MAX, f64::min);
        prop_assert!(gap <= if distance == 0.0 { touch } else { EXACT }, "{hit:?} is {gap} from any surface");
        prop_assert!(on_surface(point), "{hit:?}");
        prop_assert!((widen(point) + widen(normal) * reach).distance(stop) <= 2.0 * touch, "{hit:?}");
    }

    match world.nearest(&Probe::new(from, 2.0 * radius)) {
        None => prop_assert!(clearance > 2.0 * reach - EXACT, "missed {clearance}"),
        Some(contact) => {
            let distance = f64::from(contact.distance);
            prop_assert!(
                (distance - clearance).abs() <= EXACT && distance <= 2.0 * reach,
                "{contact:?}, not {clearance}"
            );
            prop_assert!(on_surface(contact.point), "{contact:?}");
            let outward = contact.normal.map_or(DVec3::ZERO, widen);
            prop_assert!((widen(contact.point) + outward * distance).distance(start) <= 2.0 * rounding, "{contact:?}");
        }
    }
    Ok(())
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn a_level_agrees_with_the_oracle(
        soup in prop::collection::vec(corners(), 0..7),
        origin in origin(), from in point(2.0), step in point(4.0), radius in radius(),
    ) {
        let triangles = moved(&soup, origin);
        let body = |&triangle| Body { form: Form::Triangle(triangle), position: Vec3::ZERO, rotation: Quat::IDENTITY };
        let bodies: Vec<Body> = triangles.iter().map(body).collect();
        check(&MeshWorld::from_triangles(&triangles), &bodies, origin + from, origin + from + step, radius)?;
    }

    #[test]
    fn colliders_agree_with_the_oracle(
        mut bodies in prop::collection::vec(body(), 1..7),
        origin in origin(), from in point(2.0), step in point(4.0), radius in radius(),
    ) {
        let mut world = MeshWorld::new();
        for body in &mut bodies {
            body.position += origin;
            world.add(collider(body));
        }
        check(&world, &bodies, origin + from, origin + from + step, radius)?;
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    /// The oracle is too slow for a deep tree. Each triangle alone, as checked above, stands in for it.
    #[test]
    fn a_deep_tree_loses_no_triangle(
        soup in prop::collection::vec((corners(), point(12.0)), 20..300),
        queries in prop::collection::vec((point(12.0), point(8.0), radius()), 50),
        origin in origin(),
    ) {
        let soup: Vec<_> = soup.iter().map(|(corners, place)| corners.map(|corner| corner + place)).collect();
        let triangles = moved(&soup, origin);
        let whole = MeshWorld::from_triangles(&triangles);
        let each: Vec<_> = triangles.chunks(1).map(MeshWorld::from_triangles).collect();
        for (from, step, radius) in queries {
            let sweep = Sweep::new(origin + from, origin + from + step, radius);
            let swept = |world: &MeshWorld| world.sweep(&sweep).unwrap().hit.map(|hit| hit.distance);
            prop_assert_eq!(swept(&whole), each.iter().filter_map(swept).reduce(f32::min));
            let probed = |world: &MeshWorld| world.nearest(&Probe::new(origin + from, 4.0 * radius)).map(|c| c.distance);
            prop_assert_eq!(probed(&whole), each.iter().filter_map(probed).reduce(f32::min));
        }
    }

    #[test]
    fn a_cache_changes_no_answer_however_stale(
        bodies in prop::collection::vec((body(), point(9.0)), 1..500),
        steps in prop::collection::vec((0..12, any::<prop::sample::Index>(), point(6.0), point(4.0), radius()), 200),
    ) {
        let mut world = MeshWorld::new();
        let ids: Vec<_> = bodies.iter().map(|(body, place)| world.add(collider(body).at(place.to_array()))).collect();
        let (mut other, mut cache) = (world.clone(), Cache::default());
        for (action, index, from, step, radius) in steps {
            match action {
                0 => _ = world.set_pose(*index.get(&ids), from.to_array()),
                1 => _ = world.remove(*index.get(&ids)),
                2 => std::mem::swap(&mut world, &mut other),
                3..8 => world.gather(&Region::new(from - 15.0 * radius, from + 15.0 * radius), &mut cache),
                _ => {}
            }
            let answers = |cache| {
                let (mut sweep, mut probe) = (Sweep::new(from, from + step, radius), Probe::new(from, 3.0 * radius));
                (sweep.cache, probe.cache) = (cache, cache);
                let mut occluders = Vec::new();
                world.occluders(&sweep, &mut |id| occluders.push(id));
                (world.sweep(&sweep), world.nearest(&probe), occluders)
            };
            prop_assert_eq!(answers(Some(&cache)), answers(None));
        }
    }

    #[test]
    fn no_number_causes_a_panic(
        triangles in prop::collection::vec(prop::array::uniform3(any_point()), 0..40),
        [size, place, from, to] in prop::array::uniform4(any_point()),
    ) {
        let mut world = MeshWorld::from_triangles(&triangles);
        for shape in [Collider::cuboid(size), Collider::capsule(size[0], size[1]), Collider::mesh(Mesh::new(&triangles))] {
            world.add(shape.at(Pose::at(place).yaw_radians(size[2])));
        }
        let finite = [from, to].as_flattened().iter().chain([&size[2]]).all(|x| x.is_finite());
        prop_assert_eq!(world.sweep(&Sweep::new(from, to, size[2])).is_ok(), finite);
        prop_assert!(world.nearest(&Probe::new(from, size[2])).is_none_or(|contact| !contact.distance.is_nan()));
    }
}

fn any_point() -> impl Strategy<Value = [f32; 3]> {
    prop::array::uniform3(prop_oneof![8 => prop::num::f32::NORMAL, 8 => -9.0_f32..9.0, 1 => prop::num::f32::ANY])
}
