//! All that is within a radius of a segment. A sphere is a capsule whose ends meet.

use glam::DVec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub ends: [DVec3; 2],
    pub radius: f64,
}

impl Capsule {
    pub fn meets_segment(&self, from: DVec3, to: DVec3) -> bool {
        distance_between_segments(self.ends, [from, to]) < self.radius
    }
}

pub fn distance_between_segments([a, a_end]: [DVec3; 2], [b, b_end]: [DVec3; 2]) -> f64 {
    let (u, v) = (a_end - a, b_end - b);
    let share = |offset: DVec3, way: DVec3| {
        let length = way.length_squared();
        if length > 0.0 { (offset.dot(way) / length).clamp(0.0, 1.0) } else { 0.0 }
    };
    // Start where the two lines come nearest. One projection each way then allows for the segments' ends.
    let normal = u.cross(v);
    let on_a = a + u * share((b - a).cross(v), normal);
    let on_b = b + v * share(on_a - b, v);
    on_b.distance(a + u * share(on_b - a, u))
}
