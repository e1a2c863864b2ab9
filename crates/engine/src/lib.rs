//! Zeitnot's own player. Internal to Zeitnot: its API may change in any release.

pub mod bench;
mod builtin;
pub mod eval;
mod exchange;
mod history;
mod options;
mod picker;
mod prefetch;
mod search;
mod settings;
mod table;
mod time;
mod value;

pub use builtin::Builtin;
pub use exchange::gains_at_least;
