//! Audits problems, finds puzzles in games, and picks puzzles from a set.

pub mod audit;
pub mod mine;
pub mod select;
mod workers;
