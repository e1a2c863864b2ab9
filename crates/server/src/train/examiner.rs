//! Judges puzzles and answers with our own engine, whatever the settings, so that every pupil is judged alike.

use zeitnot_players::Player;
use zeitnot_protocol::Control;
use zeitnot_puzzles::{Examiner, Settings};

/// For the first search of what the mate solver cannot prove. An unclear verdict is settled by longer ones.
pub const NODES: u64 = 150_000;

pub fn examine<T>(nodes: u64, control: &Control, work: impl FnOnce(&mut Examiner<'_>) -> T) -> T {
    // The table is cleared for each move, which would take longer than a quick search.
    let player = if nodes < NODES / 10 { Player::builtin().with("Hash", 1) } else { Player::builtin() };
    let mut engine = player.start().expect("our own engine starts with those options");
    work(&mut Examiner::new(&mut *engine, Settings::nodes(nodes), control))
}
