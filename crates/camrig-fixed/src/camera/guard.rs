//! The last word on where the eye goes: never through a surface and, where lines can tell, with room for the lens.

use super::aim::Aim;
use super::probe::{Contact, Probe};
use crate::vector::Vector;
use crate::{Matrix, ONE};

/// Enough to come to rest in the corner of two walls and a floor.
const SLIDES: usize = 3;

pub(super) struct Guard<'a> {
    pub probe: &'a Probe<'a>,
    /// Where the eye is.
    pub eye: Vector,
    /// How it is turned.
    pub aim: Aim,
    /// What it will look at.
    pub pivot: Vector,
}

impl Guard<'_> {
    /// A place near `wish` with an open line from the eye.
    pub fn travel(&self, wish: Vector) -> Vector {
        let slid = self.slide(wish);
        let spaced = self.stand_off(slid);
        self.with_room_near(spaced)
            .or_else(|| [spaced, slid].into_iter().find(|&place| self.probe.is_open(self.eye, place)))
            .unwrap_or(self.eye)
    }

    /// The eye's own place, unless the lens is blocked there and is not close by.
    pub fn stay(&self) -> Vector {
        if self.has_room(self.eye) {
            self.eye
        } else {
            self.with_room_near(self.stand_off(self.eye)).unwrap_or(self.eye)
        }
    }

    /// Takes out of the move the part that goes into a surface.
    fn slide(&self, mut wish: Vector) -> Vector {
        for _ in 0..SLIDES {
            let Some(Contact { point, normal: Some(normal) }) = self.probe.obstacle(self.eye, wish) else { break };
            let gap = (self.eye - point).along(normal).clamp(2, self.probe.clearance);
            wish = (wish + normal.times((point - wish).along(normal) + gap)).kept_in_world();
        }
        wish
    }

    /// Moves a place out to the clearance from the surfaces round it.
    fn stand_off(&self, mut place: Vector) -> Vector {
        let clearance = self.probe.clearance;
        // Over √3 clearances, so that one of the six probes finds any plane that is too near.
        let length = clearance * 7 / 4;
        for axis in [0, 2, 1] {
            let reach = Matrix::IDENTITY.axis(axis).times(length);
            let [ahead, behind] = [place + reach, place - reach].map(|end| {
                let Contact { point, normal } = self.probe.obstacle(place, end)?;
                let lack = clearance - (place - point).along(normal?);
                Some(normal?.times(lack.max(0)))
            });
            let push = match (ahead, behind) {
                // Between two surfaces, half of each push leads to the middle.
                (Some(one), Some(other)) if one != Vector::ZERO && other != Vector::ZERO => (one + other).scaled(1, 2),
                _ => ahead.unwrap_or_default() + behind.unwrap_or_default(),
            };
            place = (place + push).kept_in_world();
        }
        place
    }

    /// The place itself or one beside it, where the eye can go and the lens has room, on the way there too if
    /// possible. This gets it past edges, which the probes of `stand_off` miss.
    fn with_room_near(&self, place: Vector) -> Option<Vector> {
        let matrix = self.aim.toward(self.pivot - place).matrix();
        let nudges = [1, 2, 4].into_iter().flat_map(|quarters| {
            let length = self.probe.clearance * quarters / 4;
            (0..3).flat_map(move |axis| [-length, length].map(|length| matrix.axis(axis).times(length)))
        });
        let mut roomy = core::iter::once(place)
            .chain(nudges.map(|nudge| (place + nudge).kept_in_world()))
            .filter(|&place| self.probe.is_open(self.eye, place) && self.has_room(place));
        let first = roomy.next()?;
        core::iter::once(first).chain(roomy).find(|&place| self.has_room_on_the_way(place)).or(Some(first))
    }

    /// Whether the eight edges of the pyramid from `place` to the near plane are open.
    fn has_room(&self, place: Vector) -> bool {
        let corners = self.corners(place, self.aim.toward(self.pivot - place));
        (0..4).all(|i| self.probe.is_open(place, corners[i]) && self.probe.is_open(corners[i], corners[(i + 1) % 4]))
    }

    /// Whether the near plane's corners have open paths, for a game that draws frames between steps.
    fn has_room_on_the_way(&self, place: Vector) -> bool {
        let after = self.corners(place, self.aim.toward(self.pivot - place));
        self.corners(self.eye, self.aim).into_iter().zip(after).all(|(from, to)| self.probe.is_open(from, to))
    }

    /// The near plane's corners, in order round it, an eighth farther out than they are.
    fn corners(&self, eye: Vector, aim: Aim) -> [Vector; 4] {
        let matrix = aim.matrix();
        let [right, up, back] = [0, 1, 2].map(|axis| {
            let length = i64::from(self.probe.settings.near_plane[axis]);
            matrix.axis(axis).scaled(length + length / 8, ONE.into())
        });
        let centre = eye - back;
        [centre - right - up, centre + right - up, centre + right + up, centre - right + up]
    }
}
