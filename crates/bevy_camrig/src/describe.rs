//! Turns a target entity into what a rig is told about its subject.

use bevy::ecs::system::SystemParam;
use bevy::math::Affine3A;
use bevy::prelude::*;
use camrig::{Input, Platform, Settings, Subject};

use crate::affine;
use crate::hierarchy::Hierarchy;
use crate::measure::{Measure, Ruler};
use crate::solids::{CameraWorld, LocalWorld};
use crate::subject::CameraSubject;
use crate::water::CameraWater;

/// A target in one frame, in world space.
#[derive(Clone, Copy)]
pub(crate) struct Stance {
    about: CameraSubject,
    pub feet: Vec3,
    facing: Vec3,
    /// The top of its own body, however it tumbles.
    roof: Vec3,
    pivot: Option<Vec3>,
    span: Option<f32>,
}

impl Stance {
    pub fn subject(&self) -> Subject {
        let mut subject = Subject::at(self.feet).facing_along(self.facing).with_up(*self.about.up);
        subject = self.roof.try_normalize().map_or(subject, |roof| subject.with_body_up(roof));
        subject = self.span.map_or(subject, |span| subject.with_span(span));
        subject = self.pivot.map_or(subject, |pivot| subject.with_pivot(pivot));
        subject = self.about.ground_normal.map_or(subject, |normal| subject.on_ground(*normal));
        if self.about.airborne { subject.in_air() } else { subject }
    }

    /// The point that is surely inside it.
    pub fn body(&self, settings: &Settings) -> Vec3 {
        let growth = self.span.zip(settings.authored_span).map_or(1.0, |(span, authored)| span / authored);
        self.feet + self.about.up * settings.body_height * growth
    }

    /// What stands in for a target that is gone, in a world that has shifted by `offset`.
    pub fn left_behind(self, offset: Vec3) -> Self {
        let about = CameraSubject { platform: None, ..self.about };
        Self { about, feet: self.feet + offset, pivot: self.pivot.map(|pivot| pivot + offset), ..self }
    }
}

#[derive(SystemParam)]
pub(crate) struct Describer<'w, 's> {
    pub world: CameraWorld<'w, 's>,
    pub hierarchy: Hierarchy<'w, 's>,
    ruler: Ruler<'w, 's>,
    subjects: Query<'w, 's, &'static CameraSubject>,
    waters: Query<'w, 's, (Entity, &'static CameraWater)>,
}

impl Describer<'_, '_> {
    pub fn stance(&self, target: Entity, pose: Affine3A, measure: &mut Measure) -> Stance {
        self.ruler.update(measure, target, pose);
        let about = self.subjects.get(target).copied().unwrap_or_default();
        let scale = affine::scale(pose);
        Stance {
            about,
            feet: Vec3::from(pose.translation) - about.up * about.origin_height.unwrap_or(measure.origin_height(scale)),
            facing: pose.transform_vector3(*about.forward),
            roof: pose.transform_vector3(Vec3::Y),
            pivot: self.locate(about.pivot).map(|pivot| pivot.translation.into()),
            span: about.span.or(measure.span(scale)),
        }
    }

    /// The target, or the ancestor whose collider it is inside, as a character's model is inside its capsule.
    pub fn holder(&self, target: Entity, stance: &Stance, settings: &Settings, world: &LocalWorld) -> Entity {
        let mut colliders = Vec::new();
        world.enclosing(stance.body(settings), |collider| colliders.push(collider));
        let holds = |&ancestor: &Entity| colliders.iter().any(|&collider| self.is_collider_of(collider, ancestor));
        self.hierarchy.lineage(target).find(holds).unwrap_or(target)
    }

    /// Whether it is the entity's own, its rigid body's, or the only one under it. A level has many, and is no body.
    fn is_collider_of(&self, collider: Entity, entity: Entity) -> bool {
        let is_only_child = || {
            let mut others = self.hierarchy.family(entity).filter(|&it| it != collider);
            self.hierarchy.parent(collider) == Some(entity) && others.all(|it| self.world.bounds(it).is_none())
        };
        collider == entity || self.world.rigid_body(collider) == Some(entity) || is_only_child()
    }

    /// Adds the second actor, the water and the platform.
    pub fn with_company(&self, input: Input, stance: &Stance, lock_on: Option<Entity>) -> Input {
        let input = self.locate(lock_on).map_or(input, |other| input.with_target(other.translation));
        let input = self.water_at(stance.feet).map_or(input, |surface| input.with_water(surface));
        let platform = stance.about.platform;
        platform.zip(self.locate(platform)).map_or(input, |(entity, pose)| {
            input.on_platform(Platform::new(
                entity.to_bits(),
                pose.translation,
                affine::rotation(pose).unwrap_or_default(),
            ))
        })
    }

    /// A point on the nearest surface that is over or under this one.
    fn water_at(&self, point: Vec3) -> Option<Vec3> {
        let surfaces =
            self.waters.iter().filter_map(|(entity, water)| water.surface_at(self.locate(Some(entity))?, point));
        surfaces.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
    }

    fn locate(&self, entity: Option<Entity>) -> Option<Affine3A> {
        self.hierarchy.drawn_pose(entity?)
    }
}
