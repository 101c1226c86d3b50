//! Worlds for the tests.

use camrig_fixed::{Bounds, Hit, Line, Object, Room, Triangle, World};

pub type Point = [i32; 3];

pub const METRE: i32 = 1024;

/// A world that owns its boxes, each an object at the origin, and its triangles.
#[derive(Default)]
pub struct Scene {
    boxes: Vec<Bounds>,
    triangles: Vec<Triangle>,
}

impl Scene {
    pub fn with_box(mut self, min: Point, max: Point) -> Self {
        self.boxes.push(Bounds::new(min, max).unwrap());
        self
    }

    /// A sheet from the floor to 4 m up, between two `[x, z]`.
    pub fn with_wall(mut self, from: [i32; 2], to: [i32; 2]) -> Self {
        self.triangles.extend(wall(from, to));
        self
    }
}

impl World for Scene {
    fn line_test(&self, line: &Line) -> Option<Hit> {
        [Room::new(&[Object::new([0; 3], &self.boxes).unwrap()], &self.triangles)].line_test(line)
    }
}

pub fn wall([x, z]: [i32; 2], [u, w]: [i32; 2]) -> [Triangle; 2] {
    let top = 4 * METRE;
    [[[x, 0, z], [u, 0, w], [u, top, w]], [[x, 0, z], [u, top, w], [x, top, z]]].map(|c| Triangle::new(c).unwrap())
}

pub fn line(start: Point, end: Point) -> Line {
    Line::new(start, end).unwrap()
}

pub fn distance(a: Point, b: Point) -> i64 {
    (0..3).map(|axis| (i64::from(a[axis]) - i64::from(b[axis])).pow(2)).sum::<i64>().isqrt()
}
