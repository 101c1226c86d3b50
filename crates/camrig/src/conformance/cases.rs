//! The queries of the suite. Each name states the rule that its query tests.

use glam::Vec3;

use super::scene::SUBJECT;
use super::{Feature, Suite};
use crate::{Filter, OwnerId};

const RADIUS: f32 = 0.25;
const SCATTERED_FOR_EACH_SOLID: usize = 24;
const NOT_THE_SUBJECT: Filter<'static> = Filter { owners: &[OwnerId(7), SUBJECT], layers: u32::MAX };

#[derive(Clone, Copy)]
pub(super) enum Query {
    Sweep {
        to: [f32; 3],
    },
    /// A sweep that passes so close that the tolerance would allow a hit, and must miss all the same.
    Graze {
        to: [f32; 3],
    },
    /// A sweep that asks for still solids only.
    Still {
        to: [f32; 3],
    },
    Nearest,
    Occluders {
        to: [f32; 3],
    },
}

#[derive(Clone, Copy)]
pub(super) struct Case {
    pub name: &'static str,
    pub query: Query,
    pub from: [f32; 3],
    pub radius: f32,
    pub filter: Filter<'static>,
}

impl Case {
    fn new(name: &'static str, from: [f32; 3], query: Query) -> Self {
        Self { name, query, from, radius: RADIUS, filter: Filter::ALL }
    }

    fn radius(self, radius: f32) -> Self {
        Self { radius, ..self }
    }

    fn filter(self, filter: Filter<'static>) -> Self {
        Self { filter, ..self }
    }
}

fn sweep(name: &'static str, from: [f32; 3], to: [f32; 3]) -> Case {
    Case::new(name, from, Query::Sweep { to })
}

fn graze(name: &'static str, from: [f32; 3], to: [f32; 3]) -> Case {
    Case::new(name, from, Query::Graze { to })
}

fn still(name: &'static str, from: [f32; 3], to: [f32; 3]) -> Case {
    Case::new(name, from, Query::Still { to })
}

fn probe(name: &'static str, center: [f32; 3], radius: f32) -> Case {
    Case::new(name, center, Query::Nearest).radius(radius)
}

fn occluders(name: &'static str, from: [f32; 3], to: [f32; 3]) -> Case {
    Case::new(name, from, Query::Occluders { to })
}

/// A sweep through the place of one of the things that stand before the back wall.
fn at_the_wall(name: &'static str, x: f32) -> Case {
    sweep(name, [x, 1.5, 0.0], [x, 1.5, -6.0])
}

pub(super) fn all(suite: &Suite) -> Vec<Case> {
    let mut cases = basic(suite);
    cases.extend(Feature::ALL.iter().filter(|&&feature| suite.has(feature)).flat_map(|&feature| of_feature(feature)));
    if suite.moving {
        cases.extend(past_the_cart());
    }
    cases.extend(scattered(suite));
    cases
}

fn basic(suite: &Suite) -> Vec<Case> {
    // A world that may be off cannot tell a touch from an overlap, so it is given that much room.
    let resting = RADIUS + 1.2 * suite.tolerance as f32;
    vec![
        sweep("open space is a miss", [0.0, 2.0, 0.0], [1.0, 3.0, 3.0]),
        sweep("a wall stops the sphere, and the distance is in metres", [0.0, 3.0, 0.0], [0.0, 3.0, -8.0]),
        sweep("a floor stops the sphere", [2.0, 2.0, 2.0], [3.0, -2.0, 3.0]),
        sweep("a ceiling stops the sphere", [-8.0, 1.0, -8.0], [-8.0, 3.0, -8.0]),
        sweep("what is beyond the end is not met", [0.0, 3.0, 0.0], [0.0, 3.0, -3.7]),
        sweep("what is behind the start is not met", [0.0, 3.0, -3.5], [0.0, 3.0, 0.0]),
        sweep("the first of two solids is met", [-2.5, 3.0, 6.0], [-2.5, 3.0, -6.0]),
        sweep("the first of two solids is met", [-2.5, 3.0, -7.0], [-2.5, 3.0, 6.0]),
        sweep("a sphere meets an edge that a ray would pass", [-1.85, 3.0, 6.0], [-1.85, 3.0, 1.0]),
        sweep("a sphere meets a corner that a ray would pass", [-1.9, 4.1, 6.0], [-1.9, 4.1, 1.0]),
        sweep("a sphere passes an edge that a cube would meet", [-1.8, 4.2, 6.0], [-1.8, 4.2, 1.0]),
        sweep("an inside corner stops the sphere", [2.0, 3.0, -2.0], [6.0, 3.0, -6.0]),
        sweep("a small sphere does not slip through a seam", [0.0, 1.0, 2.0], [0.0, -2.0, 2.0]).radius(0.01),
        sweep("a large sphere is met at its own radius", [0.0, 8.0, -4.5], [0.0, 3.0, -4.5]).radius(2.0),
        sweep("a long sweep does not jump over a wall", [0.0, 3.0, -100.0], [0.0, 3.0, 100.0]),
        sweep("a sweep of no length misses in the open", [0.0, 2.0, 0.0], [0.0, 2.0, 0.0]),
        sweep("a sweep of no length meets what it overlaps", [2.0, 0.125, 2.0], [2.0, 0.125, 2.0]),
        sweep("an overlap is met at the start, going in", [2.0, 0.125, 2.0], [2.0, -2.0, 2.0]),
        sweep("an overlap is met at the start, going out", [2.0, 0.125, 2.0], [2.0, 2.0, 2.0]),
        sweep("a touch is met when moving into it", [2.0, resting, 2.0], [2.0, -2.0, 2.0]),
        graze("a touch is a miss when moving away", [2.0, resting, 2.0], [2.0, 2.0, 2.0]),
        graze("a touch is a miss when moving along it", [2.0, resting, 2.0], [3.0, resting, 5.0]),
        graze("a touch is a miss when moving over a seam", [-1.5, resting, 1.0], [2.0, resting, 1.0]),
        sweep("a touch does not hide the next solid", [2.0, resting, 0.0], [2.0, resting, -6.0]),
        still("a sweep for still solids meets one", [0.0, 3.0, 0.0], [0.0, 3.0, -8.0]),
        still("a sweep for still solids meets the first of two", [-2.5, 3.0, 6.0], [-2.5, 3.0, -6.0]),
        still("a sweep for still solids meets an overlap at the start", [2.0, 0.125, 2.0], [2.0, 2.0, 2.0]),
        probe("nothing is nearest beyond the radius", [2.0, 1.0, 2.0], 0.9),
        probe("the nearest face is found", [2.0, 0.5, 2.0], 1.0),
        probe("the nearer of two faces is found", [3.5, 3.0, -3.25], 1.0),
        probe("the nearer of two faces is found", [3.25, 3.0, -3.5], 1.0),
        probe("the nearest edge is found", [-1.7, 3.0, 4.4], 1.0),
        probe("the nearest corner is found", [-1.7, 4.2, 4.4], 1.0),
        probe("a probe is a sphere, not a cube", [-1.6, 4.4, 4.4], 0.5),
    ]
}

fn past_the_cart() -> [Case; 4] {
    let (from, to) = ([0.0, 2.75, 7.0], [0.0, 2.75, -8.0]);
    [
        sweep("a moving solid is met, and marked", from, to),
        still("a moving solid hides no still one", from, to),
        still("a start in a moving solid hides no still one", [0.0, 2.75, 6.125], to),
        probe("a probe finds a moving solid", [0.0, 2.0, 6.5], 1.0),
    ]
}

fn of_feature(feature: Feature) -> Vec<Case> {
    let layers = |layers: u32| Filter::new(&[], layers);
    match feature {
        Feature::Volumes => vec![
            sweep("a start inside a volume is met at the start", [-8.0, 4.0, -8.0], [-8.0, 4.5, -8.0]),
            sweep("a start inside a volume is met at the start", [-8.0, 4.0, -8.0], [-8.0, 9.0, -8.0]),
            probe("inside a volume the distance is negative", [-6.25, 4.5, -8.5], 0.5),
            probe("inside a volume its nearest face is found, however far", [-8.25, 4.5, -7.75], 0.25),
        ],
        Feature::Rotation => vec![sweep("a box is met as it is turned", [8.5, 6.0, 8.0], [8.5, 0.5, 8.0])],
        Feature::Curves => vec![
            sweep("a sphere is met", [-7.5, 2.25, 5.0], [-7.5, 2.25, 11.0]),
            sweep("a capsule's side is met", [-5.0, 3.0, 2.25], [-11.0, 3.0, 2.25]),
            sweep("a capsule's end is met", [-8.25, 6.0, 2.0], [-8.25, 2.0, 2.0]),
        ],
        Feature::Triangles => vec![
            sweep("a triangle is solid from the front", [1.0, 2.0, 10.0], [1.0, 2.0, 6.0]),
            sweep("a triangle is solid from the back", [1.0, 2.0, 6.0], [1.0, 2.0, 10.0]),
            sweep("a triangle is met edge on", [4.0, 2.0, 8.0], [0.0, 2.0, 8.0]),
            sweep("a small sphere does not slip between triangles", [0.0, 2.5, 6.0], [0.0, 2.5, 10.0]).radius(0.01),
            sweep("an overlap with a triangle is met at the start", [1.0, 2.0, 7.875], [1.0, 2.0, 6.0]),
            sweep("a sliver is solid", [8.1, 2.0, 0.5], [8.1, 2.0, 4.0]),
            sweep("a triangle of no area is solid", [10.1, 2.0, 0.5], [10.1, 2.0, 4.0]),
            probe("a triangle has no inside", [1.0, 2.0, 7.875], 0.5),
            probe("a triangle has no inside", [1.0, 2.0, 8.125], 0.5),
        ],
        Feature::Owners => vec![
            at_the_wall("an owned solid is met unless the filter names its owner", -3.5),
            at_the_wall("an ignored owner's solid is skipped, and hides nothing", -3.5).filter(NOT_THE_SUBJECT),
            at_the_wall("another owner's solid is met", -1.5).filter(NOT_THE_SUBJECT),
            sweep("a start in an ignored owner's solid is free", [-3.5, 1.5, -2.5], [-3.5, 1.5, -6.0])
                .filter(NOT_THE_SUBJECT),
            probe("a probe skips an ignored owner's solid", [-3.5, 1.5, -3.25], 1.0).filter(NOT_THE_SUBJECT),
        ],
        Feature::Layers => vec![
            at_the_wall("one shared layer is enough to be met", 0.5).filter(layers(0b011)),
            at_the_wall("a solid on other layers is skipped, and hides nothing", 0.5).filter(layers(0b001)),
            at_the_wall("the first layer can be left out too", -0.5).filter(layers(0b100)),
            probe("a probe skips a solid on other layers", [0.5, 1.5, -3.25], 1.0).filter(layers(0b001)),
        ],
        Feature::Foliage => vec![
            at_the_wall("foliage is skipped, and hides nothing", 2.5),
            sweep("a start in foliage is free", [2.5, 1.5, -2.5], [2.5, 1.5, -6.0]),
            probe("a probe skips foliage", [2.5, 1.5, -3.25], 1.0),
        ],
        Feature::Occluders => vec![
            occluders("nothing occludes in the open", [0.0, 2.0, 0.0], [1.0, 3.0, 3.0]),
            occluders("a pillar on the way is an occluder", [-2.5, 3.0, 6.0], [-2.5, 3.0, 1.0]),
            occluders("an occluder is found by the sphere, not a ray", [-1.85, 3.0, 6.0], [-1.85, 3.0, 1.0]),
            occluders("what is beyond the end is no occluder", [-2.5, 3.0, 6.0], [-2.5, 3.0, 4.5]),
            occluders("every occluder is reported, foliage too", [3.5, 1.5, -2.5], [-5.0, 1.5, -2.5]),
            occluders("occluders are filtered", [-5.0, 1.5, -2.5], [-2.5, 1.5, -2.5]).filter(NOT_THE_SUBJECT),
        ],
        Feature::FarFromOrigin => vec![
            sweep("a solid far from the origin is met", [4997.0, 1.0, 5000.5], [5001.0, 1.5, 5001.0]),
            probe("a solid far from the origin is found", [4999.5, 1.0, 5000.5], 1.0),
        ],
    }
}

/// Queries from all sides of each solid, at the sizes that a camera uses.
fn scattered(suite: &Suite) -> Vec<Case> {
    let mut state = 1_u32;
    let mut unit = move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 8) as f32 / (1 << 23) as f32 - 1.0
    };
    let (mut sweeps, mut probes) = (Vec::new(), Vec::new());
    for solid in suite.scene() {
        let middle = match solid.shape {
            super::Shape::Triangles(triangles) => Vec3::from(triangles[0][2]),
            _ => Vec3::from(solid.position),
        };
        for radius in [0.01, 0.16, 0.4].into_iter().cycle().take(SCATTERED_FOR_EACH_SOLID) {
            let mut near = |spread: f32| (middle + Vec3::new(unit(), unit(), unit()) * spread).to_array();
            sweeps.push(sweep("sweeps from all sides", near(3.0), near(1.0)).radius(radius));
            probes.push(probe("probes on all sides", near(2.0), 1.0 + radius));
        }
    }
    // Where solids adjoin, a world may or may not count the face between them, so these probes stay outside.
    let solids = suite.scene();
    probes.retain(|probe| solids.iter().all(|solid| solid.distance(super::scene::widen(probe.from)) > 0.0));
    [sweeps, probes].concat()
}
