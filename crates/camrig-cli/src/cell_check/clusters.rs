//! Groups points that lie together.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use glam::{IVec3, Vec3};

/// The points' indices, largest group first. Points are together if the cubes that they are in touch.
pub fn of(points: &[Vec3], cube: f32) -> Vec<Vec<usize>> {
    let mut cubes = BTreeMap::<[i32; 3], Vec<usize>>::new();
    for (index, point) in points.iter().enumerate() {
        cubes.entry((point / cube).floor().as_ivec3().into()).or_default().push(index);
    }
    let mut groups = Vec::new();
    while let Some(first) = cubes.pop_first() {
        let (mut group, mut pending) = (Vec::new(), vec![first]);
        while let Some((place, members)) = pending.pop() {
            group.extend(members);
            let around = (0..27).map(|n| IVec3::from(place).saturating_add(IVec3::new(n % 3, n / 3 % 3, n / 9) - 1));
            pending.extend(around.filter_map(|place| cubes.remove_entry(&place.to_array())));
        }
        groups.push(group);
    }
    groups.sort_by_key(|group| Reverse(group.len()));
    groups
}
