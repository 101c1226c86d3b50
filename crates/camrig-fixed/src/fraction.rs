use crate::vector::Vector;

/// An exact place on a segment: 0 at its start, 1 at its end.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fraction {
    numerator: u128,
    denominator: u128,
}

impl Fraction {
    pub const START: Self = Self::new(0, 1);
    pub const END: Self = Self::new(1, 1);

    pub const fn new(numerator: u128, denominator: u128) -> Self {
        Self { numerator, denominator }
    }

    pub fn is_before(self, other: Self) -> bool {
        // Two triangles' fractions need 180 bits to compare.
        let product = |a: u128, b: u128| {
            let (low, high) = a.carrying_mul(b, 0);
            (high, low)
        };
        product(self.numerator, other.denominator) < product(other.numerator, self.denominator)
    }

    /// This much of a segment's `span`, truncated toward its start.
    pub fn of(self, span: Vector) -> Vector {
        let share = |part: i64| (u128::from(part.unsigned_abs()) * self.numerator / self.denominator) as i64;
        Vector(span.0.map(|part| part.signum() * share(part)))
    }
}
