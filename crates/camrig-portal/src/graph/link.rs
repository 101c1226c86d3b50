//! Checks a portal against its cells, and turns it into a way through in each direction.

use std::collections::HashMap;

use camrig::CellId;
use glam::DVec3;

use super::node::Node;
use crate::geometry::{Polygon, mean};
use crate::tolerance::{HAIR, MISPLACED, REACH, THICKEST_WALL, touch};
use crate::{Error, Portal};

/// Names a portal: its place in the list that the graph was built from, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct PortalId(pub u32);

/// One direction of a portal. Both polygons face the cell that it leads from.
#[derive(Clone, Debug)]
pub struct Link {
    pub portal: PortalId,
    pub from: CellId,
    pub to: CellId,
    pub near: Polygon,
    /// `None` for an exact match.
    pub far: Option<Polygon>,
    /// How far `far` is behind `near`.
    pub thickness: f64,
    /// How far from the polygons the cells really begin.
    pub slack: f64,
    /// The rounding to allow for here.
    pub touch: f64,
    /// The polygon to seal or punch, if the link leads out of doors or into them.
    pub cover: Option<Box<[DVec3]>>,
}

impl Link {
    pub fn far_side(&self) -> &Polygon {
        self.far.as_ref().unwrap_or(&self.near)
    }

    /// Whether a sphere reaches into the opening, where it cannot be said to be in just one of the two cells.
    #[inline]
    pub fn meets(&self, center: DVec3, radius: f64) -> bool {
        let (distance, margin) = (self.near.plane.distance(center), radius + self.touch);
        distance <= self.slack + margin
            && -distance <= self.thickness + self.slack + margin
            && (self.near.spans(center, margin) || self.far.as_ref().is_some_and(|far| far.spans(center, margin)))
    }

    fn reversed(&self) -> Self {
        let far = self.far.as_ref().map(|_| self.near.reversed());
        Self { from: self.to, to: self.from, near: self.far_side().reversed(), far, ..self.clone() }
    }

    fn shifted(&self, distance: f64) -> Self {
        let far = self.far.as_ref().map(|far| far.shifted(distance));
        Self { near: self.near.shifted(distance), far, ..self.clone() }
    }

    /// The far polygon, so that the reveal of a thick wall is in front of it. In a thin wall, only the part that is
    /// open from both sides: the rest would fight the wall for depth.
    fn with_cover(self) -> Self {
        let cover = match &self.far {
            Some(far) if self.thickness < MISPLACED => self.near.part_of(far).into(),
            _ => self.far_side().corners.clone(),
        };
        Self { cover: Some(cover), ..self }
    }
}

/// Adds the links of one portal. One with no area has none.
pub fn add(
    links: &mut Vec<Link>,
    id: PortalId,
    portal: &Portal,
    nodes: &[Node],
    names: &HashMap<String, CellId>,
) -> Result<(), Error> {
    let find = |name: &String| names.get(name).copied().ok_or_else(|| Error::new(format!("no cell is named {name:?}")));
    let (from, to) = (find(&portal.cells[0])?, find(&portal.cells[1])?);
    if from == to {
        return Err(Error::new("it must join two different cells"));
    }
    let Some((near, far)) = polygons(portal)? else { return Ok(()) };
    let thickness = far.as_ref().map_or(0.0, |far| near.plane.distance(far.center()).abs());
    if thickness > THICKEST_WALL {
        return Err(Error::new(format_args!("its reciprocal is too far from its polygon: over {THICKEST_WALL} m")));
    }

    let (first, second) = (&nodes[from.0 as usize], &nodes[to.0 as usize]);
    let fits = [Fit::of(first, &near)?, Fit::of(second, &far.as_ref().unwrap_or(&near).reversed())?];
    if fits.iter().flatten().map(|fit| fit.is_behind).reduce(|a, b| a && b) == Some(true) {
        return Err(Error::new(format_args!(
            "it is wound clockwise as seen from {:?}: reverse its corners, or swap its cells",
            first.name
        )));
    }
    let slack = fits.iter().flatten().map(|fit| fit.gap.abs()).fold(0.0, f64::max).min(REACH);
    let touch = 2.0 * touch(near.center().abs().max_element());
    let link = Link { portal: id, from, to, near, far, thickness, slack, touch, cover: None };

    // Either the portal or the hulls may be where the wall really is, so sight passes through both.
    let twin = misplacement(fits).map(|distance| link.shifted(distance));
    let back = link.reversed();
    let is_exit = first.outdoor != second.outdoor;
    links.extend([link, back].map(|link| if is_exit { link.with_cover() } else { link }));
    links.extend(twin.into_iter().flat_map(|twin| [twin.reversed(), twin]));
    Ok(())
}

/// The polygon, and the reciprocal turned to face the same way.
fn polygons(portal: &Portal) -> Result<Option<(Polygon, Option<Polygon>)>, Error> {
    let near = Polygon::new(&portal.polygon).map_err(|error| error.at("polygon"))?;
    let Some(reciprocal) = &portal.reciprocal else { return Ok(near.map(|near| (near, None))) };
    let far = Polygon::new(reciprocal).map_err(|error| error.at("reciprocal"))?;
    Ok(near.zip(far).map(|(near, far)| {
        let far = if far.plane.normal.dot(near.plane.normal) < 0.0 { far.reversed() } else { far };
        (near, Some(far))
    }))
}

/// How a room lies against a polygon that should face it.
#[derive(Clone, Copy)]
struct Fit {
    /// How far in front of the polygon the room begins. Negative if the polygon is inside it.
    gap: f64,
    /// Whether the room is on the wrong side.
    is_behind: bool,
}

impl Fit {
    /// The outdoors fits anything, and gives `None`.
    fn of(node: &Node, polygon: &Polygon) -> Result<Option<Self>, Error> {
        if node.outdoor {
            return Ok(None);
        }
        let fits = node.hulls.iter().filter_map(|hull| {
            let part = hull.part_of(&polygon.corners, REACH + HAIR);
            let middle = (!part.is_empty()).then(|| mean(&part))?;
            let gap = hull.entry(middle, polygon.plane.normal).unwrap_or_else(|| hull.distance(middle).max(0.0));
            Some(Self { gap, is_behind: polygon.plane.distance(hull.center) < -MISPLACED })
        });
        let best = fits.min_by(|a, b| a.is_behind.cmp(&b.is_behind).then(a.gap.abs().total_cmp(&b.gap.abs())));
        let too_far = || Error::new(format_args!("it is too far from cell {:?}: over {REACH} m", node.name));
        best.map(Some).ok_or_else(too_far)
    }
}

/// How far along its normal a portal would have to move to lie on its wall, if it is a little off it.
fn misplacement([first, second]: [Option<Fit>; 2]) -> Option<f64> {
    let (front, back) = (first.map(|fit| fit.gap), second.map(|fit| -fit.gap));
    let (front, back) = (front.or(back)?, back.or(front)?);
    let distance = 0f64.clamp(front.min(back), front.max(back));
    (HAIR..=MISPLACED).contains(&distance.abs()).then_some(distance)
}
