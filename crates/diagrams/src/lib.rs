//! Reads chess positions from pictures and PDFs. Internal to Zeitnot: its API may change in any release.
//!
//! A [`Document`] gives each page's [`Diagram`]s. The public modules are for the trainer.
//! `docs/methods/diagrams.md` has the method.
#![forbid(unsafe_code)]

mod diagram;
mod find;
pub mod margins;
pub mod network;
mod pages;
mod picture;
mod settle;
mod sides;
pub mod squares;
mod view;

pub use diagram::{Clue, Diagram};
pub use pages::{Document, Error, LARGEST_FILE, START_BYTES, grey, is_picture};
pub use picture::{Picture, Point};
pub use view::{SPAN, TILE};
