//! Roles, as each command and a scenario take them.

use serde_json::json;

use crate::support::{Desk, case};

/// A floor, and a wall 2 m behind the subject.
const WALLED: &str =
    "o Floor\nv -9 0 9\nv 9 0 9\nv 0 0 -9\nf 1 2 3\no Back wall\nv -9 0 2\nv 9 0 2\nv 0 9 2\nf 4 5 6\n";

fn boom(desk: &Desk, level: &str) -> f64 {
    desk.write("s.toml", format!("version = 1\nduration = 0.2\n[level]\n{level}"));
    desk.camrig(&["run", "s.toml", "--json"]).json()["scenarios"][0]["metrics"]["boom_max"].as_f64().unwrap()
}

#[test]
fn a_scenarios_camera_stops_only_at_the_roles_that_stop_it() {
    let desk = Desk::new();
    desk.write("level.obj", WALLED);
    for (role, stops) in
        [("solid", true), ("camera-only", true), ("player-only", false), ("foliage", false), ("ignored", false)]
    {
        assert_eq!(boom(&desk, &format!("mesh = 'level.obj'\nroles = ['{role}=back*']")) < 2.0, stops, "{role}");
    }
    desk.write("level.obj", WALLED.replace("wall", "wall-noimp"));
    assert!(boom(&desk, "mesh = 'level.obj'") < 2.0 && boom(&desk, "mesh = 'level.obj'\nconventions = true") > 3.9);

    desk.write("s.toml", "version = 1\nduration = 0\n[level]\nmesh = 'level.obj'\nroles = ['ignored=a', 'wall=b']");
    desk.camrig(&["run", "s.toml"]).assert_refused("level.roles[1]: \"wall\" is not a role");
    desk.write("s.toml", "version = 1\nduration = 0\n[level]\nmesh = 'level.obj'\nroles = ['ignored=Sky']");
    assert!(desk.camrig(&["run", "s.toml"]).stderr.contains("the rule \"ignored=Sky\" matches no name"));
}

#[test]
fn info_lists_parts_and_leaves_the_ignored_out_of_its_bounds() {
    let level = case("audit/hut-backdrop.gltf");
    let info = |more: &[&str]| Desk::new().camrig(&[&["info", level.to_str().unwrap(), "--parts"], more].concat());
    assert_eq!(info(&["--json"]).json()["max"][0], 1024.0);
    let ignoring = info(&["--json", "--role", "ignored=Backdrop*"]).json();
    assert_eq!(
        [&ignoring["triangles"], &ignoring["ignored"], &ignoring["max"][0]],
        [&json!(60), &json!(2), &json!(10.0)]
    );
    let widest = &ignoring["parts"][0];
    assert_eq!([&widest["name"], &widest["role"], &widest["material"]], ["Backdrop", "ignored", "Wall"]);
    assert!(info(&[]).stdout.lines().any(|line| line.contains("2048.00") && line.contains("\"Backdrop\"")));
    info(&["--role", "Backdrop"]).assert_refused("must be ROLE=GLOB");
}

#[test]
fn soak_takes_roles() {
    let desk = Desk::new();
    let soak = |rule| desk.write("level.obj", WALLED).camrig(&["soak", "level.obj", "--seeds", "0", "--role", rule]);
    assert_eq!(soak("foliage=Back wall").code, Some(0));
    soak("ignored=*").assert_refused("no part of it stops the camera");
}
