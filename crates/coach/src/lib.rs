//! What many games say together. Internal to Zeitnot: its API may change in any release.
//!
//! | To | Use |
//! |---|---|
//! | Pick games, or see what was played in a position | [`find`] |
//! | Say what a player should work on | [`player`] |
//! | Say what an opponent plays, and where they go wrong | [`prepare`] |
//! | Drill a repertoire, and set it beside games | [`repertoire`] |
#![forbid(unsafe_code)]

mod fault;
pub mod find;
mod notation;
mod own;
pub mod player;
pub mod prepare;
pub mod repertoire;

pub use fault::Fault;
pub use notation::numbered;
pub use own::{GameNote, Gathering, OwnGame, OwnGames, Record};
