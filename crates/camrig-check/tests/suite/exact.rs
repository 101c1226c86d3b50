//! The exact tests, against worked cases and against slower ways to the same answers.

use camrig_check::internal::exact::{Cuboid, Pyramid, Soup, Triangle, crossing, distance_to_triangle, segment_meets};
use fastrand::Rng;
use glam::{DQuat, DVec3, dvec3};

use crate::support::assert_near;

fn point(rng: &mut Rng, reach: f64) -> DVec3 {
    (dvec3(rng.f64(), rng.f64(), rng.f64()) * 2.0 - 1.0) * reach
}

fn triangle(rng: &mut Rng, reach: f64, size: f64) -> Triangle {
    let center = point(rng, reach);
    [(); 3].map(|()| center + point(rng, size))
}

fn sheet_at(z: f64) -> Triangle {
    [dvec3(-9.0, -9.0, z), dvec3(9.0, -9.0, z), dvec3(0.0, 9.0, z)]
}

#[test]
fn an_overlap_counts_from_a_tenth_of_a_millimetre() {
    let pyramid = Pyramid::new(DVec3::ZERO, DQuat::IDENTITY, 60.0, 16.0 / 9.0, 0.1);
    assert_near(pyramid.reach(), 0.154_494);
    for (z, meets) in [(-0.2, false), (-0.099_95, false), (-0.099_8, true), (-0.000_2, true), (0.01, false)] {
        assert_eq!(pyramid.meets(&sheet_at(z)), meets, "{z}");
    }
    let speck = [dvec3(0.0, 0.0, -0.05), dvec3(0.001, 0.0, -0.05), dvec3(0.0, 0.001, -0.05)];
    assert!(pyramid.meets(&speck), "wholly inside");
    assert!(pyramid.meets(&[dvec3(-1.0, 0.0, -0.05), dvec3(1.0, 0.0, -0.05), dvec3(2.0, 0.0, -0.05)]), "with no area");
}

/// Whether anything is left of a triangle, in the camera's frame, once it is cut by five planes moved out by `margin`.
fn survives_cutting(triangle: Triangle, half: [f64; 2], near: f64, margin: f64) -> bool {
    let sides =
        [dvec3(1.0, 0.0, half[0]), dvec3(-1.0, 0.0, half[0]), dvec3(0.0, 1.0, half[1]), dvec3(0.0, -1.0, half[1])];
    let mut polygon = triangle.to_vec();
    for (normal, offset) in sides.map(|side| (side.normalize(), 0.0)).into_iter().chain([(DVec3::NEG_Z, near)]) {
        let outside = |corner: DVec3| corner.dot(normal) - offset - margin;
        let edges = polygon.iter().zip(polygon.iter().cycle().skip(1));
        let cut = edges.flat_map(|(&a, &b)| {
            let (from, to) = (outside(a), outside(b));
            [(from <= 0.0).then_some(a), (from * to < 0.0).then(|| a.lerp(b, from / (from - to)))]
        });
        polygon = cut.flatten().collect();
    }
    !polygon.is_empty()
}

#[test]
fn the_pyramid_agrees_with_cutting_the_triangle() {
    let (rng, mut met) = (&mut Rng::with_seed(1), 0);
    for _ in 0..20_000 {
        let (fov, aspect, near) = (10.0 + 140.0 * rng.f64(), 0.3 + 5.0 * rng.f64(), 0.1 + rng.f64());
        let (eye, rotation) = (point(rng, 5000.0), DQuat::from_scaled_axis(point(rng, 3.0)));
        let local = triangle(rng, 1.0, 1.0);
        let soup = Soup::new(vec![local.map(|corner| eye + rotation * corner)]);
        let meets = soup.meets_pyramid(&Pyramid::new(eye, rotation, fov, aspect, near));
        let half = (fov.to_radians() / 2.0).tan();
        let cut = |margin| survives_cutting(local, [half * aspect, half], near, margin);
        assert!(if meets { cut(0.0) } else { !cut(-1.01e-4) }, "{local:?} {fov} {aspect} {near}");
        met += u32::from(meets);
    }
    assert!((2_000..18_000).contains(&met), "{met}");
}

#[test]
fn a_segment_meets_either_side_at_its_end_but_not_its_start() {
    let meets = |from: f64, to: f64| segment_meets(DVec3::Z * from, DVec3::Z * to, &sheet_at(0.0));
    assert!(meets(1.0, -1.0) && meets(-1.0, 1.0) && meets(1.0, 0.0));
    assert!(!meets(0.0, 1.0) && !meets(2.0, 1.0) && !meets(1.0, 1.0));
    assert!(!segment_meets(DVec3::NEG_X, DVec3::X, &sheet_at(0.0)), "along the surface");
}

#[test]
fn no_segment_slips_through_a_shared_edge() {
    let rng = &mut Rng::with_seed(2);
    let cuboid = Cuboid::upright(dvec3(100.0, 3.0, -40.0), dvec3(1.0, 2.0, 3.0), 33.0);
    let soup = Soup::new(cuboid.triangles().to_vec());
    for face in cuboid.triangles().iter().cycle().take(3000) {
        let side = rng.usize(..3);
        let on_edge = face[side].lerp(face[(side + 1) % 3], rng.f64());
        assert!(soup.meets_segment(cuboid.center, cuboid.center.lerp(on_edge, 2.0)));
    }
}

#[test]
fn distances_are_to_the_face_the_side_or_the_corner() {
    let flat = [DVec3::ZERO, DVec3::X * 4.0, DVec3::Y * 4.0];
    assert_near(distance_to_triangle(dvec3(1.0, 1.0, -2.0), &flat), 2.0);
    assert_near(distance_to_triangle(dvec3(1.0, -3.0, 4.0), &flat), 5.0);
    assert_near(distance_to_triangle(dvec3(-1.0, -2.0, 2.0), &flat), 3.0);
    assert_near(distance_to_triangle(DVec3::Y, &[DVec3::ZERO; 3]), 1.0);
}

#[test]
fn a_cuboid_turns_about_y_and_faces_outward() {
    let cuboid = Cuboid::upright(DVec3::Y, dvec3(4.0, 2.0, 1.0), 30.0);
    let along = dvec3(0.75_f64.sqrt(), 0.0, -0.5);
    assert_near(cuboid.distance(DVec3::Y + along * 3.0), 1.0);
    assert_near(cuboid.distance(DVec3::Y), -0.5);
    let signed_volume: f64 = cuboid.triangles().iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
    assert_near(signed_volume, 8.0);
}

#[test]
fn the_tree_passes_over_nothing() {
    let rng = &mut Rng::with_seed(3);
    let triangles: Vec<Triangle> = (0..300).map(|_| triangle(rng, 8.0, 1.5)).collect();
    let soup = Soup::new(triangles.clone());
    for _ in 0..1000 {
        let (from, to, radius) = (point(rng, 8.0), point(rng, 8.0), rng.f64());
        let first = triangles.iter().filter_map(|triangle| crossing(from, to, triangle)).reduce(f64::min);
        assert_eq!(soup.meets_segment(from, to), first.is_some());
        let found = soup.first_hit(from, to).map(|(distance, _)| distance / from.distance(to));
        assert_near(found.unwrap_or(-1.0), first.unwrap_or(-1.0));
        let within = triangles.iter().any(|triangle| distance_to_triangle(from, triangle) < radius);
        assert_eq!(soup.has_within(from, radius), within);
    }
}
