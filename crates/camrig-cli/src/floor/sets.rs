//! Disjoint sets of numbers: union–find, with path halving.

use std::collections::HashMap;

use super::geometry::Triangle;

pub(crate) struct Sets(Vec<usize>);

impl Sets {
    /// Each number below `count`, in a set of its own.
    pub fn new(count: usize) -> Self {
        Self((0..count).collect())
    }

    /// Those of the triangles that `is_member` picks, joined wherever they share a corner.
    pub fn of_triangles(triangles: &[Triangle], is_member: impl Fn(&Triangle) -> bool) -> Self {
        let (mut sets, mut first_at) = (Self::new(triangles.len()), HashMap::new());
        for (index, triangle) in triangles.iter().enumerate().filter(|(_, triangle)| is_member(triangle)) {
            for corner in triangle {
                // To the centimetre, since meshes that meet seldom do so exactly.
                let first = *first_at.entry((corner * 100.0).round().as_i64vec3()).or_insert(index);
                sets.join(index, first);
            }
        }
        sets
    }

    /// The number that stands for a member's set.
    pub fn root(&mut self, mut member: usize) -> usize {
        while self.0[member] != member {
            self.0[member] = self.0[self.0[member]];
            member = self.0[member];
        }
        member
    }

    /// The root of `kept` becomes that of both.
    pub fn join(&mut self, member: usize, kept: usize) {
        let (member, kept) = (self.root(member), self.root(kept));
        self.0[member] = kept;
    }

    /// The root of each number.
    pub fn into_roots(mut self) -> Vec<usize> {
        (0..self.0.len()).map(|member| self.root(member)).collect()
    }
}
