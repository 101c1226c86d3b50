//! A level in parts, each with its names and its role.

use std::fmt;

use camrig::ColliderId;

use super::contents::{Contents, Piece};
use super::error::quoted;
use crate::roles::Matched;
use crate::{Collider, Mesh, MeshWorld, Role, Roles, Triangle};

/// A level file's parts, each with its names and its [`Role`]. It comes from [`Import::read`](crate::Import::read).
#[derive(Clone)]
pub struct Level {
    contents: Contents,
    /// One for each piece.
    roles: Vec<Role>,
    /// The pieces that are foliage.
    foliage: Vec<usize>,
}

/// The triangles of one object that share a material.
#[derive(Clone, Copy)]
pub struct Part<'a> {
    contents: &'a Contents,
    piece: &'a Piece,
    role: Role,
}

impl Level {
    pub(super) fn new(mut contents: Contents, roles: &Roles) -> Self {
        let unused = roles.unused(contents.names.iter().map(|name| &*name.text));
        contents.warnings.extend(unused.iter().map(|rule| format!("the rule {} matches no name", quoted(rule))));

        let mut matches: Vec<Matched> = Vec::with_capacity(contents.names.len());
        for name in &contents.names {
            let inherited = name.parent.map(|parent| matches[parent.index()]).unwrap_or_default();
            matches.push(roles.matched(&name.text).and(inherited));
        }
        let roles = roles.clone().among(contents.pieces.iter().map(|piece| contents.name_of(piece)));
        let role_of = |piece: &Piece| {
            let names = [piece.object, piece.mesh, piece.material.name].into_iter().flatten();
            let matched = names.map(|name| matches[name.index()]).fold(Matched::default(), Matched::and);
            roles.decide(contents.name_of(piece), matched, piece.material.is_see_through)
        };
        let roles: Vec<Role> = contents.pieces.iter().map(role_of).collect();
        let foliage = (0..roles.len()).filter(|&index| roles[index] == Role::Foliage).collect();
        Self { contents, roles, foliage }
    }

    /// Every part, whatever its role, in the file's order.
    pub fn parts(&self) -> impl ExactSizeIterator<Item = Part<'_>> + Clone {
        (0..self.roles.len()).map(|index| self.part(index))
    }

    /// What may be missing or misread, such as an extension that the file requires and that is not known here.
    pub fn warnings(&self) -> &[String] {
        &self.contents.warnings
    }

    /// A world whose level is the parts that stop the camera. Each part that is foliage is a collider in it.
    pub fn world(&self) -> MeshWorld {
        let solids = self.parts().filter(|part| part.role.stops_camera());
        let triangles: Vec<Triangle> = solids.flat_map(|part| part.triangles()).copied().collect();
        let mut world = MeshWorld::from_triangles(&triangles);
        for &index in &self.foliage {
            world.add(Collider::mesh(Mesh::new(self.part(index).triangles())).foliage());
        }
        world
    }

    /// The foliage that a collider of [`world`](Self::world) stands for, so that it can be faded.
    pub fn foliage(&self, collider: ColliderId) -> Option<Part<'_>> {
        // A world numbers its colliders from 1, as they are added.
        let place = usize::try_from(collider.0.checked_sub(1)?).ok()?;
        self.foliage.get(place).map(|&index| self.part(index))
    }

    /// The triangles that stop the camera, with no second copy.
    pub(super) fn into_solids(self) -> Vec<Triangle> {
        let Contents { mut triangles, pieces, .. } = self.contents;
        let mut kept = 0;
        for (piece, _) in pieces.into_iter().zip(self.roles).filter(|(_, role)| role.stops_camera()) {
            triangles.copy_within(piece.triangles.clone(), kept);
            kept += piece.triangles.len();
        }
        triangles.truncate(kept);
        triangles
    }

    fn part(&self, index: usize) -> Part<'_> {
        Part { contents: &self.contents, piece: &self.contents.pieces[index], role: self.roles[index] }
    }
}

impl<'a> Part<'a> {
    /// Its glTF node's or OBJ object's name; or else its [mesh's](Self::mesh); or else nothing.
    pub fn name(&self) -> &'a str {
        self.contents.name_of(self.piece)
    }

    /// Its glTF mesh's or OBJ group's name.
    pub fn mesh(&self) -> Option<&'a str> {
        self.contents.text(self.piece.mesh)
    }

    /// Its material's name.
    pub fn material(&self) -> Option<&'a str> {
        self.contents.text(self.piece.material.name)
    }

    /// What it is to the camera and the player.
    pub fn role(&self) -> Role {
        self.role
    }

    /// Whether its material is drawn from behind too.
    pub fn is_two_sided(&self) -> bool {
        self.piece.material.is_two_sided
    }

    /// In metres, with Y up. There is at least one.
    pub fn triangles(&self) -> &'a [Triangle] {
        &self.contents.triangles[self.piece.triangles.clone()]
    }
}

impl fmt::Debug for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.parts()).finish()
    }
}

impl fmt::Debug for Part<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Part")
            .field("name", &self.name())
            .field("material", &self.material())
            .field("role", &self.role)
            .field("triangles", &self.triangles().len())
            .finish()
    }
}
