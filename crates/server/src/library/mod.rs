//! The user's games, in collections, and the books made from them.

pub mod accounts;
pub mod books;
pub mod collections;
pub mod explorer;
pub mod filter;
pub mod import;
pub mod repeats;
pub mod search;
