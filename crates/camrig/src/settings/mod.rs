//! Everything about a rig that can be tuned, as plain data.
//!
//! Lengths are metres and times are seconds. A time that eases is a time constant: about two thirds of the way is
//! covered in that long, and 0 is instant. The defaults given are those of [`Settings::orbit`].

mod compose;
pub(crate) mod declare;
#[cfg(test)]
pub(crate) mod described;
#[cfg(feature = "serde")]
pub(crate) mod fields;
mod framing;
mod groups;
mod ignored;
pub(crate) mod lower;
mod options;
mod placed;
mod presets;
mod staging;
mod steer;
#[cfg(feature = "serde")]
pub(crate) mod stored;
#[cfg(feature = "serde")]
pub(crate) mod table;
mod vehicle;
mod zone;

pub use compose::ComposeSettings;
use declare::{named, settings};
pub use groups::{
    CalmSettings, ChaseSettings, CollisionSettings, ComfortSettings, FadeSettings, Heading, LensSettings,
    LockOnSettings, LookSettings, RecenterSettings, SidescrollSettings, TopDownSettings,
};
pub use placed::{FixedSettings, FreeSettings, RailSettings};
pub use staging::{DirectorSettings, EffectSettings};
pub use steer::{PitchSettings, SteerSettings};
pub use vehicle::VehicleSettings;
pub(crate) use zone::Volume;
pub use zone::{Zone, ZoneShape};

use crate::error::{Error, check_count, check_name};

/// The name of the camera that bare settings make.
pub(crate) const MAIN: &str = "main";
const MOST_CONFINING_VOLUMES: usize = 64;

named! {
    /// A kind of camera. The kinds differ in where they wish to be, and in what they let pass. The guarantee is the same
    /// for all.
    Preset {
        /// The player turns it round the subject.
        #[default]
        Orbit = "orbit",
        /// It swings in behind the way that the subject faces.
        Chase = "chase",
        /// Close, and to one side, for aiming.
        Shoulder = "shoulder",
        /// It looks one way, and slides along a plane.
        Sidescroll = "sidescroll",
        /// It keeps the subject and a target on screen.
        LockOn = "lock-on",
        /// From the subject's eyes.
        FirstPerson = "first-person",
        /// It follows the way that a car, a kart or an aircraft travels.
        Vehicle = "vehicle",
        /// From high above, and no roof moves it.
        TopDown = "top-down",
        /// It stands at one place, and turns to watch the subject.
        Fixed = "fixed",
        /// It rides a curve toward the place nearest the subject, and watches it.
        Rail = "rail",
        /// The player [flies](crate::Rig::fly) it, on real time, as in a photo mode.
        Free = "free",
        /// It drives itself, and yields to the player.
        Adventure = "adventure",
    }
}

/// Written into stored settings, so that a later format can tell them apart.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Version;

settings! {
    /// How a rig behaves. Start from a preset, and change what you need.
    ///
    /// ```
    /// let mut settings = camrig::Settings::orbit();
    /// settings.distance = 6.0;
    /// settings.lens.fov_degrees = 70.0;
    /// assert!(camrig::Rig::new(settings).is_ok());
    /// ```
    ///
    /// With the `serde` feature, whatever a file leaves out takes the default of the file's `preset`, and an unknown
    /// field is an error.
    Settings {
        version: Version = Version;
        /// The kind of camera. Setting this alone keeps the other fields; [`Settings::new`] gives the kind's own.
        pub preset: Preset = Preset::Orbit;
        /// Height above the feet of the point that the camera turns about. Default 1.5; raise it for a taller subject.
        pub pivot_height: f32 = 1.5, -1e4 to 1e4;
        /// Height above the feet of a point inside the subject's collider, from which every sweep starts. Default 0.9;
        /// lower it for a subject that crawls.
        pub body_height: f32 = 0.9, -1e4 to 1e4;
        /// Offset to the right, or to the left if negative. Default 0; raise it to see past the subject.
        pub shoulder: f32 = 0.0, -1e4 to 1e4;
        /// From the pivot to the eye, until the player zooms. Default 4; raise it to see more.
        pub distance: f32 = 4.0, 0.0 to 1e5;
        /// The player cannot zoom closer than this. A wall can bring the eye closer. Default 0.5.
        pub min_distance: f32 = 0.5, 0.0 to 1e5;
        /// The player cannot zoom further than this. Default 12.
        pub max_distance: f32 = 12.0, 0.0 to 1e5;
        /// The yaw to start with: 0 looks toward −Z, and 90 toward −X. Default 0.
        pub yaw_degrees: f32 = 0.0, -360.0 to 360.0;
        /// The pitch to start with. Default 0; raise it to look down from above.
        pub pitch_degrees: f32 = 0.0, -90.0 to 90.0;
        /// How far the eye lags behind a moving subject. Default 0.01; raise it for a looser, heavier feel. At 0 the
        /// camera is rigid, vertically too.
        pub follow_time: f32 = 0.01, 0.0 to 60.0;
        /// The same, up and down, if it is the greater. It also eases a change of `pivot_height`. Default 0.1; raise it
        /// if stairs or head bob show.
        pub vertical_time: f32 = 0.1, 0.0 to 60.0;
        /// The most that the eye lags, as a share of its distance, along the ground and up or down. It also lags no
        /// further than keeps the subject on screen. Default 1; raise it to let a fast subject pull away.
        pub max_lag: f32 = 1.0, 0.01 to 1e4;
        /// Holds the eye's height while the subject is [in the air](crate::Subject::in_air), until it lands or would
        /// leave the screen. Default false; turn it on for a platformer.
        pub hold_jumps: bool = false;
        /// Eases a change of zoom. Default 0.08; raise it if wheel steps show.
        pub zoom_time: f32 = 0.08, 0.0 to 60.0;
        /// Eases a swap of shoulders. Default 0.15.
        pub swap_time: f32 = 0.15, 0.0 to 60.0;
        /// Eases a change in which way is up. Default 0.15; raise it if gravity turns abruptly.
        pub up_time: f32 = 0.15, 0.0 to 60.0;
        /// Whether the view turns with the subject's [`Platform`](crate::Platform). Default true.
        pub turn_with_platform: bool = true;
        /// A subject that turns up this far from where it was heading has teleported. Default 10; raise it if a dash
        /// causes a cut.
        pub teleport_distance: f32 = 10.0, 0.001 to 1e9;
        /// The size of the subject that these lengths and speeds were written for. They are all scaled to the
        /// [span](crate::Subject::with_span) of the real one, so at 1 they are multiples of it. Default none: no scaling.
        pub authored_span: Option<f32> = None, 1e-3 to 1e4;
        /// Up to 64 volumes that the eye stays within. It slows into their faces, and keeps watching. Default none.
        pub confine: Vec<Zone> = Vec::new();
        /// Names something that moves, such as a train, which `fixed.eye` and `rail.points` are then relative to. The
        /// game [says where it is](crate::Rig::move_mount). Default none: they are in the world.
        pub mount: Option<String> = None;
    }
    /// Where the subject stands on the screen, and framing a group.
    group compose: ComposeSettings;
    /// Field of view, near plane, and framing for other screens.
    group lens: LensSettings;
    /// What the camera meets.
    group collision: CollisionSettings;
    /// How the boom shortens and grows back.
    group calm: CalmSettings;
    /// When the subject fades.
    group fade: FadeSettings;
    /// Mouse, stick, wheel and keys.
    group look: LookSettings;
    /// Turning back behind the subject.
    group recenter: RecenterSettings;
    /// Turning the view for a player who leaves it alone.
    group steer: SteerSettings;
    /// How the distance and the lens follow the pitch.
    group pitch: PitchSettings;
    /// How a blend looks for a way round a solid.
    group director: DirectorSettings;
    /// The size and feel of kicks and sway.
    group effects: EffectSettings;
    /// The player's comfort sliders.
    group comfort: ComfortSettings;
    /// For [`Preset::Chase`].
    group chase: ChaseSettings;
    /// For [`Preset::Sidescroll`].
    group sidescroll: SidescrollSettings;
    /// For [`Preset::LockOn`].
    group lock_on: LockOnSettings;
    /// For [`Preset::Vehicle`].
    group vehicle: VehicleSettings;
    /// For [`Preset::TopDown`].
    group top_down: TopDownSettings;
    /// For [`Preset::Fixed`].
    group fixed: FixedSettings;
    /// For [`Preset::Rail`].
    group rail: RailSettings;
    /// For [`Preset::Free`].
    group free: FreeSettings;
}

impl Settings {
    /// Checks every field, as a rig does when it is given them.
    ///
    /// # Errors
    /// Names the first field that is out of range, or at odds with another.
    pub fn validate(&self) -> Result<(), Error> {
        self.check_fields()?;
        self.rail.check_points(self.preset == Preset::Rail)?;
        let (look, fade, free) = (&self.look, &self.fade, &self.free);
        for (low_name, low, high_name, high) in [
            ("min_distance", self.min_distance, "max_distance", self.max_distance),
            ("look.min_pitch_degrees", look.min_pitch_degrees, "look.max_pitch_degrees", look.max_pitch_degrees),
            ("fade.invisible_within", fade.invisible_within, "fade.opaque_beyond", fade.opaque_beyond),
            ("free.min_fov_degrees", free.min_fov_degrees, "free.max_fov_degrees", free.max_fov_degrees),
        ] {
            if low > high {
                return Err(Error::new(low_name, format!("must be at most `{high_name}` ({high}), not {low}")));
            }
        }
        if self.chase.heading == Heading::Direction && self.chase.direction == [0.0; 3] {
            return Err(Error::new("chase.direction", "must not be zero"));
        }
        Ok(())
    }

    /// Checks each field by itself.
    pub(crate) fn check_fields(&self) -> Result<(), Error> {
        check_count("confine", self.confine.len(), MOST_CONFINING_VOLUMES, "volumes")?;
        for (index, zone) in self.confine.iter().enumerate() {
            zone.validate().map_err(|error| error.within(&format!("confine[{index}]")))?;
        }
        self.mount.iter().try_for_each(|name| check_name("mount", name))?;
        self.rail.check_points(false)?;
        self.check_ranges()
    }

    /// Adds `offset` to every position in the world that they hold.
    pub(crate) fn rebase(&mut self, offset: glam::Vec3) {
        self.confine.iter_mut().for_each(|zone| zone.rebase(offset));
        let points = match self.preset {
            _ if self.mount.is_some() => &mut [],
            Preset::Fixed => std::slice::from_mut(&mut self.fixed.eye),
            _ => &mut self.rail.points[..],
        };
        points.iter_mut().for_each(|point| *point = (glam::Vec3::from(*point) + offset).into());
    }
}
