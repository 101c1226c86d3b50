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
use crate::scene::{Scene, Spot};
use crate::tick::Tick;
use crate::tolerance::SIGHT_RADIUS;
use crate::{ProbeKind, Status};

/// What the stages before would publish.
#[derive(Clone, Copy)]
pub(crate) struct Candidate<'a> {
    pub aim: &'a Aim,
    pub chase: &'a Collided,
    pub staged: Option<&'a Staged>,
    pub jolt: Jolt,
    /// The eye that the last frame published.
    pub last_eye: Option<Spot>,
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

    if let (Some(staged), Some(last), false) = (staged, candidate.last_eye, cut)
        && !can_step(scene, last, &shown)
    {
        // A push or a shake has left the swept rail, to the far side of something thin.
        let on_rail = staged.rail.into_iter().find_map(|rail| {
            let fitted = fit(scene, refuge, rail, shown.lens, true);
            can_step(scene, last, &fitted).then_some(fitted)
        });
        (guarded.shown, guarded.cut) = (on_rail.unwrap_or(shown), on_rail.is_none());
    }
    guarded
}

/// Whether no still solid lies between last frame's eye and this one.
fn can_step(scene: &mut Scene<'_>, from: Spot, to: &Fitted) -> bool {
    let radius = SIGHT_RADIUS.min(to.lens.radius() / 2.0);
    let is_wall = |hit: crate::Hit| hit.normal.is_some() && !hit.moving;
    from.at == to.eye.at
        || !scene.sweep(ProbeKind::Guard, from, to.eye.at, radius).is_ok_and(|reach| reach.hit.is_some_and(is_wall))
}
