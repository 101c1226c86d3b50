//! `replay FOLDER SCENARIO...` writes each scenario as the calls that a game would make, with the eyes that they give
//! in Rust. A binding's tests make the same calls, and compare.
//!
//! A replay has a call on each line. Points have three numbers, and a pose is a point and a quaternion.
//!
//! ```text
//! setup JSON
//! box solid|foliage|owned SIZE POSE
//! mesh CORNER...
//! move INDEX POSE
//! change JSON
//! teleport
//! orbit YAW PITCH DISTANCE
//! frame TIME DT ASPECT FEET FACING UP EYE
//! ```
//!
//! It covers geometry, the `subject` and `orbit` tracks, and the lens. Other events and tracks are left out.

use std::error::Error;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use camrig::{OwnerId, Rig, Subject};
use camrig_check::{Scenario, Shape, Solid, SolidKind};
use camrig_mesh::{Collider, Mesh, MeshWorld, Pose};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SUBJECT: OwnerId = OwnerId(1);

fn main() -> Result<()> {
    let mut paths = std::env::args_os().skip(1).map(PathBuf::from);
    let folder = paths.next().ok_or("usage: replay FOLDER SCENARIO...")?;
    std::fs::create_dir_all(&folder)?;
    for path in paths {
        let name = Path::new(path.file_name().ok_or("a scenario has no name")?).with_extension("replay");
        if let Some(text) = replay(&Scenario::load(&path)?)? {
            std::fs::write(folder.join(name), text)?;
        } else {
            eprintln!("{}: left out, since a replay has only boxes and triangles", path.display());
        }
    }
    Ok(())
}

fn replay(scenario: &Scenario) -> Result<Option<String>> {
    let mut setup = scenario.rig()?.setup();
    let mut text = format!("setup {}\n", serde_json::to_string(&setup)?);
    let mut rig = Rig::from_setup(setup.clone())?;
    rig.set_owners([SUBJECT]);

    let (solids, mut world) = (scenario.solids(), MeshWorld::new());
    let mut ids = Vec::new();
    for solid in &solids {
        let Some(collider) = collider(solid, &mut text) else { return Ok(None) };
        ids.push(world.add(collider));
    }

    for step in scenario.steps() {
        for (index, solid) in solids.iter().enumerate().filter(|(_, solid)| solid.moves()) {
            let (position, rotation) = (solid.position_at(step.time()), solid.rotation_at(step.time()));
            line(&mut text, &format!("move {index}"), &[&position, &rotation]);
            world.set_pose(ids[index], Pose::at(position).rotated(rotation));
        }
        if step.fov_degrees() != setup.cameras[0].settings.lens.fov_degrees {
            setup.cameras[0].settings.lens.fov_degrees = step.fov_degrees();
            writeln!(text, "change {}", serde_json::to_string(&setup)?)?;
            rig.set_setup(setup.clone())?;
        }
        if step.is_teleport() {
            line(&mut text, "teleport", &[]);
            rig.teleport();
        }
        if let Some([yaw, pitch, distance]) = step.orbit() {
            line(&mut text, "orbit", &[&[yaw, pitch, distance]]);
            rig.set_yaw_degrees(yaw);
            rig.set_pitch_degrees(pitch);
            rig.set_distance(distance);
        }
        let (input, aspect) = (step.input(), step.aspect());
        let (feet, facing, up) = (input.subject().feet(), input.subject().forward(), input.subject().up());
        let eye = rig.update(input.dt(), &Subject::at(feet).facing_along(facing).with_up(up), aspect, &world).eye();
        line(&mut text, &format!("frame {}", step.time()), &[&[input.dt(), aspect], &feet, &facing, &up, &eye]);
    }
    Ok(Some(text))
}

fn collider(solid: &Solid, text: &mut String) -> Option<Collider> {
    match solid.shape() {
        Shape::Triangles(triangles) => {
            line(text, "mesh", &[triangles.as_flattened().as_flattened()]);
            Some(Collider::mesh(Mesh::new(triangles)).fadeable(false))
        }
        Shape::Cuboid(size) => {
            let (position, rotation) = (solid.position_at(0.0), solid.rotation_at(0.0));
            let collider = Collider::cuboid(*size).at(Pose::at(position).rotated(rotation));
            let (call, collider) = match solid.kind() {
                SolidKind::Foliage => ("box foliage", collider.foliage()),
                SolidKind::Owned => ("box owned", collider.owner(SUBJECT)),
                _ => ("box solid", collider),
            };
            line(text, call, &[size, &position, &rotation]);
            Some(collider)
        }
        _ => None,
    }
}

/// Numbers are widened first, so that a reader of doubles gets the same bits as a reader of floats.
fn line(text: &mut String, call: &str, numbers: &[&[f32]]) {
    text.push_str(call);
    for &number in numbers.iter().copied().flatten() {
        write!(text, " {}", f64::from(number)).expect("a string takes any text");
    }
    text.push('\n');
}
