//! Keeps a camera's last seconds, and writes them to a file.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::camera::CameraRig;
use crate::commands::CameraCommand;
use crate::sets::{CamrigSystems, RigStage};
use crate::solids::CameraWorld;
use crate::tracking::Tracking;

/// Makes this entity's rig keep its last seconds, for [`CameraCommand::save_recording`].
#[derive(Component, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[non_exhaustive]
pub struct CameraRecorder {
    /// From 0.1 to 120. Default 10. Changing it forgets what was kept.
    pub seconds: f32,
}

impl CameraRecorder {
    /// Keeps this many seconds.
    pub fn new(seconds: f32) -> Self {
        Self { seconds }
    }
}

impl Default for CameraRecorder {
    fn default() -> Self {
        Self::new(10.0)
    }
}

pub(crate) fn plugin(app: &mut App) {
    app.register_type::<CameraRecorder>().add_systems(
        PostUpdate,
        (start_and_stop.before(RigStage::Prepare), write.after(RigStage::Step)).in_set(CamrigSystems::Rig),
    );
}

fn start_and_stop(mut cameras: Query<(Entity, &mut CameraRig, Option<&CameraRecorder>)>) {
    for (camera, mut rig, recorder) in &mut cameras {
        let seconds = recorder.map(|recorder| recorder.seconds);
        if std::mem::replace(&mut rig.applied.recording, seconds).map(f32::to_bits) == seconds.map(f32::to_bits) {
            continue;
        }
        match seconds {
            Some(seconds) => {
                rig.start_recording(seconds).unwrap_or_else(|error| warn!("camera {camera} is not recorded: {error}"))
            }
            None => rig.stop_recording(),
        }
    }
}

fn write(
    mut commands: MessageReader<CameraCommand>,
    cameras: Query<(Entity, &CameraRig, &Tracking)>,
    world: CameraWorld,
) {
    for command in commands.read() {
        let Some(path) = command.recording_path() else { continue };
        let addressed = cameras.iter().filter(|&(camera, ..)| command.is_for(camera));
        let recordings =
            addressed.filter_map(|(_, rig, tracking)| rig.recording(&world.with(None).owned_by(&tracking.owners)));
        let mut count = 0;
        for recording in recordings {
            count += 1;
            let path = numbered(path, count);
            match std::fs::write(&path, recording.to_bytes()) {
                Ok(()) => info!("wrote {}", path.display()),
                Err(error) => error!("cannot write {}: {error}", path.display()),
            }
        }
        if count == 0 {
            warn!("{} was not written: put a `CameraRecorder` on the camera first", path.display());
        }
    }
}

/// `bug.camrec`, then `bug-2.camrec`.
fn numbered(path: &Path, number: usize) -> PathBuf {
    if number == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
}
