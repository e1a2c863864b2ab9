//! Who plays or judges: one description, the one place that starts it, and what tells its builds apart.
//!
//! This crate is internal to Zeitnot, and its API may change in any release. A new kind of player is a new [`Command`].

mod build;
mod player;
mod start;
mod watched;

pub use build::{Build, PROGRAM, hash_tables};
pub use player::{BUILTIN, Command, Player};
pub use start::{Failure, Start, offer};
pub use watched::{Watch, Watched};
