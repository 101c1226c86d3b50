//! `camrig`, as it was released.

mod bad_input {
    fn variants(this: camrig::BadInput) {
        match this {
            camrig::BadInput::Time => {}
            camrig::BadInput::Viewport => {}
            camrig::BadInput::Subject => {}
            camrig::BadInput::Target => {}
            camrig::BadInput::Platform => {}
            camrig::BadInput::Control => {}
            camrig::BadInput::Pose => {}
            camrig::BadInput::World => {}
            _ => {}
        }
    }
    fn traits(this: camrig::BadInput) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash { this }
}

mod basis {
    fn field_right(this: camrig::Basis) -> [f32; 3] { this.right }
    fn field_up(this: camrig::Basis) -> [f32; 3] { this.up }
    fn field_forward(this: camrig::Basis) -> [f32; 3] { this.forward }
    fn traits(this: camrig::Basis) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod cache {
    fn get<'s, T: std::any::Any>(this: &'s camrig::Cache) -> Option<&'s T> { camrig::Cache::get(this) }
    fn get_or_default<'s, T: std::any::Any + Send + Sync + Default>(this: &'s mut camrig::Cache) -> &'s mut T { camrig::Cache::get_or_default(this) }
    fn traits(this: camrig::Cache) -> impl Clone + Default + Send + Sync + std::fmt::Debug { this }
}

mod cell_id {
    fn field_0(this: camrig::CellId) -> u32 { this.0 }
    fn literal(this: camrig::CellId) -> camrig::CellId { camrig::CellId(this.0) }
    fn traits(this: camrig::CellId) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash { this }
}

mod collider_id {
    fn field_0(this: camrig::ColliderId) -> u64 { this.0 }
    fn literal(this: camrig::ColliderId) -> camrig::ColliderId { camrig::ColliderId(this.0) }
    fn traits(this: camrig::ColliderId) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash { this }
}

mod contact {
    fn field_collider(this: camrig::Contact) -> camrig::ColliderId { this.collider }
    fn field_distance(this: camrig::Contact) -> f32 { this.distance }
    fn field_point(this: camrig::Contact) -> [f32; 3] { this.point }
    fn field_normal(this: camrig::Contact) -> Option<[f32; 3]> { this.normal }
    fn new(collider: camrig::ColliderId, distance: f32, point: impl Into<[f32; 3]>, probe: &camrig::Probe<'_>) -> camrig::Contact { camrig::Contact::new(collider, distance, point, probe) }
    fn traits(this: camrig::Contact) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod error {
    fn field<'s>(this: &'s camrig::Error) -> &'s str { camrig::Error::field(this) }
    fn problem<'s>(this: &'s camrig::Error) -> &'s str { camrig::Error::problem(this) }
    fn traits(this: camrig::Error) -> impl Clone + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { this }
}

mod filter {
    fn field_owners<'a>(this: camrig::Filter<'a>) -> &'a [camrig::OwnerId] { this.owners }
    fn field_layers<'a>(this: camrig::Filter<'a>) -> u32 { this.layers }
    const _: camrig::Filter<'static> = camrig::Filter::ALL;
    fn new<'a>(owners: &'a [camrig::OwnerId], layers: u32) -> camrig::Filter<'a> { camrig::Filter::new(owners, layers) }
    fn admits<'a>(this: &camrig::Filter<'a>, owner: Option<camrig::OwnerId>, layers: u32) -> bool { camrig::Filter::admits(this, owner, layers) }
    fn traits<'a>(this: camrig::Filter<'a>) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod frame {
    fn eye(this: &camrig::Frame) -> [f32; 3] { camrig::Frame::eye(this) }
    fn rotation(this: &camrig::Frame) -> [f32; 4] { camrig::Frame::rotation(this) }
    fn lens(this: &camrig::Frame) -> camrig::Lens { camrig::Frame::lens(this) }
    fn pose(this: &camrig::Frame) -> camrig::Pose { camrig::Frame::pose(this) }
    fn view_matrix(this: &camrig::Frame) -> [[f32; 4]; 4] { camrig::Frame::view_matrix(this) }
    fn chase_pose(this: &camrig::Frame) -> camrig::Pose { camrig::Frame::chase_pose(this) }
    fn pivot(this: &camrig::Frame) -> [f32; 3] { camrig::Frame::pivot(this) }
    fn subject_opacity(this: &camrig::Frame) -> f32 { camrig::Frame::subject_opacity(this) }
    fn obstruction(this: &camrig::Frame) -> Option<camrig::Hit> { camrig::Frame::obstruction(this) }
    fn occluders<'s>(this: &'s camrig::Frame) -> &'s [camrig::ColliderId] { camrig::Frame::occluders(this) }
    fn eye_cell(this: &camrig::Frame) -> Option<camrig::CellId> { camrig::Frame::eye_cell(this) }
    fn subject_cell(this: &camrig::Frame) -> Option<camrig::CellId> { camrig::Frame::subject_cell(this) }
    fn status(this: &camrig::Frame) -> camrig::Status { camrig::Frame::status(this) }
    fn is_cut(this: &camrig::Frame) -> bool { camrig::Frame::is_cut(this) }
    fn aim_ray(this: &camrig::Frame) -> camrig::Ray { camrig::Frame::aim_ray(this) }
    fn movement_basis(this: &camrig::Frame) -> camrig::Basis { camrig::Frame::movement_basis(this) }
    fn listener(this: &camrig::Frame) -> camrig::Pose { camrig::Frame::listener(this) }
    fn probes<'s>(this: &'s camrig::Frame) -> &'s [camrig::ProbeRecord] { camrig::Frame::probes(this) }
    fn query_count(this: &camrig::Frame) -> u32 { camrig::Frame::query_count(this) }
    fn traits(this: camrig::Frame) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod hit {
    fn field_collider(this: camrig::Hit) -> camrig::ColliderId { this.collider }
    fn field_distance(this: camrig::Hit) -> f32 { this.distance }
    fn field_point(this: camrig::Hit) -> [f32; 3] { this.point }
    fn field_normal(this: camrig::Hit) -> Option<[f32; 3]> { this.normal }
    fn field_moving(this: camrig::Hit) -> bool { this.moving }
    fn new(collider: camrig::ColliderId, distance: f32, point: impl Into<[f32; 3]>, normal: impl Into<[f32; 3]>) -> camrig::Hit { camrig::Hit::new(collider, distance, point, normal) }
    fn at_start(collider: camrig::ColliderId, sweep: &camrig::Sweep<'_>) -> camrig::Hit { camrig::Hit::at_start(collider, sweep) }
    fn moving(this: camrig::Hit, moving: bool) -> camrig::Hit { camrig::Hit::moving(this, moving) }
    fn traits(this: camrig::Hit) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod input {
    fn new(dt: f32, subject: &camrig::Subject, aspect: f32) -> camrig::Input { camrig::Input::new(dt, subject, aspect) }
    fn with_real_dt(this: camrig::Input, real_dt: f32) -> camrig::Input { camrig::Input::with_real_dt(this, real_dt) }
    fn with_target(this: camrig::Input, point: impl Into<[f32; 3]>) -> camrig::Input { camrig::Input::with_target(this, point) }
    fn on_platform(this: camrig::Input, platform: camrig::Platform) -> camrig::Input { camrig::Input::on_platform(this, platform) }
    fn dt(this: &camrig::Input) -> f32 { camrig::Input::dt(this) }
    fn subject<'s>(this: &'s camrig::Input) -> &'s camrig::Subject { camrig::Input::subject(this) }
    fn target(this: &camrig::Input) -> Option<[f32; 3]> { camrig::Input::target(this) }
    fn traits(this: camrig::Input) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod kick {
    fn shake(strength: f32) -> camrig::Kick { camrig::Kick::shake(strength) }
    fn recoil(direction: impl Into<[f32; 2]>, degrees: f32) -> camrig::Kick { camrig::Kick::recoil(direction, degrees) }
    fn fov(degrees: f32) -> camrig::Kick { camrig::Kick::fov(degrees) }
    fn distance(metres: f32) -> camrig::Kick { camrig::Kick::distance(metres) }
    fn at(this: camrig::Kick, place: impl Into<[f32; 3]>, reach: f32) -> camrig::Kick { camrig::Kick::at(this, place, reach) }
    fn delay(this: camrig::Kick, seconds: f32) -> camrig::Kick { camrig::Kick::delay(this, seconds) }
    fn validate(this: &camrig::Kick) -> Result<(), camrig::Error> { camrig::Kick::validate(this) }
    fn traits(this: camrig::Kick) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod lens {
    fn field_fov_degrees(this: camrig::Lens) -> f32 { this.fov_degrees }
    fn field_aspect(this: camrig::Lens) -> f32 { this.aspect }
    fn field_near(this: camrig::Lens) -> f32 { this.near }
    fn fov_radians(this: &camrig::Lens) -> f32 { camrig::Lens::fov_radians(this) }
    fn radius(this: &camrig::Lens) -> f32 { camrig::Lens::radius(this) }
    fn traits(this: camrig::Lens) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod mode {
    #[derive(Clone, Debug)]
    struct Least;
    impl camrig::Mode for Least {
        fn wish(&mut self, _: &camrig::Input, _: &mut camrig::Wish) { unreachable!() }
    }
    fn as_object(this: &Least) -> &dyn camrig::Mode { this }
}

mod owner_id {
    fn field_0(this: camrig::OwnerId) -> u64 { this.0 }
    fn literal(this: camrig::OwnerId) -> camrig::OwnerId { camrig::OwnerId(this.0) }
    fn traits(this: camrig::OwnerId) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash { this }
}

mod place {
    fn field_position(this: camrig::Place) -> [f32; 3] { this.position }
    fn field_cell(this: camrig::Place) -> Option<camrig::CellId> { this.cell }
    fn new(position: impl Into<[f32; 3]>, cell: Option<camrig::CellId>) -> camrig::Place { camrig::Place::new(position, cell) }
    fn traits(this: camrig::Place) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod platform {
    fn new(id: u64, position: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>) -> camrig::Platform { camrig::Platform::new(id, position, rotation) }
    fn traits(this: camrig::Platform) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod pose {
    fn field_eye(this: camrig::Pose) -> [f32; 3] { this.eye }
    fn field_rotation(this: camrig::Pose) -> [f32; 4] { this.rotation }
    fn field_fov_degrees(this: camrig::Pose) -> f32 { this.fov_degrees }
    fn looking_at(eye: impl Into<[f32; 3]>, point: impl Into<[f32; 3]>, up: impl Into<[f32; 3]>, fov_degrees: f32) -> camrig::Pose { camrig::Pose::looking_at(eye, point, up, fov_degrees) }
    fn blend(this: camrig::Pose, other: camrig::Pose, weight: f32, up: impl Into<[f32; 3]>) -> camrig::Pose { camrig::Pose::blend(this, other, weight, up) }
    fn new(eye: impl Into<[f32; 3]>, rotation: impl Into<[f32; 4]>, fov_degrees: f32) -> camrig::Pose { camrig::Pose::new(eye, rotation, fov_degrees) }
    fn forward(this: &camrig::Pose) -> [f32; 3] { camrig::Pose::forward(this) }
    fn traits(this: camrig::Pose) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod preset {
    use camrig::settings::Preset as _;
    fn variants(this: camrig::Preset) {
        match this {
            camrig::Preset::Orbit => {}
            camrig::Preset::Chase => {}
            camrig::Preset::Shoulder => {}
            camrig::Preset::Sidescroll => {}
            camrig::Preset::LockOn => {}
            camrig::Preset::FirstPerson => {}
            _ => {}
        }
    }
    const _: &'static [camrig::Preset] = camrig::Preset::ALL;
    fn name(this: camrig::Preset) -> &'static str { camrig::Preset::name(this) }
    fn from_name(name: &str) -> Option<camrig::Preset> { camrig::Preset::from_name(name) }
    fn traits(this: camrig::Preset) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash { this }
}

mod probe {
    fn field_center<'a>(this: camrig::Probe<'a>) -> camrig::Place { this.center }
    fn field_radius<'a>(this: camrig::Probe<'a>) -> f32 { this.radius }
    fn field_filter<'a>(this: camrig::Probe<'a>) -> camrig::Filter<'a> { this.filter }
    fn field_cache<'a>(this: camrig::Probe<'a>) -> Option<&'a camrig::Cache> { this.cache }
    fn new(center: impl Into<[f32; 3]>, radius: f32) -> camrig::Probe<'static> { camrig::Probe::new(center, radius) }
    fn traits<'a>(this: camrig::Probe<'a>) -> impl Clone + Copy + Send + Sync + std::fmt::Debug { this }
}

mod probe_kind {
    fn variants(this: camrig::ProbeKind) {
        match this {
            camrig::ProbeKind::Chain => {}
            camrig::ProbeKind::Forecast => {}
            camrig::ProbeKind::Sight => {}
            camrig::ProbeKind::Travel => {}
            camrig::ProbeKind::Guard => {}
            _ => {}
        }
    }
    fn traits(this: camrig::ProbeKind) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash { this }
}

mod probe_record {
    fn field_kind(this: camrig::ProbeRecord) -> camrig::ProbeKind { this.kind }
    fn field_from(this: camrig::ProbeRecord) -> [f32; 3] { this.from }
    fn field_to(this: camrig::ProbeRecord) -> [f32; 3] { this.to }
    fn field_radius(this: camrig::ProbeRecord) -> f32 { this.radius }
    fn field_blocked(this: camrig::ProbeRecord) -> bool { this.blocked }
    fn traits(this: camrig::ProbeRecord) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod ray {
    fn field_origin(this: camrig::Ray) -> [f32; 3] { this.origin }
    fn field_direction(this: camrig::Ray) -> [f32; 3] { this.direction }
    fn traits(this: camrig::Ray) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod region {
    fn field_min(this: camrig::Region) -> [f32; 3] { this.min }
    fn field_max(this: camrig::Region) -> [f32; 3] { this.max }
    fn new(min: impl Into<[f32; 3]>, max: impl Into<[f32; 3]>) -> camrig::Region { camrig::Region::new(min, max) }
    fn traits(this: camrig::Region) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod rig {
    fn look(this: &mut camrig::Rig, counts: impl Into<[f32; 2]>) { camrig::Rig::look(this, counts) }
    fn begin_mouse_look(this: &mut camrig::Rig) { camrig::Rig::begin_mouse_look(this) }
    fn stick(this: &mut camrig::Rig, tilt: impl Into<[f32; 2]>) { camrig::Rig::stick(this, tilt) }
    fn keys(this: &mut camrig::Rig, right: f32, up: f32, zoom_in: f32) { camrig::Rig::keys(this, right, up, zoom_in) }
    fn wheel(this: &mut camrig::Rig, steps: f32) { camrig::Rig::wheel(this, steps) }
    fn yaw_degrees(this: &camrig::Rig) -> f32 { camrig::Rig::yaw_degrees(this) }
    fn set_yaw_degrees(this: &mut camrig::Rig, degrees: f32) { camrig::Rig::set_yaw_degrees(this, degrees) }
    fn pitch_degrees(this: &camrig::Rig) -> f32 { camrig::Rig::pitch_degrees(this) }
    fn set_pitch_degrees(this: &mut camrig::Rig, degrees: f32) { camrig::Rig::set_pitch_degrees(this, degrees) }
    fn distance(this: &camrig::Rig) -> f32 { camrig::Rig::distance(this) }
    fn set_distance(this: &mut camrig::Rig, distance: f32) { camrig::Rig::set_distance(this, distance) }
    fn swap_shoulder(this: &mut camrig::Rig) { camrig::Rig::swap_shoulder(this) }
    fn view(this: &camrig::Rig) -> camrig::View { camrig::Rig::view(this) }
    fn set_view(this: &mut camrig::Rig, view: camrig::View) { camrig::Rig::set_view(this, view) }
    fn teleport(this: &mut camrig::Rig) { camrig::Rig::teleport(this) }
    fn rebase(this: &mut camrig::Rig, offset: impl Into<[f32; 3]>) { camrig::Rig::rebase(this, offset) }
    fn guard(this: &camrig::Rig, pose: camrig::Pose, aspect: f32, world: &dyn camrig::World) -> camrig::Frame { camrig::Rig::guard(this, pose, aspect, world) }
    fn play(this: &mut camrig::Rig, shot: camrig::Shot) -> Result<camrig::ShotId, camrig::Error> { camrig::Rig::play(this, shot) }
    fn play_sequence(this: &mut camrig::Rig, shots: impl IntoIterator<Item = camrig::Shot>) -> Result<camrig::ShotId, camrig::Error> { camrig::Rig::play_sequence(this, shots) }
    fn stop(this: &mut camrig::Rig, id: camrig::ShotId) -> bool { camrig::Rig::stop(this, id) }
    fn stop_all_shots(this: &mut camrig::Rig) { camrig::Rig::stop_all_shots(this) }
    fn skip(this: &mut camrig::Rig, id: camrig::ShotId) -> bool { camrig::Rig::skip(this, id) }
    fn current_shot(this: &camrig::Rig) -> Option<camrig::ShotId> { camrig::Rig::current_shot(this) }
    fn is_directed(this: &camrig::Rig) -> bool { camrig::Rig::is_directed(this) }
    fn shot_events<'s>(this: &'s camrig::Rig) -> &'s [camrig::director::ShotEvent] { camrig::Rig::shot_events(this) }
    fn set_director(this: &mut camrig::Rig, director: impl camrig::director::Director + Clone) { camrig::Rig::set_director(this, director) }
    fn clear_director(this: &mut camrig::Rig) { camrig::Rig::clear_director(this) }
    fn shake(this: &mut camrig::Rig, strength: f32) -> Result<(), camrig::Error> { camrig::Rig::shake(this, strength) }
    fn kick(this: &mut camrig::Rig, kick: camrig::Kick) -> Result<(), camrig::Error> { camrig::Rig::kick(this, kick) }
    fn clear_kicks(this: &mut camrig::Rig) { camrig::Rig::clear_kicks(this) }
    fn settings<'s>(this: &'s camrig::Rig) -> &'s camrig::Settings { camrig::Rig::settings(this) }
    fn set_settings(this: &mut camrig::Rig, settings: camrig::Settings) -> Result<(), camrig::Error> { camrig::Rig::set_settings(this, settings) }
    fn blend_to(this: &mut camrig::Rig, settings: camrig::Settings, seconds: f32) -> Result<(), camrig::Error> { camrig::Rig::blend_to(this, settings, seconds) }
    fn is_blending(this: &camrig::Rig) -> bool { camrig::Rig::is_blending(this) }
    fn set_mode(this: &mut camrig::Rig, mode: impl camrig::Mode + Clone, seconds: f32) -> Result<(), camrig::Error> { camrig::Rig::set_mode(this, mode, seconds) }
    fn clear_mode(this: &mut camrig::Rig, seconds: f32) -> Result<(), camrig::Error> { camrig::Rig::clear_mode(this, seconds) }
    fn add_constraint(this: &mut camrig::Rig, constraint: impl Fn(&camrig::Input, &mut camrig::Wish) + Send + Sync + 'static) { camrig::Rig::add_constraint(this, constraint) }
    fn clear_constraints(this: &mut camrig::Rig) { camrig::Rig::clear_constraints(this) }
    fn set_owners(this: &mut camrig::Rig, owners: impl IntoIterator<Item = camrig::OwnerId>) { camrig::Rig::set_owners(this, owners) }
    fn new(settings: camrig::Settings) -> Result<camrig::Rig, camrig::Error> { camrig::Rig::new(settings) }
    fn update(this: &mut camrig::Rig, dt: f32, subject: &camrig::Subject, aspect: f32, world: &dyn camrig::World) -> camrig::Frame { camrig::Rig::update(this, dt, subject, aspect, world) }
    fn step(this: &mut camrig::Rig, input: &camrig::Input, world: &dyn camrig::World) -> camrig::Frame { camrig::Rig::step(this, input, world) }
    fn frame<'s>(this: &'s camrig::Rig) -> Option<&'s camrig::Frame> { camrig::Rig::frame(this) }
    fn traits(this: camrig::Rig) -> impl Clone + Send + Sync + std::fmt::Debug { this }
}

mod settings {
    use camrig::settings::Settings as _;
    fn field_preset(this: camrig::Settings) -> camrig::Preset { this.preset }
    fn field_pivot_height(this: camrig::Settings) -> f32 { this.pivot_height }
    fn field_body_height(this: camrig::Settings) -> f32 { this.body_height }
    fn field_shoulder(this: camrig::Settings) -> f32 { this.shoulder }
    fn field_distance(this: camrig::Settings) -> f32 { this.distance }
    fn field_min_distance(this: camrig::Settings) -> f32 { this.min_distance }
    fn field_max_distance(this: camrig::Settings) -> f32 { this.max_distance }
    fn field_yaw_degrees(this: camrig::Settings) -> f32 { this.yaw_degrees }
    fn field_pitch_degrees(this: camrig::Settings) -> f32 { this.pitch_degrees }
    fn field_follow_time(this: camrig::Settings) -> f32 { this.follow_time }
    fn field_vertical_time(this: camrig::Settings) -> f32 { this.vertical_time }
    fn field_zoom_time(this: camrig::Settings) -> f32 { this.zoom_time }
    fn field_swap_time(this: camrig::Settings) -> f32 { this.swap_time }
    fn field_up_time(this: camrig::Settings) -> f32 { this.up_time }
    fn field_turn_with_platform(this: camrig::Settings) -> bool { this.turn_with_platform }
    fn field_teleport_distance(this: camrig::Settings) -> f32 { this.teleport_distance }
    fn field_authored_span(this: camrig::Settings) -> Option<f32> { this.authored_span }
    fn field_lens(this: camrig::Settings) -> camrig::settings::LensSettings { this.lens }
    fn field_collision(this: camrig::Settings) -> camrig::settings::CollisionSettings { this.collision }
    fn field_calm(this: camrig::Settings) -> camrig::settings::CalmSettings { this.calm }
    fn field_fade(this: camrig::Settings) -> camrig::settings::FadeSettings { this.fade }
    fn field_look(this: camrig::Settings) -> camrig::settings::LookSettings { this.look }
    fn field_recenter(this: camrig::Settings) -> camrig::settings::RecenterSettings { this.recenter }
    fn field_director(this: camrig::Settings) -> camrig::settings::DirectorSettings { this.director }
    fn field_effects(this: camrig::Settings) -> camrig::settings::EffectSettings { this.effects }
    fn field_comfort(this: camrig::Settings) -> camrig::settings::ComfortSettings { this.comfort }
    fn field_chase(this: camrig::Settings) -> camrig::settings::ChaseSettings { this.chase }
    fn field_sidescroll(this: camrig::Settings) -> camrig::settings::SidescrollSettings { this.sidescroll }
    fn field_lock_on(this: camrig::Settings) -> camrig::settings::LockOnSettings { this.lock_on }
    fn new(preset: camrig::Preset) -> camrig::Settings { camrig::Settings::new(preset) }
    fn orbit() -> camrig::Settings { camrig::Settings::orbit() }
    fn chase() -> camrig::Settings { camrig::Settings::chase() }
    fn shoulder() -> camrig::Settings { camrig::Settings::shoulder() }
    fn sidescroll() -> camrig::Settings { camrig::Settings::sidescroll() }
    fn lock_on() -> camrig::Settings { camrig::Settings::lock_on() }
    fn first_person() -> camrig::Settings { camrig::Settings::first_person() }
    fn validate(this: &camrig::Settings) -> Result<(), camrig::Error> { camrig::Settings::validate(this) }
    fn traits(this: camrig::Settings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug { this }
}

mod shot {
    use camrig::director::Shot as _;
    fn fixed(eye: impl Into<[f32; 3]>, look_at: impl Into<[f32; 3]>) -> camrig::Shot { camrig::Shot::fixed(eye, look_at) }
    fn tracking(eye: impl Into<camrig::director::Mark>, look_at: impl Into<camrig::director::Mark>) -> camrig::Shot { camrig::Shot::tracking(eye, look_at) }
    fn path(keys: impl IntoIterator<Item = camrig::director::Key>, seconds: f32) -> camrig::Shot { camrig::Shot::path(keys, seconds) }
    fn looking_at(this: camrig::Shot, mark: impl Into<camrig::director::Mark>) -> camrig::Shot { camrig::Shot::looking_at(this, mark) }
    fn fov_degrees(this: camrig::Shot, degrees: f32) -> camrig::Shot { camrig::Shot::fov_degrees(this, degrees) }
    fn roll_degrees(this: camrig::Shot, roll_degrees: f32) -> camrig::Shot { camrig::Shot::roll_degrees(this, roll_degrees) }
    fn ramp(this: camrig::Shot, seconds: f32) -> camrig::Shot { camrig::Shot::ramp(this, seconds) }
    fn priority(this: camrig::Shot, priority: i32) -> camrig::Shot { camrig::Shot::priority(this, priority) }
    fn delay(this: camrig::Shot, seconds: f32) -> camrig::Shot { camrig::Shot::delay(this, seconds) }
    fn blend_in(this: camrig::Shot, blend: impl Into<camrig::director::Blend>) -> camrig::Shot { camrig::Shot::blend_in(this, blend) }
    fn blend_out(this: camrig::Shot, blend: impl Into<camrig::director::Blend>) -> camrig::Shot { camrig::Shot::blend_out(this, blend) }
    fn hold(this: camrig::Shot, seconds: f32) -> camrig::Shot { camrig::Shot::hold(this, seconds) }
    fn end_after(this: camrig::Shot, seconds: f32) -> camrig::Shot { camrig::Shot::end_after(this, seconds) }
    fn validate(this: &camrig::Shot) -> Result<(), camrig::Error> { camrig::Shot::validate(this) }
    fn traits(this: camrig::Shot) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod shot_id {
    use camrig::director::ShotId as _;
    fn traits(this: camrig::ShotId) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::hash::Hash { this }
}

mod status {
    fn variants(this: camrig::Status) {
        match this {
            camrig::Status::Clear => {}
            camrig::Status::Obstructed => {}
            camrig::Status::PushedOut => {}
            camrig::Status::NearPlaneIn => {}
            camrig::Status::Reseated => {}
            camrig::Status::AtBody => {}
            camrig::Status::Unsafe => {}
            camrig::Status::BadInput(f0) => { let _: camrig::BadInput = f0; }
            _ => {}
        }
    }
    fn is_safe(this: camrig::Status) -> bool { camrig::Status::is_safe(this) }
    fn name(this: camrig::Status) -> &'static str { camrig::Status::name(this) }
    fn traits(this: camrig::Status) -> impl Clone + Copy + Eq + Ord + PartialEq + PartialOrd + Send + Sync + std::fmt::Debug + std::fmt::Display + std::hash::Hash { this }
}

mod subject {
    fn at(feet: impl Into<[f32; 3]>) -> camrig::Subject { camrig::Subject::at(feet) }
    fn facing(this: camrig::Subject, yaw_radians: f32) -> camrig::Subject { camrig::Subject::facing(this, yaw_radians) }
    fn facing_along(this: camrig::Subject, direction: impl Into<[f32; 3]>) -> camrig::Subject { camrig::Subject::facing_along(this, direction) }
    fn with_up(this: camrig::Subject, up: impl Into<[f32; 3]>) -> camrig::Subject { camrig::Subject::with_up(this, up) }
    fn on_ground(this: camrig::Subject, normal: impl Into<[f32; 3]>) -> camrig::Subject { camrig::Subject::on_ground(this, normal) }
    fn in_air(this: camrig::Subject) -> camrig::Subject { camrig::Subject::in_air(this) }
    fn with_pivot(this: camrig::Subject, point: impl Into<[f32; 3]>) -> camrig::Subject { camrig::Subject::with_pivot(this, point) }
    fn with_span(this: camrig::Subject, span: f32) -> camrig::Subject { camrig::Subject::with_span(this, span) }
    fn in_cell(this: camrig::Subject, cell: camrig::CellId) -> camrig::Subject { camrig::Subject::in_cell(this, cell) }
    fn feet(this: &camrig::Subject) -> [f32; 3] { camrig::Subject::feet(this) }
    fn forward(this: &camrig::Subject) -> [f32; 3] { camrig::Subject::forward(this) }
    fn up(this: &camrig::Subject) -> [f32; 3] { camrig::Subject::up(this) }
    fn traits(this: camrig::Subject) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod sweep {
    fn field_from<'a>(this: camrig::Sweep<'a>) -> camrig::Place { this.from }
    fn field_to<'a>(this: camrig::Sweep<'a>) -> [f32; 3] { this.to }
    fn field_radius<'a>(this: camrig::Sweep<'a>) -> f32 { this.radius }
    fn field_filter<'a>(this: camrig::Sweep<'a>) -> camrig::Filter<'a> { this.filter }
    fn field_still_only<'a>(this: camrig::Sweep<'a>) -> bool { this.still_only }
    fn field_cache<'a>(this: camrig::Sweep<'a>) -> Option<&'a camrig::Cache> { this.cache }
    fn new(from: impl Into<[f32; 3]>, to: impl Into<[f32; 3]>, radius: f32) -> camrig::Sweep<'static> { camrig::Sweep::new(from, to, radius) }
    fn length(this: &camrig::Sweep<'_>) -> f32 { camrig::Sweep::length(this) }
    fn direction(this: &camrig::Sweep<'_>) -> [f32; 3] { camrig::Sweep::direction(this) }
    fn traits<'a>(this: camrig::Sweep<'a>) -> impl Clone + Copy + Send + Sync + std::fmt::Debug { this }
}

mod swept {
    fn field_hit(this: camrig::Swept) -> Option<camrig::Hit> { this.hit }
    fn field_cell(this: camrig::Swept) -> Option<camrig::CellId> { this.cell }
    fn new(hit: Option<camrig::Hit>) -> camrig::Swept { camrig::Swept::new(hit) }
    fn in_cell(this: camrig::Swept, cell: Option<camrig::CellId>) -> camrig::Swept { camrig::Swept::in_cell(this, cell) }
    fn traits(this: camrig::Swept) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod unavailable {
    const _: camrig::Unavailable = camrig::Unavailable;
    fn traits(this: camrig::Unavailable) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { this }
}

mod view {
    fn variants(this: camrig::View) {
        match this {
            camrig::View::Behind => {}
            camrig::View::InHead => {}
            camrig::View::LookDown => {}
            camrig::View::Map => {}
            _ => {}
        }
    }
    fn traits(this: camrig::View) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash { this }
}

mod wish {
    fn pivot(this: &camrig::Wish) -> [f32; 3] { camrig::Wish::pivot(this) }
    fn eye(this: &camrig::Wish) -> [f32; 3] { camrig::Wish::eye(this) }
    fn set_eye(this: &mut camrig::Wish, eye: impl Into<[f32; 3]>) { camrig::Wish::set_eye(this, eye) }
    fn rotation(this: &camrig::Wish) -> [f32; 4] { camrig::Wish::rotation(this) }
    fn set_rotation(this: &mut camrig::Wish, rotation: impl Into<[f32; 4]>) { camrig::Wish::set_rotation(this, rotation) }
    fn look_at(this: &mut camrig::Wish, point: impl Into<[f32; 3]>) { camrig::Wish::look_at(this, point) }
    fn fov_degrees(this: &camrig::Wish) -> f32 { camrig::Wish::fov_degrees(this) }
    fn set_fov_degrees(this: &mut camrig::Wish, degrees: f32) { camrig::Wish::set_fov_degrees(this, degrees) }
    fn traits(this: camrig::Wish) -> impl Clone + Send + Sync + std::fmt::Debug { this }
}

mod world {
    #[derive(Clone, Debug)]
    struct Least;
    impl camrig::World for Least {
        fn sweep(&self, _: &camrig::Sweep<'_>) -> Result<camrig::Swept, camrig::Unavailable> { unreachable!() }
        fn nearest(&self, _: &camrig::Probe<'_>) -> Option<camrig::Contact> { unreachable!() }
    }
    #[derive(Clone, Debug)]
    struct Most;
    impl camrig::World for Most {
        fn sweep(&self, _: &camrig::Sweep<'_>) -> Result<camrig::Swept, camrig::Unavailable> { unreachable!() }
        fn nearest(&self, _: &camrig::Probe<'_>) -> Option<camrig::Contact> { unreachable!() }
        fn walk_cell(&self, _: camrig::Place, _: [f32; 3]) -> Option<camrig::CellId> { unreachable!() }
        fn occluders(&self, _: &camrig::Sweep<'_>, _: &mut dyn FnMut(camrig::ColliderId)) { unreachable!() }
        fn gather(&self, _: &camrig::Region, _: &mut camrig::Cache) { unreachable!() }
    }
    fn as_object(this: &Least) -> &dyn camrig::World { this }
}

mod conformance_failures {
    fn traits(this: camrig::conformance::Failures) -> impl Clone + Send + Sync + std::error::Error + std::fmt::Debug + std::fmt::Display { this }
}

mod conformance_feature {
    fn variants(this: camrig::conformance::Feature) {
        match this {
            camrig::conformance::Feature::Volumes => {}
            camrig::conformance::Feature::Rotation => {}
            camrig::conformance::Feature::Curves => {}
            camrig::conformance::Feature::Triangles => {}
            camrig::conformance::Feature::Owners => {}
            camrig::conformance::Feature::Layers => {}
            camrig::conformance::Feature::Foliage => {}
            camrig::conformance::Feature::Occluders => {}
            camrig::conformance::Feature::FarFromOrigin => {}
            _ => {}
        }
    }
    const _: &[camrig::conformance::Feature] = camrig::conformance::Feature::ALL;
    fn traits(this: camrig::conformance::Feature) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash { this }
}

mod conformance_shape {
    fn variants(this: camrig::conformance::Shape) {
        match this {
            camrig::conformance::Shape::Cuboid { size } => { let _: [f32; 3] = size; }
            camrig::conformance::Shape::Sphere { radius } => { let _: f32 = radius; }
            camrig::conformance::Shape::Capsule { radius, length } => { let _: f32 = radius; let _: f32 = length; }
            camrig::conformance::Shape::Triangles(f0) => { let _: Vec<[[f32; 3]; 3]> = f0; }
            _ => {}
        }
    }
    fn traits(this: camrig::conformance::Shape) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod conformance_solid {
    fn field_name(this: camrig::conformance::Solid) -> &'static str { this.name }
    fn field_shape(this: camrig::conformance::Solid) -> camrig::conformance::Shape { this.shape }
    fn field_position(this: camrig::conformance::Solid) -> [f32; 3] { this.position }
    fn field_rotation(this: camrig::conformance::Solid) -> [f32; 4] { this.rotation }
    fn field_owner(this: camrig::conformance::Solid) -> Option<camrig::OwnerId> { this.owner }
    fn field_layers(this: camrig::conformance::Solid) -> u32 { this.layers }
    fn field_foliage(this: camrig::conformance::Solid) -> bool { this.foliage }
    fn field_fadeable(this: camrig::conformance::Solid) -> bool { this.fadeable }
    fn triangles(this: &camrig::conformance::Solid) -> Vec<[[f32; 3]; 3]> { camrig::conformance::Solid::triangles(this) }
    fn traits(this: camrig::conformance::Solid) -> impl Clone + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod conformance_suite {
    fn new(features: &[camrig::conformance::Feature]) -> camrig::conformance::Suite { camrig::conformance::Suite::new(features) }
    fn without(this: camrig::conformance::Suite, feature: camrig::conformance::Feature) -> camrig::conformance::Suite { camrig::conformance::Suite::without(this, feature) }
    fn exact(this: camrig::conformance::Suite) -> camrig::conformance::Suite { camrig::conformance::Suite::exact(this) }
    fn scene(this: &camrig::conformance::Suite) -> Vec<camrig::conformance::Solid> { camrig::conformance::Suite::scene(this) }
    fn check(this: &camrig::conformance::Suite, world: &(impl camrig::World + ?Sized)) -> Result<(), camrig::conformance::Failures> { camrig::conformance::Suite::check(this, world) }
    fn traits(this: camrig::conformance::Suite) -> impl Clone + Send + Sync + std::fmt::Debug { this }
}

mod director_blend {
    fn new(seconds: f32) -> camrig::director::Blend { camrig::director::Blend::new(seconds) }
    fn easing(this: camrig::director::Blend, easing: camrig::director::Easing) -> camrig::director::Blend { camrig::director::Blend::easing(this, easing) }
    fn arc(this: camrig::director::Blend) -> camrig::director::Blend { camrig::director::Blend::arc(this) }
    fn traits(this: camrig::director::Blend) -> impl Clone + Copy + Default + From<f32> + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod director_director {
    #[derive(Clone, Debug)]
    struct Least;
    impl camrig::director::Director for Least {
        fn direct(&mut self, _: &camrig::Input, _: camrig::Pose) -> Option<camrig::director::Override> { unreachable!() }
    }
    fn as_object(this: &Least) -> &dyn camrig::director::Director { this }
}

mod director_easing {
    fn variants(this: camrig::director::Easing) {
        match this {
            camrig::director::Easing::Smooth => {}
            camrig::director::Easing::Linear => {}
            camrig::director::Easing::In => {}
            camrig::director::Easing::Out => {}
            _ => {}
        }
    }
    const _: &'static [camrig::director::Easing] = camrig::director::Easing::ALL;
    fn name(this: camrig::director::Easing) -> &'static str { camrig::director::Easing::name(this) }
    fn from_name(name: &str) -> Option<camrig::director::Easing> { camrig::director::Easing::from_name(name) }
    fn at(this: camrig::director::Easing, share: f32) -> f32 { camrig::director::Easing::at(this, share) }
    fn traits(this: camrig::director::Easing) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash { this }
}

mod director_key {
    const _: camrig::director::Key = camrig::director::Key::CHASE;
    fn new(eye: impl Into<[f32; 3]>, look_at: impl Into<[f32; 3]>) -> camrig::director::Key { camrig::director::Key::new(eye, look_at) }
    fn fov_degrees(this: camrig::director::Key, degrees: f32) -> camrig::director::Key { camrig::director::Key::fov_degrees(this, degrees) }
    fn roll_degrees(this: camrig::director::Key, roll_degrees: f32) -> camrig::director::Key { camrig::director::Key::roll_degrees(this, roll_degrees) }
    fn traits(this: camrig::director::Key) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod director_mark {
    const _: camrig::director::Mark = camrig::director::Mark::PIVOT;
    const _: camrig::director::Mark = camrig::director::Mark::TARGET;
    fn point(point: impl Into<[f32; 3]>) -> camrig::director::Mark { camrig::director::Mark::point(point) }
    fn subject(offset: impl Into<[f32; 3]>) -> camrig::director::Mark { camrig::director::Mark::subject(offset) }
    fn traits(this: camrig::director::Mark) -> impl Clone + Copy + From<[f32; 3]> + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod director_override {
    fn new(pose: camrig::Pose, weight: f32) -> camrig::director::Override { camrig::director::Override::new(pose, weight) }
    fn snap(pose: camrig::Pose) -> camrig::director::Override { camrig::director::Override::snap(pose) }
    fn traits(this: camrig::director::Override) -> impl Clone + Copy + PartialEq + Send + Sync + std::fmt::Debug { this }
}

mod director_shot_event {
    fn field_id(this: camrig::director::ShotEvent) -> camrig::ShotId { this.id }
    fn field_index(this: camrig::director::ShotEvent) -> usize { this.index }
    fn field_kind(this: camrig::director::ShotEvent) -> camrig::director::ShotEventKind { this.kind }
    fn traits(this: camrig::director::ShotEvent) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash { this }
}

mod director_shot_event_kind {
    fn variants(this: camrig::director::ShotEventKind) {
        match this {
            camrig::director::ShotEventKind::Started => {}
            camrig::director::ShotEventKind::Finished => {}
            camrig::director::ShotEventKind::Cancelled => {}
            _ => {}
        }
    }
    fn traits(this: camrig::director::ShotEventKind) -> impl Clone + Copy + Eq + PartialEq + Send + Sync + std::fmt::Debug + std::hash::Hash { this }
}

mod director_bell_fn {
    fn call(share: f32) -> f32 { camrig::director::bell(share) }
}

mod director_lerp_fn {
    fn call(from: f32, to: f32, share: f32) -> f32 { camrig::director::lerp(from, to, share) }
}

mod director_smoothstep_fn {
    fn call(share: f32) -> f32 { camrig::director::smoothstep(share) }
}

mod director_span_of_fn {
    fn call(points: impl IntoIterator<Item = impl Into<[f32; 3]>>) -> Option<f32> { camrig::director::span_of(points) }
}

mod settings_calm_settings {
    fn field_hold_time(this: camrig::settings::CalmSettings) -> f32 { this.hold_time }
    fn field_anticipation_time(this: camrig::settings::CalmSettings) -> f32 { this.anticipation_time }
    fn field_max_hidden_time(this: camrig::settings::CalmSettings) -> f32 { this.max_hidden_time }
    fn field_thin_width(this: camrig::settings::CalmSettings) -> f32 { this.thin_width }
    fn field_glide_speed(this: camrig::settings::CalmSettings) -> f32 { this.glide_speed }
    fn field_recovery_time(this: camrig::settings::CalmSettings) -> f32 { this.recovery_time }
    fn field_recovery_speed(this: camrig::settings::CalmSettings) -> f32 { this.recovery_speed }
    fn traits(this: camrig::settings::CalmSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}

mod settings_chase_settings {
    fn field_heading(this: camrig::settings::ChaseSettings) -> camrig::settings::Heading { this.heading }
    fn field_direction(this: camrig::settings::ChaseSettings) -> [f32; 3] { this.direction }
    fn field_turn_time(this: camrig::settings::ChaseSettings) -> f32 { this.turn_time }
    fn field_classic_stiffness(this: camrig::settings::ChaseSettings) -> Option<f32> { this.classic_stiffness }
    fn traits(this: camrig::settings::ChaseSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}

mod settings_collision_settings {
    fn field_min_radius(this: camrig::settings::CollisionSettings) -> f32 { this.min_radius }
    fn field_layers(this: camrig::settings::CollisionSettings) -> u32 { this.layers }
    fn field_pull_in_for_occlusion(this: camrig::settings::CollisionSettings) -> bool { this.pull_in_for_occlusion }
    fn traits(this: camrig::settings::CollisionSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}

mod settings_comfort_settings {
    fn field_shake(this: camrig::settings::ComfortSettings) -> f32 { this.shake }
    fn field_roll(this: camrig::settings::ComfortSettings) -> f32 { this.roll }
    fn field_sway(this: camrig::settings::ComfortSettings) -> f32 { this.sway }
    fn field_fov_kick(this: camrig::settings::ComfortSettings) -> f32 { this.fov_kick }
    fn field_recoil(this: camrig::settings::ComfortSettings) -> f32 { this.recoil }
    fn traits(this: camrig::settings::ComfortSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}

mod settings_director_settings {
    fn field_queries_per_frame(this: camrig::settings::DirectorSettings) -> u32 { this.queries_per_frame }
    fn field_max_queries(this: camrig::settings::DirectorSettings) -> u32 { this.max_queries }
    fn field_max_detour(this: camrig::settings::DirectorSettings) -> f32 { this.max_detour }
    fn traits(this: camrig::settings::DirectorSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}

mod settings_effect_settings {
    fn field_seed(this: camrig::settings::EffectSettings) -> u32 { this.seed }
    fn field_decay_time(this: camrig::settings::EffectSettings) -> f32 { this.decay_time }
    fn field_recoil_time(this: camrig::settings::EffectSettings) -> f32 { this.recoil_time }
    fn field_shake_distance(this: camrig::settings::EffectSettings) -> f32 { this.shake_distance }
    fn field_shake_degrees(this: camrig::settings::EffectSettings) -> f32 { this.shake_degrees }
    fn field_shake_frequency(this: camrig::settings::EffectSettings) -> f32 { this.shake_frequency }
    fn field_max_shake(this: camrig::settings::EffectSettings) -> f32 { this.max_shake }
    fn field_max_recoil_degrees(this: camrig::settings::EffectSettings) -> f32 { this.max_recoil_degrees }
    fn field_max_fov_kick_degrees(this: camrig::settings::EffectSettings) -> f32 { this.max_fov_kick_degrees }
    fn field_max_distance_kick(this: camrig::settings::EffectSettings) -> f32 { this.max_distance_kick }
    fn field_sway(this: camrig::settings::EffectSettings) -> f32 { this.sway }
    fn field_sway_distance(this: camrig::settings::EffectSettings) -> f32 { this.sway_distance }
    fn field_sway_degrees(this: camrig::settings::EffectSettings) -> f32 { this.sway_degrees }
    fn field_sway_frequency(this: camrig::settings::EffectSettings) -> f32 { this.sway_frequency }
    fn traits(this: camrig::settings::EffectSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}

mod settings_fade_settings {
    fn field_invisible_within(this: camrig::settings::FadeSettings) -> f32 { this.invisible_within }
    fn field_opaque_beyond(this: camrig::settings::FadeSettings) -> f32 { this.opaque_beyond }
    fn traits(this: camrig::settings::FadeSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}

mod settings_heading {
    fn variants(this: camrig::settings::Heading) {
        match this {
            camrig::settings::Heading::Facing => {}
            camrig::settings::Heading::Target => {}
            camrig::settings::Heading::Direction => {}
            _ => {}
        }
    }
    const _: &'static [camrig::settings::Heading] = camrig::settings::Heading::ALL;
    fn name(this: camrig::settings::Heading) -> &'static str { camrig::settings::Heading::name(this) }
    fn from_name(name: &str) -> Option<camrig::settings::Heading> { camrig::settings::Heading::from_name(name) }
    fn traits(this: camrig::settings::Heading) -> impl Clone + Copy + Default + Eq + PartialEq + Send + Sync + serde::Serialize + serde::de::DeserializeOwned + std::fmt::Debug + std::fmt::Display + std::hash::Hash { this }
}

mod settings_lens_settings {
    fn field_fov_degrees(this: camrig::settings::LensSettings) -> f32 { this.fov_degrees }
    fn field_near(this: camrig::settings::LensSettings) -> f32 { this.near }
    fn field_min_near(this: camrig::settings::LensSettings) -> f32 { this.min_near }
    fn field_authored_aspect(this: camrig::settings::LensSettings) -> Option<f32> { this.authored_aspect }
    fn field_reclaim(this: camrig::settings::LensSettings) -> f32 { this.reclaim }
    fn field_max_horizontal_fov_degrees(this: camrig::settings::LensSettings) -> Option<f32> { this.max_horizontal_fov_degrees }
    fn field_framing_aspect(this: camrig::settings::LensSettings) -> Option<f32> { this.framing_aspect }
    fn traits(this: camrig::settings::LensSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}

mod settings_lock_on_settings {
    fn field_turn_time(this: camrig::settings::LockOnSettings) -> f32 { this.turn_time }
    fn field_max_degrees_per_second(this: camrig::settings::LockOnSettings) -> f32 { this.max_degrees_per_second }
    fn traits(this: camrig::settings::LockOnSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}

mod settings_look_settings {
    fn field_mouse_sensitivity(this: camrig::settings::LookSettings) -> f32 { this.mouse_sensitivity }
    fn field_mouse_filter(this: camrig::settings::LookSettings) -> bool { this.mouse_filter }
    fn field_mouse_debounce(this: camrig::settings::LookSettings) -> bool { this.mouse_debounce }
    fn field_stick_degrees_per_second(this: camrig::settings::LookSettings) -> f32 { this.stick_degrees_per_second }
    fn field_stick_dead_zone(this: camrig::settings::LookSettings) -> f32 { this.stick_dead_zone }
    fn field_stick_curve(this: camrig::settings::LookSettings) -> f32 { this.stick_curve }
    fn field_wheel_ratio(this: camrig::settings::LookSettings) -> f32 { this.wheel_ratio }
    fn field_key_degrees_per_second(this: camrig::settings::LookSettings) -> f32 { this.key_degrees_per_second }
    fn field_key_zoom_rate(this: camrig::settings::LookSettings) -> f32 { this.key_zoom_rate }
    fn field_invert_x(this: camrig::settings::LookSettings) -> bool { this.invert_x }
    fn field_invert_y(this: camrig::settings::LookSettings) -> bool { this.invert_y }
    fn field_min_pitch_degrees(this: camrig::settings::LookSettings) -> f32 { this.min_pitch_degrees }
    fn field_max_pitch_degrees(this: camrig::settings::LookSettings) -> f32 { this.max_pitch_degrees }
    fn traits(this: camrig::settings::LookSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}

mod settings_recenter_settings {
    fn field_enabled(this: camrig::settings::RecenterSettings) -> bool { this.enabled }
    fn field_wait_time(this: camrig::settings::RecenterSettings) -> f32 { this.wait_time }
    fn field_turn_time(this: camrig::settings::RecenterSettings) -> f32 { this.turn_time }
    fn traits(this: camrig::settings::RecenterSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}

mod settings_sidescroll_settings {
    fn field_dead_zone_width(this: camrig::settings::SidescrollSettings) -> f32 { this.dead_zone_width }
    fn field_dead_zone_height(this: camrig::settings::SidescrollSettings) -> f32 { this.dead_zone_height }
    fn field_look_ahead_time(this: camrig::settings::SidescrollSettings) -> f32 { this.look_ahead_time }
    fn field_depth(this: camrig::settings::SidescrollSettings) -> f32 { this.depth }
    fn traits(this: camrig::settings::SidescrollSettings) -> impl Clone + Default + PartialEq + Send + Sync + serde::Serialize + std::fmt::Debug { this }
}
