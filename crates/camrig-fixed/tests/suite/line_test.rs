//! The line test's rules, one case each.

use camrig_fixed::{Bounds, Error, Line, Matrix, ONE, Object, Room, Rule, TURN, Triangle, WORLD_LIMIT, World};

use crate::scene::{Point, Scene, line, wall};

fn cube(half: i32) -> [Bounds; 1] {
    [Bounds::new([-half; 3], [half; 3]).unwrap()]
}

fn object(id: u32, position: Point, boxes: &[Bounds]) -> Object<'_> {
    Object::new(position, boxes).unwrap().with_id(id)
}

fn met(objects: &[Object<'_>], line: &Line) -> Option<u32> {
    [Room::new(objects, &[])].line_test(line)?.object
}

#[test]
fn a_start_inside_a_box_or_on_its_face_meets_it_there_with_no_normal() {
    let scene = Scene::default().with_box([-100; 3], [100; 3]);
    for (start, end) in [([5, 6, 7], [900, 0, 0]), ([100, 0, 0], [900, 0, 0]), ([100; 3], [100; 3])] {
        let hit = scene.line_test(&line(start, end)).unwrap();
        assert_eq!((hit.point, hit.normal), (start, None));
    }
}

#[test]
fn a_line_can_ask_its_way_out_of_a_box() {
    let scene = Scene::default().with_box([-100; 3], [100; 3]).with_box([300, -9, -9], [400, 9, 9]);
    let mut leaving = line([0; 3], [900, 0, 0]);
    leaving.filter.skip_enclosing = true;
    assert_eq!(scene.line_test(&leaving).unwrap().point, [300, 0, 0]);
}

#[test]
fn faces_count_as_inside() {
    let scene = Scene::default().with_box([-100; 3], [100; 3]);
    let point = |start, end| scene.line_test(&line(start, end)).map(|hit| hit.point);
    assert_eq!(point([-500, 100, 0], [500, 100, 0]), Some([-100, 100, 0]));
    assert_eq!(point([-500, 101, 0], [500, 101, 0]), None);
    assert_eq!(point([-500, 0, 0], [-100, 0, 0]), Some([-100, 0, 0]));
    assert_eq!(point([-500, 0, 0], [-101, 0, 0]), None);
}

#[test]
fn flag_8_flag_16_and_characters_are_passed_over_unless_the_filter_is_changed() {
    let shape = cube(10);
    let row = [
        object(1, [100, 0, 0], &shape).with_flags(8),
        object(2, [200, 0, 0], &shape).with_flags(16),
        object(3, [300, 0, 0], &shape).character(),
        object(4, [400, 0, 0], &shape).with_flags(!(8 | 16)),
    ];
    let mut along = line([0; 3], [900, 0, 0]);
    assert_eq!(met(&row, &along), Some(4));
    along.filter.skip_characters = false;
    assert_eq!(met(&row, &along), Some(3));
    along.filter.skip_flags = 8;
    assert_eq!(met(&row, &along), Some(2));
    along.filter.skip_flags = 16;
    assert_eq!(met(&row, &along), Some(1));
}

#[test]
fn the_nearest_object_wins_and_the_first_wins_a_tie_across_rooms() {
    let shape = cube(10);
    let [far, near, twin] = [(1, 500), (2, 200), (3, 200)].map(|(id, x)| [object(id, [x, 0, 0], &shape)]);
    let winner = |rooms: [&[Object<'_>]; 3]| {
        rooms.map(|objects| Room::new(objects, &[])).line_test(&line([0; 3], [900, 0, 0])).unwrap().object
    };
    assert_eq!(winner([&far, &near, &twin]), Some(2));
    assert_eq!(winner([&twin, &far, &near]), Some(3));
}

#[test]
fn a_line_passes_between_the_boxes_of_one_object() {
    let legs = [-200, 150].map(|x| Bounds::new([x, 0, 0], [x + 50, 700, 50]).unwrap());
    let table = [object(7, [0; 3], &legs)];
    assert_eq!(met(&table, &line([0, 300, -500], [0, 300, 500])), None);
    assert_eq!(met(&table, &line([170, 300, -500], [170, 300, 500])), Some(7));
}

#[test]
fn a_turned_object_is_met_in_its_own_frame_and_its_normal_is_turned() {
    let plank = [Bounds::new([-1000, -10, -10], [1000, 10, 10]).unwrap()];
    let turned = [object(1, [0; 3], &plank).turned(Matrix::from_yaw_pitch(TURN / 8, 0))];
    let hit = [Room::new(&turned, &[])].line_test(&line([500, 0, 900], [500, 0, -900])).unwrap();
    assert_eq!((hit.point, hit.normal), ([500, 0, -485], Some([2896, 0, 2896])));
    assert_eq!(met(&turned, &line([900, 0, 900], [900, 0, -900])), None);
}

#[test]
fn a_triangle_is_solid_from_both_sides_and_along_a_shared_edge() {
    let scene = Scene::default().with_wall([-2048, 0], [2048, 0]);
    for side in [-1, 1] {
        let hit = scene.line_test(&line([0, 2048, 700 * side], [0, 2048, -side])).unwrap();
        assert_eq!((hit.point, hit.normal, hit.object), ([0, 2048, 0], Some([0, 0, ONE * side]), None));
    }
}

#[test]
fn by_three_axes_the_world_must_be_nearer_on_every_one() {
    assert!(Rule::ThreeAxes.world_wins([0; 3], [10, 10, 10], [20, 20, 20]));
    assert!(!Rule::ThreeAxes.world_wins([0; 3], [10, 30, 10], [20, 20, 20]));
    assert!(!Rule::ThreeAxes.world_wins([0; 3], [10, 20, 10], [20, 20, 20]));
    assert!(Rule::ThreeAxes.world_wins([30; 3], [20, 20, 20], [10, 10, 10]));
    assert!(Rule::Nearer.world_wins([0; 3], [10, 30, 10], [20, 20, 20]));
}

#[test]
fn by_three_axes_an_object_behind_a_wall_wins_on_a_level_line_only() {
    let shape = cube(980);
    let (objects, triangles) = ([object(1, [1000; 3], &shape)], wall([10, -900], [10, 900]));
    let point = |start, end, rule| {
        let mut line = line(start, end);
        line.rule = rule;
        [Room::new(&objects, &triangles)].line_test(&line).unwrap().point
    };
    assert_eq!(point([0; 3], [90; 3], Rule::ThreeAxes), [10; 3]);
    assert_eq!(point([0, 50, 0], [90, 50, 90], Rule::ThreeAxes), [20, 50, 20]);
    assert_eq!(point([0, 50, 0], [90, 50, 90], Rule::Nearer), [10, 50, 10]);
}

#[test]
fn input_beyond_the_world_is_an_error() {
    let (edge, beyond) = ([-WORLD_LIMIT, 0, WORLD_LIMIT], [0, WORLD_LIMIT + 1, 0]);
    let refused = Some(Error::OutOfWorld(beyond));
    assert!(Line::new(edge, edge).is_ok());
    assert_eq!(Line::new(edge, beyond).err(), refused);
    assert_eq!(Bounds::new([0; 3], beyond).err(), refused);
    assert_eq!(Triangle::new([edge, edge, beyond]).err(), refused);
    assert_eq!(Object::new(beyond, &[]).err(), refused);
    assert_eq!(Bounds::new([0, 1, 0], [0; 3]), Err(Error::InsideOut));
}
