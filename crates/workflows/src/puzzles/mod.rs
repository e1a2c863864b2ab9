//! Audits problems, finds puzzles in games, and picks puzzles from a set.

pub mod audit;
pub mod mine;
mod pictured;
pub mod select;
mod workers;
