//! Moving frames of reference, for a fixed camera or a rail that rides on something.

use glam::{Quat, Vec3};

use crate::error::{Error, check_count, check_name, check_point};

const MOST_MOUNTS: usize = 1024;

/// The default is the world's own space.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Mount {
    position: Vec3,
    pub rotation: Quat,
}

impl Mount {
    /// The point `origin + local` in this space, relative to `feet`. The parts are kept apart for their precision.
    pub fn place(self, origin: Vec3, local: Vec3, feet: Vec3) -> Vec3 {
        (self.position + self.rotation * origin - feet) + self.rotation * local
    }
}

/// In order of name.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Mounts(Vec<(String, Mount)>);

impl Mounts {
    pub fn set(&mut self, name: &str, position: Vec3, rotation: Quat) -> Result<(), Error> {
        check_name("name", name)?;
        check_point("position", position)?;
        if !(1e-6..1e6).contains(&rotation.length_squared()) {
            return Err(Error::new("rotation", "must be finite, and not zero"));
        }
        let mount = Mount { position, rotation: rotation.normalize() };
        match self.find(name) {
            Ok(index) => self.0[index].1 = mount,
            Err(index) => {
                check_count("mounts", self.0.len() + 1, MOST_MOUNTS, "names")?;
                self.0.insert(index, (name.into(), mount));
            }
        }
        Ok(())
    }

    pub(super) fn get(&self, name: Option<&str>) -> Mount {
        name.and_then(|name| self.find(name).ok()).map_or_else(Mount::default, |index| self.0[index].1)
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.0.iter_mut().for_each(|(_, mount)| mount.position += offset);
    }

    fn find(&self, name: &str) -> Result<usize, usize> {
        self.0.binary_search_by(|(known, _)| known.as_str().cmp(name))
    }
}
