//! Self-contained HTML reports with SVG charts. Internal to Zeitnot: its API may change at any time.
//!
//! A report is a view of a result value, and computes nothing. It is put together from the parts in [`page`],
//! [`table`] and [`chart`], all of which escape the text that they are given.

pub mod armageddon;
pub mod chart;
pub mod coach;
mod diagram;
pub mod fairplay;
pub mod number;
pub mod page;
mod review;
mod style;
mod suite;
pub mod table;
mod tournament;
mod tuning;
pub mod worksheet;

pub use review::ReviewPage;
pub use style::{style_cells, style_report};
pub use suite::suite_report;
pub use tournament::{live_page, match_report, placings_grid, tournament_report, waiting_page};
pub use tuning::{option_value, tuning_report};
