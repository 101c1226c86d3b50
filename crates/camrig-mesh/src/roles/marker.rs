//! The names of meshes that stand for rooms and openings.

/// A mesh that marks out a cell or a portal, and is no part of the scenery. It holds the name before the suffix.
///
/// ```
/// use camrig_mesh::Marker;
///
/// assert_eq!(Marker::of("East_Room.001"), Some(Marker::Room("East")));
/// assert_eq!(Marker::of("front door-portal"), Some(Marker::Portal("front door")));
/// assert_eq!(Marker::of("Mushroom"), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Marker<'a> {
    /// `NAME-room`: a convex volume.
    Room(&'a str),
    /// `NAME-portal`: an opening.
    Portal(&'a str),
}

impl<'a> Marker<'a> {
    /// Reads an object's name. The suffix follows `-` or `_`, is in any case, and may have Blender's `.001` after it.
    pub fn of(name: &'a str) -> Option<Self> {
        let (stem, suffix) = without_copy_number(name.trim()).rsplit_once(['-', '_'])?;
        if stem.is_empty() {
            None
        } else if suffix.eq_ignore_ascii_case("room") {
            Some(Self::Room(stem))
        } else {
            suffix.eq_ignore_ascii_case("portal").then_some(Self::Portal(stem))
        }
    }
}

/// Takes off the `.001` that Blender gives to a copy.
pub(super) fn without_copy_number(name: &str) -> &str {
    without_number_after('.', name)
}

pub(super) fn without_number_after(separator: char, name: &str) -> &str {
    match name.rsplit_once(separator) {
        Some((stem, number)) if !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit()) => stem,
        _ => name,
    }
}
