//! Lowering: from settings, which name a preset, to the parts that a camera is made of.
//!
//! No stage after this knows of presets. Stages read their numbers from the settings, and what to do from the parts.

use std::sync::Arc;

use super::{FadeSettings, Preset, Settings};
use crate::math::curve::Curve;

/// Whether the eye is on a boom from the subject, or is placed in the world. A placed one uses none of the boom's parts.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Placement {
    Boom,
    Fixed,
    Rail(Curve),
    Free,
}

/// What places the eye.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Body {
    /// At the end of a boom, whose yaw is measured from the horizon's own forward.
    Orbit,
    /// The same, with yaw measured from the subject's heading.
    Heading,
    /// The same, with a heading that is mostly the way of travel.
    Vehicle,
    /// On a plane beside the subject.
    Plane,
}

impl Body {
    /// Whether the player's yaw is measured from a heading.
    pub fn has_heading(self) -> bool {
        matches!(self, Self::Heading | Self::Vehicle)
    }
}

/// What turns the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Aim {
    Player,
    /// The way to the target, or the player while there is none.
    Target,
    /// The player, in whole steps of yaw.
    Stepped,
    /// Nothing: it keeps its authored direction.
    Fixed,
}

/// How the camera falls behind its wish.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Lag {
    /// Behind the subject's travel alone, so that look input is never damped.
    Trail,
    /// The same, and it swings round the subject after its angles.
    Swing,
    /// The classic damping law: in a straight line from where collision left the eye, with the rotation eased apart. It
    /// has no limit, hold, passing or anticipation.
    Classic { stiffness: f32 },
}

/// How the camera avoids solids.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Avoidance {
    /// The boom is eased, held and forecast. Otherwise it is only cut short.
    pub is_calm: bool,
    /// The eye may be behind something that breaks the chain.
    pub lets_things_pass: bool,
    /// The share of the screen by which the eye may slide.
    pub slide: f32,
}

/// Cameras of one kind share the player's zoom.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Kind(pub u8);

impl Kind {
    pub const COUNT: usize = Preset::ALL.len();
}

/// One camera, as the stages see it. It never changes while it runs.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct CameraSpec {
    pub settings: Settings,
    pub kind: Kind,
    pub placement: Placement,
    pub body: Body,
    pub aim: Aim,
    pub lag: Lag,
    pub avoidance: Avoidance,
    /// The subject is kept on screen.
    pub frames_subject: bool,
    /// The view may be turned, unasked, to keep the subject on screen.
    pub may_turn: bool,
    /// On a rig's first frame, its yaw is measured from the subject's facing.
    pub starts_behind: bool,
    /// A blend to it keeps the point under the crosshair there.
    pub holds_aim: bool,
    /// It belongs above the roofs.
    pub is_overhead: bool,
    pub fades_by_cover: bool,
}

impl CameraSpec {
    pub fn new(settings: Settings) -> Self {
        let (body, aim, lag) = match settings.preset {
            Preset::Orbit | Preset::Shoulder | Preset::FirstPerson | Preset::Adventure => {
                (Body::Orbit, Aim::Player, Lag::Trail)
            }
            Preset::Chase => {
                let lag = settings.chase.classic_stiffness.map_or(Lag::Swing, |stiffness| Lag::Classic { stiffness });
                (Body::Heading, Aim::Player, lag)
            }
            Preset::Sidescroll => (Body::Plane, Aim::Fixed, Lag::Trail),
            Preset::Vehicle => (Body::Vehicle, Aim::Player, Lag::Trail),
            Preset::TopDown => (Body::Orbit, Aim::Stepped, Lag::Trail),
            Preset::LockOn => (Body::Orbit, Aim::Target, Lag::Trail),
            Preset::Fixed | Preset::Rail | Preset::Free => (Body::Orbit, Aim::Fixed, Lag::Trail),
        };
        let placement = match settings.preset {
            Preset::Fixed => Placement::Fixed,
            Preset::Rail => Placement::Rail(Curve::new(&settings.rail.points, settings.rail.closed)),
            Preset::Free => Placement::Free,
            _ => Placement::Boom,
        };
        let is_calm = !matches!(lag, Lag::Classic { .. });
        let may_hide = settings.calm.max_hidden_time > 0.0 || !settings.collision.pull_in_for_occlusion;
        // A slide knows nothing of what composition and confinement have promised.
        let is_bound = settings.compose.group || settings.compose.limits != [2.0; 2] || !settings.confine.is_empty();
        let slide = if is_calm && !is_bound { settings.calm.slide } else { 0.0 };
        let avoidance = Avoidance { is_calm, lets_things_pass: is_calm && may_hide, slide };
        let may_turn = is_calm && !matches!(settings.preset, Preset::Orbit | Preset::Shoulder | Preset::FirstPerson);
        Self {
            kind: Kind(settings.preset as u8),
            placement,
            body,
            aim,
            lag,
            avoidance,
            frames_subject: is_calm && !matches!(settings.preset, Preset::FirstPerson | Preset::Free),
            may_turn,
            starts_behind: settings.preset == Preset::Adventure,
            holds_aim: matches!(settings.preset, Preset::Shoulder | Preset::FirstPerson),
            is_overhead: settings.preset == Preset::TopDown && !settings.collision.pull_in_for_occlusion,
            // The default is by cover. A game that has set either distance has said what it wants.
            fades_by_cover: is_calm && settings.fade == FadeSettings::default(),
            settings,
        }
    }

    /// Lowers its settings again, if `change` changes them.
    pub fn edit(spec: &mut Arc<Self>, change: impl FnOnce(&mut Settings)) {
        let mut settings = spec.settings.clone();
        change(&mut settings);
        if settings != spec.settings {
            *spec = Arc::new(Self::new(settings));
        }
    }

    pub fn is_placed(&self) -> bool {
        !matches!(self.placement, Placement::Boom)
    }

    pub fn is_classic(&self) -> bool {
        matches!(self.lag, Lag::Classic { .. })
    }
}

/// Only its settings are saved, so that no bytes can make a camera that lowering would not.
#[cfg(feature = "save")]
impl crate::bytes::Saved for CameraSpec {
    const LAYOUT: crate::bytes::Layout = Settings::LAYOUT;

    fn write(&self, out: &mut Vec<u8>) {
        self.settings.write(out);
    }

    fn read(from: &mut crate::bytes::Reader<'_>) -> Option<Self> {
        from.read::<Settings>().filter(|settings| settings.validate().is_ok()).map(Self::new)
    }
}
