//! What is kept of a frame's queries.

use super::ColliderId;
use crate::math::list::List;

pub(crate) type Occluders = List<ColliderId, 16>;
pub(crate) type Probes = List<ProbeRecord, 16>;

/// A sweep that the rig made.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub struct ProbeRecord {
    /// What it was for.
    pub kind: ProbeKind,
    /// Where the sphere's centre started.
    pub from: [f32; 3],
    /// Where it stopped.
    pub to: [f32; 3],
    /// The sphere's radius.
    pub radius: f32,
    /// Whether a solid stopped it.
    pub blocked: bool,
}

impl ProbeRecord {
    pub(crate) const BLANK: Self =
        Self { kind: ProbeKind::Chain, from: [0.0; 3], to: [0.0; 3], radius: 0.0, blocked: false };
}

/// What a sweep was for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[non_exhaustive]
pub enum ProbeKind {
    /// A leg from the body to the pivot, the shoulder or the eye.
    Chain,
    /// A look at where the boom will soon be.
    Forecast,
    /// A line of sight to the subject.
    Sight,
    /// The eye's own move, past or round something.
    Travel,
    /// The last check, or a push out of a solid.
    Guard,
}
