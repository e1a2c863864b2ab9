//! Zeitnot's own player. Internal to Zeitnot: its API may change in any release.

pub mod bench;
mod book;
mod builtin;
mod chances;
mod character;
pub mod eval;
mod exchange;
mod history;
mod level;
mod memory;
mod meter;
mod move_stack;
mod options;
pub mod personality;
mod picker;
mod search;
mod settings;
mod table;
mod threats;
mod time;
mod tunable;
mod value;

pub use builtin::Builtin;
pub use exchange::gains_at_least;
pub use level::{Brief, POOLS, StandIn};
pub use search::{Scout, Seen, Survey};

/// Differs between two builds whose search, evaluation or networks differ, and for nothing else in Zeitnot.
pub const SIGNATURE: &str = env!("ZEITNOT_SIGNATURE");
