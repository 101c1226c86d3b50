//! Declares each setting once: its doc, its default, its range and how it is stored.

use crate::error::{Error, check_range};

/// A value that a range can be checked on.
pub(crate) trait Ranged {
    fn check(&self, field: &str, min: f32, max: f32) -> Result<(), Error>;
}

impl Ranged for f32 {
    fn check(&self, field: &str, min: f32, max: f32) -> Result<(), Error> {
        check_range(field, *self, min, max)
    }
}

impl Ranged for u32 {
    fn check(&self, field: &str, min: f32, max: f32) -> Result<(), Error> {
        check_range(field, *self as f32, min, max)
    }
}

impl Ranged for Option<f32> {
    fn check(&self, field: &str, min: f32, max: f32) -> Result<(), Error> {
        self.map_or(Ok(()), |value| value.check(field, min, max))
    }
}

impl<const N: usize> Ranged for [f32; N] {
    fn check(&self, field: &str, min: f32, max: f32) -> Result<(), Error> {
        self.iter().try_for_each(|value| value.check(field, min, max))
    }
}

/// A field that a file may leave out. Unlike an `Option`, it is stored as the bare value in every format.
#[cfg(feature = "serde")]
#[derive(Clone)]
pub(crate) struct Given<T>(pub Option<T>);

#[cfg(feature = "serde")]
impl<T> Default for Given<T> {
    fn default() -> Self {
        Self(None)
    }
}

#[cfg(feature = "serde")]
impl<'de, T: serde::Deserialize<'de>> serde::Deserialize<'de> for Given<T> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        T::deserialize(deserializer).map(|value| Self(Some(value)))
    }
}

/// Settings that are read as changes to a preset's.
#[cfg(feature = "serde")]
pub(crate) trait Patched {
    type Patch: Clone + Default + for<'de> serde::Deserialize<'de>;
    const FIELDS: &[&str];

    fn apply(&mut self, patch: Self::Patch);

    /// Reads the next value into the patch, if `field` is one of its own, and returns whether it is.
    fn read_field<'de, A: serde::de::MapAccess<'de>>(
        patch: &mut Self::Patch,
        field: &str,
        map: &mut A,
    ) -> Result<bool, A::Error>;
}

/// A struct of settings: plain fields, each with its default and its range, then the groups nested in it.
macro_rules! settings {
    (
        $(#[$doc:meta])*
        $name:ident as $stored:literal {
            $($(#[doc = $field_doc:literal])* $vis:vis $field:ident: $type:ty = $default:expr $(, $min:literal to $max:literal)?;)*
        }
        $($(#[doc = $group_doc:literal])* group $group:ident: $group_type:ty;)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize))]
        #[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
        #[non_exhaustive]
        pub struct $name {
            $($(#[doc = $field_doc])* $vis $field: $type,)*
            $($(#[doc = $group_doc])* pub $group: $group_type,)*
        }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default,)* $($group: Default::default(),)* }
            }
        }

        impl $name {
            pub(crate) fn check_ranges(&self) -> Result<(), $crate::Error> {
                $($($crate::settings::declare::Ranged::check(&self.$field, stringify!($field), $min, $max)?;)?)*
                $(self.$group.check_ranges().map_err(|error| error.within(stringify!($group)))?;)*
                Ok(())
            }

            pub(crate) fn list_changes(&self, base: &Self, prefix: &str, fields: &mut Vec<String>) {
                $(if self.$field != base.$field {
                    fields.push([prefix, stringify!($field)].concat());
                })*
                $(self.$group.list_changes(&base.$group, &[prefix, stringify!($group), "."].concat(), fields);)*
            }
        }

        #[cfg(test)]
        impl $crate::settings::described::Described for $name {
            fn schema(_: Option<[f64; 2]>) -> serde_json::Value {
                use $crate::settings::described::{documented, table, with_default};
                let defaults = Self::default();
                table([
                    $((stringify!($field), {
                        let range = None$(.or(Some([$min, $max])))?;
                        documented(with_default(<$type>::schema(range), &defaults.$field), &[$($field_doc),*])
                    }),)*
                    $((stringify!($group), documented(<$group_type>::schema(None), &[$($group_doc),*])),)*
                ])
            }
        }

        #[cfg(feature = "serde")]
        const _: () = {
            use $crate::settings::declare::{Given, Patched};

            #[derive(Clone, Default, serde::Deserialize)]
            #[serde(default, deny_unknown_fields, rename = $stored, expecting = "a table of settings")]
            pub(crate) struct Patch {
                $(pub $field: Given<$type>,)*
                $(pub $group: <$group_type as Patched>::Patch,)*
            }

            impl Patched for $name {
                type Patch = Patch;
                const FIELDS: &[&str] = &[$(stringify!($field),)* $(stringify!($group),)*];

                fn read_field<'de, A: serde::de::MapAccess<'de>>(
                    patch: &mut Patch,
                    field: &str,
                    map: &mut A,
                ) -> Result<bool, A::Error> {
                    match field {
                        $(stringify!($field) => patch.$field = map.next_value()?,)*
                        $(stringify!($group) => patch.$group = map.next_value()?,)*
                        _ => return Ok(false),
                    }
                    Ok(true)
                }

                fn apply(&mut self, patch: Patch) {
                    $(if let Some(value) = patch.$field.0 {
                        self.$field = value;
                    })*
                    $(self.$group.apply(patch.$group);)*
                }
            }
        };
    };
}
pub(crate) use settings;

/// An enum that is stored by name. Case is ignored, and `_` or a space serves for `-`.
macro_rules! named {
    ($(#[$doc:meta])* $name:ident { $($(#[$variant_doc:meta])* $variant:ident = $text:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
        #[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
        #[non_exhaustive]
        pub enum $name {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $name {
            /// Every one of them.
            pub const ALL: &'static [Self] = &[$(Self::$variant),*];

            /// Its name in files.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $text,)*
                }
            }

            /// The one with this name, in any case.
            pub fn from_name(name: &str) -> Option<Self> {
                let letters = |text: &str| text.replace(['-', '_', ' '], "").to_ascii_lowercase();
                Self::ALL.iter().copied().find(|known| letters(known.name()) == letters(name))
            }
        }

        #[cfg(test)]
        impl $crate::settings::described::Described for $name {
            fn schema(_: Option<[f64; 2]>) -> serde_json::Value {
                serde_json::json!({ "enum": [$($text),*] })
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(self.name())
            }
        }

        #[cfg(feature = "serde")]
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.serialize_str(self.name())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                let name = String::deserialize(deserializer)?;
                Self::from_name(&name).ok_or_else(|| serde::de::Error::unknown_variant(&name, &[$($text),*]))
            }
        }
    };
}
pub(crate) use named;
