//! The examples of the README and the manual, as doctests. They are here because this crate depends on all that they use.

macro_rules! pages {
    ($($name:ident: $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../../../", $path))]
        struct $name;
    )*};
}

pages! {
    Readme: "README.md",
    Start: "docs/start.md",
    Tuning: "docs/tuning.md",
    Setups: "docs/setups.md",
    Saving: "docs/saving.md",
    Engines: "docs/engines.md",
    Levels: "docs/levels.md",
    Testing: "docs/testing.md",
    Director: "docs/director.md",
    Portals: "docs/portals.md",
    IntegerCamera: "docs/integer-camera.md",
}
