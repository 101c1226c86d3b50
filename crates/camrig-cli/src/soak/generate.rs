//! Makes a whole scenario from a seed.

use std::sync::{Arc, LazyLock};

use camrig::settings::Preset;
use glam::DVec3;

use super::dice::Dice;
use super::{cameras, route, staging, standing, worlds};
use crate::exact::{Soup, widen};
use crate::house;
use crate::scenario::{Block, Event, Lens, Level, Scenario, View};
use crate::scene::{LevelMesh, Scene};
use crate::track::{Key, Track};

/// The least number of frames in a case.
pub const FRAMES_PER_CASE: u64 = 1000;

/// The built-in house's boxes, and their faces to walk on.
static HOUSE: LazyLock<(Vec<Block>, Soup)> = LazyLock::new(|| {
    let house = house::scenario();
    let faces = Scene::with_level(&house, Arc::default()).static_triangles();
    (house.boxes, Soup::new(faces.iter().map(widen).collect()))
});

/// A real level to play cases in.
#[derive(Clone, Debug)]
pub struct Site {
    /// How a saved case names it.
    pub level: Level,
    pub mesh: Arc<LevelMesh>,
}

#[derive(Clone, Debug)]
pub struct Case {
    pub scenario: Scenario,
    /// The level that the scenario names, already loaded.
    pub level: Arc<LevelMesh>,
}

impl Case {
    /// Seeds take the presets in turn. A quarter of the cases are standing poses: in the sites, or else in the house.
    /// Half of the others are in the sites too, if there are any.
    pub fn generate(seed: u64, sites: &[Site]) -> Self {
        let dice = &mut Dice::new(seed);
        let preset = Preset::ALL[(seed % Preset::ALL.len() as u64) as usize];
        let stands = dice.chance(0.25);
        let is_on_site = !sites.is_empty() && (stands || dice.chance(0.5));
        let site = is_on_site.then(|| &sites[dice.count(0..sites.len())]);
        let ground = site.map(|site| site.mesh.soup());
        let mut scenario = if stands { standing_case(dice, preset, ground) } else { harsh_case(dice, preset, ground) };
        scenario.level = site.map(|site| site.level.clone());
        Self { scenario, level: site.map(|site| site.mesh.clone()).unwrap_or_default() }
    }

    pub fn scene(&self) -> Scene {
        Scene::with_level(&self.scenario, self.level.clone())
    }
}

/// A preset as it comes, at a rate low enough for several poses.
fn standing_case(dice: &mut Dice, preset: Preset, level: Option<&Soup>) -> Scenario {
    let hz = dice.pick(&[20.0, 30.0, 30.0, 60.0]);
    let mut scenario = Scenario { hz: Some(hz), ..Scenario::new((FRAMES_PER_CASE - 1) as f64 / hz) };
    if level.is_none() {
        scenario.boxes = HOUSE.0.clone();
    }
    standing::poses(dice, level.unwrap_or(&HOUSE.1), &mut scenario);
    scenario.camera = cameras::plain(dice, preset, feet_track(&scenario).at(0.0));
    scenario
}

fn harsh_case(dice: &mut Dice, preset: Preset, level: Option<&Soup>) -> Scenario {
    let mut scenario = clock(dice);
    scenario.lens = Lens { fov: fov(dice), aspect: aspect(dice), near: dice.pick(&[0.01, 0.05, 0.1, 0.1, 0.3, 0.5]) };
    match level {
        Some(level) => scenario.subject = route::walk(dice, scenario.duration, level),
        None => make_world(dice, &mut scenario),
    }
    route::pose(dice, &mut scenario.subject);
    scenario.camera = cameras::camera(dice, preset, feet_track(&scenario).at(0.0));
    add_action(dice, &mut scenario);
    scenario
}

fn feet_track(scenario: &Scenario) -> Track<DVec3> {
    Track::new(DVec3::ZERO, &scenario.subject, |key, before| Key {
        t: key.t,
        value: key.position.map_or(before, DVec3::from),
        teleport: key.teleport,
    })
}

/// Steady rates, and uneven ones with stalls and frames of no time.
fn clock(dice: &mut Dice) -> Scenario {
    let steps: Vec<f64> = if dice.chance(0.5) {
        vec![1.0 / dice.pick(&[20.0, 30.0, 60.0, 60.0, 144.0, 240.0])]
    } else {
        let step = |index, dice: &mut Dice| match dice.count(0..20) {
            0 | 1 if index > 0 => 0.0,
            2 => dice.within(0.1..0.6),
            _ => dice.scale(0.002..0.05),
        };
        (0..dice.count(3..30)).map(|index| step(index, dice)).collect()
    };
    let duration = steps.iter().cycle().take(FRAMES_PER_CASE as usize - 1).sum();
    Scenario { frame_times: Some(steps), ..Scenario::new(duration) }
}

/// The ends of a range are where faults live, so each is taken one time in ten.
fn fov(dice: &mut Dice) -> f64 {
    dice.within(-7.5..167.5).clamp(10.0, 150.0)
}

fn aspect(dice: &mut Dice) -> f64 {
    dice.scale(0.21..7.7).clamp(0.3, 5.4)
}

fn make_world(dice: &mut Dice, scenario: &mut Scenario) {
    let far = dice.pick(&[0.0, 0.0, 0.0, 300.0, 5000.0]);
    let center = dice.offset(far);
    let reach = match dice.count(0..20) {
        0 => {
            scenario.boxes = HOUSE.0.clone();
            scenario.subject = route::walk(dice, scenario.duration, &HOUSE.1);
            return;
        }
        1..10 => {
            worlds::soup(dice, center, scenario);
            DVec3::splat(worlds::REACH)
        }
        10..15 => {
            worlds::clutter(dice, center, scenario);
            DVec3::new(worlds::REACH, 0.3, worlds::REACH)
        }
        _ => {
            worlds::squeeze(dice, center, scenario);
            DVec3::splat(dice.scale(0.02..2.0))
        }
    };
    scenario.subject = route::roam(dice, scenario.duration, center, reach);
}

/// All that happens round the subject as it goes.
fn add_action(dice: &mut Dice, scenario: &mut Scenario) {
    let duration = scenario.duration;
    let feet = feet_track(scenario);
    let subject_at = |t: f64| feet.at(t);
    if dice.chance(0.5) {
        worlds::movers(dice, subject_at, scenario);
        scenario.subject[0].platform = dice.maybe(0.15, |_| "mover 0".to_owned());
    }
    match dice.count(0..10) {
        0 => {}
        1..4 => scenario.input = route::input(dice, duration),
        _ => scenario.orbit = route::orbit(dice, duration),
    }
    scenario.target = route::target(dice, duration, subject_at);
    if dice.chance(0.5) {
        scenario.events = dice.times(duration, 0.2..6.0).into_iter().map(|t| change(dice, t, subject_at(t))).collect();
    }
    if dice.chance(0.4) {
        scenario.events.extend(staging::kicks(dice, duration));
    }
    if dice.chance(0.3) {
        scenario.shots = staging::shots(dice, duration, subject_at);
    }
    if dice.chance(0.4) {
        scenario.actors = cameras::actors(dice, duration, &subject_at);
    }
    if dice.chance(0.3) {
        cameras::add_setup(dice, &subject_at, scenario);
    }
    if scenario.subject[0].span.is_some() {
        scenario.camera.insert("authored_span".to_owned(), 1.8.into());
    }
}

/// A resize, a zoom, or a blend to another preset, which may interrupt the last.
fn change(dice: &mut Dice, t: f64, feet: DVec3) -> Event {
    let preset = dice.pick(Preset::ALL);
    let camera = dice.maybe(0.4, |dice| cameras::camera(dice, preset, feet));
    Event {
        t,
        fov: dice.maybe(0.3, fov),
        aspect: dice.maybe(0.3, aspect),
        wheel: dice.maybe(0.2, |dice| dice.about(8.0)),
        view: dice.maybe(0.1, |dice| dice.pick(&[View::Behind, View::Behind, View::InHead, View::LookDown, View::Map])),
        swap_shoulder: dice.chance(0.2),
        blend: camera.as_ref().and_then(|_| dice.maybe(0.85, |dice| dice.scale(0.05..2.0))),
        camera,
        ..Event::default()
    }
}
