//! Flags that entities set: by carrying them, or by being a zone that the subject stands in.

use bevy::math::Affine3A;
use bevy::prelude::*;

use crate::affine;
use crate::camera::CameraRig;
use crate::describe::Describer;
use crate::measure::Measure;
use crate::tracking::Tracking;

/// A zone, once entered, holds until the body is this many metres outside it, as one in a setup does.
const HYSTERESIS: f32 = 0.5;

/// Flags that are set on a camera while this is on it, or on its target or an ancestor of that. A setup's `when` names them.
///
/// Put `CameraFlags::new(["driving"])` on a car, and the driving camera is live whenever the car is the target.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Clone, Debug)]
pub struct CameraFlags {
    names: Vec<String>,
}

impl CameraFlags {
    /// These flags, all set.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { names: names.into_iter().map(Into::into).collect() }
    }

    /// Sets or clears one. It is cheap to do on every frame.
    pub fn set(&mut self, name: &str, value: bool) {
        if !value {
            self.names.retain(|other| other != name);
        } else if !self.contains(name) {
            self.names.push(name.to_owned());
        }
    }

    /// Whether one is set.
    pub fn contains(&self, name: &str) -> bool {
        self.names.iter().any(|other| other == name)
    }
}

/// A volume round this entity, which sets a flag on each camera whose subject's body is in it.
///
/// It moves, turns and scales with the entity, and holds until the body is 0.5 m outside. Name the flag in a camera's
/// `when`: then that camera is not eligible while no such zone exists, as before a level has loaded.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq)]
#[reflect(Component, Default, Clone, Debug)]
#[require(Transform)]
#[non_exhaustive]
pub struct CameraZone {
    /// The flag.
    pub flag: String,
    /// The zone is a box of this size about the entity's origin...
    pub size: Vec3,
    /// ...and all within this distance of the box.
    pub radius: f32,
}

impl CameraZone {
    /// A box.
    pub fn cuboid(flag: impl Into<String>, size: Vec3) -> Self {
        Self { flag: flag.into(), size, radius: 0.0 }
    }

    /// A ball.
    pub fn sphere(flag: impl Into<String>, radius: f32) -> Self {
        Self { flag: flag.into(), size: Vec3::ZERO, radius }
    }

    /// Not above 0 inside.
    fn distance(&self, pose: Affine3A, point: Vec3) -> Option<f32> {
        let (axes, scale) = (affine::unscaled(pose)?, affine::scale(pose));
        let local = axes.matrix3.transpose() * (point - Vec3::from(axes.translation));
        let outside = (local.abs() - self.size.abs() * scale / 2.0).max(Vec3::ZERO);
        Some(outside.length() - self.radius * scale.max_element())
    }
}

pub(super) fn update(
    mut cameras: Query<(Entity, &mut CameraRig, &mut Tracking)>,
    (carried, zones): (Query<&CameraFlags>, Query<(Entity, &CameraZone)>),
    scene: Describer,
) {
    for (camera, mut rig, mut tracking) in &mut cameras {
        let mut measure = if tracking.target == Some(rig.target) { tracking.measure } else { Measure::default() };
        let Tracking { flags, zones: entered, .. } = &mut *tracking;
        let mut wanted: Vec<&str> = Vec::new();
        let carriers = std::iter::once(camera).chain(scene.hierarchy.lineage(rig.target));
        wanted.extend(carried.iter_many(carriers).flat_map(|carried| &carried.names).map(String::as_str));

        // With no target, the camera stays in the zones that it was in.
        let pose = scene.hierarchy.drawn_pose(rig.target).filter(|_| !zones.is_empty());
        let body = pose.map(|pose| scene.stance(rig.target, pose, &mut measure).body(rig.settings()));
        entered.retain(|&entity| zones.contains(entity));
        for (entity, zone) in &zones {
            if let Some(body) = body {
                let distance = scene.hierarchy.drawn_pose(entity).and_then(|pose| zone.distance(pose, body));
                match distance.unwrap_or(f32::INFINITY) {
                    ..=0.0 => _ = entered.insert(entity),
                    HYSTERESIS.. => _ = entered.remove(&entity),
                    _ => {}
                }
            }
            wanted.extend(entered.contains(&entity).then_some(zone.flag.as_str()));
        }

        for name in flags.extract_if(.., |name| !wanted.contains(&name.as_str())) {
            // A name that is refused was logged when it was set.
            _ = rig.set_flag(&name, false);
        }
        for name in wanted {
            let outcome = rig.set_flag(name, true);
            if !flags.iter().any(|other| other == name) {
                flags.push(name.to_owned());
                outcome.unwrap_or_else(|error| warn!("camera {camera} refused a flag: {error}"));
            }
        }
    }
}
