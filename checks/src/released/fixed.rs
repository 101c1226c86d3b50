//! `camrig-fixed`, as it was released.

mod acceleration {
    fn field_goal(this: camrig_fixed::Acceleration) -> [i32; 3] { this.goal }
    fn field_walls(this: camrig_fixed::Acceleration) -> [i32; 3] { this.walls }
    fn field_view(this: camrig_fixed::Acceleration) -> [i32; 3] { this.view }
    fn traits(this: camrig_fixed::Acceleration) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod bounds {
    const fn new(min: [i32; 3], max: [i32; 3]) -> Result<camrig_fixed::Bounds, camrig_fixed::Error> { camrig_fixed::Bounds::new(min, max) }
    const fn min(this: &camrig_fixed::Bounds) -> [i32; 3] { camrig_fixed::Bounds::min(this) }
    const fn max(this: &camrig_fixed::Bounds) -> [i32; 3] { camrig_fixed::Bounds::max(this) }
    fn union(this: camrig_fixed::Bounds, other: camrig_fixed::Bounds) -> camrig_fixed::Bounds { camrig_fixed::Bounds::union(this, other) }
    fn traits(this: camrig_fixed::Bounds) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod camera {
    fn new(settings: camrig_fixed::Settings) -> Result<camrig_fixed::Camera, camrig_fixed::Error> { camrig_fixed::Camera::new(settings) }
    const fn settings<'s>(this: &'s camrig_fixed::Camera) -> &'s camrig_fixed::Settings { camrig_fixed::Camera::settings(this) }
    fn set_settings(this: &mut camrig_fixed::Camera, settings: camrig_fixed::Settings) -> Result<(), camrig_fixed::Error> { camrig_fixed::Camera::set_settings(this, settings) }
    fn teleport(this: &mut camrig_fixed::Camera) { camrig_fixed::Camera::teleport(this) }
    fn step<W: camrig_fixed::World + ?Sized>(this: &mut camrig_fixed::Camera, subject: camrig_fixed::Subject, world: &W) -> Result<camrig_fixed::Frame, camrig_fixed::Error> { camrig_fixed::Camera::step(this, subject, world) }
    fn checksum(this: &camrig_fixed::Camera) -> u64 { camrig_fixed::Camera::checksum(this) }
    fn traits(this: camrig_fixed::Camera) -> impl Clone + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod error {
    fn variants(this: camrig_fixed::Error) {
        match this {
            camrig_fixed::Error::OutOfWorld(f0) => { let _: [i32; 3] = f0; }
            camrig_fixed::Error::InsideOut => {}
            camrig_fixed::Error::NotARotation => {}
            camrig_fixed::Error::Setting { name, value, min, max, .. } => { let _: &'static str = name; let _: i32 = value; let _: i32 = min; let _: i32 = max; }
            _ => {}
        }
    }
    fn traits(this: camrig_fixed::Error) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { this }
}

mod filter {
    fn field_skip_flags(this: camrig_fixed::Filter) -> u32 { this.skip_flags }
    fn field_skip_characters(this: camrig_fixed::Filter) -> bool { this.skip_characters }
    fn field_skip_enclosing(this: camrig_fixed::Filter) -> bool { this.skip_enclosing }
    fn traits(this: camrig_fixed::Filter) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod frame {
    fn field_eye(this: camrig_fixed::Frame) -> [i32; 3] { this.eye }
    fn field_yaw(this: camrig_fixed::Frame) -> i32 { this.yaw }
    fn field_pitch(this: camrig_fixed::Frame) -> i32 { this.pitch }
    fn field_pivot(this: camrig_fixed::Frame) -> [i32; 3] { this.pivot }
    fn field_height_goal(this: camrig_fixed::Frame) -> i32 { this.height_goal }
    fn field_acceleration(this: camrig_fixed::Frame) -> camrig_fixed::Acceleration { this.acceleration }
    fn field_velocity(this: camrig_fixed::Frame) -> [i32; 3] { this.velocity }
    fn field_cut(this: camrig_fixed::Frame) -> bool { this.cut }
    fn field_hidden(this: camrig_fixed::Frame) -> bool { this.hidden }
    const fn matrix(this: &camrig_fixed::Frame) -> camrig_fixed::Matrix { camrig_fixed::Frame::matrix(this) }
    fn traits(this: camrig_fixed::Frame) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod hit {
    fn field_point(this: camrig_fixed::Hit) -> [i32; 3] { this.point }
    fn field_normal(this: camrig_fixed::Hit) -> Option<[i32; 3]> { this.normal }
    fn field_object(this: camrig_fixed::Hit) -> Option<u32> { this.object }
    const fn new(point: [i32; 3], normal: Option<[i32; 3]>) -> camrig_fixed::Hit { camrig_fixed::Hit::new(point, normal) }
    fn traits(this: camrig_fixed::Hit) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod line {
    fn field_filter(this: camrig_fixed::Line) -> camrig_fixed::Filter { this.filter }
    fn field_rule(this: camrig_fixed::Line) -> camrig_fixed::Rule { this.rule }
    fn new(start: [i32; 3], end: [i32; 3]) -> Result<camrig_fixed::Line, camrig_fixed::Error> { camrig_fixed::Line::new(start, end) }
    const fn start(this: &camrig_fixed::Line) -> [i32; 3] { camrig_fixed::Line::start(this) }
    const fn end(this: &camrig_fixed::Line) -> [i32; 3] { camrig_fixed::Line::end(this) }
    fn meets(this: &camrig_fixed::Line, bounds: &camrig_fixed::Bounds) -> bool { camrig_fixed::Line::meets(this, bounds) }
    fn traits(this: camrig_fixed::Line) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod line_test {
    const fn new<'a>(line: &'a camrig_fixed::Line) -> camrig_fixed::LineTest<'a> { camrig_fixed::LineTest::new(line) }
    fn object<'a>(this: &mut camrig_fixed::LineTest<'a>, object: &camrig_fixed::Object<'_>) { camrig_fixed::LineTest::object(this, object) }
    fn triangle<'a>(this: &mut camrig_fixed::LineTest<'a>, triangle: &camrig_fixed::Triangle) { camrig_fixed::LineTest::triangle(this, triangle) }
    fn finish<'a>(this: camrig_fixed::LineTest<'a>) -> Option<camrig_fixed::Hit> { camrig_fixed::LineTest::finish(this) }
    fn traits<'a>(this: camrig_fixed::LineTest<'a>) -> impl Clone + Send + Sync + std::fmt::Debug { this }
}

mod matrix {
    const _: camrig_fixed::Matrix = camrig_fixed::Matrix::IDENTITY;
    fn from_rows(rows: [[i32; 3]; 3]) -> Result<camrig_fixed::Matrix, camrig_fixed::Error> { camrig_fixed::Matrix::from_rows(rows) }
    const fn from_yaw_pitch(yaw: i32, pitch: i32) -> camrig_fixed::Matrix { camrig_fixed::Matrix::from_yaw_pitch(yaw, pitch) }
    fn rows(this: &camrig_fixed::Matrix) -> [[i32; 3]; 3] { camrig_fixed::Matrix::rows(this) }
    fn traits(this: camrig_fixed::Matrix) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

const _: i32 = camrig_fixed::ONE;

mod object {
    const fn new<'a>(position: [i32; 3], boxes: &'a [camrig_fixed::Bounds]) -> Result<camrig_fixed::Object<'a>, camrig_fixed::Error> { camrig_fixed::Object::new(position, boxes) }
    const fn turned<'a>(this: camrig_fixed::Object<'a>, matrix: camrig_fixed::Matrix) -> camrig_fixed::Object<'a> { camrig_fixed::Object::turned(this, matrix) }
    const fn with_flags<'a>(this: camrig_fixed::Object<'a>, flags: u32) -> camrig_fixed::Object<'a> { camrig_fixed::Object::with_flags(this, flags) }
    const fn with_id<'a>(this: camrig_fixed::Object<'a>, id: u32) -> camrig_fixed::Object<'a> { camrig_fixed::Object::with_id(this, id) }
    const fn character<'a>(this: camrig_fixed::Object<'a>) -> camrig_fixed::Object<'a> { camrig_fixed::Object::character(this) }
    fn traits<'a>(this: camrig_fixed::Object<'a>) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod room {
    fn new<'a>(objects: &'a [camrig_fixed::Object<'a>], triangles: &'a [camrig_fixed::Triangle]) -> camrig_fixed::Room<'a> { camrig_fixed::Room::new(objects, triangles) }
    fn traits<'a>(this: camrig_fixed::Room<'a>) -> impl Clone + Copy + Send + Sync + std::fmt::Debug { this }
}

mod rule {
    fn variants(this: camrig_fixed::Rule) {
        match this {
            camrig_fixed::Rule::Nearer => {}
            camrig_fixed::Rule::ThreeAxes => {}
            _ => {}
        }
    }
    fn world_wins(this: camrig_fixed::Rule, start: [i32; 3], world: [i32; 3], object: [i32; 3]) -> bool { camrig_fixed::Rule::world_wins(this, start, world, object) }
    fn traits(this: camrig_fixed::Rule) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod settings {
    fn field_body_height(this: camrig_fixed::Settings) -> i32 { this.body_height }
    fn field_pivot_height(this: camrig_fixed::Settings) -> i32 { this.pivot_height }
    fn field_distance(this: camrig_fixed::Settings) -> i32 { this.distance }
    fn field_height(this: camrig_fixed::Settings) -> i32 { this.height }
    fn field_pull(this: camrig_fixed::Settings) -> i32 { this.pull }
    fn field_drag(this: camrig_fixed::Settings) -> i32 { this.drag }
    fn field_top_speed(this: camrig_fixed::Settings) -> i32 { this.top_speed }
    fn field_look_ahead(this: camrig_fixed::Settings) -> i32 { this.look_ahead }
    fn field_patience(this: camrig_fixed::Settings) -> i32 { this.patience }
    fn field_teleport_distance(this: camrig_fixed::Settings) -> i32 { this.teleport_distance }
    fn field_near_plane(this: camrig_fixed::Settings) -> [i32; 3] { this.near_plane }
    fn field_filter(this: camrig_fixed::Settings) -> camrig_fixed::Filter { this.filter }
    fn field_rule(this: camrig_fixed::Settings) -> camrig_fixed::Rule { this.rule }
    fn traits(this: camrig_fixed::Settings) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod subject {
    fn field_feet(this: camrig_fixed::Subject) -> [i32; 3] { this.feet }
    fn field_facing(this: camrig_fixed::Subject) -> i32 { this.facing }
    const fn at(feet: [i32; 3]) -> camrig_fixed::Subject { camrig_fixed::Subject::at(feet) }
    const fn facing(this: camrig_fixed::Subject, facing: i32) -> camrig_fixed::Subject { camrig_fixed::Subject::facing(this, facing) }
    fn traits(this: camrig_fixed::Subject) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

const _: i32 = camrig_fixed::TURN;

mod triangle {
    const fn new(corners: [[i32; 3]; 3]) -> Result<camrig_fixed::Triangle, camrig_fixed::Error> { camrig_fixed::Triangle::new(corners) }
    const fn corners(this: &camrig_fixed::Triangle) -> [[i32; 3]; 3] { camrig_fixed::Triangle::corners(this) }
    fn bounds(this: &camrig_fixed::Triangle) -> camrig_fixed::Bounds { camrig_fixed::Triangle::bounds(this) }
    fn traits(this: camrig_fixed::Triangle) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

const _: i32 = camrig_fixed::WORLD_LIMIT;

mod world {
    #[derive(Clone, Debug)]
    struct Least;
    impl camrig_fixed::World for Least {
        fn line_test(&self, _: &camrig_fixed::Line) -> Option<camrig_fixed::Hit> { unreachable!() }
    }
    fn as_object(this: &Least) -> &dyn camrig_fixed::World { this }
}

mod atan2_fn {
    fn call(y: i32, x: i32) -> i32 { camrig_fixed::atan2(y, x) }
}

mod cos_fn {
    const fn call(angle: i32) -> i32 { camrig_fixed::cos(angle) }
}

mod sin_fn {
    const fn call(angle: i32) -> i32 { camrig_fixed::sin(angle) }
}

mod wall_push_fn {
    fn call(near: i32) -> i32 { camrig_fixed::wall_push(near) }
}

mod with_length_fn {
    fn call(vector: [i32; 3], length: i32) -> [i32; 3] { camrig_fixed::with_length(vector, length) }
}
