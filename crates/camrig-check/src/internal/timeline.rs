//! What a scenario says at each frame, with no geometry and no camera.

use glam::{DQuat, DVec2, DVec3};

pub use crate::internal::scenario::{END_SLACK, frame_times};
use crate::internal::scenario::{Event, Scenario};
use crate::internal::scene::SceneBox;
use crate::internal::track::{self, Between, Key, Track};

/// All that a camera is told about one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cue {
    pub index: usize,
    pub t: f64,
    pub dt: f64,
    /// The time of the frame before: −∞ on the first.
    pub before: f64,
    pub feet: DVec3,
    pub facing_degrees: f64,
    /// Of unit length.
    pub up: DVec3,
    pub airborne: bool,
    /// The normal of the ground.
    pub ground: Option<DVec3>,
    pub span: Option<f64>,
    pub platform: Option<Platform>,
    /// The subject or the orbit has jumped since the frame before.
    pub teleported: bool,
    /// The second actor.
    pub target: Option<DVec3>,
    /// None if the scenario has no `orbit` track.
    pub orbit: Option<Orbit>,
    pub controls: Controls,
    pub fov_degrees: f64,
    pub aspect: f64,
}

impl Cue {
    /// The way that the subject faces: its yaw, carried along the shortest turn from +Y to its up.
    pub fn forward(&self) -> DVec3 {
        DQuat::from_rotation_arc(DVec3::Y, self.up)
            * DQuat::from_rotation_y(self.facing_degrees.to_radians())
            * -DVec3::Z
    }

    /// Those of `items`, which are in order of time, that fall on this frame.
    pub fn due<'a, T>(&self, items: &'a [T], time: impl Fn(&T) -> f64) -> &'a [T] {
        track::due(items, time, self.before, self.t)
    }
}

/// The player's chosen view, in degrees and metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Orbit {
    pub yaw: f64,
    pub pitch: f64,
    pub distance: f64,
}

impl Default for Orbit {
    fn default() -> Self {
        Self { yaw: 0.0, pitch: 0.0, distance: 4.0 }
    }
}

impl Orbit {
    /// The rotation of a camera at these angles, with +Y up.
    pub fn rotation(&self) -> DQuat {
        DQuat::from_rotation_y(self.yaw.to_radians()) * DQuat::from_rotation_x(-self.pitch.to_radians())
    }
}

impl Between for Orbit {
    fn between(self, next: Self, share: f64) -> Self {
        Self {
            yaw: self.yaw.between(next.yaw, share),
            pitch: self.pitch.between(next.pitch, share),
            distance: self.distance.between(next.distance, share),
        }
    }
}

/// The box that carries the subject.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Platform {
    /// Which of the scenario's boxes it is.
    pub index: usize,
    pub center: DVec3,
    pub yaw_degrees: f64,
    pub tilt_degrees: [f64; 2],
}

/// What the player holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// Counts a second.
    pub mouse: DVec2,
    pub stick: DVec2,
    /// Look right, look up, and zoom in.
    pub keys: DVec3,
    pub paused: bool,
}

impl Between for Controls {}

#[derive(Clone, Copy, Debug)]
struct Actor {
    position: DVec3,
    facing: f64,
    up: DVec3,
    airborne: bool,
    ground: Option<DVec3>,
    span: Option<f64>,
    platform: Option<usize>,
    present: bool,
}

impl Between for Actor {
    fn between(self, next: Self, share: f64) -> Self {
        Self {
            position: self.position.between(next.position, share),
            facing: self.facing.between(next.facing, share),
            up: self.up.between(next.up, share),
            ..self
        }
    }
}

#[derive(Clone, Copy, Debug)]
struct Screen {
    fov: f64,
    aspect: f64,
}

impl Between for Screen {}

/// A scenario's tracks, ready to be read frame by frame.
#[derive(Clone, Debug)]
pub struct Timeline {
    duration: f64,
    times: Vec<f64>,
    subject: Track<Actor>,
    target: Track<Actor>,
    orbit: Option<Track<Orbit>>,
    controls: Track<Controls>,
    screen: Track<Screen>,
    /// The scenario's boxes, if any is a platform.
    boxes: Vec<SceneBox>,
}

/// A scenario's events in order of time, and in the file's order at any one time.
pub fn sorted_events(scenario: &Scenario) -> Vec<Event> {
    let mut events = scenario.events.clone();
    events.sort_by(|a, b| a.t.total_cmp(&b.t));
    events
}

impl Timeline {
    pub fn new(scenario: &Scenario) -> Self {
        let nobody = Actor {
            position: DVec3::ZERO,
            facing: 0.0,
            up: DVec3::Y,
            airborne: false,
            ground: None,
            span: None,
            platform: None,
            present: false,
        };
        let boxes = scenario.boxes_by_name();
        let named = |name: &String| boxes.get(name.as_str()).map(|indices| indices[0]);
        let subject = Track::new(nobody, &scenario.subject, |key, before| {
            let value = Actor {
                position: key.position.map_or(before.position, DVec3::from),
                facing: key.facing.unwrap_or(before.facing),
                up: key.up.map_or(before.up, |up| DVec3::from(up).normalize_or(DVec3::Y)),
                airborne: key.airborne.unwrap_or(before.airborne),
                ground: key.ground.map(DVec3::from).or(before.ground),
                span: key.span.or(before.span),
                platform: key.platform.as_ref().map_or(before.platform, named),
                present: true,
            };
            Key { t: key.t, value, teleport: key.teleport }
        });
        let target =
            Track::new(Actor { present: !scenario.target.is_empty(), ..nobody }, &scenario.target, |key, before| {
                let position = key.position.map_or(before.position, DVec3::from);
                let value = Actor { position, present: key.present.unwrap_or(before.present), ..before };
                Key { t: key.t, value, teleport: key.teleport }
            });
        let rides = scenario.subject.iter().any(|key| key.platform.is_some());
        Self {
            duration: scenario.duration,
            times: frame_times(scenario).take(crate::internal::limits::FRAMES).collect(),
            subject,
            target,
            orbit: (!scenario.orbit.is_empty()).then(|| orbit_track(scenario)),
            controls: controls_track(scenario),
            screen: screen_track(scenario),
            boxes: if rides { scenario.boxes.iter().map(SceneBox::new).collect() } else { Vec::new() },
        }
    }

    /// The number of frames. There is always one.
    #[expect(clippy::len_without_is_empty)]
    pub fn len(&self) -> usize {
        self.times.len()
    }

    pub fn cues(&self) -> impl ExactSizeIterator<Item = Cue> {
        (0..self.len()).map(|index| self.cue(index))
    }

    /// What would be told this many seconds after a cue, unless that is past the end or the subject jumps first.
    pub fn later(&self, cue: &Cue, seconds: f64) -> Option<Cue> {
        let t = cue.t + seconds;
        (t <= self.duration && !self.subject.jumps(cue.t, t)).then(|| self.cue_at(cue.index + 1, cue.t, t))
    }

    fn cue(&self, index: usize) -> Cue {
        let before = index.checked_sub(1).map_or(f64::NEG_INFINITY, |index| self.times[index]);
        self.cue_at(index, before, self.times[index])
    }

    fn cue_at(&self, index: usize, before: f64, t: f64) -> Cue {
        let (subject, target, screen) = (self.subject.at(t), self.target.at(t), self.screen.at(t));
        let jumps = self.subject.jumps(before, t) || self.orbit.as_ref().is_some_and(|orbit| orbit.jumps(before, t));
        let platform = subject.platform.map(|index| {
            let pose = self.boxes[index].pose_at(t);
            Platform { index, center: pose.center, yaw_degrees: pose.yaw_degrees, tilt_degrees: pose.tilt_degrees }
        });
        Cue {
            index,
            t,
            dt: if index == 0 { 0.0 } else { t - before },
            before,
            feet: subject.position,
            facing_degrees: subject.facing,
            up: subject.up.normalize_or(DVec3::Y),
            airborne: subject.airborne,
            ground: subject.ground,
            span: subject.span,
            platform,
            teleported: index > 0 && jumps,
            target: target.present.then_some(target.position),
            orbit: self.orbit.as_ref().map(|orbit| orbit.at(t)),
            controls: self.controls.at(t),
            fov_degrees: screen.fov,
            aspect: screen.aspect,
        }
    }
}

fn orbit_track(scenario: &Scenario) -> Track<Orbit> {
    Track::new(Orbit::default(), &scenario.orbit, |key, before| {
        let value = Orbit {
            yaw: key.yaw.unwrap_or(before.yaw),
            pitch: key.pitch.unwrap_or(before.pitch),
            distance: key.distance.unwrap_or(before.distance),
        };
        Key { t: key.t, value, teleport: key.teleport }
    })
}

fn controls_track(scenario: &Scenario) -> Track<Controls> {
    // Nothing is held before the first key.
    let idle = crate::internal::scenario::InputKey { t: f64::MIN, ..Default::default() };
    Track::new(Controls::default(), std::iter::once(&idle).chain(&scenario.input), |key, before| {
        let value = Controls {
            mouse: key.mouse.map_or(before.mouse, DVec2::from),
            stick: key.stick.map_or(before.stick, DVec2::from),
            keys: key.keys.map_or(before.keys, DVec3::from),
            paused: key.paused.unwrap_or(before.paused),
        };
        Key { t: key.t, value, teleport: false }
    })
}

fn screen_track(scenario: &Scenario) -> Track<Screen> {
    let start = Screen { fov: scenario.lens.fov, aspect: scenario.lens.aspect };
    let events = std::iter::once(Event { t: f64::MIN, ..Event::default() }).chain(sorted_events(scenario));
    Track::new(start, events, |event, before| {
        let value = Screen { fov: event.fov.unwrap_or(before.fov), aspect: event.aspect.unwrap_or(before.aspect) };
        Key { t: event.t, value, teleport: false }
    })
}
