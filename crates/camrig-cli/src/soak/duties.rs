//! Which of the rules for a clear view a camera is held to. `docs/guarantee.md` states them.

use camrig::Settings;

/// What a camera may take over its `calm.max_hidden_time`, in seconds.
const HIDDEN_SLACK: f64 = 0.02;
/// It must be at rest after this many seconds, and ...
const SETTLING_TIME: f64 = 3.0;
/// ... this many of its longest time constant.
const TIME_CONSTANTS: f64 = 6.0;

#[derive(Clone, Copy, Debug)]
pub struct Duties {
    pub keeps_on_screen: bool,
    /// How far to the side it aims from, in metres.
    pub shoulder: f64,
    /// The longest that the subject may be hidden, in seconds. It may be for ever.
    pub hidden_time: f64,
    /// It may not turn for the player.
    pub holds_rotation: bool,
    /// Its probe is for this near distance, with at least this lens and this radius.
    pub near: f64,
    pub least_fov_degrees: f64,
    pub min_radius: f64,
    /// Through a tumble it watches the place where the pivot would be.
    pub watches_tumbles: bool,
    pub fades_by_cover: bool,
    pub settling_time: f64,
    /// Its eye stands in the world, and is at the end of no boom.
    pub is_placed: bool,
}

impl Duties {
    pub fn of(settings: &Settings) -> Self {
        let is = |presets: &[&str]| presets.contains(&settings.preset.name());
        let Settings { calm, compose, collision, .. } = settings;
        let is_classic = is(&["chase"]) && settings.chase.classic_stiffness.is_some();
        let is_placed = is(&["fixed", "rail", "free"]);
        let pulls_in =
            collision.pull_in_for_occlusion && settings.confine.is_empty() && !is_placed && !is(&["top-down"]);
        let times = [settings.follow_time, settings.vertical_time, calm.hold_time, calm.recovery_time, compose.time];
        Self {
            keeps_on_screen: !is_classic && !is(&["first-person", "free"]),
            shoulder: settings.shoulder.abs().into(),
            hidden_time: if pulls_in { f64::from(calm.max_hidden_time) + HIDDEN_SLACK } else { f64::INFINITY },
            holds_rotation: is(&["orbit", "shoulder"]) && settings.confine.is_empty(),
            near: settings.lens.near.into(),
            least_fov_degrees: if compose.group { compose.max_fov_degrees.into() } else { 0.0 },
            min_radius: collision.min_radius.into(),
            watches_tumbles: is(&["vehicle"]),
            fades_by_cover: !is(&["chase"]) && settings.fade == Settings::new(settings.preset).fade,
            settling_time: SETTLING_TIME + TIME_CONSTANTS * f64::from(times.into_iter().fold(0.0, f32::max)),
            is_placed,
        }
    }

    /// A blend is held to what both of its cameras are.
    pub fn and(self, other: Self) -> Self {
        Self {
            keeps_on_screen: self.keeps_on_screen && other.keeps_on_screen,
            shoulder: self.shoulder.max(other.shoulder),
            hidden_time: self.hidden_time.max(other.hidden_time),
            holds_rotation: self.holds_rotation || other.holds_rotation,
            near: self.near.max(other.near),
            least_fov_degrees: self.least_fov_degrees.max(other.least_fov_degrees),
            min_radius: self.min_radius.max(other.min_radius),
            watches_tumbles: self.watches_tumbles || other.watches_tumbles,
            fades_by_cover: self.fades_by_cover && other.fades_by_cover,
            settling_time: self.settling_time.max(other.settling_time),
            is_placed: self.is_placed || other.is_placed,
        }
    }
}
