//! The formats, flags and output of other chess tools, which their users' scripts rely on.
//!
//! This crate is internal to Zeitnot, and its API may change in any release. It turns each tool's words into our own
//! types and back, and does no job itself.
#![forbid(unsafe_code)]

pub mod barnes;
pub mod rsu;
pub mod runner;
pub mod xboard_log;
