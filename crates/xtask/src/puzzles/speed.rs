//! Times `zeitnot puzzles build` on mates in 2, beside an engine that only has to find one solution of each.

use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use zeitnot_players::Player;
use zeitnot_protocol::{Control, Limits};
use zeitnot_puzzles::{Goal, starter_set};
use zeitnot_rules::Game;

use crate::programs::build;

const PROBLEMS: usize = 1000;

/// Time the building of 1,000 mates in 2 from bare FENs, on one core, beside a peer's `go mate 2`
#[derive(clap::Args)]
pub struct Args {
    /// Sets to take them from; the starter set makes up the number
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// A release build of Zeitnot [default: built by cargo]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
    #[arg(long, value_name = "PATH", default_value = "stockfish")]
    peer: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let zeitnot = args.zeitnot.map_or_else(build, Ok)?;
    let given = super::read(&args.files)?;
    let mates = given.iter().chain(starter_set()).filter(|puzzle| puzzle.goal == Goal::Mate(2));
    let positions: Vec<_> = mates.take(PROBLEMS).map(|puzzle| &puzzle.position).collect();
    ensure!(positions.len() == PROBLEMS, "there are only {} mates in 2; name more sets", positions.len());
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("mates.fen");
    std::fs::write(&file, positions.iter().map(|position| format!("{position}\n")).collect::<String>())?;

    let start = Instant::now();
    let mut command = Command::new(zeitnot);
    let built = command.args(["puzzles", "build", "--jobs", "1"]).arg(&file).stderr(Stdio::null()).output()?;
    let ours = start.elapsed().as_secs_f64();
    let solved = String::from_utf8(built.stdout)?.matches("[Site \"Mate in 2\"]").count();
    println!("Zeitnot: {solved} of {PROBLEMS} in {ours:.2} s, with every solution, themes and rating");

    let (start, limits) = (Instant::now(), Limits { mate: Some(2), ..Limits::nodes(1_000_000) });
    let mut peer = Player::named(args.peer).start()?;
    let mut solved = 0;
    for &position in &positions {
        let decision = peer.search(&Game::new(position.clone()), &limits, &Control::default(), &mut |_| {})?;
        solved += usize::from(decision.line.is_some_and(|line| line.score == zeitnot_protocol::Score::Mate(2)));
    }
    let (name, theirs) = (&peer.identity().name, start.elapsed().as_secs_f64());
    println!("{name}: {solved} of {PROBLEMS} in {theirs:.2} s, with one solution each");
    Ok(())
}
