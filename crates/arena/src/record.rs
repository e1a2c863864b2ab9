//! What happened in one game.

use std::time::Duration;

use zeitnot_protocol::{EngineError, Line};
use zeitnot_rules::{ClockUnit, Color, Ending, Game, Outcome};

#[derive(Debug)]
pub struct GameRecord {
    /// The opening and the engines' moves.
    pub game: Game,
    /// One for each of the engines' moves, which are the game's last.
    pub moves: Vec<MoveRecord>,
    pub outcome: Outcome,
    pub end: Termination,
}

#[derive(Clone, Debug, PartialEq)]
pub struct MoveRecord {
    /// The mover's principal line, with its score and depth.
    pub line: Option<Line>,
    pub nodes: Option<u64>,
    /// By the referee's watch, unless it is simulated.
    pub time: Duration,
    /// The mover's clock for its next move, in milliseconds or nodes.
    pub clock: Option<u64>,
    /// Lines of the engine's output that are to go into the move's comment.
    pub quoted: Vec<String>,
}

/// Why a game ended.
#[derive(Debug)]
pub enum Termination {
    Rules(Ending),
    Resignation,
    /// Two players who are like people agreed to a draw.
    Agreement,
    /// Adjudicated by the engines' scores.
    Scores,
    /// Adjudicated by its length.
    Length,
    /// Adjudicated from endgame tables.
    Tables,
    Forfeit(Color, Fault),
    /// The game was called off, and its outcome means nothing.
    Cancelled,
}

#[derive(Debug)]
pub enum Fault {
    /// Its flag fell. If it then gave no move at all, `hung` says so.
    Flag {
        overrun: u64,
        unit: ClockUnit,
        hung: bool,
    },
    Engine(EngineError),
}

impl Fault {
    /// Whether the engine is past use, and must be started afresh.
    pub fn is_fatal(&self) -> bool {
        !matches!(self, Fault::Flag { hung: false, .. } | Fault::Engine(EngineError::IllegalMove { .. }))
    }
}

impl GameRecord {
    pub fn book_plies(&self) -> usize {
        self.game.moves().len() - self.moves.len()
    }

    /// The ending in the words that readers of match output look for.
    pub fn reason(&self) -> String {
        let verdict = match self.outcome {
            Outcome::Win(winner) => format!("{winner} wins"),
            Outcome::Draw => "Draw".to_owned(),
        };
        match (&self.end, self.outcome) {
            (Termination::Rules(Ending::Checkmate), Outcome::Win(winner)) => format!("{winner} mates"),
            (Termination::Resignation, Outcome::Win(winner)) => format!("{} resigns", !winner),
            (Termination::Agreement, _) => "Draw by agreement".to_owned(),
            (Termination::Rules(ending), _) => format!("{verdict} by {}", self.rule_name(*ending)),
            (Termination::Scores | Termination::Length | Termination::Resignation, _) => {
                format!("{verdict} by adjudication")
            }
            (Termination::Tables, _) => format!("{verdict} by adjudication: SyzygyTB"),
            (Termination::Forfeit(side, Fault::Flag { .. }), Outcome::Draw) => {
                format!("Draw by timeout vs insufficient material: {side}'s flag fell")
            }
            (Termination::Forfeit(side, Fault::Flag { overrun, unit, .. }), _) => {
                let unit = if *unit == ClockUnit::Nodes { " nodes" } else { "ms" };
                format!("{side} loses on time ({overrun}{unit} overrun)")
            }
            (Termination::Forfeit(side, Fault::Engine(error)), _) => match error {
                EngineError::IllegalMove { .. } => format!("{side} makes an illegal move"),
                EngineError::Stalled { .. } | EngineError::Flooded { .. } => format!("{side}'s connection stalls"),
                _ => format!("{side} disconnects"),
            },
            (Termination::Cancelled, _) => "Game interrupted".to_owned(),
        }
    }

    /// The value of PGN's `Termination` tag.
    pub fn termination(&self) -> &'static str {
        match self.end {
            Termination::Rules(_) | Termination::Resignation | Termination::Agreement => "normal",
            Termination::Scores | Termination::Length | Termination::Tables => "adjudication",
            Termination::Forfeit(_, Fault::Flag { .. }) => "time forfeit",
            Termination::Forfeit(_, Fault::Engine(EngineError::IllegalMove { .. })) => "illegal move",
            Termination::Forfeit(_, Fault::Engine(_)) => "abandoned",
            Termination::Cancelled => "unterminated",
        }
    }

    /// The kind of ending, in a few words that name no side.
    pub fn kind(&self) -> &'static str {
        match self.end {
            Termination::Rules(Ending::Checkmate) => "checkmate",
            Termination::Rules(Ending::Repetition) => "repetition",
            Termination::Rules(Ending::MoveRule) => "move rule",
            Termination::Rules(Ending::InsufficientMaterial) => "insufficient material",
            Termination::Rules(Ending::NoPawns) => "no pawns",
            Termination::Rules(Ending::BareKing) => "bare king",
            Termination::Rules(ending) => self.rule_name(ending),
            Termination::Resignation => "resignation",
            Termination::Agreement => "agreement",
            _ => self.termination(),
        }
    }

    fn rule_name(&self, ending: Ending) -> &'static str {
        match ending {
            Ending::Stalemate => "stalemate",
            Ending::InsufficientMaterial => "insufficient mating material",
            Ending::MoveRule if self.game.start().variant().halfmove_limit() == 100 => "fifty moves rule",
            Ending::MoveRule => "seventy moves rule",
            Ending::Repetition => "3-fold repetition",
            Ending::NoPawns => "the loss of the last pawn",
            Ending::BareKing => "the bare king rule",
            _ => "the rules",
        }
    }
}
