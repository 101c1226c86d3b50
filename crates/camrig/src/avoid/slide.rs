//! Sliding the eye sideways or down, with the view's rotation unchanged, where that saves a dive.
//!
//! A slide is a pair of tangents, to the right and up, by which the boom is turned from the one that is wished for. So
//! the eye stays on a straight line from the subject, and coming in along that line is always free.

use glam::{Quat, Vec2, Vec3};

use crate::input::Tick;
use crate::math::damping::{Spring, smoothstep};
use crate::state::RawPose;

/// Seconds. Eases a slide, out and back.
const SLIDE_TIME: f32 = 0.3;
/// The pivot stays within this share of the screen, from its middle, however the eye is pushed.
pub(super) const ON_SCREEN: f32 = 0.95;

/// The wished boom's own axes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axes {
    pub right: Vec3,
    pub up: Vec3,
    pub back: Vec3,
}

impl Axes {
    #[inline]
    pub fn new(back: Vec3, rotation: Quat) -> Self {
        let right = (rotation * Vec3::Y).cross(back).try_normalize().unwrap_or_else(|| rotation * Vec3::X);
        Self { right, up: back.cross(right), back }
    }

    pub fn turned(&self, turn: Quat) -> Self {
        let (right, back) = (turn * self.right, turn * self.back);
        Self { right, up: back.cross(right), back }
    }

    pub fn direction(&self, slide: Vec2) -> Vec3 {
        if slide == Vec2::ZERO { self.back } else { (self.back + self.right * slide.x + self.up * slide.y).normalize() }
    }

    pub fn local(&self, vector: Vec3) -> Vec3 {
        Vec3::new(vector.dot(self.right), vector.dot(self.up), vector.dot(self.back))
    }

    /// The slide that points the boom along `offset`, unless that is not behind its start.
    pub fn slide_along(&self, offset: Vec3) -> Option<Vec2> {
        let local = self.local(offset);
        (local.z > 1e-4).then(|| local.truncate() / local.z)
    }
}

/// The slides that keep the subject within a share of the screen.
#[derive(Clone, Copy, Debug)]
pub(super) struct Range {
    least: Vec2,
    most: Vec2,
}

impl Range {
    #[inline]
    pub fn new(raw: &RawPose, share: f32) -> Self {
        if share == 0.0 {
            return Self { least: Vec2::ZERO, most: Vec2::ZERO };
        }
        let (half, lagged) = (raw.lens.half_size() * share, lagged(raw));
        let (least, most) = ((-half - lagged).clamp(-half, Vec2::ZERO), (half - lagged).clamp(Vec2::ZERO, half));
        // Sliding up would put the subject's feet off the screen.
        Self { least, most: most.with_y(0.0) }
    }

    /// The slides, in any direction, that leave the pivot on screen.
    pub fn on_screen(raw: &RawPose) -> Self {
        let (half, lagged) = (raw.lens.half_size() * ON_SCREEN, lagged(raw));
        Self { least: (-half - lagged).min(Vec2::ZERO), most: (half - lagged).max(Vec2::ZERO) }
    }

    pub fn is_empty(&self) -> bool {
        self.least == self.most
    }

    pub fn clamp(&self, slide: Vec2) -> Vec2 {
        slide.max(self.least).min(self.most)
    }

    pub fn lowest(&self) -> Vec2 {
        Vec2::new(0.0, self.least.y)
    }
}

/// The slide by which lag has taken the subject off centre already.
fn lagged(raw: &RawPose) -> Vec2 {
    let boom = raw.boom_in_view();
    boom.truncate() / boom.z.max(1e-3)
}

/// What the forecast asks of the slide: the furthest that any instant wants, each way.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Votes {
    least: Vec2,
    most: Vec2,
}

impl Votes {
    pub fn add(&mut self, slide: Vec2) {
        (self.least, self.most) = (self.least.min(slide), self.most.max(slide));
    }

    /// Walls on both sides cancel.
    pub fn result(&self) -> Vec2 {
        self.least + self.most
    }
}

#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "save", derive(camrig_derive::Saved))]
pub(super) struct Slide {
    springs: [Spring; 2],
    pub goal: Vec2,
}

impl Slide {
    pub fn value(&self) -> Vec2 {
        Vec2::from(self.springs.map(|spring| spring.value))
    }

    /// There is none, and none is asked for.
    pub fn is_centred(&self) -> bool {
        [self.value(), self.speed(), self.goal] == [Vec2::ZERO; 3]
    }

    fn speed(&self) -> Vec2 {
        Vec2::from(self.springs.map(|spring| spring.speed))
    }

    /// About where it will be, if the goal stays.
    #[inline]
    pub fn after(&self, time: f32) -> Vec2 {
        (self.value() + self.speed() * time).lerp(self.goal, smoothstep(time / (1.5 * SLIDE_TIME)))
    }

    pub fn ease(&mut self, tick: &Tick<'_>) {
        for (spring, goal) in self.springs.iter_mut().zip(self.goal.to_array()) {
            spring.swing(goal, SLIDE_TIME, tick.input.dt);
        }
    }

    /// Stops it at the ends of a range.
    pub fn stop_within(&mut self, range: Range) {
        let held = range.clamp(self.value());
        for (spring, held) in
            self.springs.iter_mut().zip(held.to_array()).filter(|(spring, held)| spring.value != *held)
        {
            *spring = Spring::at(held);
        }
    }

    /// Takes the slide at which the eye was really placed.
    pub fn settle_at(&mut self, slide: Vec2, speed: Vec2) {
        self.springs = [0, 1].map(|axis| Spring { value: slide[axis], speed: speed[axis] });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slide_and_the_way_that_it_points_the_boom_convert_both_ways() {
        let rotation = Quat::from_rotation_y(1.0) * Quat::from_rotation_x(-0.4);
        let (axes, slide) = (Axes::new(rotation * Vec3::Z, rotation), Vec2::new(0.3, -0.2));
        assert!(axes.slide_along(axes.direction(slide) * 3.0).unwrap().distance(slide) < 1e-6);
        assert_eq!(axes.slide_along(-axes.back), None);
    }

    #[test]
    fn lag_uses_up_the_range_on_its_own_side_and_no_slide_goes_up() {
        let raw = RawPose { boom: Vec3::new(0.6, 0.0, 4.0), ..RawPose::UNSET };
        let (range, half) = (Range::new(&raw, 0.4), 0.4 * raw.lens.half_size().x);
        assert!(range.clamp(Vec2::splat(9.0)).distance(Vec2::new(half - 0.15, 0.0)) < 1e-6);
        assert!(range.clamp(Vec2::splat(-9.0)).distance(Vec2::splat(-half)) < 1e-6);
    }
}
