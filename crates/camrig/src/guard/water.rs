//! Taking a safe eye out of the water's surface.

use crate::state::{Fitted, Water};
use crate::world::scene::Scene;
use crate::{ProbeKind, Status};

/// The same view, with all of its near plane on one side: on `side` (1 above, −1 below) unless a solid is in the way.
pub(crate) fn clear_of_water(scene: &mut Scene<'_>, water: Water, side: f32, mut view: Fitted) -> Fitted {
    let (radius, skin) = (view.lens.radius(), scene.skin);
    let (needed, height) = (radius + skin.stop_short, water.height_of(view.eye.at));
    if side * height >= needed {
        return view;
    }
    let offset = water.up * (side * (needed + skin.margin) - height);
    let moved = scene.slide(ProbeKind::Guard, view.eye, offset, radius + skin.least() - skin.stop_short);
    if side * water.height_of(moved.at) >= needed {
        return Fitted { eye: moved, ..view };
    } else if height.abs() >= needed {
        return view;
    }
    // The sphere round the eye is free, so the largest that fits in it on one side of the surface is too.
    let step = (needed - height.abs()) / 2.0;
    view.eye = scene.walk(view.eye, view.eye.at + water.up * step.copysign(height));
    view.lens.near *= ((radius - step - skin.stop_short) / radius).max(0.1);
    Fitted { status: view.status.max(Status::NearPlaneIn), ..view }
}
