//! A solid box about the origin.

use glam::DVec3;

use super::capsule::reach_segments;
use super::convex::{Closest, Convex, Line, Reach};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Cuboid {
    pub half_size: DVec3,
}

impl Cuboid {
    fn clamp(&self, point: DVec3) -> DVec3 {
        point.max(-self.half_size).min(self.half_size)
    }

    fn edges(&self) -> impl Iterator<Item = [DVec3; 2]> {
        (0..12).map(|edge| {
            let axis = edge / 4;
            let mut end = self.half_size;
            end[(axis + 1) % 3] *= if edge & 1 == 0 { 1.0 } else { -1.0 };
            end[(axis + 2) % 3] *= if edge & 2 == 0 { 1.0 } else { -1.0 };
            let mut start = end;
            start[axis] = -end[axis];
            [start, end]
        })
    }
}

impl Convex for Cuboid {
    fn reach(&self, line: &Line, radius: f64) -> Option<Reach> {
        let (mut entry, mut exit) = (0.0_f64, line.length);
        let mut entry_axis = None;
        for axis in 0..3 {
            let (speed, extent) = (line.direction[axis].abs(), self.half_size[axis] + radius);
            let start = line.start[axis] * line.direction[axis].signum();
            if speed > 0.0 {
                let arrival = (-extent - start) / speed;
                if arrival > entry {
                    (entry, entry_axis) = (arrival, Some(axis));
                }
                exit = exit.min((extent - start) / speed);
            } else if start.abs() > extent {
                return None;
            }
        }
        if entry > exit {
            return None;
        }
        let center = line.at(entry);
        let point = self.clamp(center);
        let beyond = center.cmpne(point).bitmask() | entry_axis.map_or(0, |axis| 1 << axis);
        if beyond.count_ones() <= 1 {
            return Some(Reach { distance: entry, point });
        }
        // The grown box has square edges where the true shape has round ones.
        reach_segments(self.edges(), line, radius)
    }

    fn closest(&self, point: DVec3) -> Closest {
        let mut surface = self.clamp(point);
        if surface != point {
            return Closest { distance: point.distance(surface), point: surface, outward: point - surface };
        }
        let heights = point.abs() - self.half_size;
        let axis = heights.max_position();
        surface[axis] = self.half_size[axis].copysign(point[axis]);
        Closest { distance: heights[axis], point: surface, outward: DVec3::AXES[axis] * point[axis].signum() }
    }
}
