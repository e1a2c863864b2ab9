//! How a recorded game ended.

use serde::{Deserialize, Serialize};
use zeitnot_formats::pgn::Tags;
use zeitnot_rules::{Game, Outcome};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum End {
    Mate,
    Resignation,
    /// Whether it lost the game, or drew it against a bare king.
    Flag,
    DrawnByRule,
    Agreement,
}

impl End {
    /// None without a result. Where the tags do not say, a flag passes for a resignation.
    pub fn of(tags: &Tags, game: &Game) -> Option<End> {
        let termination = tags.get("Termination").unwrap_or_default().to_lowercase();
        // chess.com writes it in the language of whoever saved the game.
        let is_flag = ["time", "tempo"].iter().any(|word| termination.contains(word));
        Some(match (tags.outcome()?, game.verdict()) {
            (Outcome::Win(_), Some(_)) => End::Mate,
            (Outcome::Draw, Some(_)) => End::DrawnByRule,
            _ if is_flag => End::Flag,
            (Outcome::Win(_), None) => End::Resignation,
            (Outcome::Draw, None) => End::Agreement,
        })
    }
}
