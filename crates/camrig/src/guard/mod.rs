//! The last stage: checks the final pose with the final lens. Nothing runs after it.

mod fit;
mod leeway;

pub(crate) use fit::{Fitted, Refuge, fit};
use glam::{Quat, Vec3};
pub(crate) use leeway::Leeway;

use crate::aim::Aim;
use crate::collide::Collided;
use crate::director::desk::Staged;
use crate::effects::Jolt;
use crate::scene::Scene;
use crate::tick::Tick;
use crate::tolerance::SIGHT_RADIUS;
use crate::{Lens, ProbeKind, Status};

/// What the stages before would publish.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<'a> {
    pub aim: &'a Aim,
    pub chase: &'a Collided,
    pub staged: Option<&'a Staged>,
    pub jolt: Jolt,
    /// What the last frame published.
    pub last_shown: Option<Fitted>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Guarded {
    /// Before any kick.
    pub steady: Fitted,
    /// After recoil alone.
    pub aim_rotation: Quat,
    /// After every kick but shake.
    pub unshaken: Vec3,
    pub shown: Fitted,
    pub rotation: Quat,
    pub cut: bool,
}

pub(crate) fn guard(scene: &mut Scene<'_>, tick: &Tick<'_>, candidate: &Candidate<'_>, leeway: &mut Leeway) -> Guarded {
    let Candidate { aim, chase, staged, jolt, .. } = *candidate;
    let refuge = Refuge { anchor: chase.anchor, body: chase.body, min_near: tick.settings.lens.min_near };
    let (eye, rotation, lens) =
        staged.map_or((chase.eye, aim.rotation, aim.lens), |staged| (staged.eye, staged.rotation, staged.lens));

    let mut steady = if eye != chase.eye || lens != aim.lens {
        fit(scene, refuge, eye, lens, true)
    } else if chase.cleared >= lens.radius() + scene.skin.least() - scene.skin.stop_short {
        Fitted { eye, lens, status: Status::Clear }
    } else {
        fit::fit_chase(scene, refuge, chase, lens)
    };
    steady.status = steady.status.max(if eye == chase.eye { chase.status } else { Status::Clear });

    let aim_rotation = jolt.recoil.map_or(rotation, |recoil| (rotation * recoil).normalize());
    let (unshaken, shown) = leeway.kick(scene, tick, candidate, refuge, steady, rotation);
    let rotation = jolt.turn.map_or(aim_rotation, |turn| (aim_rotation * turn).normalize());
    let cut = staged.map_or(tick.restart, |staged| staged.cut);
    let mut guarded = Guarded { steady, aim_rotation, unshaken, shown, rotation, cut };

    if let (Some(staged), Some(last), false) = (staged, candidate.last_shown, cut)
        && !can_step(scene, tick, &last, &shown)
    {
        // A push or a shake has left the swept rail, to the far side of something thin.
        let on_rail = staged.rail.into_iter().find_map(|rail| {
            let fitted = fit(scene, refuge, rail, Lens { near: lens.near, ..shown.lens }, true);
            let is_as_safe = fitted.status.is_safe() || !shown.status.is_safe();
            (is_as_safe && can_step(scene, tick, &last, &fitted)).then_some(fitted)
        });
        (guarded.shown, guarded.cut) = (on_rail.unwrap_or(shown), on_rail.is_none());
    }
    guarded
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
        Some(hit) if hit.moving && tick.motion.carried => {
            scene.first_still(to.eye, from.eye.at, radius).is_none_or(|hit| hit.moving)
        }
        // Something has moved over the way, and may hide a wall. Last frame's own room had none in it.
        Some(_) => scene
            .sweep(ProbeKind::Guard, to.eye, from.eye.at, radius)
            .is_ok_and(|back| back.room + forth.room.max(from.lens.radius()) >= from.eye.at.distance(to.eye.at)),
    }
}
