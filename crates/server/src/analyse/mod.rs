//! The analysis board: a game's tree of moves, live lines, and reviews.

mod lines;
mod review;
mod study;
mod tree;
mod view;

pub use lines::lines;
pub use review::{report, retry, review};
pub use study::{edit, open};
