//! Parsers for the options that name one of `camrig-check`'s choices, which know nothing of clap.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::run::CameraKind;
use crate::scenario::UpAxis;

pub fn up_axis() -> impl TypedValueParser<Value = UpAxis> {
    one_of([(PossibleValue::new("y"), UpAxis::Y), (PossibleValue::new("z"), UpAxis::Z)])
}

pub fn camera() -> impl TypedValueParser<Value = CameraKind> {
    let spring_arm = "A model of the usual spring arm: a lens-sized sphere, in at once and eased out";
    let integer = "The integer camera, which a scenario can also choose with preset = \"integer\"";
    one_of([
        (PossibleValue::new("rig").help("camrig's own"), CameraKind::Rig),
        (PossibleValue::new("spring-arm").help(spring_arm), CameraKind::SpringArm),
        (PossibleValue::new("integer").help(integer), CameraKind::Integer),
    ])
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
