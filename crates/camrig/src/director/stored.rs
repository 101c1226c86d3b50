//! A shot as a file has it. Reading checks its shape, and [`Shot::validate`] its numbers.

use std::fmt;

use glam::Vec2;
use serde::de::DeserializeSeed;
use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::mark::Place;
use super::path::Posed;
use super::shot::{Length, Position};
use super::{Blend, Easing, Key, Mark, Shot};
use crate::ActorId;
use crate::error::check_count;
use crate::settings::ComposeSettings;
use crate::settings::fields::{self, Fields, IndexIn};

const MOST_KEYS: usize = 4096;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// Every field may be left out, and one at its default is not written.
macro_rules! stored {
    ($name:ident as $stored:literal { $($field:ident: $type:ty,)* }) => {
        #[derive(Default, PartialEq, Serialize)]
        #[serde(rename = $stored)]
        struct $name {
            $(#[serde(skip_serializing_if = "is_default")] $field: $type,)*
        }

        impl Fields for $name {
            const NAME: &str = $stored;
            const FIELDS: &[&str] = &[$(stringify!($field)),*];

            fn read<'de, A: de::MapAccess<'de>>(&mut self, index: usize, map: &mut A) -> Result<(), A::Error> {
                match Self::FIELDS[index] {
                    $(stringify!($field) => self.$field = map.next_value()?,)*
                    _ => {}
                }
                Ok(())
            }
        }

        impl<'de> Deserialize<'de> for $name {
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                fields::read(deserializer)
            }
        }
    };
}

stored!(StoredShot as "Shot" {
    eye: Option<Mark>,
    keys: Option<Vec<StoredKey>>,
    two_shot: Option<[Mark; 2]>,
    over_shoulder: Option<[Mark; 2]>,
    look_at: Option<Mark>,
    travel_time: Option<f32>,
    ramp: Option<f32>,
    places: Option<[[f32; 2]; 2]>,
    fov_degrees: Option<f32>,
    roll_degrees: f32,
    keep_in_sight: bool,
    priority: i32,
    delay: f32,
    hold: Option<f32>,
    end_after: Option<f32>,
    real_time: bool,
    blend_in: Option<StoredBlend>,
    blend_out: Option<StoredBlend>,
    compose: Option<StoredCompose>,
});

#[cfg(test)]
pub(crate) const SHOT_FIELDS: &[&str] = StoredShot::FIELDS;

stored!(StoredKey as "Key" {
    chase: bool,
    eye: Option<[f32; 3]>,
    look_at: Option<[f32; 3]>,
    fov_degrees: Option<f32>,
    roll_degrees: f32,
});

stored!(BlendTable as "Blend" {
    time: f32,
    easing: Easing,
    arc: bool,
    real_time: bool,
});

#[derive(PartialEq, Serialize)]
#[serde(untagged)]
enum StoredBlend {
    Seconds(f32),
    Table(BlendTable),
}

#[derive(Serialize)]
#[serde(untagged)]
enum StoredMark {
    Point([f32; 3]),
    Name(String),
    Offset { subject: [f32; 3] },
}

// Serde's `untagged` would read these two, but it buffers each value, and hides the cause of a fault inside one.
struct BlendVisitor;
struct MarkVisitor;

impl<'de> Deserialize<'de> for StoredBlend {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(BlendVisitor)
    }
}

impl<'de> de::Visitor<'de> for BlendVisitor {
    type Value = StoredBlend;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("seconds, or a table of `time`, `easing`, `arc` and `real_time`")
    }

    fn visit_f64<E>(self, seconds: f64) -> Result<StoredBlend, E> {
        Ok(StoredBlend::Seconds(seconds as f32))
    }

    fn visit_i64<E>(self, seconds: i64) -> Result<StoredBlend, E> {
        Ok(StoredBlend::Seconds(seconds as f32))
    }

    fn visit_u64<E>(self, seconds: u64) -> Result<StoredBlend, E> {
        Ok(StoredBlend::Seconds(seconds as f32))
    }

    fn visit_map<A: de::MapAccess<'de>>(self, map: A) -> Result<StoredBlend, A::Error> {
        BlendTable::deserialize(MapAccessDeserializer::new(map)).map(StoredBlend::Table)
    }
}

impl<'de> de::Visitor<'de> for MarkVisitor {
    type Value = StoredMark;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a point, `subject`, `target`, an actor's name, or `{ subject = [right, up, back] }`")
    }

    fn visit_str<E>(self, name: &str) -> Result<StoredMark, E> {
        Ok(StoredMark::Name(name.to_owned()))
    }

    fn visit_seq<A: de::SeqAccess<'de>>(self, items: A) -> Result<StoredMark, A::Error> {
        let numbers = Vec::<f32>::deserialize(SeqAccessDeserializer::new(items))?;
        let point = numbers.as_slice().try_into().map_err(|_| de::Error::invalid_length(numbers.len(), &self));
        point.map(StoredMark::Point)
    }

    fn visit_map<A: de::MapAccess<'de>>(self, mut map: A) -> Result<StoredMark, A::Error> {
        map.next_key_seed(IndexIn(&["subject"]))?.ok_or_else(|| de::Error::missing_field("subject"))?;
        let subject = map.next_value()?;
        match map.next_key_seed(IndexIn(&["subject"]))? {
            None => Ok(StoredMark::Offset { subject }),
            Some(_) => Err(de::Error::duplicate_field("subject")),
        }
    }
}

#[derive(PartialEq, Serialize)]
#[serde(transparent)]
struct StoredCompose(ComposeSettings);

impl<'de> Deserialize<'de> for StoredCompose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut settings = ComposeSettings::default();
        settings.apply(&settings.table().deserialize(deserializer)?);
        Ok(Self(settings))
    }
}

/// An id keeps no name, so it is written as `#` and its number.
impl Serialize for Mark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let stored = match self.0 {
            _ if *self == Self::PIVOT => StoredMark::Name("subject".into()),
            Place::World(point) => StoredMark::Point(point.into()),
            Place::Subject(offset) => StoredMark::Offset { subject: offset.into() },
            Place::Target => StoredMark::Name("target".into()),
            Place::Actor(ActorId(number)) => StoredMark::Name(format!("#{number}")),
        };
        stored.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Mark {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(match deserializer.deserialize_any(MarkVisitor)? {
            StoredMark::Point(point) => Self::point(point),
            StoredMark::Offset { subject } => Self::subject(subject),
            StoredMark::Name(name) if name.eq_ignore_ascii_case("subject") => Self::PIVOT,
            StoredMark::Name(name) if name.eq_ignore_ascii_case("target") => Self::TARGET,
            StoredMark::Name(name) => {
                let number = name.strip_prefix('#').and_then(|number| number.parse().ok());
                Self::actor(number.map_or(ActorId::named(&name), ActorId))
            }
        })
    }
}

impl From<Blend> for StoredBlend {
    fn from(blend: Blend) -> Self {
        let Blend { seconds, easing, arc, real_time } = blend;
        if blend == Blend::new(seconds) {
            Self::Seconds(seconds)
        } else {
            Self::Table(BlendTable { time: seconds, easing, arc, real_time })
        }
    }
}

impl From<StoredBlend> for Blend {
    fn from(stored: StoredBlend) -> Self {
        match stored {
            StoredBlend::Seconds(seconds) => Self::new(seconds),
            StoredBlend::Table(BlendTable { time, easing, arc, real_time }) => {
                Self { seconds: time, easing, arc, real_time }
            }
        }
    }
}

impl StoredKey {
    fn of(key: &Key) -> Self {
        let Some(Posed { eye, look_at, fov_degrees, roll_degrees }) = key.0 else {
            return Self { chase: true, ..Self::default() };
        };
        Self { chase: false, eye: Some(eye.into()), look_at: Some(look_at.into()), fov_degrees, roll_degrees }
    }

    /// A key needs no `look_at` if its shot has one.
    fn key(&self, shot_looks: bool) -> Result<Key, &'static str> {
        if self.chase {
            let is_bare = *self == Self::of(&Key::CHASE);
            return is_bare.then_some(Key::CHASE).ok_or("has `chase`, which is the game camera's whole pose, and more");
        }
        let eye = self.eye.ok_or("needs `eye`, or `chase = true`")?;
        let look_at = self.look_at.or(shot_looks.then_some(eye)).ok_or("needs `look_at`, unless the shot has one")?;
        let key = Key::new(eye, look_at).roll_degrees(self.roll_degrees);
        Ok(self.fov_degrees.map_or(key, |degrees| key.fov_degrees(degrees)))
    }
}

impl StoredShot {
    /// The shot with only its place and what it looks at.
    fn bare(&self) -> Result<Shot, String> {
        if self.keys.is_none() && (self.travel_time.is_some() || self.ramp.is_some()) {
            return Err("`travel_time` and `ramp` are for a path, but there are no `keys`".into());
        }
        match (self.eye, &self.keys, self.two_shot, self.over_shoulder) {
            (Some(eye), None, None, None) => Ok(Shot::tracking(eye, self.look_at.ok_or("`eye` needs a `look_at`")?)),
            (None, Some(keys), None, None) => {
                check_count("keys", keys.len(), MOST_KEYS, "keys").map_err(|error| error.to_string())?;
                let read = |(index, key): (usize, &StoredKey)| {
                    key.key(self.look_at.is_some()).map_err(|problem| format!("`keys[{index}]` {problem}"))
                };
                let keys = keys.iter().enumerate().map(read).collect::<Result<Vec<Key>, _>>()?;
                let seconds = self.travel_time.filter(|&seconds| seconds > 0.0).or((keys.len() < 2).then_some(0.0));
                Ok(Shot::path(keys, seconds.ok_or("a path needs a `travel_time` above 0")?))
            }
            (None, None, Some([first, second]), None) => Ok(Shot::two_shot(first, second)),
            (None, None, None, Some([near, far])) => Ok(Shot::over_shoulder(near, far)),
            _ => Err("a shot needs exactly one of `eye`, `keys`, `two_shot` and `over_shoulder`".into()),
        }
    }
}

impl<'de> Deserialize<'de> for Shot {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let stored = StoredShot::deserialize(deserializer)?;
        if stored.hold.is_some() && stored.end_after.is_some() {
            return Err(de::Error::custom("give `hold` or `end_after`, not both"));
        }
        let bare = stored.bare().map_err(de::Error::custom)?;
        Ok(Self {
            look_at: stored.look_at,
            places: stored.places.map(|places| places.map(Vec2::from)),
            fov_degrees: stored.fov_degrees.or(bare.fov_degrees),
            roll_degrees: stored.roll_degrees,
            ramp: stored.ramp,
            length: stored.hold.map(Length::Hold).or(stored.end_after.map(Length::Whole)),
            priority: stored.priority,
            delay: stored.delay,
            blend_in: stored.blend_in.map(Into::into).unwrap_or_default(),
            blend_out: stored.blend_out.map(Into::into),
            real_time: stored.real_time,
            keeps_in_sight: stored.keep_in_sight || bare.keeps_in_sight,
            compose: stored.compose.map(|compose| compose.0),
            position: bare.position,
        })
    }
}

impl Serialize for Shot {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut stored = StoredShot {
            look_at: self.look_at,
            places: self.places.map(|places| places.map(Into::into)),
            fov_degrees: self.fov_degrees,
            roll_degrees: self.roll_degrees,
            keep_in_sight: self.keeps_in_sight,
            priority: self.priority,
            delay: self.delay,
            real_time: self.real_time,
            blend_in: (!is_default(&self.blend_in)).then(|| self.blend_in.into()),
            blend_out: self.blend_out.map(Into::into),
            compose: self.compose.clone().map(StoredCompose),
            ..StoredShot::default()
        };
        match self.position {
            Position::At(eye) => stored.eye = Some(eye),
            Position::Along(ref path) => {
                stored.keys = Some(path.keys.iter().map(StoredKey::of).collect());
                (stored.travel_time, stored.ramp) = (Some(path.seconds), self.ramp);
            }
            Position::TwoShot(marks) => stored.two_shot = Some(marks),
            Position::OverShoulder(marks) => stored.over_shoulder = Some(marks),
        }
        match self.length {
            Some(Length::Hold(seconds)) => stored.hold = Some(seconds),
            Some(Length::Whole(seconds)) => stored.end_after = Some(seconds),
            None => {}
        }
        stored.serialize(serializer)
    }
}
