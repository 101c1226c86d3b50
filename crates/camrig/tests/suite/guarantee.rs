use camrig::{
    CellId, Contact, OwnerId, Place, Pose, Probe, Settings, Status, Subject, Sweep, Swept, Unavailable, World,
};
use camrig_mesh::MeshWorld;
use glam::{Vec3, vec3};

use crate::support::*;

fn corridor(half_width: f32) -> MeshWorld {
    world_of([1.0, -1.0].map(|side: f32| {
        let (near, far) = (side * half_width, side * (half_width + 1.0));
        block([near.min(far), -9.0, -50.0], [near.max(far), 9.0, 50.0])
    }))
}

#[test]
fn the_probe_holds_the_corners_of_the_near_plane() {
    for (fov, aspect, radius) in [(60.0, WIDE, 0.154_494), (90.0, 32.0 / 9.0, 0.382_648)] {
        let mut rig = rig(tuned(Settings::orbit(), |s| s.lens.fov_degrees = fov));
        let frame = rig.update(0.0, &Subject::at(Vec3::ZERO), aspect, &world_of([wall_at(2.0)]));
        assert_near(frame.lens().radius(), radius, 1e-6);
        assert_near(2.0 - eye(&frame).z, radius + 0.0045, 2e-4);
        assert_eq!(frame.status(), Status::Obstructed);
        let hit = frame.obstruction().unwrap();
        assert_at(hit.point.into(), vec3(0.0, 1.5, 2.0), 1e-4);
        assert_at(hit.normal.unwrap().into(), Vec3::NEG_Z, 1e-4);
    }
}

#[test]
fn the_skin_grows_far_from_the_origin() {
    let gap = |x: f32| {
        let world = world_of([block([x - 9.0, -9.0, 2.0], [x + 9.0, 9.0, 3.0])]);
        2.0 - eye(&step(&mut rig(Settings::orbit()), vec3(x, 0.0, 0.0), &world)).z
    };
    assert!(gap(50_000.0) > gap(0.0) + 0.008);
}

#[test]
fn a_wall_overrides_the_least_distance_and_the_subject_fades() {
    for (distance, opacity) in [(0.1, 0.0), (0.25, 0.2), (0.325, 0.5), (0.45, 1.0)] {
        let by_distance = tuned(Settings::orbit(), |s| s.fade.by_cover = false);
        let frame = stand(&mut rig(by_distance), 0.1, &world_of([wall_at(distance + 0.159_05)]));
        assert_near(boom(&frame), distance, 1e-4);
        assert_near(frame.subject_opacity(), opacity, 1e-3);
    }
}

#[test]
fn a_probe_that_overlaps_is_pushed_out_and_keeps_its_boom() {
    let frame = stand(&mut rig(Settings::orbit()), 0.1, &world_of([block([0.05, -9.0, -9.0], [1.0, 9.0, 9.0])]));
    assert_eq!((frame.status(), frame.lens().near), (Status::PushedOut, 0.1));
    assert_at(eye(&frame), vec3(0.05 - 0.162, 1.5, 4.0), 1e-3);
}

#[test]
fn a_push_never_crosses_a_sheet() {
    let sheet = |x: f32| [[x, -50.0, -50.0], [x, -50.0, 50.0], [x, 90.0, 0.0]];
    let frame = stand(&mut rig(Settings::orbit()), 0.1, &MeshWorld::from_triangles(&[sheet(-0.004), sheet(0.08)]));
    assert_eq!(frame.status(), Status::NearPlaneIn);
    let (x, radius) = (eye(&frame).x, frame.lens().radius());
    assert!(x - radius > -0.004 && x + radius < 0.08, "{frame:?}");
}

#[test]
fn the_near_plane_comes_in_where_the_lens_cannot_fit_and_goes_back_at_once() {
    let mut rig = rig(Settings::orbit());
    let frame = stand(&mut rig, 0.1, &corridor(0.1));
    assert_eq!((frame.status(), frame.lens().fov_degrees), (Status::NearPlaneIn, 60.0));
    assert!((0.09..0.1).contains(&frame.lens().radius()));
    assert_near(boom(&frame), 4.0, 1e-3);
    assert_eq!(step(&mut rig, Vec3::ZERO, &()).lens().near, 0.1);
}

#[test]
fn the_least_radius_is_given_up_before_the_near_plane() {
    let frame = stand(&mut rig(Settings::chase()), 0.1, &corridor(0.25));
    assert_eq!(frame.lens().near, 0.1);
    assert_near(boom(&frame), 2.61, 1e-3);
}

#[test]
fn with_no_room_at_all_the_frame_says_so() {
    let frame = stand(&mut rig(Settings::orbit()), 0.1, &corridor(0.004));
    assert_eq!((frame.status(), frame.lens().near), (Status::Unsafe, 0.005));
    assert!(stand(&mut rig(Settings::orbit()), 0.1, &corridor(0.012)).status().is_safe());
}

#[test]
fn owned_colliders_and_other_layers_are_ignored() {
    let world = world_of([wall_at(1.0).owner(OwnerId(7)), wall_at(2.0).layers(0b10), wall_at(3.0)]);
    let mut rig = rig(tuned(Settings::orbit(), |s| s.collision.layers = 0b01));
    assert_near(boom(&step(&mut rig.clone(), Vec3::ZERO, &world)), 0.841, 1e-3);
    rig.set_owners([OwnerId(7)]);
    assert_near(boom(&step(&mut rig, Vec3::ZERO, &world)), 2.841, 1e-3);
}

#[test]
fn the_guard_alone_makes_an_interpolated_pose_safe() {
    let (world, mut rig) = (world_of([block([1.0, -9.0, -9.0], [2.0, 9.0, 9.0])]), rig(Settings::orbit()));
    let last = stand(&mut rig, 0.1, &world);
    let free = Pose::new([0.3, 1.5, 4.0], last.rotation(), 60.0);
    assert_eq!(rig.guard(free, WIDE, &world).pose(), free);
    let frame = rig.guard(Pose::new([0.95, 1.5, 4.0], last.rotation(), 60.0), WIDE, &world);
    assert_eq!(frame.status(), Status::PushedOut);
    assert_at(eye(&frame), vec3(1.0 - 0.159, 1.5, 4.0), 1e-3);
    assert_eq!(rig.frame(), Some(&last));
}

/// Two rooms that meet at z = 2. Sweeps cannot start in those that are unloaded.
struct Rooms {
    unloaded: &'static [u32],
    walks: bool,
}

fn room_at(point: [f32; 3]) -> Option<CellId> {
    Some(CellId(u32::from(point[2] > 2.0)))
}

impl World for Rooms {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        match sweep.from.cell {
            Some(cell) if !self.unloaded.contains(&cell.0) => Ok(Swept::new(None).in_cell(room_at(sweep.to))),
            _ => Err(Unavailable),
        }
    }

    fn nearest(&self, _: &Probe<'_>) -> Option<Contact> {
        None
    }

    fn walk_cell(&self, _: Place, to: [f32; 3]) -> Option<CellId> {
        room_at(to).filter(|_| self.walks)
    }
}

#[test]
fn the_eye_and_the_subject_each_have_their_cell() {
    for walks in [true, false] {
        let subject = if walks { Subject::at(Vec3::ZERO) } else { Subject::at(Vec3::ZERO).in_cell(CellId(0)) };
        let frame = rig(Settings::orbit()).update(DT, &subject, WIDE, &Rooms { unloaded: &[], walks });
        assert_eq!((frame.subject_cell(), frame.eye_cell()), (Some(CellId(0)), Some(CellId(1))));
    }
}

#[test]
fn a_world_that_cannot_sweep_reseats_the_eye_then_falls_back_to_the_body() {
    let rooms = |unloaded| Rooms { unloaded, walks: true };
    let mut rig = rig(Settings::orbit());
    stand(&mut rig, 0.1, &rooms(&[]));

    let frame = step(&mut rig, vec3(0.1, 0.0, 0.0), &rooms(&[0]));
    assert_eq!((frame.status(), frame.eye_cell()), (Status::Reseated, Some(CellId(1))));
    assert_at(eye(&frame), vec3(0.1, 1.5, 4.0), 0.06);

    let frame = step(&mut rig, Vec3::ZERO, &rooms(&[0, 1]));
    assert_eq!((frame.status(), frame.eye_cell(), eye(&frame)), (Status::AtBody, None, vec3(0.0, 0.9, 0.0)));
    assert_eq!(frame.subject_opacity(), 0.0);

    let frames = walk(&mut rig, 3.0, &rooms(&[]), |_| Vec3::ZERO);
    assert!(boom(&frames[0]) < 0.7 && greatest_step(&frames, |a, b| boom(b) - boom(a)) < 0.125);
    assert_eq!((frames[180].status(), frames[180].eye_cell()), (Status::Clear, Some(CellId(1))));
}

/// A world whose `nearest` is as long as the conformance suite allows.
struct Generous(MeshWorld);

impl camrig::World for Generous {
    fn sweep(&self, sweep: &camrig::Sweep<'_>) -> Result<camrig::Swept, camrig::Unavailable> {
        self.0.sweep(sweep)
    }

    fn nearest(&self, probe: &camrig::Probe<'_>) -> Option<camrig::Contact> {
        let mut contact = self.0.nearest(probe)?;
        contact.distance += 0.0024;
        Some(contact)
    }
}

#[test]
fn a_frame_in_a_narrow_gap_is_safe_only_if_it_is_whatever_the_worlds_error() {
    let sheet = |x: f32| [[x, -50.0, -50.0], [x, -50.0, 50.0], [x, 90.0, 0.0]];
    for millimetres in 8..40 {
        let half = millimetres as f32 / 2000.0;
        let world = Generous(MeshWorld::from_triangles(&[sheet(-half), sheet(half)]));
        let frame = stand(&mut rig(tuned(Settings::orbit(), |s| s.yaw_degrees = 50.0)), 0.1, &world);
        let fits = eye(&frame).x.abs() + frame.lens().radius() <= half;
        assert!(fits || !frame.status().is_safe(), "{millimetres} mm: {} {:?}", eye(&frame), frame.status());
        assert!(frame.status().is_safe() || millimetres < 20, "{millimetres} mm");
    }
}
