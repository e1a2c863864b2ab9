//! The user's games, in collections, and the books made from them.

pub mod books;
pub mod collections;
pub mod games;
pub mod import;
mod repeats;
pub mod search;
