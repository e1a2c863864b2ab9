//! Builds, checks and mines puzzles, and judges answers. Internal to Zeitnot: its API may change in any release.
//!
//! | To | Use |
//! |---|---|
//! | Load a set: our PGN, another's, EPD with solutions, or Lichess's CSV | [`read_puzzles`], [`starter_set`] |
//! | Make a loaded puzzle safe to pose | [`Examiner::vet`] |
//! | Judge a move, and get the defender's reply | [`Examiner::judge`] |
//! | Say what was wrong with it | [`explanation`] |
//! | Show the next move | [`Examiner::hint`] |
//! | Solve and audit one position | [`Examiner::check`], with an empty [`Claim`] if nothing is claimed |
//! | Find puzzles in a game | [`Examiner::mine`] |
//! | Save a puzzle, in a form that [`read_puzzles`] reads | [`Puzzle::to_pgn`] |
//!
//! ```
//! use zeitnot_formats::Input;
//! use zeitnot_puzzles::{Filter, Goal, Theme, read_puzzles};
//!
//! let input = Input::from_text("set.epd", "6k1/5ppp/8/8/8/8/8/R5K1 w - - bm Ra8#;");
//! let puzzle = read_puzzles(input, Filter::default(), drop).next().unwrap()?;
//! assert_eq!(puzzle.goal, Goal::Mate(1));
//! assert!(puzzle.themes.contains(&Theme::BackRankMate));
//! # Ok::<(), zeitnot_formats::Problem>(())
//! ```

pub mod difficulty;
mod examine;
mod explanation;
mod filter;
mod finders;
mod gain;
mod goal;
mod impossible;
mod notation;
mod puzzle;
mod read;
mod starter;
mod themes;
mod tree;
mod write;

pub use examine::{Audit, Examiner, Finding, Judgement, Mined, PROVED_MOVES, Settings, Vetted};
pub use explanation::explanation;
pub use filter::Filter;
pub use goal::Goal;
pub use impossible::impossibility;
pub use notation::{numbered, sans};
pub use puzzle::Puzzle;
pub use read::{Claim, Draft, Format, Posed, read_drafts, read_puzzles};
pub use starter::{BEGINNERS_RATINGS, STARTER_TEXT, starter_set};
pub use themes::{Theme, tactic_themes};
pub use tree::Branch;
pub use write::Heading;
pub use zeitnot_analysis::scoring::{Limit, ScoringError};
