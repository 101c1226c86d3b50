//! Keeping a push of the boom's start from lengthening the boom.

use crate::ProbeKind;
use crate::input::Tick;
use crate::settings::lower::Lag;
use crate::state::CameraState;
use crate::world::scene::Scene;

/// A swinging camera's probe is wider than its subject, so walking up to a wall pushes the boom's start back. That
/// would show as a pump, since the boom is just then shortening as its lag runs out.
pub(crate) fn take_back_push(scene: &mut Scene<'_>, tick: &Tick<'_>, state: &mut CameraState) {
    let (raw, correction) = (&state.raw, &state.correction);
    if tick.camera.lag != Lag::Swing {
        return;
    }
    let way = raw.boom.normalize_or_zero();
    let excess = (correction.eye.at - raw.eye()).dot(way).min(correction.displaced.dot(way));
    if let Some(radius) = correction.sweep_radius(scene.skin).filter(|_| excess > scene.skin.margin) {
        state.move_eye(scene.slide(ProbeKind::Travel, correction.eye, -way * excess, radius));
    }
}
