//! Gives each part of a level its role, by its names.

use std::collections::BTreeSet;

use wildmatch::WildMatch;

use super::conventions;
use super::role::{Role, RoleError};

/// Rules that give the parts of a level their [`Role`]s. With none, all is solid.
///
/// ```
/// use camrig_mesh::{Role, Roles};
///
/// let roles = Roles::new().rule(Role::Ignored, "Backdrop*").conventions(true);
/// assert_eq!(roles.of("Backdrop.002", [], false), Role::Ignored);
/// assert_eq!(roles.of("Hill", ["Backdrops"], false), Role::Ignored); // by its parent's name
/// assert_eq!(roles.of("Oak", ["Leaves"], true), Role::Foliage); // by its masked material
/// assert_eq!(roles.of("Oak", ["Bark"], false), Role::Solid);
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Roles {
    rules: Vec<(Role, WildMatch)>,
    conventions: bool,
    /// The objects for which an Unreal collider stands.
    replaced: BTreeSet<String>,
}

/// What the rules make of some of a part's names.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Matched {
    last_rule: Option<usize>,
    is_not_imported: bool,
}

impl Matched {
    pub fn and(self, other: Self) -> Self {
        Self {
            last_rule: self.last_rule.max(other.last_rule),
            is_not_imported: self.is_not_imported || other.is_not_imported,
        }
    }
}

impl Roles {
    /// No rules, and no conventions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Gives a role to each part whose object, mesh or material, or any parent of it, has a name that matches.
    ///
    /// The glob must match a whole name, in any case. `*` stands for any text and `?` for one character. A later rule
    /// beats an earlier one, and any rule beats the conventions.
    pub fn rule(mut self, role: Role, glob: &str) -> Self {
        self.rules.push((role, WildMatch::new_case_insensitive(glob)));
        self
    }

    /// Adds a [rule](Self::rule) that is written as `ROLE=GLOB`, such as `ignored=Backdrop*`.
    ///
    /// # Errors
    /// If the text is not of that form, or names no role.
    pub fn parse_rule(self, text: &str) -> Result<Self, RoleError> {
        match text.split_once('=') {
            Some((role, glob)) if !glob.trim().is_empty() => Ok(self.rule(role.parse()?, glob.trim())),
            _ => Err(RoleError::new(format!("{text:?} must be ROLE=GLOB, as in ignored=Backdrop*"))),
        }
    }

    /// Whether engines' naming conventions apply. The first row that fits gives the role.
    ///
    /// | A part | Is |
    /// |---|---|
    /// | named `*-noimp`, or under an object that is | ignored |
    /// | named `*-colonly`, `*-convcolonly`, `*-col` or `*-convcol`; or `UCX_*`, `UBX_*`, `UCP_*` or `USP_*` | solid |
    /// | named `*-navmesh` or `*-occonly`, or as a [`Marker`](crate::Marker) | ignored |
    /// | with a masked or blended material | foliage |
    /// | named `Wall`, [among](Self::among) objects of which one is `UCX_Wall` or `UCX_Wall_01` | ignored |
    pub fn conventions(self, conventions: bool) -> Self {
        Self { conventions, ..self }
    }

    /// Takes the names of all of a level's objects, so that an Unreal collider can replace the mesh that it is for.
    /// The importer does this itself.
    pub fn among<'a>(self, objects: impl IntoIterator<Item = &'a str>) -> Self {
        let objects: BTreeSet<&str> = objects.into_iter().collect();
        let candidates = objects.iter().filter_map(|name| conventions::replaced_by(name));
        let replaced = candidates.filter_map(|names| names.into_iter().find(|name| objects.contains(name)));
        Self { replaced: replaced.map(str::to_owned).collect(), ..self }
    }

    /// The role of one part. `others` are the names of its mesh, its material and its object's parents, in any order.
    /// It is `see_through` if its material is masked or blended.
    pub fn of<'a>(&self, object: &str, others: impl IntoIterator<Item = &'a str>, see_through: bool) -> Role {
        let matched = others.into_iter().map(|name| self.matched(name)).fold(self.matched(object), Matched::and);
        self.decide(object, matched, see_through)
    }

    pub(crate) fn matched(&self, name: &str) -> Matched {
        Matched {
            last_rule: self.rules.iter().rposition(|(_, glob)| glob.matches(name)),
            is_not_imported: conventions::is_not_imported(name),
        }
    }

    pub(crate) fn decide(&self, object: &str, matched: Matched, see_through: bool) -> Role {
        if let Some(rule) = matched.last_rule {
            return self.rules[rule].0;
        }
        if !self.conventions {
            return Role::Solid;
        }
        match conventions::role_of(object) {
            _ if matched.is_not_imported => Role::Ignored,
            Some(role) => role,
            None if see_through => Role::Foliage,
            None if self.replaced.contains(object) => Role::Ignored,
            None => Role::Solid,
        }
    }

    /// The rules that match none of these names, as text.
    #[cfg(any(feature = "gltf", feature = "obj"))]
    pub(crate) fn unused<'a>(&self, names: impl Iterator<Item = &'a str> + Clone) -> Vec<String> {
        let unused = self.rules.iter().filter(|(_, glob)| !names.clone().any(|name| glob.matches(name)));
        unused.map(|(role, glob)| format!("{role}={}", glob.pattern())).collect()
    }
}
