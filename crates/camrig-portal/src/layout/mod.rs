//! Cells and portals from meshes that a designer has named.

mod contents;
#[cfg(feature = "files")]
mod json;
mod openings;
mod rooms;

use std::collections::{HashMap, HashSet};

use camrig_mesh::{Marker, Triangle};

use self::openings::Opening;
use crate::geometry::check_points;
use crate::{Cell, CellGraph, Error, Portal};

/// The cells and portals that a level's named meshes mark out.
///
/// | A mesh named | Is |
/// |---|---|
/// | `hall-room` | A convex volume of the cell `hall`. `hall-room.001` adds another, as for an L-shaped room. |
/// | `door-portal` | The portal `door`: a flat shape or a thin box in an opening, wound either way. |
/// | anything else | Scenery, which is listed in the [parts](CellGraph::parts) of each cell that it touches. |
///
/// See [`Marker`] for the names. A portal with a room on one side only leads to a cell named `outdoors`.
#[derive(Clone, Debug)]
pub struct Layout {
    graph: CellGraph,
    #[cfg_attr(not(feature = "files"), expect(dead_code))]
    source: (Vec<Cell>, Vec<Portal>),
    warnings: Vec<String>,
}

/// All the meshes that have one name.
struct Object<'a> {
    name: &'a str,
    meshes: Vec<&'a [Triangle]>,
}

impl Layout {
    /// Takes every mesh of a level, with its object's name, in the world's space. Several may share a name.
    ///
    /// # Errors
    /// If no mesh is a room, a room is flat or has over 256 corners, or a portal has no area or leads to no room; and
    /// as [`CellGraph::new`]. The message names the mesh.
    pub fn from_meshes<'a>(meshes: impl IntoIterator<Item = (&'a str, &'a [Triangle])>) -> Result<Self, Error> {
        let objects = by_name(meshes);
        let mut warnings = Vec::new();
        let mut cells = rooms_of(&objects, &mut warnings)?;
        let rooms = CellGraph::new(cells.clone(), [])?;

        let outdoors = unused_name("outdoors", |name| rooms.cell(name).is_some());
        let portals = portals_of(&objects, &rooms, &outdoors, &mut warnings)?;
        if portals.iter().any(|portal| portal.cells[1] == outdoors) {
            cells.push(Cell::outdoors(outdoors));
        }
        let joined: HashSet<&String> = portals.iter().flat_map(|portal| &portal.cells).collect();
        for cell in cells.iter().filter(|cell| cells.len() > 1 && !joined.contains(&cell.name)) {
            warnings.push(format!("no portal leads to the room {:?}", cell.name));
        }

        for object in objects.iter().filter(|object| !object.name.is_empty() && Marker::of(object.name).is_none()) {
            for index in contents::cells_touched(&rooms, object.meshes.iter().copied().flatten()) {
                cells.get_mut(index).into_iter().for_each(|cell| cell.parts.push(object.name.to_owned()));
            }
        }
        Ok(Self { graph: CellGraph::new(cells.clone(), portals.clone())?, source: (cells, portals), warnings })
    }

    /// What the designer may not have meant, such as a room that is not convex.
    pub fn warnings(&self) -> &[String] {
        &self.warnings
    }

    /// The cells and portals, ready to flood.
    pub fn into_graph(self) -> CellGraph {
        self.graph
    }

    /// The text of a cells file.
    #[cfg(feature = "files")]
    pub fn to_json(&self) -> String {
        json::write(&self.source.0, &self.source.1)
    }
}

/// In the order in which each name first comes.
fn by_name<'a>(meshes: impl IntoIterator<Item = (&'a str, &'a [Triangle])>) -> Vec<Object<'a>> {
    let (mut objects, mut places) = (Vec::new(), HashMap::new());
    for (name, triangles) in meshes {
        let place = *places.entry(name).or_insert(objects.len());
        if place == objects.len() {
            objects.push(Object { name, meshes: Vec::new() });
        }
        objects[place].meshes.push(triangles);
    }
    objects
}

fn rooms_of(objects: &[Object<'_>], warnings: &mut Vec<String>) -> Result<Vec<Cell>, Error> {
    let (mut cells, mut places) = (Vec::new(), HashMap::new());
    for object in objects {
        let Some(Marker::Room(name)) = Marker::of(object.name) else { continue };
        let room = rooms::hulls(&object.meshes).map_err(|error| error.at(format_args!("{:?}", object.name)))?;
        if !room.is_convex {
            warnings.push(format!(
                "{:?} is not convex, so its hull is used: split it into several meshes of that name",
                object.name
            ));
        }
        let place = *places.entry(name).or_insert(cells.len());
        if place == cells.len() {
            cells.push(Cell::new(name));
        }
        cells[place].hulls.extend(room.hulls);
    }
    if cells.is_empty() {
        return Err(Error::new("no mesh is named NAME-room: fill each room with a box, and name it so"));
    }
    Ok(cells)
}

fn portals_of(
    objects: &[Object<'_>],
    rooms: &CellGraph,
    outdoors: &str,
    warnings: &mut Vec<String>,
) -> Result<Vec<Portal>, Error> {
    let mut portals = Vec::new();
    let mut taken = HashSet::new();
    // A name with no number sorts before its copies, and so gets the plain name.
    let mut objects: Vec<_> = objects.iter().collect();
    objects.sort_by_key(|object| object.name);
    for object in objects {
        let Some(Marker::Portal(stem)) = Marker::of(object.name) else { continue };
        let blame = |error: Error| error.at(format_args!("{:?}", object.name));
        let triangles = object.meshes.concat();
        check_points(triangles.as_flattened()).map_err(blame)?;
        for Opening { first, second, polygon, reciprocal, beyond } in
            openings::find(rooms, &triangles).map_err(blame)?
        {
            let name_of = |cell| rooms.name(cell).unwrap_or_default();
            if let Some((room, distance)) = beyond {
                warnings.push(format!(
                    "{:?} leads outdoors, but the room {:?} is {distance:.1} m beyond it: if it leads there, make it a \
                     box as thick as the wall",
                    object.name,
                    name_of(room)
                ));
            }
            let copy_number = &object.name.trim()[stem.len() + "-portal".len()..];
            let wanted = if taken.contains(stem) { format!("{stem}{copy_number}") } else { stem.to_owned() };
            let name = unused_name(&wanted, |name| taken.contains(name));
            taken.insert(name.clone());
            let portal = Portal::new(name_of(first), second.map_or(outdoors, name_of), polygon);
            portals.push(Portal { reciprocal, ..portal.named(name) });
        }
    }
    Ok(portals)
}

/// The name itself if it is free, or else `name#2`, `name#3` and so on.
fn unused_name(name: &str, is_taken: impl Fn(&str) -> bool) -> String {
    let mut candidates = [name.to_owned()].into_iter().chain((2_u64..).map(|number| format!("{name}#{number}")));
    candidates.find(|candidate| !is_taken(candidate)).unwrap_or_default()
}
