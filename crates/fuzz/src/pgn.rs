//! PGN. A game that is read must be written in a form that reads as the same game.

use std::hint::black_box;

use zeitnot_formats::pgn::{Notation, PgnGame, Reader};
use zeitnot_rules::Color;

use crate::{Target, input, texts};

pub const TARGET: Target = Target {
    name: "pgn",
    run,
    seeds: || {
        texts(&[
            "Title\n[Event \"A \\\"b\\\"\"]\n[Date “29.12.2017”]\n[WhiteElo \"1500?\"]\n[Result \"1-0\"]\n\n{x} 1. e4! e5 \
             (1... c5 $1 ; y\n2. ♘f3 +-) 2. Nf3 {[%clk 0:01:00] [%eval #-3,20]} -- 1–0 {z}\n\n1. Sf3 d5 2. g3 Lg4 *",
            "[FEN \"r3k3/1P6/8/8/8/8/8/4K2R w Kq - 0 9\"][Site \"open\n%skipped\n9. 0-0 Ra7 10. b8(Q)+ ½-½",
            "[Variant \"Chess960\"]\n[FEN \"5kr1/6p1/8/8/8/8/8/1RK5 w Bg -\"]\n1. O-O-O+ Ke7 {a\n\nb} 1 - 0",
        ])
    },
    dictionary: "[Event \"|[FEN \"|[Variant \"|[Result \"|[Date \"|\"]|\\\"|”]|{|}|(|)|;|\n%|\n\n|1. |1...|$14|1-0|1/2-1/2|*|\
        --|Z0|O-O|e.p.|=Q|!?|±|Кр|Pf3|[%clk |[%emt |[%eval |kinglet|selftake|shatranj",
};

fn run(bytes: &[u8]) -> usize {
    Reader::new(input(bytes), drop).flatten().map(|game| check(&game)).count()
}

fn check(game: &PgnGame) {
    black_box((game.main_line(), game.tags.date(), game.tags.rating(Color::White)));
    for ply in game.plies() {
        black_box((ply.clock(), ply.elapsed(), ply.eval()));
    }
    for notation in [Notation::San, Notation::Uci] {
        let text = game.to_text(notation);
        let again: Vec<_> = Reader::new(input(text.as_bytes()), drop).collect();
        let [Ok(again)] = &again[..] else { panic!("{text}reads as {again:?}") };
        assert!(again.start() == game.start() && again.elements().eq(game.elements()), "{text}reads as\n{again}");
        assert_eq!(again.to_text(notation), text);
    }
}
