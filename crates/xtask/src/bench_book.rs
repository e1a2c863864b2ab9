//! `cargo xtask bench-book`: the speed of `zeitnot book build` beside `polyglot make-book`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::ensure;

use crate::programs::{build, locate};

const LEAST_RATIO: f64 = 3.0;
/// The most plies and the fewest games: our defaults, and then Polyglot's.
const SETTINGS: [(&str, &str); 2] = [("30", "1"), ("1024", "3")];

/// Time the book builder beside Polyglot's, on the same games
///
/// The programs take turns, and each one's quickest time counts. It fails unless ours is three times
/// as fast, for both our own form of book and Polyglot's.
#[derive(clap::Args)]
pub struct Args {
    /// PGN files; they are first cleaned and joined, since Polyglot takes one file and stops at a bad game
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// Found on the PATH, if it is a bare name
    #[arg(long, value_name = "PATH", default_value = "polyglot")]
    polyglot: PathBuf,
    /// A built zeitnot [default: make a release build]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
    /// Timed runs of each
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    turns: u32,
}

pub fn run(args: Args) -> anyhow::Result<()> {
    let (polyglot, zeitnot) = (locate(&args.polyglot)?, args.zeitnot.as_deref().map_or_else(build, locate)?);
    let dir = tempfile::tempdir()?;
    let joined = dir.path().join("games.pgn");
    Command::new(&zeitnot).arg("pgn").args(&args.games).stdout(File::create(&joined)?).status()?;
    let games = std::fs::read_to_string(&joined)?.lines().filter(|line| line.starts_with("[Event ")).count();
    ensure!(games > 0, "there is no game to time");

    println!("{games} games; seconds, and how many times as fast as Polyglot");
    println!("{:>5} {:>9} {:>9} {:>15} {:>15}", "Plies", "Min games", "polyglot", "-o .zbook", "-o .bin");
    let mut lowest = f64::INFINITY;
    for (plies, least) in SETTINGS {
        let ours = |book| vec!["book", "build", "games.pgn", "-o", book, "--max-ply", plies, "--min-results", least];
        let theirs =
            vec!["make-book", "-pgn", "games.pgn", "-bin", "theirs.bin", "-max-ply", plies, "-min-game", least];
        let runs = [(&polyglot, theirs), (&zeitnot, ours("ours.zbook")), (&zeitnot, ours("ours.bin"))];
        let mut quickest = [Duration::MAX; 3];
        for _ in 0..args.turns {
            for ((program, arguments), quickest) in runs.iter().zip(&mut quickest) {
                *quickest = time(program, arguments, dir.path())?.min(*quickest);
            }
        }
        let [theirs, native, same] = quickest.map(|time| time.as_secs_f64());
        let cell = |ours: f64| format!("{ours:.3} {:>5.1}x", theirs / ours);
        println!("{plies:>5} {least:>9} {theirs:>9.3} {:>15} {:>15}", cell(native), cell(same));
        lowest = lowest.min(theirs / native.max(same));
    }
    ensure!(lowest >= LEAST_RATIO, "that is not {LEAST_RATIO} times as fast");
    Ok(())
}

fn time(program: &Path, arguments: &[&str], dir: &Path) -> anyhow::Result<Duration> {
    let start = Instant::now();
    let status = Command::new(program).args(arguments).current_dir(dir).stdout(Stdio::null()).status()?;
    ensure!(status.success(), "{} failed", program.display());
    Ok(start.elapsed())
}
