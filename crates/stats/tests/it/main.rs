//! The crate's tests, in one binary.

mod duels;
mod pools;
