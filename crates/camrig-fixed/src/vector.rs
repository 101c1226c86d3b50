use core::array::from_fn;
use core::ops::{Add, Sub};

use crate::{ONE, WORLD_LIMIT};

/// The vector with the direction of `vector` and the given length, each part rounded to the nearest whole number.
///
/// It is exact for every input. A zero vector stays zero, and a negative length turns the vector round.
///
/// ```
/// assert_eq!(camrig_fixed::with_length([40000, 0, 0], 18), [18, 0, 0]);
/// ```
pub fn with_length(vector: [i32; 3], length: i32) -> [i32; 3] {
    let square: u64 = vector.iter().map(|part| u64::from(part.unsigned_abs()).pow(2)).sum();
    vector.map(|part| {
        let product = i64::from(part) * i64::from(length);
        if product == 0 {
            return 0;
        }
        // Twice the answer, so that one root and one halving round it. Most calls fit the much cheaper 64 bits.
        let doubled = 2 * product.unsigned_abs();
        let root = match doubled.checked_mul(doubled) {
            Some(doubled_square) => (doubled_square / square).isqrt(),
            None => (u128::from(doubled).pow(2) / u128::from(square)).isqrt() as u64,
        };
        saturate(product.signum() * root.div_ceil(2) as i64)
    })
}

pub(crate) const fn in_world([x, y, z]: [i32; 3]) -> bool {
    let limit = WORLD_LIMIT as u32;
    x.unsigned_abs() <= limit && y.unsigned_abs() <= limit && z.unsigned_abs() <= limit
}

fn saturate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

/// A vector with room for the product of two differences of coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Vector(pub [i64; 3]);

impl Vector {
    pub const ZERO: Self = Self([0; 3]);

    pub fn x(self) -> i64 {
        self.0[0]
    }

    pub fn y(self) -> i64 {
        self.0[1]
    }

    pub fn z(self) -> i64 {
        self.0[2]
    }

    pub fn with_y(self, y: i64) -> Self {
        Self([self.x(), y, self.z()])
    }

    pub fn narrow(self) -> [i32; 3] {
        self.0.map(saturate)
    }

    pub fn kept_in_world(self) -> Self {
        Self(self.0.map(|part| part.clamp((-WORLD_LIMIT).into(), WORLD_LIMIT.into())))
    }

    pub fn dot(self, other: Self) -> i64 {
        self.x() * other.x() + self.y() * other.y() + self.z() * other.z()
    }

    pub fn wide_dot(self, other: Self) -> i128 {
        (0..3).map(|axis| i128::from(self.0[axis]) * i128::from(other.0[axis])).sum()
    }

    pub fn cross(self, other: Self) -> Self {
        let ([x, y, z], [u, v, w]) = (self.0, other.0);
        Self([y * w - z * v, z * u - x * w, x * v - y * u])
    }

    pub fn length(self) -> i64 {
        self.dot(self).isqrt()
    }

    /// Truncates toward zero, so that no direction is favoured and drag ends in a full stop.
    pub fn scaled(self, numerator: i64, denominator: i64) -> Self {
        Self(self.0.map(|part| part * numerator / denominator))
    }

    /// This unit vector, made `length` long.
    pub fn times(self, length: i64) -> Self {
        self.scaled(length, ONE.into())
    }

    /// How far this vector reaches along a unit vector.
    pub fn along(self, unit: Self) -> i64 {
        self.dot(unit) / i64::from(ONE)
    }

    pub fn at_most(self, limit: i64) -> Self {
        if self.dot(self) <= limit * limit { self } else { self.scaled(limit, self.length() + 1) }
    }

    pub fn unit(self) -> Self {
        // Bits below the top 18 are worth under a fiftieth of the result's last one.
        let largest = self.0.iter().fold(0, |bits, part| bits | part.unsigned_abs());
        let excess = (u64::BITS - largest.leading_zeros()).saturating_sub(18);
        with_length(self.scaled(1, 1 << excess).narrow(), ONE).into()
    }
}

impl From<[i32; 3]> for Vector {
    fn from(parts: [i32; 3]) -> Self {
        Self(parts.map(i64::from))
    }
}

impl Add for Vector {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] + other.0[axis]))
    }
}

impl Sub for Vector {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(from_fn(|axis| self.0[axis] - other.0[axis]))
    }
}
