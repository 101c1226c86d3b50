//! A setup, lowered: each camera's spec, and what makes it eligible.

use std::sync::Arc;

use glam::Vec3;

use crate::settings::lower::CameraSpec;
use crate::setup::Camera;
use crate::{Settings, Setup, Zone};

#[derive(Clone, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Entry {
    pub name: Arc<str>,
    pub priority: i32,
    pub when: Option<Arc<str>>,
    pub blend: f32,
    pub spec: Arc<CameraSpec>,
}

#[derive(Clone, Debug)]
pub(super) struct Roster {
    /// There is always one.
    pub cameras: Vec<Entry>,
    /// The cameras that have no zones.
    pub unzoned: Vec<usize>,
    /// Each with its camera, in the cameras' order, and where the setup put it.
    pub zones: Vec<(usize, Zone)>,
    /// The setup, less its cameras.
    pub rest: Setup,
}

impl Roster {
    /// Every camera gets the player's `options`. The setup is valid.
    pub fn new(mut setup: Setup, options: &Settings) -> Self {
        let cameras = std::mem::take(&mut setup.cameras);
        let unzoned = (0..cameras.len()).filter(|&index| cameras[index].zones.is_empty()).collect();
        let zones_of = |(index, camera): (usize, &Camera)| std::iter::repeat(index).zip(camera.zones.clone());
        let zones = cameras.iter().enumerate().flat_map(zones_of).collect();
        let lower = |Camera { name, priority, when, blend, mut settings, .. }| {
            settings.take_player_options(options);
            let spec = Arc::new(CameraSpec::new(settings));
            Entry { name: name.into(), priority, when: when.map(Into::into), blend, spec }
        };
        Self { cameras: cameras.into_iter().map(lower).collect(), unzoned, zones, rest: setup }
    }

    /// `places` has each zone's centre and yaw as they are now.
    pub fn setup(&self, places: impl Iterator<Item = (Vec3, f32)>) -> Setup {
        let raise = |entry: &Entry| {
            let camera = Camera::new(&*entry.name, entry.spec.settings.clone());
            Camera { when: entry.when.as_deref().map(Into::into), ..camera.priority(entry.priority).blend(entry.blend) }
        };
        let mut setup = self.rest.clone();
        setup.cameras = self.cameras.iter().map(raise).collect();
        for ((camera, zone), (center, yaw_degrees)) in self.zones.iter().zip(places) {
            setup.cameras[*camera].zones.push(Zone { center: center.into(), yaw_degrees, ..zone.clone() });
        }
        setup
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        self.cameras.iter().position(|entry| *entry.name == *name)
    }

    /// The seconds that a switch takes.
    pub fn blend_time(&self, from: &Entry, to: &Entry) -> f32 {
        let fitting = self.rest.blends.iter().filter_map(|rule| Some((rule.fit(&from.name, &to.name)?, rule.time)));
        let own = if from.priority > to.priority { from.blend } else { to.blend };
        fitting.max_by_key(|(fit, _)| *fit).map_or(own, |(_, time)| time)
    }

    pub fn rebase(&mut self, offset: Vec3) {
        self.rest.rebase(offset);
        self.cameras.iter_mut().for_each(|entry| CameraSpec::edit(&mut entry.spec, |settings| settings.rebase(offset)));
    }
}
