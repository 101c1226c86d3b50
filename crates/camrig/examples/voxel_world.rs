//! A [`World`] for a grid of one-metre voxels, and a walk into a tunnel in it. Its tests run the conformance suite.
//!
//! Run it with `cargo run -p camrig --example voxel_world`.

use std::collections::HashMap;

use camrig::{ColliderId, Contact, Filter, Hit, Probe, Rig, Settings, Subject, Sweep, Swept, Unavailable, World};
use glam::{DVec3, IVec3, Vec3};

/// A sphere that is sunk less than this only touches, so it slides over the seams between voxels.
const TOUCH: f64 = 1e-4;

#[derive(Clone, Copy)]
struct Block {
    id: ColliderId,
    layers: u32,
    foliage: bool,
    fadeable: bool,
}

/// The voxel at `[x, y, z]` fills the cube from there to `[x + 1, y + 1, z + 1]`.
#[derive(Default)]
struct Voxels(HashMap<IVec3, Block>);

impl Voxels {
    /// Fills the box between two corners.
    fn fill(&mut self, min: IVec3, max: IVec3, block: Block) {
        self.0.extend(voxels_from(min, max - 1).map(|voxel| (voxel, block)));
    }

    fn admitted(&self, voxel: IVec3, filter: Filter<'_>) -> Option<Block> {
        self.0.get(&voxel).copied().filter(|block| filter.admits(None, block.layers))
    }

    fn solid(&self, voxel: IVec3, filter: Filter<'_>) -> Option<Block> {
        self.admitted(voxel, filter).filter(|block| !block.foliage)
    }

    /// The nearest point in no solid voxel. The nearest face of this voxel may only lead into the next.
    fn way_out(&self, center: DVec3, filter: Filter<'_>) -> DVec3 {
        let mut reach = 1.0;
        loop {
            let open = voxels_near(center, reach).filter(|&voxel| self.solid(voxel, filter).is_none());
            match closest(center, open) {
                Some((_, point)) if point.distance(center) <= reach => return point,
                _ => reach *= 2.0,
            }
        }
    }
}

impl World for Voxels {
    fn sweep(&self, sweep: &Sweep<'_>) -> Result<Swept, Unavailable> {
        let path = Path::of(sweep);
        let mut first: Option<Hit> = None;
        for (start, voxels) in path.stretches() {
            if first.is_some_and(|hit| f64::from(hit.distance) < start) {
                break;
            }
            for (voxel, block) in voxels.filter_map(|voxel| Some((voxel, self.solid(voxel, sweep.filter)?))) {
                if path.starts_in(voxel) {
                    return Ok(Swept::new(Some(Hit::at_start(block.id, sweep))));
                }
                let hit = path.hit(voxel, block.id);
                first = first.into_iter().chain(hit).min_by(|a, b| a.distance.total_cmp(&b.distance));
            }
        }
        Ok(Swept::new(first))
    }

    fn nearest(&self, probe: &Probe<'_>) -> Option<Contact> {
        let (center, radius) = (widen(probe.center.position), f64::from(probe.radius));
        let solids = voxels_near(center, radius).filter(|&voxel| self.solid(voxel, probe.filter).is_some());
        let (voxel, point) = closest(center, solids).filter(|(_, point)| point.distance(center) <= radius)?;
        let (point, sign) = if point == center { (self.way_out(center, probe.filter), -1.0) } else { (point, 1.0) };
        Some(Contact::new(self.0[&voxel].id, sign * point.distance(center) as f32, point.as_vec3(), probe))
    }

    fn occluders(&self, sweep: &Sweep<'_>, found: &mut dyn FnMut(ColliderId)) {
        let path = Path::of(sweep);
        for voxel in path.stretches().flat_map(|(_, voxels)| voxels) {
            if let Some(block) = self.admitted(voxel, sweep.filter).filter(|block| block.foliage || block.fadeable)
                && (path.starts_in(voxel) || path.hit(voxel, block.id).is_some())
            {
                found(block.id);
            }
        }
    }
}

/// A sweep in `f64`, which keeps it exact far from the origin.
struct Path {
    from: DVec3,
    direction: DVec3,
    length: f64,
    radius: f64,
}

impl Path {
    fn of(sweep: &Sweep<'_>) -> Self {
        let from = widen(sweep.from.position);
        let (direction, length) = (widen(sweep.to) - from).normalize_and_length();
        Self { from, direction, length, radius: f64::from(sweep.radius) - TOUCH }
    }

    /// Where each metre of the way starts, and the voxels near it. The box round a whole long sweep holds far more.
    fn stretches(&self) -> impl Iterator<Item = (f64, impl Iterator<Item = IVec3>)> {
        (0..=self.length as u32).map(f64::from).map(|start| {
            let half = (self.length - start).min(1.0) / 2.0;
            (start, voxels_near(self.from + self.direction * (start + half), self.radius + half))
        })
    }

    fn starts_in(&self, voxel: IVec3) -> bool {
        point_of(voxel, self.from).distance(self.from) < self.radius
    }

    /// The gap to a cube is convex along a line, so Newton's method closes in on the first touch and never passes it.
    fn hit(&self, voxel: IVec3, id: ColliderId) -> Option<Hit> {
        let mut travelled = 0.0;
        while travelled <= self.length {
            let center = self.from + self.direction * travelled;
            let point = point_of(voxel, center);
            let (normal, distance) = (center - point).normalize_and_length();
            let (gap, closing) = (distance - self.radius, -normal.dot(self.direction));
            if closing <= 0.0 {
                break;
            }
            if gap < TOUCH / 100.0 {
                return Some(Hit::new(id, travelled as f32, point.as_vec3(), normal.as_vec3()));
            }
            travelled += gap / closing;
        }
        None
    }
}

fn widen(point: [f32; 3]) -> DVec3 {
    Vec3::from(point).as_dvec3()
}

fn voxels_from(first: IVec3, last: IVec3) -> impl Iterator<Item = IVec3> {
    let column = move |x, y| (first.z..=last.z).map(move |z| IVec3::new(x, y, z));
    (first.x..=last.x).flat_map(move |x| (first.y..=last.y).flat_map(move |y| column(x, y)))
}

fn voxels_near(center: DVec3, reach: f64) -> impl Iterator<Item = IVec3> {
    voxels_from((center - reach - TOUCH).floor().as_ivec3(), (center + reach).floor().as_ivec3())
}

/// The voxel's nearest point to `to`.
fn point_of(voxel: IVec3, to: DVec3) -> DVec3 {
    to.clamp(voxel.as_dvec3(), voxel.as_dvec3() + 1.0)
}

fn closest(to: DVec3, voxels: impl Iterator<Item = IVec3>) -> Option<(IVec3, DVec3)> {
    voxels.map(|voxel| (voxel, point_of(voxel, to))).min_by(|a, b| a.1.distance(to).total_cmp(&b.1.distance(to)))
}

/// The eye on each frame, as a subject walks into a tunnel two metres high and stops.
fn walk_into_a_tunnel() -> Vec<[f32; 3]> {
    let stone = Block { id: ColliderId(0), layers: 1, foliage: false, fadeable: false };
    let mut world = Voxels::default();
    world.fill(IVec3::new(-8, -1, -16), IVec3::new(8, 0, 8), stone);
    world.fill(IVec3::new(-8, 0, -16), IVec3::new(-1, 2, -4), stone);
    world.fill(IVec3::new(1, 0, -16), IVec3::new(8, 2, -4), stone);
    world.fill(IVec3::new(-8, 2, -16), IVec3::new(8, 4, -4), stone);

    let mut rig = Rig::new(Settings::orbit()).expect("a preset is valid");
    rig.set_pitch_degrees(20.0);
    let eyes = (0..=360_u16).map(|frame| {
        let feet = [0.0, 0.0, (f32::from(frame) * -0.04).max(-12.0)];
        rig.update(1.0 / 60.0, &Subject::at(feet), 16.0 / 9.0, &world).eye()
    });
    eyes.collect()
}

fn main() {
    for (second, eye) in walk_into_a_tunnel().iter().step_by(60).enumerate() {
        println!("{second} s: the eye is at {eye:.2?}");
    }
}

#[cfg(test)]
mod tests {
    use camrig::conformance::{Feature, Shape, Suite};

    use super::*;

    #[test]
    fn it_conforms() {
        use Feature::{FarFromOrigin, Foliage, Layers, Occluders, Volumes};
        let suite = Suite::new(&[Volumes, Layers, Foliage, Occluders, FarFromOrigin]);
        let mut world = Voxels::default();
        for (solid, id) in suite.scene().into_iter().zip(0..) {
            let Shape::Cuboid { size } = solid.shape else { unreachable!("no feature for other shapes was named") };
            let [min, max] = [-0.5, 0.5].map(|side| (widen(solid.position) + widen(size) * side).round().as_ivec3());
            let (layers, foliage, fadeable) = (solid.layers, solid.foliage, solid.fadeable);
            world.fill(min, max, Block { id: ColliderId(id), layers, foliage, fadeable });
        }
        suite.check(&world).unwrap();
    }

    #[test]
    fn the_camera_ducks_into_the_tunnel() {
        let eyes = walk_into_a_tunnel();
        let (outside, inside) = (eyes[0], eyes[360]);
        assert!(outside[1] > 2.5 && inside[1] < 1.9 && (-11.5..-4.0).contains(&inside[2]), "{outside:?} {inside:?}");
    }
}
