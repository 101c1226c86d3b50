//! Each planted fault is found, in its place, and nothing else is.

use glam::{DQuat, DVec3, dvec3};

use super::level::{HALF, HEIGHT, Level};
use super::{audit, findings, only, position};

const CLOSET: DVec3 = dvec3(3.0, 0.0, -6.8);

#[test]
fn a_plain_hall_has_no_findings() {
    let halls = [
        ("sheets", Level::hall()),
        ("slabs", Level::solid_hall()),
        ("turned", Level::hall().turned(31.0)),
        ("inside out", Level::hall().inside_out()),
        ("no ceiling", Level::yard_with_opening([0.0; 2])),
    ];
    for (name, hall) in halls {
        let report = audit(&hall, &[]);
        assert!(findings(&report).is_empty() && report["warnings"][0].is_null(), "{name}: {report:#}");
        let area = report["sampled"]["area"].as_f64().unwrap();
        assert!((125.0..=132.3).contains(&area), "{name}: {area} m², of the 11.5 × 11.5 that a character fits on");
    }
}

#[test]
fn no_preset_finds_fault_with_a_plain_hall() {
    for preset in ["chase", "shoulder", "sidescroll", "lock-on", "first-person"] {
        let report = audit(&Level::hall(), &["--set", &format!("preset={preset}")]);
        assert!(findings(&report).is_empty(), "{preset}: {report:#}");
    }
}

#[test]
fn a_closet_is_crushed_wherever_it_lies() {
    for (degrees, shift) in [(0.0, DVec3::ZERO), (37.0, dvec3(0.33, -7.0, 0.41)), (90.0, dvec3(5000.0, 20.0, -5000.0))]
    {
        let found = only(&audit(&Level::closet().turned(degrees).map(|point| point + shift), &[]), "crushed");
        let off = DQuat::from_rotation_y(-f64::to_radians(degrees)) * (found - shift) - CLOSET;
        assert!(off.abs().cmple(dvec3(0.2, 0.03, 0.8)).all(), "{degrees}°: {off}");
    }
}

#[test]
fn a_shallow_closet_is_crushed_but_no_corner_is() {
    for degrees in [0.0, 11.0, 22.0, 45.0, 63.0] {
        let found = only(&audit(&Level::closet_of(0.9, 0.9).turned(degrees), &[]), "crushed");
        assert!((DQuat::from_rotation_y(-f64::to_radians(degrees)) * found).distance(dvec3(3.0, 0.0, -6.45)) < 0.5);
    }
}

#[test]
fn a_hole_leaks() {
    for level in
        [Level::hole(0.5).roofed(), Level::hole(1.5).roofed(), Level::hole(0.8), Level::hole(0.8).roofed().inside_out()]
    {
        let found = only(&audit(&level, &[]), "leak");
        assert!(found.distance(dvec3(-2.0, 0.0, -HALF)) < 2.0, "{found}");
    }
}

#[test]
fn a_hole_in_a_solid_wall_leaks_only_if_there_is_no_ground_outside() {
    let solid = || {
        let (z, tall) = ([-HALF - 0.3, -HALF], [0.0, HEIGHT]);
        let sides = Level::solid_hall_open_at_the_back().block([-HALF, -2.5], tall, z).block([-1.5, HALF], tall, z);
        sides.block([-2.5, -1.5], [0.0, 1.3], z).block([-2.5, -1.5], [2.3, HEIGHT], z)
    };
    assert!(only(&audit(&solid(), &["--start=0,0,0"]), "leak").distance(dvec3(-2.0, 0.0, -HALF)) < 2.5);
    assert!(findings(&audit(&solid().floor([-12.0, 12.0], -0.1, [-12.0, 12.0]), &["--start=0,0,0"])).is_empty());
}

#[test]
fn an_arcade_over_nothing_is_no_leak() {
    let slabs =
        Level::default().block([-3.0, 3.0], [-0.3, 0.0], [-3.0, 3.0]).block([-3.0, 3.0], [HEIGHT, 3.3], [-3.0, 3.0]);
    let arcade =
        [-3.0, -0.2, 2.6].into_iter().fold(slabs, |level, x| level.block([x, x + 0.4], [0.0, HEIGHT], [2.6, 3.0]));
    assert!(findings(&audit(&arcade, &[])).iter().all(|finding| finding["kind"] != "leak"));
}

#[test]
fn a_doorway_between_rooms_of_sheets_is_no_leak() {
    let room = Level::yard_with_opening([-0.6, 0.6]).roofed().wall(&[[-0.6, -HALF], [0.6, -HALF]], [2.1, HEIGHT]);
    let next = room.clone().turned(180.0).map(|point| point - DVec3::Z * 2.0 * HALF);
    let report = audit(&room.and(next), &[]);
    assert!(findings(&report).is_empty() && report["sampled"]["area"].as_f64() > Some(250.0), "{report:#}");
}

#[test]
fn a_row_of_pillars_pops() {
    for (width, apart, degrees) in [(0.6, 2.0, 0.0), (0.8, 3.0, 90.0), (0.5, 1.5, 25.0)] {
        let report = audit(&Level::pillars(width, apart).turned(degrees), &[]);
        assert_eq!(findings(&report).iter().filter(|finding| finding["kind"] == "popping").count(), 1, "{report:#}");
        for finding in findings(&report) {
            let found = DQuat::from_rotation_y(-f64::to_radians(degrees)) * position(finding);
            assert!((found.z - 2.0).abs() < 3.0 && found.x.abs() < 4.5, "{finding:#}");
        }
    }
}

#[test]
fn a_row_of_poles_hides_the_subject() {
    let report = audit(&Level::pillars(0.15, 1.0), &[]);
    let hidden: Vec<_> = findings(&report).iter().filter(|finding| finding["kind"] == "hidden").map(position).collect();
    assert!(matches!(hidden[..], [found] if (found.z - 2.0).abs() < 4.0), "{report:#}");
}

#[test]
fn one_pillar_is_ordinary() {
    let report = audit(&Level::pillars(0.8, 100.0), &[]);
    assert!(findings(&report).is_empty(), "{report:#}");
}
