//! What bounds a search.

use std::time::Duration;

use zeitnot_rules::{Color, Move};

/// A search ends at the first limit that it reaches. With none, it runs until it is stopped or can go no deeper.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub move_time: Option<Duration>,
    /// Look for a mate in at most this many moves.
    pub mate: Option<u32>,
    /// By [`Color::index`].
    pub clocks: [Option<ClockState>; 2],
    /// The mover's moves until the next time control, this one included.
    pub moves_to_go: Option<u32>,
    /// The root moves to choose from; all, if empty.
    pub search_moves: Vec<Move>,
    /// Give no move until stopped.
    pub infinite: bool,
    /// The game's last move is a guess. Give no move, and count no time, until stopped or told that it was played.
    pub ponder: bool,
    /// Centipawns of contempt for this opponent, beyond the engine's own. Only the built-in engine heeds it.
    pub added_contempt: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ClockState {
    pub left: Duration,
    pub increment: Duration,
}

impl Limits {
    pub fn depth(depth: u32) -> Limits {
        Limits { depth: Some(depth), ..Limits::default() }
    }

    pub fn nodes(nodes: u64) -> Limits {
        Limits { nodes: Some(nodes), ..Limits::default() }
    }

    pub fn move_time(time: Duration) -> Limits {
        Limits { move_time: Some(time), ..Limits::default() }
    }

    pub fn clock(&self, color: Color) -> Option<ClockState> {
        self.clocks[color.index()]
    }
}
