//! Where the audit goes, and what it says of a level that it cannot use.

use glam::{DVec3, dvec3};
use serde_json::Value;

use super::level::{HALF, Level};
use super::{audit, audit_on, findings, only, position};
use crate::support::Desk;

fn area(report: &Value, part: &str) -> f64 {
    report[part]["area"].as_f64().unwrap()
}

#[test]
fn only_the_largest_floor_is_sampled_unless_a_start_says_otherwise() {
    let level = Level::closet().and(Level::hall().map(|point| point * dvec3(1.2, 1.0, 1.0) + DVec3::X * 20.0));
    let report = audit(&level, &[]);
    assert!(findings(&report).is_empty());
    assert!((125.0..135.0).contains(&area(&report, "not_sampled")), "{report:#}");
    assert!(position(&report["not_sampled"]["largest"][0]).length() < 1.0);

    assert!(only(&audit(&level, &["--start", "-1,0.5,0"]), "crushed").z < -HALF);
    assert_eq!(area(&audit(&level, &["--start", "0,0,0", "--start", "20,0,0"]), "not_sampled"), 0.0);
    audit_on(&Desk::new(), &level, &["--start", "0,0,90"]).assert_refused("no floor at --start 0,0,90");
}

#[test]
fn a_wider_character_does_not_fit_in_the_closet() {
    assert!(findings(&audit(&Level::closet(), &["--radius", "0.45"])).is_empty());
}

#[test]
fn stairs_lead_to_a_second_storey() {
    let ground = Level::default().floor([-3.0, 9.0], 0.0, [-3.0, 3.0]).block([-3.0, 3.0], [2.8, 3.0], [-3.0, 3.0]);
    let step = |level: Level, n: i32| {
        let (x, y) = (3.0 + 0.3 * f64::from(n), 2.8 - 0.2 * f64::from(n));
        level.block([x, x + 0.3], [0.0, y], [-0.6, 0.6])
    };
    let level = (0..14).fold(ground, step);
    let report = audit(&level, &[]);
    assert_eq!((&report["sampled"]["storeys"], area(&report, "not_sampled")), (&2.into(), 0.0), "{report:#}");

    let report = audit(&level, &["--step", "0.1"]);
    assert!(report["sampled"]["storeys"] == 1 && area(&report, "not_sampled") > 25.0, "{report:#}");
}

/// Its walls lie on the lines of the grid, where a careless rasteriser leaves stray voxels on the stair.
#[test]
fn the_built_in_house_is_walked_up_to_its_loft() {
    let report = Desk::new().camrig(&["audit", "--out", "out", "--json", "--spacing", "8"]).json();
    let left = report["not_sampled"]["largest"].as_array().unwrap();
    assert!(
        report["sampled"]["storeys"] == 2
            && left.iter().all(|island| island["roof"] == true || island["area"].as_f64() < Some(10.0)),
        "{report:#}"
    );
}

#[test]
fn scale_and_up_are_applied_and_their_absence_is_warned_of() {
    let in_centimetres = Level::closet().map(|point| dvec3(point.x, -point.z, point.y) * 100.0);
    assert!(
        only(&audit(&in_centimetres, &["--scale", "0.01", "--up", "z"]), "crushed").distance(dvec3(3.0, 0.0, -6.8))
            < 1.0
    );

    let said = |options: &[&str]| audit_on(&Desk::new(), &in_centimetres, options).stderr;
    assert!(said(&["--scale", "0.01"]).contains("try --up z"));
    assert!(said(&["--scale", "0.001", "--up", "z"]).contains("raise --scale"));
    // The warning comes before the search, which a start in the sky then spares the test.
    assert!(said(&["--up", "z", "--radius", "20", "--start", "0,9000,0"]).contains("lower --scale"));
}

#[test]
fn a_level_with_no_floor_is_refused() {
    let desk = Desk::new();
    audit_on(&desk, &Level::default().wall(&[[0.0, 0.0], [9.0, 0.0]], [0.0, 9.0]), &[])
        .assert_refused("level.obj: has no floor");
    assert!(!desk.path("out").exists());
}

#[test]
fn a_stray_triangle_far_away_changes_nothing() {
    let stray =
        Level::default().wall(&[[1e6, 1e6], [1e6 + 1.0, 1e6]], [-1e5, 1e5]).floor([9e5, 9e5 + 0.1], 4e4, [0.0, 0.1]);
    assert!(only(&audit(&Level::closet().and(stray), &[]), "crushed").z < -HALF);
}
