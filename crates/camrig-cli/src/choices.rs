//! Parsers for the values of options. `camrig-check`'s types know nothing of clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::run::CameraKind;
use crate::scenario::UpAxis;
use crate::spring_arm::EASE_OUT;

pub fn up_axis() -> impl TypedValueParser<Value = UpAxis> {
    one_of([(PossibleValue::new("y"), UpAxis::Y), (PossibleValue::new("z"), UpAxis::Z)])
}

pub fn camera() -> impl TypedValueParser<Value = CameraKind> {
    let spring_arm = "A model of the usual spring arm: a lens-sized sphere, in at once and eased out";
    let integer = "The integer camera, which a scenario can also choose with preset = \"integer\"";
    one_of([
        (PossibleValue::new("rig").help("camrig's own"), CameraKind::Rig),
        (PossibleValue::new("spring-arm").help(spring_arm), CameraKind::SpringArm { ease_out: EASE_OUT }),
        (PossibleValue::new("integer").help(integer), CameraKind::Integer),
    ])
}

pub fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|seconds| (0.0..=3600.0).contains(seconds)).ok_or("it must be from 0 to 3600 seconds")
}

pub fn point(text: &str) -> Result<[f64; 3], &'static str> {
    let parts: Option<Vec<f64>> = text.split(',').map(|part| part.trim().parse().ok()).collect();
    parts.and_then(|parts| parts.try_into().ok()).ok_or("it must be three numbers, as in 4,0,-2.5")
}

fn one_of<T, const N: usize>(choices: [(PossibleValue, T); N]) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let names = PossibleValuesParser::new(choices.iter().map(|(name, _)| name.clone()));
    names.try_map(move |typed| {
        let chosen = choices.iter().find(|(name, _)| name.matches(&typed, true));
        chosen.map(|&(_, value)| value).ok_or("it is not one of the choices")
    })
}

/// A character's size, or a spacing, in metres.
pub fn length(text: &str) -> Result<f32, &'static str> {
    text.trim().parse().ok().filter(|metres| (0.01..=100.0).contains(metres)).ok_or("must be a number from 0.01 to 100")
}
