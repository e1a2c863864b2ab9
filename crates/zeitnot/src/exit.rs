//! Turns how a command ended into a message and an exit status.

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use zeitnot_compat::runner::BadFlag;
pub use zeitnot_workflows::UsageError;

/// How a command that did not fail ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Done,
    /// Some input was skipped, or work is left; the command has said which.
    Incomplete,
}

/// Writes a line to stderr. If that is closed there is nobody to tell.
pub fn remark(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn warn(message: impl Display) {
    remark(format_args!("warning: {message}"));
}

pub fn report_error(message: impl Display) {
    remark(format_args!("error: {message}"));
}

pub fn conclude(result: anyhow::Result<Status>) -> ExitCode {
    match result {
        Ok(Status::Done) => ExitCode::SUCCESS,
        Ok(Status::Incomplete) => ExitCode::FAILURE,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            report_error(format_args!("{error:#}"));
            ExitCode::from(if error.is::<UsageError>() || error.is::<BadFlag>() { 2 } else { 1 })
        }
    }
}

/// Only a bare I/O error counts: a broken pipe to an engine arrives wrapped, and is a real failure.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
