//! The measures of style: their names, units and meanings.

use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    Sacrifices,
    LargeSacrifices,
    Checks,
    MovesNearKing,
    PieceRank,
    TradesTaken,
    PawnStorms,
    WinLength,
    EarlyDraws,
}

/// What sort of number a measure is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// The share of some games of which a thing is true.
    GameShare,
    /// A share of things that come many to a game.
    MoveShare,
    /// A mean of numbers that are at least 1.
    Mean,
}

impl Measure {
    pub const ALL: [Measure; 9] = [
        Measure::Sacrifices,
        Measure::LargeSacrifices,
        Measure::Checks,
        Measure::MovesNearKing,
        Measure::PieceRank,
        Measure::TradesTaken,
        Measure::PawnStorms,
        Measure::WinLength,
        Measure::EarlyDraws,
    ];

    pub(super) fn kind(self) -> Kind {
        match self {
            Measure::Sacrifices | Measure::LargeSacrifices | Measure::PawnStorms | Measure::EarlyDraws => {
                Kind::GameShare
            }
            Measure::Checks | Measure::MovesNearKing | Measure::TradesTaken => Kind::MoveShare,
            Measure::PieceRank | Measure::WinLength => Kind::Mean,
        }
    }

    pub fn name(self) -> &'static str {
        self.words()[0]
    }

    pub fn unit(self) -> &'static str {
        self.words()[1]
    }

    /// A figure's value or bound, in [`Measure::unit`].
    pub fn in_unit(self, value: f64) -> f64 {
        if self.kind() == Kind::Mean { value } else { 100.0 * value }
    }

    /// A sentence that says what is counted.
    pub fn meaning(self) -> &'static str {
        self.words()[2]
    }

    /// The decimals that are worth showing.
    pub fn decimals(self) -> usize {
        if self == Measure::PieceRank { 2 } else { 1 }
    }

    fn words(self) -> [&'static str; 3] {
        match self {
            Measure::Sacrifices => [
                "Lasting sacrifices",
                "% of wins and draws",
                "The player gave material that could have been kept, and stayed behind for five moves or until winning.",
            ],
            Measure::LargeSacrifices => {
                ["Large sacrifices", "% of wins and draws", "Lasting sacrifices of two pawns, the exchange, or more."]
            }
            Measure::Checks => ["Checks", "% of moves", "Moves that give check."],
            Measure::MovesNearKing => [
                "Moves near the king",
                "% of moves",
                "Moves before the endgame that end within two squares of the enemy king.",
            ],
            Measure::PieceRank => [
                "How far forward",
                "mean rank",
                "Where the knights, bishops, rooks and queen stand before the endgame. The player's own back rank is 1.",
            ],
            Measure::TradesTaken => [
                "Trades taken",
                "% of chances",
                "How often the player started an even exchange of pieces when one was there to be made.",
            ],
            Measure::PawnStorms => [
                "Pawn storms",
                "% of games",
                "Two pawns marched at the enemy king on its wing, one of them past the middle, with a queen behind them.",
            ],
            Measure::WinLength => ["Length of wins", "moves", "The mean length of the games that the player won."],
            Measure::EarlyDraws => ["Early draws", "% of games", "Games that were drawn in 30 moves or fewer."],
        }
    }
}
