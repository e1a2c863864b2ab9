//! All that a player knows when it is their turn.

use zeitnot_rules::{Game, Move, Position};

/// Whose ratings they are. The same number means another strength in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pool {
    Fide,
    Lichess,
    ChessCom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Speed {
    Bullet,
    Blitz,
    Rapid,
    Classical,
}

impl Speed {
    pub const ALL: [Speed; 4] = [Speed::Bullet, Speed::Blitz, Speed::Rapid, Speed::Classical];

    pub fn name(self) -> &'static str {
        ["bullet", "blitz", "rapid", "classical"][self as usize]
    }
}

/// In seconds. Each pair is the mover's and then the opponent's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Clocks {
    pub left: [f32; 2],
    /// What each one's last move took.
    pub last_spent: [f32; 2],
    pub base: f32,
    pub increment: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Situation {
    pub pool: Pool,
    pub speed: Speed,
    /// The mover's and the opponent's.
    pub ratings: [u32; 2],
    pub clocks: Option<Clocks>,
}

#[derive(Clone, Debug)]
pub struct Scene {
    pub position: Position,
    /// The opponent's last move, and the mover's before it.
    pub earlier: [Option<Move>; 2],
    pub follows_capture: bool,
    pub situation: Situation,
}

impl Scene {
    /// At the end of the game so far.
    pub fn new(game: &Game, situation: Situation) -> Scene {
        let earlier = [0, 1].map(|back| game.moves().iter().nth_back(back).copied());
        let last = game.positions().iter().nth_back(1).zip(earlier[0]);
        let follows_capture = last.is_some_and(|(before, played)| before.captured(played).is_some());
        Scene { position: game.position().clone(), earlier, follows_capture, situation }
    }
}
