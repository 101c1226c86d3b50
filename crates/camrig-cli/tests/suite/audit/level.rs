//! Small levels, with faults planted in them.

use std::fmt::Write;

use glam::{DQuat, DVec3, dvec3};

/// The hall reaches this far from the origin, along X and Z.
pub const HALF: f64 = 6.0;
pub const HEIGHT: f64 = 3.0;

/// Quads, each wound counter-clockwise as seen from its front.
#[derive(Clone, Default)]
pub struct Level(Vec<[DVec3; 4]>);

impl Level {
    pub fn floor(mut self, x: [f64; 2], y: f64, z: [f64; 2]) -> Self {
        self.0.push([(0, 0), (0, 1), (1, 1), (1, 0)].map(|(i, k)| dvec3(x[i], y, z[k])));
        self
    }

    pub fn ceiling(self, x: [f64; 2], y: f64, z: [f64; 2]) -> Self {
        self.floor([x[1], x[0]], y, z)
    }

    /// A sheet along points on the plan. Going clockwise as seen from above, it faces in.
    pub fn wall(mut self, points: &[[f64; 2]], y: [f64; 2]) -> Self {
        let sheet =
            |ends: &[[f64; 2]]| [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(i, j)| dvec3(ends[i][0], y[j], ends[i][1]));
        self.0.extend(points.windows(2).map(sheet));
        self
    }

    pub fn block(self, x: [f64; 2], y: [f64; 2], z: [f64; 2]) -> Self {
        let round = [(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)].map(|(i, k)| [x[i], z[k]]);
        self.wall(&round, y).floor(x, y[1], z).ceiling(x, y[0], z)
    }

    /// A hall of one-sided sheets with no ceiling, whose wall at −Z is left out from `x[0]` to `x[1]`.
    pub fn yard_with_opening(x: [f64; 2]) -> Self {
        let round = [[x[1], -HALF], [HALF, -HALF], [HALF, HALF], [-HALF, HALF], [-HALF, -HALF], [x[0], -HALF]];
        Self::default().floor([-HALF, HALF], 0.0, [-HALF, HALF]).wall(&round, [0.0, HEIGHT])
    }

    pub fn roofed(self) -> Self {
        self.ceiling([-HALF, HALF], HEIGHT, [-HALF, HALF])
    }

    pub fn hall() -> Self {
        Self::yard_with_opening([0.0; 2]).roofed()
    }

    /// The same hall, of solid slabs.
    pub fn solid_hall() -> Self {
        Self::solid_hall_open_at_the_back().block([-HALF, HALF], [0.0, HEIGHT], [-HALF - 0.3, -HALF])
    }

    pub fn solid_hall_open_at_the_back() -> Self {
        let (all, low, high, tall) =
            ([-HALF - 0.3, HALF + 0.3], [-HALF - 0.3, -HALF], [HALF, HALF + 0.3], [0.0, HEIGHT]);
        let slabs = Self::default().block(all, [-0.3, 0.0], all).block(all, [HEIGHT, HEIGHT + 0.3], all);
        slabs.block(low, tall, all).block(high, tall, all).block(all, tall, high)
    }

    /// A hall with a closet 0.8 m wide and 1.6 m deep, whose middle is at 3, 0, −6.8.
    pub fn closet() -> Self {
        Self::closet_of(0.8, 1.6)
    }

    pub fn closet_of(width: f64, depth: f64) -> Self {
        Self::closet_between([3.0 - width / 2.0, 3.0 + width / 2.0], depth)
    }

    pub fn closet_between(x: [f64; 2], depth: f64) -> Self {
        let z = [-HALF - depth, -HALF];
        let round = [[x[0], z[1]], [x[0], z[0]], [x[1], z[0]], [x[1], z[1]]];
        Self::yard_with_opening(x).roofed().wall(&round, [0.0, HEIGHT]).floor(x, 0.0, z).ceiling(x, HEIGHT, z)
    }

    /// A hall with no ceiling, and a square hole whose middle is at −2, 1.8, −6.
    pub fn hole(size: f64) -> Self {
        let x = [-2.0 - size / 2.0, -2.0 + size / 2.0];
        let ends = x.map(|x| [x, -HALF]);
        Self::yard_with_opening(x).wall(&ends, [0.0, 1.8 - size / 2.0]).wall(&ends, [1.8 + size / 2.0, HEIGHT])
    }

    /// A hall with a row of pillars along X, at z = 2.
    pub fn pillars(width: f64, apart: f64) -> Self {
        let across = |middle: f64| [middle - width / 2.0, middle + width / 2.0];
        let middles = (0..).map(|n| -4.5 + apart * f64::from(n)).take_while(|&x| x <= 4.5);
        middles.fold(Self::hall(), |level, x| level.block(across(x), [0.0, HEIGHT], across(2.0)))
    }

    pub fn and(self, other: Self) -> Self {
        Self([self.0, other.0].concat())
    }

    pub fn map(self, change: impl Fn(DVec3) -> DVec3) -> Self {
        Self(self.0.into_iter().map(|quad| quad.map(&change)).collect())
    }

    pub fn turned(self, degrees: f64) -> Self {
        self.map(|point| DQuat::from_rotation_y(degrees.to_radians()) * point)
    }

    pub fn inside_out(self) -> Self {
        Self(self.0.into_iter().map(|[a, b, c, d]| [d, c, b, a]).collect())
    }

    pub fn obj(&self) -> String {
        let mut text = String::new();
        for quad in &self.0 {
            quad.iter().for_each(|DVec3 { x, y, z }| writeln!(text, "v {x} {y} {z}").unwrap());
            text += "f -4 -3 -2 -1\n";
        }
        text
    }
}
