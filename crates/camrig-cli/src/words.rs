//! Numbers, as reports and replays write them.

pub(crate) fn tenths(value: f32) -> f32 {
    (value * 10.0).round() / 10.0
}

pub(crate) fn thousandths(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0 + 0.0
}

/// A position as `--start` takes it.
pub(crate) fn coordinates([x, y, z]: [f32; 3]) -> String {
    format!("{},{},{}", tenths(x) + 0.0, tenths(y) + 0.0, tenths(z) + 0.0)
}

/// "1 place", "2 places".
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
