//! The flags that a game has set.

use crate::error::{Error, check_count, check_name};

const MOST_FLAGS: usize = 1024;

/// In order of name. A cleared flag keeps its place, so that setting it again allocates nothing.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Flags(Vec<(String, bool)>);

impl Flags {
    pub fn is_set(&self, name: &str) -> bool {
        self.find(name).is_ok_and(|index| self.0[index].1)
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().filter(|(_, is_set)| *is_set).map(|(name, _)| name.as_str())
    }

    /// Returns whether that changed it.
    pub fn set(&mut self, name: &str, value: bool) -> Result<bool, Error> {
        if let Ok(index) = self.find(name) {
            return Ok(std::mem::replace(&mut self.0[index].1, value) != value);
        }
        check_name("flag", name)?;
        if value {
            if self.0.len() == MOST_FLAGS {
                self.0.retain(|(_, is_set)| *is_set);
            }
            check_count("flags", self.0.len() + 1, MOST_FLAGS, "that are set")?;
            let place = self.0.partition_point(|(other, _)| other.as_str() < name);
            self.0.insert(place, (name.to_owned(), true));
        }
        Ok(value)
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(other, _)| other.as_str().cmp(name))
    }
}
