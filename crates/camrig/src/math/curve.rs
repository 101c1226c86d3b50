//! A smooth curve through many points, measured by the distance along it.

use glam::Vec3;

use super::spline::{Segment, neighbours};

/// Places on each segment that a search for the nearest one starts from.
const SAMPLES: usize = 8;
/// Halvings that refine it: to a millionth of a segment.
const BISECTIONS: usize = 18;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Curve {
    /// The first point, which the rest are relative to: far from the origin, world space is too coarse.
    pub origin: Vec3,
    points: Vec<Vec3>,
    closed: bool,
    /// The distance to the start of each segment, and then to the end.
    starts: Vec<f32>,
    samples: Vec<Vec3>,
}

/// A place on a curve that is nearer to some point than those beside it are.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Nearest {
    pub at: Vec3,
    pub along: f32,
    /// Of unit length, or zero.
    pub tangent: Vec3,
}

impl Curve {
    /// There are two points at least.
    pub fn new(points: &[[f32; 3]], closed: bool) -> Self {
        let origin = Vec3::from(points[0]);
        let mut points: Vec<Vec3> = points.iter().map(|&point| Vec3::from(point) - origin).collect();
        points.dedup();
        // A loop is often written with its first point again at the end.
        if closed && points.len() > 1 && points.last() == points.first() {
            points.pop();
        }
        let segments = if closed { points.len() } else { (points.len() - 1).max(1) };
        let mut curve = Self { origin, points, closed, starts: vec![0.0], samples: Vec::new() };
        for index in 0..segments {
            let segment = curve.segment(index);
            curve.starts.push(curve.starts[index] + segment.length_to(1.0));
            curve.samples.extend((0..SAMPLES).map(|sample| segment.at(sample as f32 / SAMPLES as f32)));
        }
        if !closed {
            curve.samples.push(curve.points[curve.points.len() - 1]);
        }
        curve
    }

    fn segments(&self) -> usize {
        self.starts.len() - 1
    }

    fn length(&self) -> f32 {
        self.starts[self.segments()]
    }

    fn segment(&self, index: usize) -> Segment {
        let count = self.points.len();
        let round = [count - 1, 0, 1, 2].map(|step| (index + step) % count);
        Segment::new(if self.closed { round } else { neighbours(index, count) }.map(|point| self.points[point]))
    }

    /// The same place, as a distance that is on the curve.
    pub fn normalized(&self, along: f32) -> f32 {
        if self.closed && self.length() > 0.0 {
            along.rem_euclid(self.length())
        } else {
            along.clamp(0.0, self.length())
        }
    }

    /// The distance to travel to `to` from `from`: on a loop, the shorter way round.
    pub fn way(&self, from: f32, to: f32) -> f32 {
        let way = self.normalized(to) - from;
        if self.closed && way.abs() > self.length() / 2.0 { way - self.length().copysign(way) } else { way }
    }

    pub fn at(&self, along: f32) -> Vec3 {
        let (index, share) = self.locate(along);
        let segment = self.segment(index);
        segment.at(segment.parameter_at(share))
    }

    /// The segment at this distance, and the share of its length.
    fn locate(&self, along: f32) -> (usize, f32) {
        let along = self.normalized(along);
        let index = self.starts.partition_point(|&start| start <= along).clamp(1, self.segments()) - 1;
        let length = self.starts[index + 1] - self.starts[index];
        (index, ((along - self.starts[index]) / length.max(f32::MIN_POSITIVE)).min(1.0))
    }

    /// The nearest place of all.
    pub fn nearest(&self, point: Vec3) -> Nearest {
        let distances = self.samples.iter().map(|sample| sample.distance_squared(point)).enumerate();
        self.refine(distances.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(sample, _)| sample), point)
    }

    /// The nearest place that can be reached from `along` by coming ever nearer.
    pub fn nearest_from(&self, along: f32, point: Vec3) -> Nearest {
        let ((index, share), count) = (self.locate(along), self.samples.len());
        let mut sample = (index * SAMPLES + (share * SAMPLES as f32).round() as usize) % count;
        let distance = |sample: usize| self.samples[sample].distance_squared(point);
        loop {
            let beside = if self.closed {
                [(sample + count - 1) % count, (sample + 1) % count]
            } else {
                [sample.saturating_sub(1), (sample + 1).min(count - 1)]
            };
            match beside.into_iter().find(|&other| distance(other) < distance(sample)) {
                Some(nearer) => sample = nearer,
                None => return self.refine(sample, point),
            }
        }
    }

    fn refine(&self, sample: usize, point: Vec3) -> Nearest {
        // A step is counted from the sample, since on a long curve an f32 parameter would be coarse.
        let place = |step: f32| {
            let t = ((sample % SAMPLES) as f32 + step) / SAMPLES as f32;
            let (index, segments) = ((sample / SAMPLES) as isize + t.floor() as isize, self.segments() as isize);
            match index {
                _ if self.closed => (index.rem_euclid(segments) as usize, t - t.floor()),
                ..0 => (0, 0.0),
                _ if index >= segments => (self.segments() - 1, 1.0),
                _ => (index as usize, t - t.floor()),
            }
        };
        let (mut low, mut high) = (-1.0_f32, 1.0_f32);
        for _ in 0..BISECTIONS {
            let middle = low.midpoint(high);
            let (index, t) = place(middle);
            let segment = self.segment(index);
            if segment.velocity(t).dot(point - segment.at(t)) > 0.0 { low = middle } else { high = middle }
        }
        let (index, t) = place(low.midpoint(high));
        let segment = self.segment(index);
        let along = self.starts[index] + segment.length_to(t);
        Nearest { at: segment.at(t), along, tangent: segment.velocity(t).normalize_or_zero() }
    }
}
