//! Progress bars, for work that may be long.

use std::path::Path;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::error::Result;
use crate::trace::Trace;

/// A bar on standard error, hidden unless that is a terminal. It clears itself when dropped.
pub fn bar(len: u64, what: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(len).with_style(style).with_message(what.to_owned()).with_finish(ProgressFinish::AndClear)
}

pub fn load_trace(path: &Path) -> Result<Trace> {
    let bar = bar(1, "reading");
    Trace::load_with_progress(path, &|read, lines| {
        if read == 1 {
            bar.set_length(lines as u64);
        }
        bar.inc(1);
    })
}
