use crate::{Bounds, Hit, Line, LineTest, Object, Triangle};

/// What the camera, and your characters and tools, test lines against. A slice or array of [`Room`]s is one.
///
/// For a world of your own, show a [`LineTest`] whatever lies along the line, or answer with your own ray cast.
///
/// ```
/// use camrig_fixed::{Hit, Line, LineTest, Triangle, World};
///
/// struct Terrain(Vec<Triangle>);
///
/// impl World for Terrain {
///     fn line_test(&self, line: &Line) -> Option<Hit> {
///         let mut test = LineTest::new(line);
///         self.0.iter().for_each(|triangle| test.triangle(triangle));
///         test.finish()
///     }
/// }
///
/// let ground = Terrain(vec![Triangle::new([[-900, 0, -900], [900, 0, -900], [0, 0, 900]])?]);
/// let hit = ground.line_test(&Line::new([0, 500, 0], [0, -500, 0])?);
/// assert_eq!(hit, Some(Hit::new([0, 0, 0], Some([0, 4096, 0]))));
/// # Ok::<(), camrig_fixed::Error>(())
/// ```
pub trait World {
    /// The first solid on the line, by its filter and its rule.
    fn line_test(&self, line: &Line) -> Option<Hit>;
}

/// Objects and triangles that lie together. A line that misses the room's bounds tests none of them.
///
/// The bounds are those of what it holds, so rooms may overlap and nothing can stick out of one. Keep the things that
/// move in rooms of their own, and make those anew on each step.
#[derive(Clone, Copy, Debug)]
pub struct Room<'a> {
    objects: &'a [Object<'a>],
    triangles: &'a [Triangle],
    bounds: Option<Bounds>,
}

impl<'a> Room<'a> {
    /// A room that borrows what it holds. Making it reads each thing once.
    pub fn new(objects: &'a [Object<'a>], triangles: &'a [Triangle]) -> Self {
        let all = objects.iter().filter_map(Object::bounds).chain(triangles.iter().map(Triangle::bounds));
        Self { objects, triangles, bounds: all.reduce(Bounds::union) }
    }
}

impl World for [Room<'_>] {
    fn line_test(&self, line: &Line) -> Option<Hit> {
        let mut test = LineTest::new(line);
        for room in self.iter().filter(|room| room.bounds.as_ref().is_some_and(|bounds| line.meets(bounds))) {
            room.objects.iter().for_each(|object| test.object(object));
            room.triangles.iter().for_each(|triangle| test.triangle(triangle));
        }
        test.finish()
    }
}

impl<const N: usize> World for [Room<'_>; N] {
    fn line_test(&self, line: &Line) -> Option<Hit> {
        self.as_slice().line_test(line)
    }
}
