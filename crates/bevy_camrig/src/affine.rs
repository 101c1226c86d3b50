//! Transforms that may be scaled flat, or to nothing. glam's own methods panic on those under `glam_assert`.

use bevy::math::bounding::{Aabb3d, BoundingVolume};
use bevy::math::{Affine3A, Vec3A};
use bevy::prelude::*;

#[expect(clippy::disallowed_methods, reason = "this is the checked form")]
pub(crate) fn inverse(pose: Affine3A) -> Option<Affine3A> {
    let is_invertible = pose.matrix3.determinant().is_normal();
    is_invertible.then(|| pose.inverse()).filter(Affine3A::is_finite)
}

#[expect(clippy::disallowed_methods, reason = "this is the checked form")]
pub(crate) fn to_transform(pose: Affine3A) -> Option<Transform> {
    inverse(pose).map(|_| GlobalTransform::from(pose).compute_transform())
}

/// The pose with its scale and shear taken out, and its mirroring kept. None if it is scaled to a line or a point.
pub(crate) fn unscaled(pose: Affine3A) -> Option<Affine3A> {
    let [x, y, z] = [0, 1, 2].map(|axis| pose.matrix3.col(axis).normalize_or_zero());
    let x = if x == Vec3A::ZERO { y.cross(z).try_normalize()? } else { x };
    let y = if y == Vec3A::ZERO { z.cross(x) } else { y - x * y.dot(x) }.try_normalize()?;
    let normal = x.cross(y);
    let z = if normal.dot(z) < 0.0 { -normal } else { normal };
    Some(Affine3A::from_cols(x, y, z, pose.translation))
}

/// How it is turned, leaving out any mirroring.
pub(crate) fn rotation(pose: Affine3A) -> Option<Quat> {
    let axes = unscaled(pose)?.matrix3;
    let x = axes.y_axis.cross(axes.z_axis);
    Some(Quat::from_mat3a(&Mat3A::from_cols(x, axes.y_axis, axes.z_axis)).normalize())
}

/// The length of each of its axes.
pub(crate) fn scale(pose: Affine3A) -> Vec3 {
    Vec3::from([0, 1, 2].map(|axis| pose.matrix3.col(axis).length()))
}

/// The box round a box that is moved to `pose`.
pub(crate) fn moved_bounds(bounds: Aabb3d, pose: Affine3A) -> Aabb3d {
    let center = pose.transform_point3a(bounds.center());
    let half_size = pose.matrix3.abs() * bounds.half_size().abs();
    Aabb3d { min: center - half_size, max: center + half_size }
}
