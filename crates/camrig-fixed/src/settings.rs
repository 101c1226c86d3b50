use crate::{Error, Filter, ONE, Rule};

/// The most that any length or speed may be: 1 km at 1024 to the metre.
const LONGEST: i32 = 1 << 20;

/// How the camera follows. The defaults suit 1024 to the metre and 30 steps a second.
///
/// ```
/// let mut settings = camrig_fixed::Settings::default();
/// settings.distance = 4096;
/// assert!(camrig_fixed::Camera::new(settings).is_ok());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// From the feet to a point inside the subject's collider, where the ray up starts. Default 922.
    pub body_height: i32,
    /// From the feet to the pivot, which the camera looks at. Default 1536.
    pub pivot_height: i32,
    /// How far behind the pivot the eye wants to be, on the level. Default 3072.
    pub distance: i32,
    /// How far above the pivot the eye wants to be. Default 1024. Negative is below.
    pub height: i32,
    /// The share of the way to the goal that is added to the velocity in a step, of [`ONE`]. Default 700. Raise it,
    /// and `drag` with it, for a tighter follow.
    pub pull: i32,
    /// The share of the velocity lost in a step, of [`ONE`]. Default 2048. Raise it if the eye overshoots.
    pub drag: i32,
    /// The most that the pull and the pushes move the eye in a step. Default 360. It rises to keep up with a faster
    /// subject.
    pub top_speed: i32,
    /// How many steps ahead of a moving subject to look for walls that will come between. Default 10. 0 turns it off.
    pub look_ahead: i32,
    /// After the subject has been hidden for this many steps, the eye jumps to see it. Default 7. Raise it for fewer
    /// jumps.
    pub patience: i32,
    /// A subject that moves farther than this in one step has teleported. Default 8192.
    pub teleport_distance: i32,
    /// The near plane's half width, half height and distance, which the eye keeps room for. Default `[106, 60, 103]`,
    /// for a 60° lens at 16:9 with its near plane at 0.1 m.
    pub near_plane: [i32; 3],
    /// What the camera passes over.
    pub filter: Filter,
    /// The rule for the ray up, the wall probes and the view test. What keeps the eye out of walls always takes the
    /// nearer hit. Default [`Rule::Nearer`].
    pub rule: Rule,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            body_height: 922,
            pivot_height: 1536,
            distance: 3072,
            height: 1024,
            pull: 700,
            drag: 2048,
            top_speed: 360,
            look_ahead: 10,
            patience: 7,
            teleport_distance: 8192,
            near_plane: [106, 60, 103],
            filter: Filter::default(),
            rule: Rule::default(),
        }
    }
}

impl Settings {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        let [half_width, half_height, near] = self.near_plane;
        [
            ("body_height", self.body_height, 0, LONGEST),
            ("pivot_height", self.pivot_height, 0, LONGEST),
            ("distance", self.distance, 0, LONGEST),
            ("height", self.height, -LONGEST, LONGEST),
            ("pull", self.pull, 1, ONE),
            ("drag", self.drag, 1, ONE - 1),
            ("top_speed", self.top_speed, 1, LONGEST),
            ("look_ahead", self.look_ahead, 0, 255),
            ("patience", self.patience, 0, i32::MAX),
            ("teleport_distance", self.teleport_distance, 1, LONGEST),
            ("near_plane", half_width, 0, LONGEST),
            ("near_plane", half_height, 0, LONGEST),
            ("near_plane", near, 0, LONGEST),
        ]
        .into_iter()
        .find(|&(_, value, min, max)| !(min..=max).contains(&value))
        .map_or(Ok(()), |(name, value, min, max)| Err(Error::Setting { name, value, min, max }))
    }
}
