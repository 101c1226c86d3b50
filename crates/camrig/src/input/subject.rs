//! What a game tells the rig each frame.

use glam::{Quat, Vec3};

use crate::math::portable::Portable;
use crate::math::tolerance::{ASPECTS, LONGEST_FRAME, is_in_world};
use crate::{BadInput, CellId, Settings};

/// The character or vehicle that the camera follows, as it is drawn this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[must_use]
pub struct Subject {
    pub(crate) feet: Vec3,
    pub(crate) facing: Vec3,
    /// Without a facing, nothing can be told from it.
    pub(crate) has_facing: bool,
    pub(crate) up: Vec3,
    pub(crate) body_up: Option<Vec3>,
    pub(crate) ground: Option<Vec3>,
    pub(crate) airborne: bool,
    pub(crate) pivot: Option<Vec3>,
    pub(crate) span: Option<f32>,
    pub(crate) cell: Option<CellId>,
}

impl Subject {
    /// A subject whose feet are here. It faces −Z, and +Y is up.
    pub fn at(feet: impl Into<[f32; 3]>) -> Self {
        Self {
            feet: feet.into().into(),
            facing: Vec3::NEG_Z,
            has_facing: false,
            up: Vec3::Y,
            body_up: None,
            ground: None,
            airborne: false,
            pivot: None,
            span: None,
            cell: None,
        }
    }

    /// Faces it by a turn about +Y: 0 is toward −Z, and a quarter turn is toward −X.
    pub fn facing(self, yaw_radians: f32) -> Self {
        let (sin, cos) = yaw_radians.sine_cosine();
        self.facing_along([-sin, 0.0, -cos])
    }

    /// Faces it along a direction, of any length.
    pub fn facing_along(self, direction: impl Into<[f32; 3]>) -> Self {
        Self { facing: direction.into().into(), has_facing: true, ..self }
    }

    /// Says which way is up for it. That may change freely, as on a small planet.
    pub fn with_up(self, up: impl Into<[f32; 3]>) -> Self {
        Self { up: up.into().into(), ..self }
    }

    /// Says which way a vehicle's roof points. The view takes a [share](crate::settings::VehicleSettings::body_share)
    /// of that, and the rest from [`with_up`](Self::with_up).
    pub fn with_body_up(self, roof: impl Into<[f32; 3]>) -> Self {
        Self { body_up: Some(roof.into().into()), ..self }
    }

    /// Gives the normal of the ground under it, so that a chase camera tilts with the slope.
    pub fn on_ground(self, normal: impl Into<[f32; 3]>) -> Self {
        Self { ground: Some(normal.into().into()), airborne: false, ..self }
    }

    /// Says that it is in the air, so that a chase camera tilts a little with its flight.
    pub fn in_air(self) -> Self {
        Self { ground: None, airborne: true, ..self }
    }

    /// Turns the camera about this point in the world, such as a bone plus an offset, in place of
    /// [`pivot_height`](crate::Settings::pivot_height).
    pub fn with_pivot(self, point: impl Into<[f32; 3]>) -> Self {
        Self { pivot: Some(point.into().into()), ..self }
    }

    /// Gives its longest dimension, for settings that have an [`authored_span`](crate::Settings::authored_span).
    pub fn with_span(self, span: f32) -> Self {
        Self { span: Some(span), ..self }
    }

    /// Names the cell that holds its body. Otherwise the rig asks [`World::walk_cell`](crate::World::walk_cell).
    pub fn in_cell(self, cell: CellId) -> Self {
        Self { cell: Some(cell), ..self }
    }

    /// Where its feet are.
    pub fn feet(&self) -> [f32; 3] {
        self.feet.into()
    }

    /// The way that it faces.
    pub fn forward(&self) -> [f32; 3] {
        self.facing.normalize_or(Vec3::NEG_Z).into()
    }

    /// The way that is up for it.
    pub fn up(&self) -> [f32; 3] {
        self.up.normalize_or(Vec3::Y).into()
    }

    /// What the settings' lengths and speeds are multiplied by.
    pub(crate) fn scale(&self, settings: &Settings) -> f32 {
        self.span.zip(settings.authored_span).map_or(1.0, |(span, authored)| span / authored)
    }

    /// The facing, tilted with the ground, if that is known. `up` must be of unit length.
    pub(crate) fn along_ground(&self) -> Option<Vec3> {
        let ground = self.ground.and_then(Vec3::try_normalize)?;
        let level = self.facing.reject_from_normalized(self.up).normalize_or_zero();
        // Projected along up, so that a slope across the path does not turn the heading.
        Some(level + self.up * (-level.dot(ground) / ground.dot(self.up).max(0.1)))
    }

    fn is_sound(&self) -> bool {
        is_in_world(self.feet)
            && is_in_world(self.facing)
            && self.up.try_normalize().is_some()
            && self.body_up.is_none_or(is_in_world)
            && self.ground.is_none_or(is_in_world)
            && self.pivot.is_none_or(is_in_world)
            && self.span.is_none_or(|span| (1e-4..=1e5).contains(&span))
    }
}

/// A lift, deck or vehicle that carries the subject. The camera lags and looks ahead in its frame of reference.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub struct Platform {
    pub(crate) id: u64,
    pub(crate) position: Vec3,
    pub(crate) rotation: Quat,
}

impl Platform {
    /// Its pose this frame. `id` is any number that tells it from other platforms.
    pub fn new(id: u64, position: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>) -> Self {
        Self { id, position: position.into().into(), rotation: Quat::from_array(rotation.into()) }
    }
}

/// All that a frame depends on, for [`Rig::step`](crate::Rig::step).
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
#[must_use]
pub struct Input {
    pub(crate) dt: f32,
    pub(crate) real_dt: f32,
    pub(crate) subject: Subject,
    pub(crate) aspect: f32,
    pub(crate) target: Option<Vec3>,
    pub(crate) platform: Option<Platform>,
    pub(crate) water: Option<Vec3>,
}

impl Input {
    /// `dt` is the game time since the last frame, in seconds. `aspect` is the viewport's width over its height.
    pub fn new(dt: f32, subject: &Subject, aspect: f32) -> Self {
        Self { dt, real_dt: dt, subject: *subject, aspect, target: None, platform: None, water: None }
    }

    /// Gives the real time since the last frame, where that differs, so that the player can look round in a pause.
    pub fn with_real_dt(self, real_dt: f32) -> Self {
        Self { real_dt, ..self }
    }

    /// Gives a second actor: the point on it that a lock-on camera keeps on screen.
    pub fn with_target(self, point: impl Into<[f32; 3]>) -> Self {
        Self { target: Some(point.into().into()), ..self }
    }

    /// Says what carries the subject.
    pub fn on_platform(self, platform: Platform) -> Self {
        Self { platform: Some(platform), ..self }
    }

    /// Gives any point on a level surface, such as water's, that the near plane must never straddle. The eye stays on
    /// the side that the pivot is on, and [`Frame::is_underwater`](crate::Frame::is_underwater) says which it shows.
    ///
    /// The surface has no edge, so give it only while the subject is at or in the water.
    pub fn with_water(self, point: impl Into<[f32; 3]>) -> Self {
        Self { water: Some(point.into().into()), ..self }
    }

    /// The game time since the last frame.
    pub fn dt(&self) -> f32 {
        self.dt
    }

    /// Who is followed.
    pub fn subject(&self) -> &Subject {
        &self.subject
    }

    /// The second actor.
    pub fn target(&self) -> Option<[f32; 3]> {
        self.target.map(Into::into)
    }

    /// The same input with unit directions and bounded times, or what is wrong with it.
    #[inline]
    pub(crate) fn checked(mut self) -> Result<Self, BadInput> {
        let is_rotation = |rotation: Quat| (1e-6..1e6).contains(&rotation.length_squared());
        if ![self.dt, self.real_dt].iter().all(|dt| (0.0..f32::INFINITY).contains(dt)) {
            return Err(BadInput::Time);
        } else if !ASPECTS.contains(&self.aspect) {
            return Err(BadInput::Viewport);
        } else if !self.subject.is_sound() {
            return Err(BadInput::Subject);
        } else if !self.target.is_none_or(is_in_world) {
            return Err(BadInput::Target);
        } else if !self.water.is_none_or(is_in_world) {
            return Err(BadInput::Water);
        } else if !self.platform.is_none_or(|platform| is_in_world(platform.position) && is_rotation(platform.rotation))
        {
            return Err(BadInput::Platform);
        }
        // A microsecond is no time: speeds divided out of it would be noise.
        let bounded = |dt: f32| if dt < 1e-6 { 0.0 } else { dt.min(LONGEST_FRAME) };
        (self.dt, self.real_dt) = (bounded(self.dt), bounded(self.real_dt));
        self.subject.up = self.subject.up.normalize();
        self.platform = self.platform.map(|platform| Platform { rotation: platform.rotation.normalize(), ..platform });
        Ok(self)
    }
}
