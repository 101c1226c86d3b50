//! The camera's questions to the world.

use crate::vector::Vector;
use crate::{Filter, Hit, Line, Rule, Settings};

/// A hit that is safe to compute with, whatever a game's own world answered.
#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub point: Vector,
    pub normal: Option<Vector>,
}

pub(super) struct Probe<'a> {
    world: &'a dyn Fn(&Line) -> Option<Hit>,
    pub settings: &'a Settings,
    /// How far the eye stays from surfaces: a quarter more than the near plane's corners reach.
    pub clearance: i64,
}

impl<'a> Probe<'a> {
    pub fn new(world: &'a dyn Fn(&Line) -> Option<Hit>, settings: &'a Settings) -> Self {
        Self { world, settings, clearance: Vector::from(settings.near_plane).length() * 5 / 4 + 2 }
    }

    /// The line test as the game has set it up.
    pub fn test(&self, from: Vector, to: Vector) -> Option<Contact> {
        self.ask(from, to, self.settings.filter, self.settings.rule)
    }

    /// The first surface that something moving along the line would cross.
    pub fn obstacle(&self, from: Vector, to: Vector) -> Option<Contact> {
        self.ask(from, to, Filter { skip_enclosing: true, ..self.settings.filter }, Rule::Nearer)
    }

    pub fn is_open(&self, from: Vector, to: Vector) -> bool {
        self.obstacle(from, to).is_none()
    }

    pub fn is_in_a_box(&self, point: Vector) -> bool {
        self.ask(point, point, Filter { skip_enclosing: false, ..self.settings.filter }, Rule::Nearer).is_some()
    }

    /// The farthest point toward `to` that stops the clearance short of any obstacle.
    pub fn reach(&self, from: Vector, to: Vector) -> Vector {
        let span = to - from;
        match self.obstacle(from, to + span.unit().times(self.clearance)) {
            Some(contact) => from + span.at_most(((contact.point - from).length() - self.clearance).max(0)),
            None => to,
        }
        .kept_in_world()
    }

    fn ask(&self, from: Vector, to: Vector, filter: Filter, rule: Rule) -> Option<Contact> {
        let mut line = Line::kept_in_world(from, to);
        (line.filter, line.rule) = (filter, rule);
        let hit = (self.world)(&line)?;
        Some(Contact { point: line.confine(hit.point), normal: hit.normal.map(|normal| Vector::from(normal).unit()) })
    }
}
