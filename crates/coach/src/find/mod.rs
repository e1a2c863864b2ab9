//! Picking games by their players, results, openings and positions, in a file or in a large library.

mod entry;
mod explorer;
mod filter;
mod index;
mod material;
mod patterns;
mod sketch;

pub use entry::{Entry, Speed};
pub use explorer::{Explorer, Tally};
pub use filter::{Filter, parse_colour, parse_date, parse_position};
pub use index::{Hit, Index};
pub use material::Material;
pub use patterns::{OpeningPattern, WantedResult};
pub use sketch::Sketch;
