//! What another engine says, in UCI or XBoard. No illegal move may come of it.

use std::hint::black_box;
use std::sync::LazyLock;

use zeitnot_protocol::child::Overheard;
use zeitnot_rules::{Fen, Game, Position, Variant};

use crate::{Target, texts};

/// White may castle, promote and capture en passant.
static POSITION: LazyLock<Position> = LazyLock::new(|| {
    let fen: Fen = "r3k2r/1P3ppp/8/3pP3/8/2N5/5PPP/R3K2R w KQkq d6 0 20".parse().unwrap();
    fen.to_position(Variant::Chess).unwrap().0
});

pub const TARGET: Target = Target {
    name: "replies",
    run,
    seeds: || {
        texts(&[
            "id name A\noption name B c type spin default 1 min 0 max 9\noption name D type combo default e var e var f g\n\
             info depth 9 multipv 2 score mate -3 upperbound nodes 70 time 5 pv e5d6 e8g8 b7a8q currmove e1g1\n\
             bestmove e1c1 ponder a8d8\n",
            "feature myname=\"A\" option=\"B -spin 0 -5 5\" option=\"C -combo d /// *e\" done=1\n\
             9 -100004 156 48000\t20. exd6 O-O 21.b7b8n <HT>\nIllegal move: e7e5\n1-0 {won}\n20. ... Nxd5\nmove O-O\n",
        ])
    },
    dictionary: " type |check|button|string|<empty>| default | var | cp |seldepth|hashfull|tbhits|currmovenumber|(none)|\
        feature | -check | -slider | -file |///|=\"|resign|offer draw|Error (a): nps|...|100000",
};

fn run(bytes: &[u8]) -> usize {
    let Overheard { options, plays } = Overheard::of(bytes, &POSITION);
    for option in &options {
        black_box(option.parse("1").ok());
    }
    for moves in &plays {
        let mut game = Game::new(POSITION.clone());
        moves.iter().for_each(|&played| game.play(played));
    }
    options.len() + plays.len()
}
