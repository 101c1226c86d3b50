//! Making a route, a slice in each frame: search, pull taut, round off.

use glam::Vec3;

use super::NoWay;
use super::band::Band;
use super::scout::Scout;
use super::search::{Search, Trees};
use crate::settings::DirectorSettings;
use crate::world::scene::Spot;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Chore {
    PullFromStart,
    PullFromEnd,
    /// The same, without coming any closer to solids.
    PullLoosely,
    Relax,
}
use Chore::{PullFromEnd, PullFromStart, PullLoosely, Relax};

const AFTER_SEARCH: &[Chore] = &[PullFromStart, PullFromEnd, PullFromStart, PullFromEnd, Relax, Relax, Relax];
const AFTER_DRIFT: &[Chore] = &[PullLoosely, Relax, Relax];

#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    search: Option<Search>,
    /// What the search found, once it has.
    band: Band,
    chores: &'static [Chore],
    radius: f32,
    spent: u32,
}

impl Plan {
    pub fn new(radius: f32) -> Self {
        Self { search: None, band: Band::default(), chores: AFTER_SEARCH, radius, spent: 0 }
    }

    /// For a goal that has moved: starts from what is left of the route in use.
    pub fn extending(route: &Band, behind: f32, radius: f32) -> Self {
        Self { band: route.beyond(behind), chores: AFTER_DRIFT, ..Self::new(radius) }
    }

    pub fn shift(&mut self, shift: Vec3) {
        self.band.shift(shift);
        if let Some(search) = &mut self.search {
            search.origin += shift;
        }
    }

    /// Spends one frame's queries, and gives the route once it is ready. When it is `late`, the search gets no more.
    pub fn advance(
        &mut self,
        scout: &mut Scout<'_, '_>,
        trees: &mut Trees,
        ends: [Spot; 2],
        detour: f32,
        settings: &DirectorSettings,
        late: bool,
    ) -> Result<Option<Band>, NoWay> {
        let (before, left) = (scout.scene.queries, settings.max_queries.saturating_sub(self.spent));
        scout.allow(settings.queries_per_frame);
        scout.radius = scout.radius.min(self.radius);
        if !self.band.is_empty() && !self.band.attach(scout, ends) {
            *self = Self { spent: self.spent, ..Self::new(scout.radius) };
        }
        if self.band.is_empty() {
            let is_last = late || left <= settings.queries_per_frame;
            if let Some(band) = self.look(scout, trees, ends, detour, is_last)? {
                (self.band, self.search) = (band, None);
            }
        }
        while let (Some((&chore, rest)), false) = (self.chores.split_first(), self.band.is_empty()) {
            self.band.subdivide(scout.spacing);
            if !scout.can_afford(self.band.queries_for_a_chore()) {
                break;
            }
            match chore {
                PullFromStart => self.band.pull(scout, scout.radius),
                PullFromEnd => self.band.backward(|band| band.pull(scout, scout.radius)),
                PullLoosely => self.band.backward(|band| band.pull(scout, (0.7 * scout.comfort).max(scout.radius))),
                Relax => self.band.relax(scout),
            }
            self.chores = rest;
        }
        self.spent = self.spent.saturating_add(scout.scene.queries - before);
        Ok((self.chores.is_empty() && self.band.joins(ends)).then_some(self.band))
    }

    fn look(
        &mut self,
        scout: &mut Scout<'_, '_>,
        trees: &mut Trees,
        ends: [Spot; 2],
        detour: f32,
        is_last: bool,
    ) -> Result<Option<Band>, NoWay> {
        self.search.take_if(|search| !search.owns(trees));
        let search = self.search.get_or_insert_with(|| Search::new(trees, ends, detour));
        let is_over = search.grow(scout, trees) || is_last;
        if is_over { search.band(trees).map(Some).ok_or(NoWay) } else { Ok(None) }
    }
}
