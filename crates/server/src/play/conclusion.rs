//! How a game ended, in words that a child can follow.

use serde::{Deserialize, Serialize};
use zeitnot_rules::{Bitboard, Color, Ending, Game, Outcome, Position, Role, Verdict, attacks};

use crate::board::{Side, role_name};
use crate::new_game::Timing;

/// An end that the board does not show.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Interruption {
    Resignation(Side),
    Flag(Side),
    Agreement,
}

pub struct Conclusion {
    /// On the board, so that a drawn Armageddon is a draw here, as in PGN.
    pub outcome: Outcome,
    pub winner: Option<Color>,
    pub reason: String,
}

impl Conclusion {
    pub fn of(game: &Game, interruption: Option<Interruption>, timing: Timing) -> Option<Conclusion> {
        let (outcome, mut reason) = match interruption {
            Some(Interruption::Agreement) => (Outcome::Draw, "Draw by agreement".to_owned()),
            Some(Interruption::Resignation(side)) => {
                (Outcome::Win(!Color::from(side)), format!("{} resigned", Color::from(side)))
            }
            Some(Interruption::Flag(side)) => match Color::from(side) {
                late if game.position().has_winning_material(!late) => {
                    (Outcome::Win(!late), format!("{late} ran out of time"))
                }
                late => (Outcome::Draw, format!("{late} ran out of time, but {} has too little to win with", !late)),
            },
            None => game.verdict().map(|verdict| (verdict.outcome, rule(verdict, game.position())))?,
        };
        let winner = match (outcome, timing) {
            (Outcome::Win(winner), _) => Some(winner),
            (Outcome::Draw, Timing::Armageddon { .. }) => {
                reason.push_str(". In Armageddon a draw counts for Black");
                Some(Color::Black)
            }
            (Outcome::Draw, _) => None,
        };
        Some(Conclusion { outcome, winner, reason })
    }
}

fn rule(verdict: Verdict, position: &Position) -> String {
    match verdict.ending {
        Ending::Checkmate => "Checkmate".to_owned(),
        Ending::Stalemate => stalemate(position),
        Ending::InsufficientMaterial => "Neither side has enough left to win".to_owned(),
        Ending::MoveRule => {
            format!("{} moves without a capture or a pawn move", position.variant().halfmove_limit() / 2)
        }
        Ending::Repetition => "The same position came up three times".to_owned(),
        Ending::NoPawns => "The last pawn is gone".to_owned(),
        Ending::BareKing => "A king stands alone".to_owned(),
        _ => "The rules end the game".to_owned(),
    }
}

/// Says who guards each square around the king.
fn stalemate(position: &Position) -> String {
    let (board, variant, stuck) = (position.board(), position.variant(), position.turn());
    let mut text = format!("Stalemate: {stuck} is not in check, but has no legal move");
    let Some(king) = board.pieces(stuck, Role::King).first().filter(|_| variant.has_check()) else { return text };
    let (mut unexplained, mut guards) = (attacks::king(king) & !board.by_color(stuck), Vec::new());
    for from in board.by_color(!stuck) {
        let piece = board.piece_at(from).expect("the square is occupied");
        let guarded = variant.attacks(piece, from, board.occupied() ^ Bitboard::of(king)) & unexplained;
        if guarded.any() {
            let squares: Vec<_> = guarded.into_iter().map(|square| square.to_string()).collect();
            guards.push(format!("the {} on {from} guards {}", role_name(piece.role, variant), squares.join(", ")));
            unexplained ^= guarded;
        }
    }
    if !guards.is_empty() {
        text.push_str(&format!(". The king cannot step away, since {}", guards.join(", and ")));
    }
    text
}
