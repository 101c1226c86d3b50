//! Progress bars, for work that may be long.

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// A bar on standard error, hidden unless that is a terminal. It clears itself when dropped.
pub fn bar(len: u64, what: &str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}% {eta} left")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(len).with_style(style).with_message(what.to_owned()).with_finish(ProgressFinish::AndClear)
}

/// Work that nobody watches.
pub fn hidden() -> ProgressBar {
    ProgressBar::hidden()
}
