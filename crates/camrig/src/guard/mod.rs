//! The last stage: checks the final eye with the final lens, and falls back if there is no room. It has no state.

mod fit;
mod water;

pub(crate) use fit::{Fallback, fit, near_in};
pub(crate) use water::clear_of_water;

use crate::input::Tick;
use crate::math::tolerance::SIGHT_RADIUS;
use crate::state::{CameraState, Fitted, Unkicked, Water};
use crate::world::scene::Scene;
use crate::{Lens, ProbeKind, Status};

pub(crate) fn guard(scene: &mut Scene<'_>, tick: &Tick<'_>, last: Option<&CameraState>, state: &mut CameraState) {
    check(scene, tick, state);
    keep_to_route(scene, tick, last, state);
    state.water = Water::of(tick.input);
    if let Some(water) = state.water {
        // A shot is shown from whichever side it is on. Shake does not take it to the other.
        let steady = state.steady();
        let side = state.water_side.filter(|_| state.route.is_none());
        let side = side.unwrap_or(water.height_of(steady.unshaken).signum());
        let before = state.view.eye.at;
        state.view = clear_of_water(scene, water, side, state.view);
        state.unkicked = Some(Unkicked { eye: steady.eye + (state.view.eye.at - before), ..steady });
    }
}

fn keep_to_route(scene: &mut Scene<'_>, tick: &Tick<'_>, last: Option<&CameraState>, state: &mut CameraState) {
    let Some(last) = last.filter(|last| !state.cut && (state.route.is_some() || state.is_blend || last.is_blend))
    else {
        return;
    };
    let (before, shown) = (Fitted { eye: last.recall(last.view.eye, scene.origin), ..last.view }, state.view);
    if can_step(scene, tick, &before, &shown) {
        return;
    }
    let Some(route) = state.route else {
        // A blend that takes the boom through a solid is a cut.
        state.cut = true;
        return;
    };
    // A push or a shake has left the swept route, to the far side of something thin.
    let fallback = Fallback::new(&state.correction, tick.settings.lens.min_near);
    let on_route = route.into_iter().find_map(|eye| {
        let fitted = fit(scene, fallback, eye, Lens { near: state.raw.lens.near, ..shown.lens }, true);
        let is_as_safe = fitted.status.is_safe() || !shown.status.is_safe();
        (is_as_safe && can_step(scene, tick, &before, &fitted)).then_some(fitted)
    });
    state.cut = on_route.is_none();
    if let Some(view) = on_route {
        // The fade and the aim go by the eye that is shown.
        state.unkicked = Some(Unkicked { eye: view.eye.at, unshaken: view.eye.at, ..state.steady() });
        state.view = view;
    }
}

/// Makes room for the lens at the eye, unless that is known to be there.
pub(crate) fn check(scene: &mut Scene<'_>, tick: &Tick<'_>, state: &mut CameraState) {
    if std::mem::replace(&mut state.checked, true) {
        return;
    }
    let (Fitted { eye, lens, .. }, chase) = (state.view, &state.correction);
    let fallback = Fallback::new(chase, tick.settings.lens.min_near);
    state.view = if eye != chase.eye || lens != state.raw.lens {
        fit(scene, fallback, eye, lens, true)
    } else if chase.cleared >= lens.radius() + scene.skin.least() - scene.skin.stop_short {
        Fitted { eye, lens, status: Status::Clear }
    } else {
        fit::fit_chase(scene, fallback, chase, lens)
    };
    if state.view.status == Status::Unsafe && chase.body.at != tick.body() {
        // The chain began above a body that has sunk through a sheet, and there may be room only beneath.
        let body = scene.find(tick.body());
        let beneath = fit(scene, Fallback { anchor: body, body, ..fallback }, body, lens, true);
        if beneath.status.is_safe() {
            state.view = Fitted { status: beneath.status.max(Status::PushedOut), ..beneath };
        }
    }
    if eye == chase.eye {
        state.view.status = state.view.status.max(chase.status);
    }
}

/// Whether no still solid lies between last frame's eye and this one.
fn can_step(scene: &mut Scene<'_>, tick: &Tick<'_>, from: &Fitted, to: &Fitted) -> bool {
    if from.eye.at == to.eye.at {
        return true;
    }
    let radius = SIGHT_RADIUS.min(from.lens.radius().min(to.lens.radius()) / 2.0);
    let Ok(forth) = scene.sweep(ProbeKind::Guard, from.eye, to.eye.at, radius) else { return true };
    match forth.hit {
        None => true,
        Some(hit) if hit.normal.is_some() && !hit.moving => false,
        // A buried eye has no way out that could be swept.
        Some(_) if !(from.status.is_safe() && to.status.is_safe()) => true,
        // A vehicle's wall comes past last frame's eye, so look through it.
        Some(hit) if hit.moving && tick.motion.carried => scene.is_free_of_still(to.eye, from.eye.at, radius),
        // Something has moved over the way, and may hide a wall. Last frame's own room had none in it.
        Some(_) => scene
            .sweep(ProbeKind::Guard, to.eye, from.eye.at, radius)
            .is_ok_and(|back| back.room + forth.room.max(from.lens.radius()) >= from.eye.at.distance(to.eye.at)),
    }
}
