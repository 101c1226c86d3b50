//! A scene, rounded to integers and sorted into rooms.

use std::ops::Range;

use camrig_fixed::{Bounds, Matrix, ONE, Object, Room, Triangle};

use super::{in_metres, point};
use crate::internal::error::{Error, Result};
use crate::internal::exact::widen;
use crate::internal::scenario::BoxKind;
use crate::internal::scene::{Scene, SceneBox};

/// One of the flags that the camera passes over.
const FOLIAGE: u32 = 8;

pub struct Level<'a> {
    triangles: Vec<Triangle>,
    triangle_rooms: Vec<Range<usize>>,
    still: Vec<Prop<'a>>,
    still_rooms: Vec<Range<usize>>,
    moving: Vec<Prop<'a>>,
}

struct Prop<'a> {
    index: usize,
    block: &'a SceneBox,
    shape: [Bounds; 1],
}

impl<'a> Level<'a> {
    pub fn new(scene: &'a Scene) -> Result<Self> {
        let round =
            |corners: [_; 3], field| in_metres(Triangle::new(corners.map(point))).map_err(|error| error.at(field));
        let mesh = scene.level.triangles().iter().map(|triangle| round(widen(triangle), "level"));
        let sheets = scene.solid_sheets().map(|sheet| round(sheet, "quad"));
        let mut triangles = mesh.chain(sheets).collect::<Result<Vec<_>>>()?;
        if scene.boxes.iter().any(|block| block.is_round) {
            return Err(Error::new("the integer camera meets no spheres or capsules"));
        }
        let unmasked = scene.boxes.iter().enumerate().filter(|(_, block)| !scene.is_masked(block.layers));
        let props = unmasked.map(|(index, block)| Prop::new(index, block));
        let (moving, mut still): (Vec<_>, _) =
            props.collect::<Result<Vec<_>>>()?.into_iter().partition(|prop| prop.block.moves());
        let triangle_rooms = sort_into_rooms(&mut triangles, |triangle| triangle.corners()[0]);
        let still_rooms = sort_into_rooms(&mut still, |prop| point(prop.block.pose_at(0.0).center));
        Ok(Self { triangles, triangle_rooms, still, still_rooms, moving })
    }

    /// Lends out the rooms, which borrow from one another and so cannot be returned.
    pub fn with_rooms<T>(&self, work: impl FnOnce(&Rooms<'_>) -> Result<T>) -> Result<T> {
        let objects = placed(&self.still, 0.0)?;
        let of_objects = self.still_rooms.iter().map(|range| Room::new(&objects[range.clone()], &[]));
        let of_triangles = self.triangle_rooms.iter().map(|range| Room::new(&[], &self.triangles[range.clone()]));
        work(&Rooms { still: of_objects.chain(of_triangles).collect(), moving: &self.moving })
    }
}

pub struct Rooms<'a> {
    still: Vec<Room<'a>>,
    moving: &'a [Prop<'a>],
}

impl Rooms<'_> {
    /// Lends out the world as it is at a time.
    pub fn at<T>(&self, t: f64, work: impl FnOnce(&[Room<'_>]) -> Result<T>) -> Result<T> {
        if self.moving.is_empty() {
            return work(&self.still);
        }
        let objects = placed(self.moving, t)?;
        work(&[&self.still[..], &[Room::new(&objects, &[])]].concat())
    }
}

impl<'a> Prop<'a> {
    fn new(index: usize, block: &'a SceneBox) -> Result<Self> {
        let shape = in_metres(Bounds::new(point(block.size / -2.0), point(block.size / 2.0)));
        Ok(Self { index, block, shape: [shape.map_err(|error| error.at(format_args!("box[{index}]")))?] })
    }

    fn object(&self, t: f64) -> Result<Object<'_>> {
        let pose = self.block.pose_at(t);
        // Rounding the matrix is finer than rounding the angle, which shows at the ends of a long wall.
        let rows = pose.turn().transpose().to_cols_array_2d();
        let matrix =
            in_metres(Matrix::from_rows(rows.map(|row| row.map(|entry| (entry * f64::from(ONE)).round() as i32))))?;
        let object = in_metres(Object::new(point(pose.center), &self.shape))?.turned(matrix);
        Ok(match self.block.kind {
            BoxKind::Solid => object,
            BoxKind::Foliage => object.with_flags(FOLIAGE),
            BoxKind::Owned => object.character(),
        })
    }
}

fn placed<'a>(props: &'a [Prop<'_>], t: f64) -> Result<Vec<Object<'a>>> {
    props.iter().map(|prop| prop.object(t).map_err(|error| error.at(format_args!("box[{}]", prop.index)))).collect()
}

/// Halves the things along their widest axis until each part is small. A line looks at every room and then at all that
/// is in a few, so a room holds about the square root of their number.
fn sort_into_rooms<T>(things: &mut [T], place: impl Fn(&T) -> [i32; 3]) -> Vec<Range<usize>> {
    let most = (things.len().isqrt() / 2).max(8);
    let (mut rooms, mut to_split) = (Vec::new(), Vec::from_iter(std::iter::once(0..things.len())));
    while let Some(range) = to_split.pop() {
        if range.len() <= most {
            rooms.push(range);
            continue;
        }
        let part = &mut things[range.clone()];
        let along = |axis: usize| part.iter().map(&place).map(move |place| i64::from(place[axis]));
        let width = |&axis: &usize| along(axis).max().unwrap_or(0) - along(axis).min().unwrap_or(0);
        let axis = (0..3).max_by_key(width).unwrap_or(0);
        // A stable sort has one result, so ties between hits fall the same way with any build.
        part.sort_by_cached_key(|thing| place(thing)[axis]);
        let middle = range.start + range.len() / 2;
        to_split.extend([middle..range.end, range.start..middle]);
    }
    rooms
}
