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

/// Checks each value against the name and the range at its index.
pub(crate) fn check_each(values: &[&dyn Ranged], ranges: &[(&str, f32, f32)]) -> Result<(), Error> {
    values.iter().zip(ranges).try_for_each(|(value, &(field, min, max))| value.check(field, min, max))
}

/// A struct of settings: plain fields, each with its default and its range, then the groups nested in it.
macro_rules! settings {
    (
        $(#[$doc:meta])*
        $name:ident {
            $($(#[doc = $field_doc:literal])* $vis:vis $field:ident: $type:ty = $default:expr $(, $min:literal to $max:literal)?;)*
        }
        $($(#[doc = $group_doc:literal])* group $group:ident: $group_type:ty;)*
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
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
                $crate::settings::declare::check_each(
                    &[$($({ let _: f32 = $min; &self.$field },)?)*],
                    &[$($((stringify!($field), $min, $max),)?)*],
                )?;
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
            use $crate::settings::table::{Setting, Table, Value};

            impl $name {
                pub(crate) const FIELDS: &[&str] = &[$(stringify!($field),)* $(stringify!($group),)*];

                pub(crate) fn table(&self) -> Table {
                    Table::of(stringify!($name), Self::FIELDS, &[$(&self.$field,)* $(&self.$group,)*])
                }

                /// Takes the fields that a table gives.
                pub(crate) fn apply(&mut self, table: &Table) {
                    table.apply_to(&mut [$(&mut self.$field,)* $(&mut self.$group,)*]);
                }
            }

            impl Setting for $name {
                fn get(&self) -> Value {
                    Value::Table(self.table())
                }

                fn set(&mut self, value: &Value) {
                    if let Value::Table(table) = value {
                        self.apply(table);
                    }
                }
            }

            impl serde::Serialize for $name {
                fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                    self.table().serialize(serializer)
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
