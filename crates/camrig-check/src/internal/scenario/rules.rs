//! The checks that fields are put to. Each error names its field.

use std::ops::RangeInclusive;

use crate::internal::error::{Error, Result};
use crate::internal::limits;

pub(super) fn list<T>(name: &str, items: &[T], limit: usize, mut check: impl FnMut(&T) -> Result<()>) -> Result<()> {
    ensure(items.len() <= limit, name, || format!("has {} entries, over the limit of {limit}", items.len()))?;
    let mut indexed = items.iter().enumerate();
    indexed.try_for_each(|(index, item)| check(item).map_err(|error| error.at(format_args!("{name}[{index}]"))))
}

pub(super) fn track<K>(
    name: &str,
    keys: &[K],
    time: impl Fn(&K) -> f64,
    mut check: impl FnMut(&K) -> Result<()>,
) -> Result<()> {
    let mut before = f64::NEG_INFINITY;
    list(name, keys, limits::FRAMES, |key| {
        let t = time(key);
        number("t", t)?;
        ensure(t >= before, "t", || format!("times must rise, but {t} follows {before}"))?;
        before = t;
        check(key)
    })
}

pub(super) fn ensure(holds: bool, field: &str, cause: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::new(cause()).at(field)) }
}

pub(super) fn optional<T>(field: &str, value: Option<T>, check: fn(&str, T) -> Result<()>) -> Result<()> {
    value.map_or(Ok(()), |value| check(field, value))
}

pub(super) fn number(field: &str, value: f64) -> Result<()> {
    ensure(value.is_finite(), field, || format!("{value} is not a finite number"))?;
    ensure(value.abs() <= limits::MAGNITUDE, field, || {
        format!("{value:e} is beyond the limit of ±{:e}", limits::MAGNITUDE)
    })
}

pub(super) fn point(field: &str, value: [f64; 3]) -> Result<()> {
    value.into_iter().try_for_each(|coordinate| number(field, coordinate))
}

pub(super) fn not_negative(field: &str, value: f64) -> Result<()> {
    number(field, value)?;
    ensure(value >= 0.0, field, || format!("must be 0 or more, not {value}"))
}

pub(super) fn positive(field: &str, value: f64) -> Result<()> {
    number(field, value)?;
    ensure(value > 0.0, field, || format!("must be above 0, not {value}"))
}

pub(super) fn within(field: &str, value: f64, range: RangeInclusive<f64>) -> Result<()> {
    ensure(range.contains(&value), field, || format!("must be from {} to {}, not {value}", range.start(), range.end()))
}

pub(super) fn fov(field: &str, degrees: f64) -> Result<()> {
    within(field, degrees, 1.0..=179.0)
}
