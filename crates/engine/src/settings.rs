//! What the user has chosen about the search.

use std::time::Duration;

use zeitnot_protocol::Limits;
use zeitnot_rules::Color;

use crate::personality::Personality;
use crate::value::Depth;

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub lines: usize,
    pub move_overhead: Duration,
    /// Nodes that count as a millisecond; zero to use real time.
    pub nodes_per_millisecond: u64,
    /// How much worse than level a draw is for the side to move at the root, in centipawns.
    pub contempt: i32,
    /// A draw is a loss for White.
    pub armageddon: bool,
    pub analyse_mode: bool,
    /// The opponent's time is used too, so a little more of ours can be.
    pub ponders: bool,
    pub use_network: bool,
    /// For every choice by lot; zero for a new one each game.
    pub seed: u64,
    pub switches: Switches,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            lines: 1,
            move_overhead: Duration::from_millis(10),
            nodes_per_millisecond: 0,
            contempt: 0,
            armageddon: false,
            analyse_mode: false,
            ponders: false,
            use_network: true,
            seed: 0,
            switches: Switches::default(),
        }
    }
}

impl Settings {
    /// How much worse than level a draw is for that side, in centipawns.
    pub fn contempt_of(&self, side: Color, personality: &Personality, limits: &Limits) -> i32 {
        const AS_BAD_AS_LOST: i32 = 2000;
        match self {
            _ if self.analyse_mode => 0,
            _ if self.armageddon => side.pick(AS_BAD_AS_LOST, -AS_BAD_AS_LOST),
            _ => self.contempt + personality.contempt + limits.added_contempt,
        }
    }
}

/// The parts of the search that can be taken out or changed.
#[derive(Clone, Copy, Debug)]
pub struct Switches {
    pub null_move: bool,
    pub null_move_reduction: Depth,
    /// Zugzwang makes passing an advantage, and it is common once only pawns are left.
    pub null_move_min_pieces: u32,
    pub minimal_window: bool,
    pub check_extension: bool,
    pub single_reply_extension: bool,
    pub recapture_extension: bool,
    /// A pawn move to this rank or beyond, counted from 1, is extended.
    pub pawn_push_rank: Option<u8>,
    pub most_extensions: Depth,
    pub killers: bool,
    /// The whole width, in centipawns; zero for none.
    pub aspiration_window: i32,
    pub hash_levels: HashLevels,
    pub hash_replacement: HashReplacement,
    /// The least depth left at which the table is read; at zero, quiescence reads it too.
    pub hash_read_depth: Depth,
    pub hash_write_depth: Depth,
}

impl Default for Switches {
    fn default() -> Switches {
        Switches {
            null_move: true,
            null_move_reduction: 4,
            null_move_min_pieces: 1,
            minimal_window: true,
            check_extension: false,
            single_reply_extension: true,
            recapture_extension: false,
            pawn_push_rank: None,
            most_extensions: 24,
            killers: true,
            aspiration_window: 16,
            hash_levels: HashLevels::default(),
            hash_replacement: HashReplacement::default(),
            hash_read_depth: 0,
            hash_write_depth: 0,
        }
    }
}

impl Switches {
    /// Any of those that are off by default.
    pub fn any_optional_extension(&self) -> bool {
        self.check_extension || self.recapture_extension || self.pawn_push_rank.is_some()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HashLevels {
    One,
    #[default]
    Two,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HashReplacement {
    #[default]
    Depth,
    Nodes,
}
