//! Puts a case to a world, and compares its answer with the scene's true distances.
//!
//! Errors are measured across the gap to a solid, not along the sweep, where a glancing hit would magnify them.

use glam::{DVec3, Vec3};

use super::cases::{Case, Query};
use super::scene::widen;
use super::{Feature, Solid, Suite};
use crate::{Cache, ColliderId, Contact, Hit, Probe, Region, Sweep, World};

/// How many times the tolerance a sweep may stop short, or a reported point may stray.
const LENIENCE: f64 = 5.0;

/// The cosine of the angle by which a normal may be off.
const NORMAL_COSINE: f64 = 0.9;

type Verdict = Result<(), String>;

macro_rules! require {
    ($condition:expr, $($fault:tt)*) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($fault)*));
        }
    };
}

pub(super) struct Judge<'a> {
    suite: &'a Suite,
    world: &'a dyn World,
    parts: Vec<Solid>,
}

impl<'a> Judge<'a> {
    pub fn new(suite: &'a Suite, world: &'a dyn World) -> Self {
        Self { suite, world, parts: suite.scene().iter().flat_map(Solid::parts).collect() }
    }

    pub fn try_case(&self, case: &Case) -> Verdict {
        let admitted = self.parts.iter().filter(|part| case.filter.admits(part.owner, part.layers));
        let sees_foliage = matches!(case.query, Query::Occluders { .. });
        let from = widen(case.from);
        let truth = Truth {
            parts: admitted.filter(|part| sees_foliage || !part.foliage).collect(),
            from,
            radius: case.radius.into(),
            tolerance: self.suite.tolerance + 1e-4 + f64::from(f32::EPSILON) * from.abs().max_element(),
        };
        if !self.suite.has(Feature::Volumes) && truth.nearest(from).0 < 0.0 {
            return Ok(());
        }

        self.ask(case, &truth, None)?;
        let mut cache = Cache::default();
        let regions = [("around it", 0.0, 8.0), ("that it leaves", 0.0, 0.5), ("elsewhere", 40.0, 2.0)];
        regions.into_iter().try_for_each(|(region, offset, reach)| {
            let middle = Vec3::from(case.from) + offset;
            self.world.gather(&Region::new(middle - reach, middle + reach), &mut cache);
            self.ask(case, &truth, Some(&cache))
                .map_err(|fault| format!("after `gather` of a region {region}, {fault}"))
        })
    }

    fn ask(&self, case: &Case, truth: &Truth<'_>, cache: Option<&Cache>) -> Verdict {
        let &Case { from, radius, filter, query, .. } = case;
        let sweep = |to| Sweep { filter, cache, ..Sweep::new(from, to, radius) };
        let explain = |verdict: Verdict, query: &dyn Fn() -> String, answer: &dyn std::fmt::Debug| {
            verdict.map_err(|fault| {
                format!("{fault}\n  query:  {}, radius {radius}, {filter:?}\n  answer: {answer:?}", query())
            })
        };
        match query {
            Query::Sweep { to } | Query::Graze { to } => {
                let answer = self.world.sweep(&sweep(to)).map(|swept| swept.hit);
                let verdict = match answer {
                    Err(_) => Err("the world said that it cannot tell".into()),
                    Ok(Some(_)) if matches!(query, Query::Graze { .. }) => Err("this must be a miss".into()),
                    Ok(hit) => self.judge_hit(truth, to, hit),
                };
                explain(verdict, &|| format!("sweep from {from:?} to {to:?}"), &answer)
            }
            Query::Still { to } => {
                let answer = self.world.sweep(&Sweep { still_only: true, ..sweep(to) }).map(|swept| swept.hit);
                let parts = truth.parts.iter().copied().filter(|part| !part.moving).collect();
                let verdict = match answer {
                    Err(_) => Err("the world said that it cannot tell".into()),
                    // A world may ignore the request.
                    Ok(Some(hit)) if hit.moving => self.judge_hit(truth, to, Some(hit)),
                    Ok(hit) => self.judge_hit(&Truth { parts, ..*truth }, to, hit),
                };
                explain(verdict, &|| format!("sweep with `still_only` from {from:?} to {to:?}"), &answer)
            }
            Query::Nearest => {
                let answer = self.world.nearest(&Probe { filter, cache, ..Probe::new(from, radius) });
                explain(truth.judge_nearest(answer), &|| format!("nearest to {from:?}"), &answer)
            }
            Query::Occluders { to } => {
                let mut answer = Vec::new();
                self.world.occluders(&sweep(to), &mut |id| answer.push(id));
                answer.sort_unstable();
                answer.dedup();
                let first = self.world.sweep(&sweep(to)).ok().and_then(|swept| swept.hit);
                let verdict = truth.judge_occluders(widen(to), &answer, first);
                explain(verdict, &|| format!("occluders from {from:?} to {to:?}"), &answer)
            }
        }
    }

    fn judge_hit(&self, truth: &Truth<'_>, to: [f32; 3], hit: Option<Hit>) -> Verdict {
        truth.judge_sweep(widen(to), hit)?;
        let Some(hit) = hit.filter(|_| self.suite.moving) else { return Ok(()) };
        let stop = truth.from + (widen(to) - truth.from).normalize_or_zero() * f64::from(hit.distance);
        let mut touched =
            truth.parts.iter().filter(|part| part.distance(stop) <= truth.radius + LENIENCE * truth.tolerance);
        require!(touched.any(|part| part.moving == hit.moving), "`moving` must be {}", !hit.moving);
        Ok(())
    }
}

/// What one query can meet.
struct Truth<'a> {
    parts: Vec<&'a Solid>,
    from: DVec3,
    radius: f64,
    tolerance: f64,
}

impl Truth<'_> {
    fn judge_sweep(&self, to: DVec3, hit: Option<Hit>) -> Verdict {
        let (clearance, name) = self.nearest(self.from);
        if clearance - self.radius < -self.tolerance {
            let at_start = hit.is_some_and(|hit| hit.distance == 0.0 && hit.normal.is_none());
            require!(at_start, "the sphere starts in the {name}, so the answer must be `Hit::at_start`");
            return Ok(());
        }
        let length = self.from.distance(to);
        let travelled = hit.map_or(length, |hit| hit.distance.into());
        require!((0.0..=length + self.tolerance).contains(&travelled), "the distance must be from 0 to {length:.4}");
        let stop = self.from + (to - self.from).normalize_or_zero() * travelled;
        for part in &self.parts {
            let depth = self.radius - least_distance(part, self.from, stop);
            require!(depth <= self.tolerance, "the sphere went {depth:.4} m into the {}", part.name);
        }

        let Some(hit) = hit else { return Ok(()) };
        let (distance, nearest) = self.nearest(stop);
        let (gap, lenient) = (distance - self.radius, LENIENCE * self.tolerance);
        require!(
            gap <= lenient,
            "the sphere was stopped {gap:.4} m clear of all that it can meet (nearest: {nearest})"
        );
        if hit.normal.is_none() && clearance - self.radius <= self.tolerance {
            return Ok(());
        }
        self.judge_surface(stop, self.radius, hit.point, hit.normal)
    }

    fn judge_nearest(&self, contact: Option<Contact>) -> Verdict {
        let (distance, name) = self.nearest(self.from);
        let Some(contact) = contact else {
            require!(distance >= self.radius - self.tolerance, "it missed the {name}, at a distance of {distance:.4}");
            return Ok(());
        };
        require!(distance <= self.radius + self.tolerance, "nothing that it can find is within the radius");
        let error = (f64::from(contact.distance) - distance).abs();
        require!(error <= self.tolerance, "the nearest is the {name}, at a distance of {distance:.4}");
        if distance.abs() <= LENIENCE * self.tolerance {
            return Ok(());
        }
        self.judge_surface(self.from, distance.abs(), contact.point, contact.normal)
    }

    fn judge_surface(&self, center: DVec3, distance: f64, point: [f32; 3], normal: Option<[f32; 3]>) -> Verdict {
        let (point, lenient) = (widen(point), LENIENCE * self.tolerance);
        let on_a_solid = self.parts.iter().any(|part| part.distance(point).abs() <= lenient);
        let in_reach = (point.distance(center) - distance).abs() <= 2.0 * lenient;
        require!(
            on_a_solid && in_reach,
            "the point must be on the solid, {distance:.4} m from {center:.4}, in world space"
        );

        let Some(normal) = normal.map(widen) else { return Err("there must be a normal".into()) };
        require!((normal.length() - 1.0).abs() < 0.01, "the normal must be of unit length");
        const STEP: f64 = 1e-4;
        let mut touched =
            self.parts.iter().filter(|part| part.distance(center) <= self.nearest(center).0 + 2.0 * lenient);
        let gains =
            touched.any(|part| part.distance(center + normal * STEP) - part.distance(center) > NORMAL_COSINE * STEP);
        require!(gains, "the normal must point away from the solid, in world space");
        Ok(())
    }

    fn judge_occluders(&self, to: DVec3, found: &[ColliderId], first: Option<Hit>) -> Verdict {
        let touched = self.parts.iter().filter(|part| least_distance(part, self.from, to) < self.radius);
        let names: Vec<_> = touched.map(|part| part.name).collect();
        require!(found.len() == names.len(), "there must be one collider for each of {names:?}");
        require!(
            first.is_none_or(|hit| found.contains(&hit.collider)),
            "`sweep` has another name for the first: {first:?}"
        );
        Ok(())
    }

    fn nearest(&self, point: DVec3) -> (f64, &'static str) {
        let distances = self.parts.iter().map(|part| (part.distance(point), part.name));
        distances.min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((f64::MAX, "none"))
    }
}

/// The distance to a convex solid has one trough along a line, which this closes in on.
fn least_distance(part: &Solid, mut from: DVec3, mut to: DVec3) -> f64 {
    while from.distance(to) > 1e-6 {
        let (early, late) = (from.lerp(to, 0.49), from.lerp(to, 0.51));
        if part.distance(early) < part.distance(late) { to = late } else { from = early }
    }
    part.distance(from)
}
