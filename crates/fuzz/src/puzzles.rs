//! Puzzles in CSV, EPD and PGN. One that is read must be written as PGN that poses the same task.

use zeitnot_puzzles::{Filter, Heading, Puzzle, read_puzzles};

use crate::{Target, input, texts};

pub const TARGET: Target = Target {
    name: "puzzles",
    run,
    seeds: || {
        texts(&[
            "PuzzleId;FEN;Moves;Rating;Themes\na;6k1/r4ppp/8/8/8/8/5PPP/2RR2K1 b - - 0 20;a7a6 d1d8;\"1,200\";mate mateIn1\n",
            "b,1r2k3/8/8/3N4/8/8/6PP/4K3 b - - 0 9,b8a8 d5c7 e8d7 c7a8,6.5e2,,,,fork equality,game\n",
            "6k1/8/6K1/8/8/8/8/5R2 w - - dm 2; pv Rf2 Kh8 Rf8#; lastmove h8g8;\n6k1/8/6K1/8/8/8/8/5R2 b mate in two",
            "[Site \"White to play and win\"]\n[FEN \"6k1/8/6K1/8/8/8/8/5R2 w - - 0 1\"]\n[Rating \"900\"]\n\
             1. Rf2! (1. Ra1? Kf8) (1. Kh6 Kh8 2. Rf8#) Kh8 (1... -- 2. Kh6) 2. Rf8# *\n\n1. f3 e5 2. g4 (2. g4 Qh4#) *",
        ])
    },
    dictionary: ",|;|\"|FEN|Moves|GameUrl|mateIn| bm | pv | themes | rating | c0 |#2|mate in |Black draws|win material|save the piece|[PuzzleFormat \"|\
        [Themes \"|[LastMove \"|[Stipulation \"|[Variant \"960\"]|\"]|(|)|??|0-1| w | b ",
};

fn read(bytes: &[u8]) -> Vec<Puzzle> {
    read_puzzles(input(bytes), Filter::default(), drop).flatten().collect()
}

fn run(bytes: &[u8]) -> usize {
    read(bytes).iter().map(check).count()
}

fn check(puzzle: &Puzzle) {
    let task = |puzzle: &Puzzle| (puzzle.position.clone(), puzzle.goal, puzzle.lines(), puzzle.rating);
    let text = puzzle.to_pgn(&Heading::default(), 1).to_string();
    assert_eq!(read(text.as_bytes()).iter().map(task).collect::<Vec<_>>(), [task(puzzle)], "{text}");
}
