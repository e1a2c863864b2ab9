//! Runs the real binary.

#[cfg(unix)]
mod analysis;
mod armageddon;
mod book;
mod diagram;
mod gui;
mod import;
#[cfg(unix)]
mod kills;
#[cfg(unix)]
mod manual;
#[cfg(unix)]
mod matches;
mod perft;
mod personality;
mod pgn;
mod player;
mod predict;
mod puzzles;
mod rate;
mod style;
mod suite;
mod uci;
mod xboard;

fn zeitnot() -> assert_cmd::Command {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_zeitnot"))
}
