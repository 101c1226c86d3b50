//! Cells and portals as a level's author gives them.

/// A room, or the outdoors.
#[derive(Clone, Debug, PartialEq)]
pub struct Cell {
    pub(crate) name: String,
    pub(crate) hulls: Vec<Vec<[f32; 3]>>,
    pub(crate) triangles: Vec<[[f32; 3]; 3]>,
    pub(crate) parts: Vec<String>,
    pub(crate) outdoor: bool,
}

impl Cell {
    /// A room. Give it its shape with [`hull`](Self::hull) or [`cuboid`](Self::cuboid).
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), hulls: Vec::new(), triangles: Vec::new(), parts: Vec::new(), outdoor: false }
    }

    /// The outdoors. With no hull, it is everywhere that no other cell is.
    pub fn outdoors(name: impl Into<String>) -> Self {
        Self { outdoor: true, ..Self::new(name) }
    }

    /// Adds the convex hull of some points to the cell. An L-shaped room is two hulls.
    #[must_use]
    pub fn hull(mut self, points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Self {
        self.hulls.push(arrays(points));
        self
    }

    /// Adds the axis-aligned box between two opposite corners to the cell.
    #[must_use]
    pub fn cuboid(self, min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> Self {
        let ends = [min.into(), max.into()];
        self.hull((0..8).map(|corner| [0, 1, 2].map(|axis| ends[corner >> axis & 1][axis])))
    }

    /// Adds triangles for a renderer to get back from [`CellGraph::triangles`](crate::CellGraph::triangles). They play
    /// no part in visibility.
    #[must_use]
    pub fn triangles(mut self, triangles: impl IntoIterator<Item = [[f32; 3]; 3]>) -> Self {
        self.triangles.extend(triangles);
        self
    }

    /// Adds names of meshes for a renderer to get back from [`CellGraph::parts`](crate::CellGraph::parts).
    #[must_use]
    pub fn parts(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.parts.extend(names.into_iter().map(Into::into));
        self
    }
}

/// An opening between two cells: a doorway, a window, a hatch.
#[derive(Clone, Debug, PartialEq)]
pub struct Portal {
    pub(crate) name: Option<String>,
    pub(crate) cells: [String; 2],
    pub(crate) polygon: Vec<[f32; 3]>,
    pub(crate) reciprocal: Option<Vec<[f32; 3]>>,
}

impl Portal {
    /// Joins two cells, by name. The polygon is flat and convex, and runs counter-clockwise as seen from `first`.
    pub fn new(
        first: impl Into<String>,
        second: impl Into<String>,
        polygon: impl IntoIterator<Item = impl Into<[f32; 3]>>,
    ) -> Self {
        Self { name: None, cells: [first.into(), second.into()], polygon: arrays(polygon), reciprocal: None }
    }

    /// Gives the opening another outline on the second cell's side, wound either way. Sight must pass through both.
    #[must_use]
    pub fn reciprocal(self, polygon: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Self {
        Self { reciprocal: Some(arrays(polygon)), ..self }
    }

    /// Names the portal, so that [`CellGraph::portal`](crate::CellGraph::portal) can find it for a door to close.
    #[must_use]
    pub fn named(self, name: impl Into<String>) -> Self {
        Self { name: Some(name.into()), ..self }
    }
}

fn arrays(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Vec<[f32; 3]> {
    points.into_iter().map(Into::into).collect()
}
