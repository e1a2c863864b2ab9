//! The crate's tests, in one binary.

mod duels;
mod grouped;
mod pools;
