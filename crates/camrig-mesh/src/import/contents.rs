//! What a reader finds in a file, before any role is given.

use std::ops::Range;

use super::error::Result;
use super::limits::push;
use crate::Triangle;

/// No name is longer than this, in characters. A limit keeps the matching of a million parts quick.
const LONGEST_NAME: usize = 256;

#[derive(Clone, Debug, Default)]
pub struct Contents {
    pub triangles: Vec<Triangle>,
    /// They cover the triangles, in order.
    pub pieces: Vec<Piece>,
    /// Of objects, meshes and materials. A parent comes before its children.
    pub names: Vec<Name>,
    pub warnings: Vec<String>,
}

#[derive(Clone, Debug)]
pub struct Name {
    pub text: Box<str>,
    pub parent: Option<NameId>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NameId(u32);

impl NameId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Triangles of one object that share a material.
#[derive(Clone, Debug)]
pub struct Piece {
    pub triangles: Range<usize>,
    pub object: Option<NameId>,
    pub mesh: Option<NameId>,
    pub material: Material,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Material {
    pub name: Option<NameId>,
    pub is_see_through: bool,
    pub is_two_sided: bool,
}

impl Contents {
    pub fn add_name(&mut self, text: &str, parent: Option<NameId>) -> Result<NameId> {
        let id = NameId(self.names.len() as u32);
        push(&mut self.names, Name { text: text.chars().take(LONGEST_NAME).collect::<String>().into(), parent })?;
        Ok(id)
    }

    pub fn text(&self, name: Option<NameId>) -> Option<&str> {
        name.map(|name| &*self.names[name.index()].text).filter(|text| !text.is_empty())
    }

    /// Empty if neither the object nor its mesh has one.
    pub fn name_of(&self, piece: &Piece) -> &str {
        self.text(piece.object).or(self.text(piece.mesh)).unwrap_or_default()
    }
}
