//! A program that uses every public item of release 0.1, with the types that it had there. It only has to compile.
//!
//! It was written out from that release's rustdoc JSON, one line an item. Never edit it to make it compile: an error
//! here is an error in some user's game.

#[rustfmt::skip]
#[allow(dead_code, deprecated, unused_imports, clippy::all)]
mod released {
    mod core;
    mod fixed;
    mod mesh;
    mod portal;
}
