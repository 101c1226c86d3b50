//! What the movement stick means, while the view turns under it.

use glam::Vec2;

use crate::math::angles::wrap;

/// A smaller tilt is a stick that has been let go.
const LET_GO: f32 = 0.2;
/// Radians. A thumb that means to hold its direction wanders this far.
const WANDER: f32 = 0.26;
/// Past that, the held basis gives way this many times as fast as the stick turns. So it has all gone after an eighth
/// of a turn, which is the least change that keys can make.
const GIVE_WAY: f32 = 6.0;

/// Angles are yaws, in radians.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(crate) struct Movement(Option<Push>);

#[derive(Clone, Copy, Debug)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
struct Push {
    /// The way that the stick is held.
    stick: f32,
    /// The view that is shown, and how far from it the stick's forward lies.
    view: f32,
    held: f32,
}

impl Movement {
    pub fn is_pushed(&self) -> bool {
        self.0.is_some()
    }

    /// The yaw that the stick's forward has now. `view` is that of the view that is shown.
    pub fn forward(&mut self, tilt: Vec2, view: f32) -> f32 {
        let stick = tilt.to_angle();
        let fresh = Push { stick, view, held: 0.0 };
        let mut push = self.0.filter(|push| push.held != 0.0).unwrap_or(fresh);
        let turned = wrap(stick - push.stick);
        let excess = (turned.abs() - WANDER).max(0.0);
        push.stick += excess.copysign(turned);
        push.held -= push.held.clamp(-GIVE_WAY * excess, GIVE_WAY * excess);
        self.0 = (tilt.length() >= LET_GO).then_some(push);
        view + push.held
    }

    /// Takes a frame's view. The stick's forward turns by `asked`, or with the view if that is none.
    pub fn follow(&mut self, view: f32, asked: Option<f32>) {
        if let Some(push) = &mut self.0 {
            let unasked = asked.map_or(0.0, |asked| wrap(view - push.view - asked));
            (push.view, push.held) = (view, wrap(push.held - unasked));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Pushed forward through a cut of 3 radians.
    fn after_a_cut() -> Movement {
        let mut movement = Movement::default();
        movement.forward(Vec2::Y, 0.0);
        movement.follow(3.0, Some(0.0));
        movement
    }

    #[test]
    fn a_wandering_thumb_keeps_the_old_meaning() {
        let mut movement = after_a_cut();
        for x in [0.2, -0.2, 0.1, 0.0] {
            assert_eq!(movement.forward(Vec2::new(x, 1.0), 3.0), 0.0);
        }
    }

    #[test]
    fn letting_go_or_another_key_takes_the_new_meaning() {
        assert_eq!(after_a_cut().forward(Vec2::ONE, 3.0), 3.0);
        let mut movement = after_a_cut();
        movement.forward(Vec2::ZERO, 3.0);
        assert_eq!(movement.forward(Vec2::Y, 3.0), 3.0);
    }
}
