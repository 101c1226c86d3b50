//! The line test against unbounded rationals, by other methods: Cramer's rule, and trying every face.

use std::array::from_fn;

use camrig_fixed::{Bounds, Matrix, Object, Room, Rule, Triangle, WORLD_LIMIT, World};
use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive, Zero};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::scene::{Point, line};

type Wide = [BigInt; 3];

fn between(from: Point, to: Point) -> Wide {
    from_fn(|axis| BigInt::from(to[axis]) - from[axis])
}

fn determinant(a: &Wide, b: &Wide, c: &Wide) -> BigInt {
    (0..3).map(|i| &a[i] * (&b[(i + 1) % 3] * &c[(i + 2) % 3] - &b[(i + 2) % 3] * &c[(i + 1) % 3])).sum()
}

fn is_share(value: &BigRational) -> bool {
    !value.is_negative() && *value <= BigRational::one()
}

/// Solves `start + t·span = a + u·(b − a) + v·(c − a)`.
fn meets_triangle(start: Point, end: Point, [a, b, c]: [Point; 3]) -> Option<BigRational> {
    let (back, first, second, offset) = (between(end, start), between(a, b), between(a, c), between(a, start));
    let whole = Some(determinant(&back, &first, &second)).filter(|whole| !whole.is_zero())?;
    let [t, u, v] = [[&offset, &first, &second], [&back, &offset, &second], [&back, &first, &offset]]
        .map(|[a, b, c]| BigRational::new(determinant(a, b, c), whole.clone()));
    ([&t, &u, &v].into_iter().all(is_share) && is_share(&(u + v))).then_some(t)
}

#[derive(Clone, Debug)]
struct Placed {
    position: Point,
    matrix: Matrix,
    bounds: [Bounds; 1],
}

/// The earliest of the start and the crossings of the six planes that is in the box.
fn meets_box(start: Point, end: Point, placed: &Placed) -> Option<BigRational> {
    let rows = placed.matrix.rows();
    let local = |v: Wide| -> Wide { from_fn(|axis| (0..3).map(|row| &v[row] * rows[row][axis]).sum()) };
    let (from, span) = (local(between(placed.position, start)), local(between(start, end)));
    let [min, max] = [placed.bounds[0].min(), placed.bounds[0].max()].map(|c| c.map(|part| BigInt::from(part) * 4096));
    let mut candidates = vec![BigRational::zero()];
    for axis in (0..3).filter(|&axis| !span[axis].is_zero()) {
        candidates.extend([&min, &max].map(|face| BigRational::new(&face[axis] - &from[axis], span[axis].clone())));
    }
    let is_inside = |t: &BigRational| {
        (0..3).all(|axis| {
            let place = &from[axis] * t.denom() + &span[axis] * t.numer();
            &min[axis] * t.denom() <= place && place <= &max[axis] * t.denom()
        })
    };
    candidates.into_iter().filter(is_share).filter(is_inside).min()
}

#[derive(Clone, Debug)]
struct Case {
    start: Point,
    end: Point,
    boxes: Vec<Placed>,
    triangles: Vec<[Point; 3]>,
    rule: Rule,
}

impl Case {
    fn travel(&self, t: &BigRational) -> Point {
        between(self.start, self.end).map(|part| (t * part).to_integer().to_i32().unwrap())
    }

    /// How far along the line the hit is, and on which object.
    fn expected(&self) -> Option<(BigRational, Option<u32>)> {
        let boxes = self.boxes.iter().zip(0..);
        let object = boxes.filter_map(|(placed, id)| Some((meets_box(self.start, self.end, placed)?, Some(id)))).min();
        let world = self.triangles.iter().filter_map(|&corners| meets_triangle(self.start, self.end, corners)).min();
        let wins = |world: &BigRational| match &object {
            None => true,
            Some((t, _)) if self.rule == Rule::Nearer => world < t,
            Some((t, _)) => (0..3).all(|axis| self.travel(world)[axis].abs() < self.travel(t)[axis].abs()),
        };
        world.filter(wins).map(|t| (t, None)).or(object)
    }
}

/// Coordinates from a coarse grid make ties, touches and flat shapes common. The largest fill the world.
fn cases() -> impl Strategy<Value = Case> {
    let grids = vec![(2, 1), (2, WORLD_LIMIT / 2), (40, 1), (20_000, 1), (WORLD_LIMIT, 1)];
    prop::sample::select(grids).prop_flat_map(|(cells, spacing): (i32, i32)| {
        let point = move || prop::array::uniform3((-cells..=cells).prop_map(move |cell| cell * spacing));
        let angle = || prop_oneof![(0..4).prop_map(|quarters| quarters * 1024), any::<i32>()];
        let placed = (point(), point(), point(), angle(), angle()).prop_map(|(position, a, b, yaw, pitch)| Placed {
            position: position.map(|part| part / 2),
            matrix: Matrix::from_yaw_pitch(yaw, pitch),
            bounds: [Bounds::new(a, a).unwrap().union(Bounds::new(b, b).unwrap())],
        });
        let rule = prop::sample::select(vec![Rule::Nearer, Rule::ThreeAxes]);
        (point(), point(), vec(placed, 0..4), vec([point(), point(), point()], 0..8), rule)
            .prop_map(|(start, end, boxes, triangles, rule)| Case { start, end, boxes, triangles, rule })
    })
}

proptest! {
    #![proptest_config(crate::seeded(4000))]

    #[test]
    fn the_line_test_is_exact(case in cases()) {
        let objects: Vec<_> = (case.boxes.iter().zip(0..))
            .map(|(placed, id)| Object::new(placed.position, &placed.bounds).unwrap().turned(placed.matrix).with_id(id))
            .collect();
        let triangles: Vec<_> = case.triangles.iter().map(|&corners| Triangle::new(corners).unwrap()).collect();
        // A room for each thing, so that leaving rooms out is tested too.
        let rooms: Vec<_> = (objects.chunks(1).map(|object| Room::new(object, &[])))
            .chain(triangles.chunks(1).map(|triangle| Room::new(&[], triangle)))
            .collect();
        let mut line = line(case.start, case.end);
        line.rule = case.rule;

        let hit = rooms.line_test(&line);
        let expected = case.expected().map(|(t, object)| {
            let starts_inside = t.is_zero() && object.is_some();
            (from_fn(|axis| case.start[axis] + case.travel(&t)[axis]), object, starts_inside)
        });
        prop_assert_eq!(hit.map(|hit| (hit.point, hit.object, hit.normal.is_none())), expected);

        if let Some(normal) = hit.and_then(|hit| hit.normal) {
            let normal = normal.map(f64::from);
            let span: [f64; 3] = from_fn(|axis| f64::from(case.end[axis] - case.start[axis]));
            let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
            prop_assert!((dot(normal, normal).sqrt() - 4096.0).abs() < 3.0);
            prop_assert!(dot(normal, span) < dot(span, span).sqrt(), "it faces against the line, to within rounding");
        }
    }

    #[test]
    fn a_line_meets_exactly_the_bounds_that_it_touches(case in cases()) {
        for placed in case.boxes {
            let placed = Placed { position: [0; 3], matrix: Matrix::IDENTITY, ..placed };
            let touches = meets_box(case.start, case.end, &placed).is_some();
            prop_assert_eq!(line(case.start, case.end).meets(&placed.bounds[0]), touches);
        }
    }
}
