//! What Godot and Unreal read into an object's name.

use super::marker::{Marker, without_copy_number, without_number_after};
use super::role::Role;

const GODOT_COLLIDERS: [&str; 4] = ["colonly", "convcolonly", "col", "convcol"];
/// Meshes that Godot turns into something that is neither drawn nor hit.
const GODOT_HELPERS: [&str; 2] = ["navmesh", "occonly"];
/// A convex hull, a box, a capsule and a sphere.
const UNREAL_COLLIDERS: [&str; 4] = ["UCX_", "UBX_", "UCP_", "USP_"];

/// Godot drops such a node with all that hangs from it.
pub(super) fn is_not_imported(name: &str) -> bool {
    has_godot_suffix(name, &["noimp"])
}

/// The role that an object's own name gives it, whatever its material.
pub(super) fn role_of(name: &str) -> Option<Role> {
    if has_godot_suffix(name, &GODOT_COLLIDERS) || after_unreal_prefix(name).is_some() {
        Some(Role::Solid)
    } else if has_godot_suffix(name, &GODOT_HELPERS) || Marker::of(name).is_some() {
        Some(Role::Ignored)
    } else {
        None
    }
}

/// The names of the mesh for which an Unreal collider may stand. `UCX_Wall_01` is for `Wall_01`, or else for `Wall`.
pub(super) fn replaced_by(name: &str) -> Option<[&str; 2]> {
    let rest = after_unreal_prefix(name)?;
    Some([rest, without_number_after('_', without_copy_number(rest))])
}

fn after_unreal_prefix(name: &str) -> Option<&str> {
    let (prefix, rest) = name.split_at_checked(4)?;
    UNREAL_COLLIDERS.iter().any(|known| known.eq_ignore_ascii_case(prefix)).then_some(rest)
}

/// Godot looks past any number at the end.
fn has_godot_suffix(name: &str, suffixes: &[&str]) -> bool {
    let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || matches!(letter, '.' | '_' | ' '));
    let last_word = name.rsplit_once(['-', '_', '$']).map(|(_, word)| word);
    last_word.is_some_and(|word| suffixes.iter().any(|suffix| suffix.eq_ignore_ascii_case(word)))
}
