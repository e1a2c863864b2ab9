//! The analysis board: a game's tree of moves, live lines, and reviews.

mod copies;
pub mod drafts;
mod edit;
mod lines;
mod review;
mod source;
mod study;
mod tree;
mod view;

pub use copies::{copy, with_event};
pub use drafts::Which;
pub use lines::lines;
pub use review::{report, retry, review};
pub use study::{edit, open};
