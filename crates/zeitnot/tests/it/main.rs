//! Runs the real binary.

#[cfg(unix)]
mod matches;
mod perft;
mod pgn;
mod rate;
mod suite;

fn zeitnot() -> assert_cmd::Command {
    assert_cmd::Command::new(env!("CARGO_BIN_EXE_zeitnot"))
}
