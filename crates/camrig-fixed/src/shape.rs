use core::array::from_fn;

use crate::error::require_in_world;
use crate::fraction::Fraction;
use crate::vector::Vector;
use crate::{Error, ONE};

/// A box along the axes of its frame. Its faces count as inside it, so it may be flat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub(crate) min: [i32; 3],
    pub(crate) max: [i32; 3],
}

/// Where a segment first meets a box.
pub(crate) struct Entry {
    pub at: Fraction,
    /// The axis of the face that it came in by, and the sign of that face's normal. `None` if it started inside.
    pub face: Option<(usize, i64)>,
}

impl Bounds {
    /// The box from its least corner to its greatest.
    ///
    /// # Errors
    /// [`Error::OutOfWorld`] or [`Error::InsideOut`].
    pub const fn new(min: [i32; 3], max: [i32; 3]) -> Result<Self, Error> {
        require_in_world!(min, max);
        if min[0] > max[0] || min[1] > max[1] || min[2] > max[2] {
            return Err(Error::InsideOut);
        }
        Ok(Self { min, max })
    }

    /// The least corner.
    pub const fn min(&self) -> [i32; 3] {
        self.min
    }

    /// The greatest corner.
    pub const fn max(&self) -> [i32; 3] {
        self.max
    }

    /// The least box that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    pub(crate) fn spanning(a: [i32; 3], b: [i32; 3]) -> Self {
        Self { min: a, max: a }.union(Self { min: b, max: b })
    }

    #[inline]
    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// Where the segment enters. Its ends are in the box's frame, times [`ONE`].
    pub(crate) fn entry(&self, start: Vector, end: Vector) -> Option<Entry> {
        let mut entry = Entry { at: Fraction::START, face: None };
        let mut exit = Fraction::END;
        for axis in 0..3 {
            for (side, face) in [(-1, self.min[axis]), (1, self.max[axis])] {
                let outside_by = |point: Vector| side * (point.0[axis] - i64::from(face) * i64::from(ONE));
                let (before, after) = (outside_by(start), outside_by(end));
                let crossing = Fraction::new(before.unsigned_abs().into(), before.abs_diff(after).into());
                match (before > 0, after > 0) {
                    (true, true) => return None,
                    (true, false) if entry.at.is_before(crossing) => {
                        entry = Entry { at: crossing, face: Some((axis, side)) };
                    }
                    (false, true) if crossing.is_before(exit) => exit = crossing,
                    _ => {}
                }
            }
        }
        (!exit.is_before(entry.at)).then_some(entry)
    }
}

/// A piece of the world's surface, solid from both sides. Its edges count as part of it.
///
/// A segment in the triangle's own plane slides past it, and a triangle with no area stops nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Triangle([[i32; 3]; 3]);

impl Triangle {
    /// The triangle with these corners, in either order.
    ///
    /// # Errors
    /// [`Error::OutOfWorld`].
    pub const fn new(corners: [[i32; 3]; 3]) -> Result<Self, Error> {
        require_in_world!(corners[0], corners[1], corners[2]);
        Ok(Self(corners))
    }

    /// The corners, as given.
    pub const fn corners(&self) -> [[i32; 3]; 3] {
        self.0
    }

    /// The least box that holds it.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let [a, b, c] = self.0;
        Bounds::spanning(a, b).union(Bounds { min: c, max: c })
    }

    /// Where the segment crosses, and a normal, of any length, that faces against it.
    pub(crate) fn crossing(&self, start: Vector, span: Vector) -> Option<(Fraction, Vector)> {
        let [a, b, c] = self.0.map(|corner| Vector::from(corner) - start);
        let normal = (b - a).cross(c - a);
        let closing = normal.wide_dot(span);
        let side = closing.signum();
        let gap = normal.wide_dot(a) * side;
        let crosses_plane = side != 0 && (0..=closing.abs()).contains(&gap);
        let within = |from: Vector, to: Vector| from.cross(to).wide_dot(span) * side >= 0;
        (crosses_plane && within(a, b) && within(b, c) && within(c, a))
            .then(|| (Fraction::new(gap.unsigned_abs(), closing.unsigned_abs()), normal.scaled(-side as i64, 1)))
    }
}
