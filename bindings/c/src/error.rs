//! Failures, as codes with messages.

use std::ffi::c_char;
use std::fmt::Display;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::TryLockError;

/// How a call ended. After a failure nothing has changed, unless the function says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum CamrigResult {
    /// It worked.
    Ok = 0,
    /// A pointer was NULL.
    Null,
    /// A number, a name or a struct's size was refused.
    Value,
    /// A setup or a level file was refused.
    Text,
    /// One of the world's callbacks failed, or answered with a number that cannot be right.
    Callback,
    /// Another call is using the handle.
    Busy,
    /// The world failed the conformance suite.
    #[cfg_attr(not(feature = "conformance"), expect(dead_code))]
    Conformance,
    /// A bug in camrig. Free the handle, and please report the message.
    Internal,
}

/// The cause of a failure. A call that succeeds does not write to it.
#[repr(C)]
pub struct CamrigError {
    /// UTF-8, ending in a zero byte. A longer message is cut short.
    pub message: [c_char; 1024],
}

/// Its code and its message, boxed so that a `Result` stays small.
pub(crate) struct Failure(Box<(CamrigResult, String)>);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl Failure {
    pub fn new(code: CamrigResult, message: impl Display) -> Self {
        Self(Box::new((code, message.to_string())))
    }

    #[cfg(feature = "conformance")]
    pub fn message(&self) -> &str {
        &self.0.1
    }

    pub fn null(name: &str) -> Self {
        Self::new(CamrigResult::Null, format!("`{name}` is null"))
    }

    pub fn value(message: impl Display) -> Self {
        Self::new(CamrigResult::Value, message)
    }
}

impl From<camrig::Error> for Failure {
    fn from(error: camrig::Error) -> Self {
        Self::value(error)
    }
}

impl<T> From<TryLockError<T>> for Failure {
    fn from(error: TryLockError<T>) -> Self {
        match error {
            TryLockError::WouldBlock => Self::new(CamrigResult::Busy, "another call is using this rig or world"),
            TryLockError::Poisoned(_) => Self::new(CamrigResult::Internal, "an earlier call left this handle broken"),
        }
    }
}

/// Runs the body of an exported function, so that no panic reaches C.
pub(crate) fn report(error: Option<&mut CamrigError>, body: impl FnOnce() -> Result<()>) -> CamrigResult {
    deliver(error, catch_unwind(AssertUnwindSafe(body)))
}

fn deliver(error: Option<&mut CamrigError>, outcome: std::thread::Result<Result<()>>) -> CamrigResult {
    let Failure(failure) = match outcome {
        Ok(Ok(())) => return CamrigResult::Ok,
        Ok(Err(failure)) => failure,
        Err(panic) => {
            let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
            Failure::new(CamrigResult::Internal, cause.unwrap_or("a panic"))
        }
    };
    let (code, message) = *failure;
    if let Some(error) = error {
        write_text(&message, &mut error.message);
    }
    code
}

/// Copies as many whole characters as fit before a closing zero.
pub(crate) fn write_text(text: &str, buffer: &mut [c_char]) {
    let Some(room) = buffer.len().checked_sub(1) else { return };
    let bytes = text[..text.floor_char_boundary(room)].bytes().chain([0]);
    buffer.iter_mut().zip(bytes).for_each(|(slot, byte)| *slot = byte as c_char);
}

pub(crate) fn check_finite(name: &str, numbers: &[f32]) -> Result<()> {
    match numbers.iter().find(|number| !number.is_finite()) {
        Some(number) => Err(Failure::value(format!("`{name}` must be finite, not {number}"))),
        None => Ok(()),
    }
}
