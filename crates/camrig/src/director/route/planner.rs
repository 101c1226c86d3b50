//! Making a route, a slice in each frame: search, shortcut, round off.

use glam::Vec3;

use super::NoWay;
use super::elastic_band::ElasticBand;
use super::rrt_connect::{RrtConnect, Trees};
use super::sweeper::Sweeper;
use crate::settings::DirectorSettings;
use crate::world::scene::Spot;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Pass {
    ShortcutFromStart,
    ShortcutFromEnd,
    /// The same, without coming any closer to solids.
    ShortcutWidely,
    Relax,
}
use Pass::{Relax, ShortcutFromEnd, ShortcutFromStart, ShortcutWidely};

const AFTER_SEARCH: &[Pass] =
    &[ShortcutFromStart, ShortcutFromEnd, ShortcutFromStart, ShortcutFromEnd, Relax, Relax, Relax];
const AFTER_DRIFT: &[Pass] = &[ShortcutWidely, Relax, Relax];

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Planner {
    search: Option<RrtConnect>,
    /// What the search found, once it has.
    band: ElasticBand,
    /// It began from the route in use, and not from a search.
    extends: bool,
    passes_done: usize,
    radius: f32,
    spent: u32,
}

impl Planner {
    pub fn new(radius: f32) -> Self {
        Self { search: None, band: ElasticBand::default(), extends: false, passes_done: 0, radius, spent: 0 }
    }

    /// For a goal that has moved: starts from what is left of the route in use.
    pub fn extending(route: &ElasticBand, behind: f32, radius: f32) -> Self {
        Self { band: route.beyond(behind), extends: true, ..Self::new(radius) }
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
        sweeper: &mut Sweeper<'_, '_>,
        trees: &mut Trees,
        ends: [Spot; 2],
        detour: f32,
        settings: &DirectorSettings,
        late: bool,
    ) -> Result<Option<ElasticBand>, NoWay> {
        let (before, left) = (sweeper.scene.queries, settings.max_queries.saturating_sub(self.spent));
        sweeper.allow(settings.queries_per_frame);
        sweeper.radius = sweeper.radius.min(self.radius);
        if !self.band.is_empty() && !self.band.attach(sweeper, ends) {
            *self = Self { spent: self.spent, ..Self::new(sweeper.radius) };
        }
        if self.band.is_empty() {
            let is_last = late || left <= settings.queries_per_frame;
            if let Some(band) = self.search(sweeper, trees, ends, detour, is_last)? {
                (self.band, self.search) = (band, None);
            }
        }
        while let (Some(pass), false) = (self.next_pass(), self.band.is_empty()) {
            self.band.subdivide(sweeper.spacing);
            if !sweeper.can_afford(self.band.queries_for_a_pass()) {
                break;
            }
            match pass {
                ShortcutFromStart => self.band.shortcut(sweeper, sweeper.radius),
                ShortcutFromEnd => self.band.backward(|band| band.shortcut(sweeper, sweeper.radius)),
                ShortcutWidely => {
                    self.band.backward(|band| band.shortcut(sweeper, (0.7 * sweeper.clearance).max(sweeper.radius)))
                }
                Relax => self.band.relax(sweeper),
            }
            self.passes_done += 1;
        }
        self.spent = self.spent.saturating_add(sweeper.scene.queries - before);
        Ok((self.next_pass().is_none() && self.band.joins(ends)).then_some(self.band))
    }

    fn next_pass(&self) -> Option<Pass> {
        let passes = if self.extends { AFTER_DRIFT } else { AFTER_SEARCH };
        passes.get(self.passes_done).copied()
    }

    fn search(
        &mut self,
        sweeper: &mut Sweeper<'_, '_>,
        trees: &mut Trees,
        ends: [Spot; 2],
        detour: f32,
        is_last: bool,
    ) -> Result<Option<ElasticBand>, NoWay> {
        self.search.take_if(|search| !search.owns(trees));
        let search = self.search.get_or_insert_with(|| RrtConnect::new(trees, ends, detour));
        let is_over = search.grow(sweeper, trees) || is_last;
        if is_over { search.band(trees).map(Some).ok_or(NoWay) } else { Ok(None) }
    }
}
