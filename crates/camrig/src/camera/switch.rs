//! What one camera of a setup hands to the next: the player's heading, and the zoom as a ratio.

use std::sync::Arc;

use glam::Vec3;

use super::Camera;
use crate::Settings;
use crate::input::Tick;
use crate::math::angles::wrap;
use crate::settings::lower::{Aim, Body, CameraSpec, Kind};

/// The view of the last camera that the player turned. It is kept through any that the player does not.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct PlayersView {
    kind: Option<Kind>,
    yaw_degrees: f32,
    pitch_degrees: f32,
    authored_pitch_degrees: f32,
    /// The chosen distance over the authored one.
    zoom: f32,
}

#[cfg(feature = "save")]
impl PlayersView {
    /// The yaw, the pitch and the zoom, which mean the same in every release.
    pub fn numbers(self) -> [f32; 3] {
        [self.yaw_degrees, self.pitch_degrees, self.zoom]
    }

    pub fn from_numbers(numbers @ [yaw_degrees, pitch_degrees, zoom]: [f32; 3]) -> Option<Self> {
        let view = Self { kind: None, yaw_degrees, pitch_degrees, authored_pitch_degrees: 0.0, zoom };
        crate::math::tolerance::is_in_world(numbers.into()).then_some(view)
    }
}

impl CameraSpec {
    fn is_turned_by_player(&self) -> bool {
        matches!((self.body, self.aim), (Body::Orbit | Body::Heading | Body::Vehicle, Aim::Player | Aim::Target))
    }
}

impl Camera {
    /// `before` is the view that this camera was handed. `heading` is the yaw of the frame, once there is one.
    pub fn players_view(&self, before: Option<PlayersView>, heading: Option<f32>) -> Option<PlayersView> {
        let (settings, choice) = (&self.spec.settings, self.look.choice);
        let is_as_authored = (choice.yaw_degrees, choice.pitch_degrees, choice.distance)
            == (settings.yaw_degrees, settings.pitch_degrees, settings.distance);
        if !self.spec.is_turned_by_player() || (heading.is_none() && is_as_authored) {
            return before;
        }
        // A zoom that this camera's limits cut short is handed on whole, unless the player has zoomed since.
        let kept = before.map(|view| view.zoom).filter(|&zoom| zoomed(settings, zoom) == choice.distance);
        let own = if settings.distance > 0.0 { choice.distance / settings.distance } else { 1.0 };
        let heading = heading.filter(|_| self.spec.body.has_heading());
        Some(PlayersView {
            kind: Some(self.spec.kind),
            yaw_degrees: heading.map_or(choice.yaw_degrees, |radians| wrap(radians).to_degrees()),
            pitch_degrees: choice.pitch_degrees,
            authored_pitch_degrees: settings.pitch_degrees,
            zoom: kept.unwrap_or(own.min(f32::MAX)),
        })
    }

    /// Starts from the player's view, or from its own if the player does not turn it.
    pub fn take_view(&mut self, view: Option<PlayersView>) {
        let (spec, choice) = (&self.spec, &mut self.look.choice);
        let settings = &spec.settings;
        let Some(view) = view.filter(|_| spec.is_turned_by_player()) else {
            (choice.yaw_degrees, choice.pitch_degrees) = (settings.yaw_degrees, settings.pitch_degrees);
            return self.look.jump_to_distance(settings.distance);
        };
        if spec.body == Body::Orbit {
            choice.yaw_degrees = view.yaw_degrees;
        }
        // Between cameras of one kind, the author's change of pitch is added to the player's.
        let pitch = if view.kind == Some(spec.kind) {
            view.pitch_degrees + (settings.pitch_degrees - view.authored_pitch_degrees)
        } else if (spec.body, spec.aim) == (Body::Orbit, Aim::Player) {
            view.pitch_degrees
        } else {
            settings.pitch_degrees
        };
        let (least, most) = (settings.look.min_pitch_degrees, settings.look.max_pitch_degrees);
        choice.pitch_degrees = pitch.clamp(least.min(settings.pitch_degrees), most.max(settings.pitch_degrees));
        self.look.jump_to_distance(zoomed(settings, view.zoom));
    }
}

fn zoomed(settings: &Settings, zoom: f32) -> f32 {
    let distance = settings.distance;
    (distance * zoom).clamp(settings.min_distance.min(distance), settings.max_distance.max(distance))
}

impl Camera {
    /// Where another camera's eye would wish to be, relative to the feet, after a cut to it. This changes nothing.
    pub fn preview(tick: &Tick<'_>, spec: &Arc<CameraSpec>, view: Option<PlayersView>) -> Vec3 {
        let mut camera = Self::new(Arc::clone(spec));
        camera.take_view(view);
        let cut = Tick { restart: true, ..*tick };
        camera.update(&cut, 0.0, None).map_or(tick.pivot(), |raw| raw.eye())
    }
}
