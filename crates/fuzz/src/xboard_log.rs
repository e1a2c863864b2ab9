//! XBoard's debug logs.

use std::hint::black_box;

use zeitnot_compat::xboard_log::{self, Seat};

use crate::{Target, input, texts};

pub const TARGET: Target = Target {
    name: "xboard-log",
    run,
    seeds: || {
        texts(&[
            "StartChildProcess (dir=\".\") \"bin/java\" -jar a.jar\n1 >first : xboard\n2 <second: feature myname=\"B\"\n\
            3 >first : new\n4 >first : go\n5 <first : move e2e4\n6 >second: e2e4\n7 >first : result 1-0 {White mates}\n\
            New game (2): a-b (b)\nGameEnds(26, Black wins on time, 4)\nReset(1, 0)\n",
        ])
    },
    dictionary: ">first : |<first : |>second: |<second: |edit|setboard |usermove |undo|white|black|result |1/2-1/2|{|}|\
        resigns|stalemate|repetition|(null)|GameEnds(|New game (|, ",
};

fn run(bytes: &[u8]) -> usize {
    let mut log = input(bytes);
    black_box(xboard_log::sniff(&mut log));
    let games = xboard_log::read(log).unwrap_or_default().games;
    assert!(games.is_sorted_by_key(|game| game.line));
    for game in &games {
        assert!(game.winner().is_none_or(|winner: Seat| !game.ran_out_of_time(winner)), "{game:?}");
    }
    games.len()
}
