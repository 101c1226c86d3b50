//! The rules on names, with no file.

use camrig_mesh::{Marker, Role, Roles};

#[test]
fn a_later_rule_beats_an_earlier_one_and_the_conventions() {
    let roles =
        Roles::new().conventions(true).rule(Role::Foliage, "tree*").parse_rule("Camera_Only = *trunk?").unwrap();
    assert_eq!(roles.of("Tree.001", [], false), Role::Foliage);
    assert_eq!(roles.of("Tree-noimp", [], false), Role::Foliage);
    assert_eq!(roles.of("Tree.001", ["OakTrunk2"], false), Role::CameraOnly);
    assert_eq!(roles.of("Street", ["OakTrunk"], false), Role::Solid, "a glob matches a whole name");
}

#[test]
fn conventions_apply_only_when_asked_for() {
    let cases = [
        ("Sky-noimp", false, Role::Ignored),
        ("Sky_NOIMP.004", false, Role::Ignored),
        ("Fence-colonly", true, Role::Solid),
        ("Fence$convcol2", true, Role::Solid),
        ("Protocol", true, Role::Foliage),
        ("Paths-navmesh", false, Role::Ignored),
        ("hall-room", false, Role::Ignored),
        ("UCX_Wall_01", true, Role::Solid),
        ("Wall", false, Role::Ignored),
        ("UBX_Rock_02", false, Role::Solid),
        ("Rock_02", false, Role::Ignored),
        ("Rock", false, Role::Solid),
    ];
    let roles = |conventions| Roles::new().conventions(conventions).among(cases.map(|case| case.0));
    for (name, see_through, role) in cases {
        assert_eq!(roles(true).of(name, [], see_through), role, "{name}");
        assert_eq!(roles(false).of(name, [], see_through), Role::Solid, "{name}");
    }
    assert_eq!(roles(true).of("Cloud", ["Sky-noimp"], false), Role::Ignored);
    assert_eq!(roles(true).of("Sofa", ["Living_Room"], false), Role::Solid, "only an object's own name marks a room");
}

#[test]
fn markers_are_told_from_names_that_only_look_like_them() {
    assert_eq!(Marker::of("west-wing-ROOM.012"), Some(Marker::Room("west-wing")));
    assert_eq!(Marker::of("porte d'entrée_Portal"), Some(Marker::Portal("porte d'entrée")));
    for name in ["room", "-room", "Bedroom", "hall-rooms", "hall-room.old", "hall-room.", "portal-frame", ""] {
        assert_eq!(Marker::of(name), None, "{name}");
    }
}

#[test]
fn a_bad_rule_says_what_is_wanted() {
    let error = |text| Roles::new().parse_rule(text).unwrap_err().to_string();
    assert!(error("ignore=Sky").contains("they are solid, foliage, ignored, camera-only, player-only"));
    assert!(error("Sky*").contains("must be ROLE=GLOB") && error("ignored=").contains("must be ROLE=GLOB"));
}
