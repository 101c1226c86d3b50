//! Values that change with time.

use glam::{DVec3, DVec4};

/// A key this close ahead of a frame has been reached: a sum of frame times falls a little short.
pub const KEY_SLACK: f64 = 1e-9;

/// How a value gets from one key to the next.
pub trait Between: Copy {
    /// Unless a type says otherwise, it is held until the next key.
    fn between(self, _next: Self, _share: f64) -> Self {
        self
    }
}

macro_rules! joined_by_lines {
    ($($value:ty),*) => {$(
        impl Between for $value {
            fn between(self, next: Self, share: f64) -> Self {
                self + (next - self) * share
            }
        }
    )*};
}
joined_by_lines!(f64, DVec3, DVec4);

/// Keys in order of time. The value is held before the first and after the last.
#[derive(Clone, Debug)]
pub struct Track<V> {
    keys: Vec<Key<V>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Key<V> {
    pub t: f64,
    pub value: V,
    /// The value is jumped to, not moved to.
    pub teleport: bool,
}

impl<V: Between> Track<V> {
    /// `resolve` is given each of the file's keys, and the value before it, which is `start` at first.
    pub fn new<K>(start: V, keys: impl IntoIterator<Item = K>, resolve: impl Fn(K, V) -> Key<V>) -> Self {
        let mut resolved: Vec<Key<V>> = Vec::new();
        for key in keys {
            resolved.push(resolve(key, resolved.last().map_or(start, |before| before.value)));
        }
        if resolved.is_empty() {
            resolved.push(Key { t: 0.0, value: start, teleport: false });
        }
        Self { keys: resolved }
    }

    pub fn at(&self, t: f64) -> V {
        let reached = self.keys.partition_point(|key| key.t <= t + KEY_SLACK);
        let last = &self.keys[reached.saturating_sub(1)];
        match self.keys.get(reached) {
            Some(next) if reached > 0 && !next.teleport => {
                last.value.between(next.value, (t - last.t) / (next.t - last.t))
            }
            _ => last.value,
        }
    }

    /// Whether it jumps after the frame at `before`, and by the frame at `t`.
    pub fn jumps(&self, before: f64, t: f64) -> bool {
        due(&self.keys[1..], |key| key.t, before, t).iter().any(|key| key.teleport)
    }
}

/// Those of `items`, which are in order of time, that the frame at `t` is the first to reach.
pub fn due<T>(items: &[T], time: impl Fn(&T) -> f64, before: f64, t: f64) -> &[T] {
    let reached = |now: f64| items.partition_point(|item| time(item) <= now + KEY_SLACK);
    items.get(reached(before)..reached(t)).unwrap_or_default()
}
