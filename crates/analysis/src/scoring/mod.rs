//! Has an engine score the moves of a game, and keeps what it said. Every judgement of a game starts from here.

mod backwards;
mod choices;
mod passes;
mod plan;
mod record;
mod searcher;
mod store;

pub use choices::{BOOK_PLIES, LISTED, score_substitutes};
pub use passes::score_game;
pub use plan::{Limit, Method, Plan, Sides, Subject};
pub use record::{Analysis, Candidate, Inexact, ScoredMove};
pub use searcher::{ScoringError, Searcher, preceded_by};
pub use store::{Key, Store};
