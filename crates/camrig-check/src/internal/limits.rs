//! The most that a file may ask of us. `docs/formats.md` lists these.

/// The size of a trace.
pub const TRACE_BYTES: u64 = 1 << 30;
/// The size of one line of a trace.
pub const TRACE_LINE_BYTES: usize = 1 << 20;
/// A scenario's duration, in seconds.
pub const DURATION: f64 = 86_400.0;
/// The frames of a scenario or a trace: over four hours at 60 Hz.
pub const FRAMES: usize = 1_000_000;
/// The boxes, the quads or the events of a scenario.
pub const ITEMS: usize = 100_000;
/// The moving boxes, the shots or the expectations of a scenario. Each of these costs time on every frame.
pub const ITEMS_PER_FRAME: usize = 1_000;
/// The size of any length, time or angle. At this many metres, neighbouring `f32` are a metre apart.
pub const MAGNITUDE: f64 = 1e7;
/// The actors of a scenario, which are as many as a rig takes.
pub const ACTORS: usize = 64;
