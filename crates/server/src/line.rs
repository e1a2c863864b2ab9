//! An engine's line of play, in words and figures for the page.

use serde::Serialize;
use ts_rs::TS;
use zeitnot_analysis::accuracy::win_percent;
use zeitnot_coach::numbered;
use zeitnot_protocol::Line;
use zeitnot_rules::Position;

use crate::board::uci;

const SHOWN_PLIES: usize = 16;

#[derive(Clone, Serialize, TS)]
pub struct LineView {
    /// From White's side, such as `+0.31` or `#-2`.
    score: String,
    /// White's winning chances, from 0 to 100.
    win_percent: f64,
    depth: u32,
    nodes: u64,
    /// In UCI's notation.
    moves: Vec<String>,
    text: String,
}

impl LineView {
    pub fn new(line: &Line, position: &Position) -> LineView {
        let (score, moves) = (position.turn().pick(line.score, -line.score), &line.moves);
        LineView {
            score: score.in_pawns(),
            win_percent: win_percent(score),
            depth: line.depth,
            nodes: line.nodes,
            moves: moves.iter().take(SHOWN_PLIES).map(|&played| uci(played, position)).collect(),
            text: numbered(&moves[..moves.len().min(SHOWN_PLIES)], position),
        }
    }
}
