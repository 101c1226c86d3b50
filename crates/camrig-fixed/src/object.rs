use crate::error::require_in_world;
use crate::vector::Vector;
use crate::{Bounds, Error, Matrix};

/// A thing in a room: boxes in a frame of their own, placed and turned. It is cheap to make anew on every step.
///
/// A point is inside it if the matrix's transpose takes its offset from the position into a box, with no rounding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Object<'a> {
    pub(crate) position: [i32; 3],
    pub(crate) boxes: &'a [Bounds],
    pub(crate) matrix: Matrix,
    pub(crate) flags: u32,
    pub(crate) is_character: bool,
    pub(crate) id: u32,
}

impl<'a> Object<'a> {
    /// An object that is not turned, is no character, and has no flags and the id 0.
    ///
    /// # Errors
    /// [`Error::OutOfWorld`].
    pub const fn new(position: [i32; 3], boxes: &'a [Bounds]) -> Result<Self, Error> {
        require_in_world!(position);
        Ok(Self { position, boxes, matrix: Matrix::IDENTITY, flags: 0, is_character: false, id: 0 })
    }

    /// Turns it about its position.
    #[must_use]
    pub const fn turned(self, matrix: Matrix) -> Self {
        Self { matrix, ..self }
    }

    /// Sets the bits that [`Filter::skip_flags`](crate::Filter::skip_flags) looks at.
    #[must_use]
    pub const fn with_flags(self, flags: u32) -> Self {
        Self { flags, ..self }
    }

    /// Sets the number by which a [`Hit`](crate::Hit) names it.
    #[must_use]
    pub const fn with_id(self, id: u32) -> Self {
        Self { id, ..self }
    }

    /// Makes it a character, which the default [`Filter`](crate::Filter) passes over.
    #[must_use]
    pub const fn character(self) -> Self {
        Self { is_character: true, ..self }
    }

    /// A box in the world that holds it however it is turned.
    pub(crate) fn bounds(&self) -> Option<Bounds> {
        let Bounds { min, max } = self.boxes.iter().copied().reduce(Bounds::union)?;
        let radius = Vector::from([0, 1, 2].map(|axis| min[axis].abs().max(max[axis].abs()))).length();
        // An eighth more covers the most that an accepted matrix can stretch.
        let reach = Vector([radius + radius / 8 + 2; 3]);
        let centre = Vector::from(self.position);
        Some(Bounds { min: (centre - reach).kept_in_world().narrow(), max: (centre + reach).kept_in_world().narrow() })
    }
}
