//! `cargo xtask scale`: time and memory at the usual size of input, and at ten times that.

use std::fs::{self, File};
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_formats::Input;
use zeitnot_formats::pgn::Reader;

use crate::programs::{build, locate, write_openings};
use crate::usage::Metered;

const GAMES: usize = 200_000;
const PUZZLES: usize = 500_000;
const MATCH_ROUNDS: usize = 5_000;
const GAMES_A_PLAYER: usize = 40;
const COMMANDS: [(&str, &str); 9] = [
    ("pgn", "games.pgn"),
    ("pgn --opening", "Najdorf games.pgn"),
    ("player", "7 games.pgn --last 3 --no-store"),
    ("rate", "games.pgn"),
    ("style", "games.pgn"),
    ("book build", "games.pgn -o book.zbook"),
    ("armageddon observed", "games.pgn --all"),
    ("puzzles select", "puzzles.csv --theme fork --count 100 --seed 1"),
    // Short games, with all that a long run keeps.
    (
        "match",
        "-engine nodes=1 -engine nodes=2 -each option.Hash=1 -rounds ROUNDS -maxmoves 2 -openings file=book.epd \
         -pgnout file=match.pgn --journal journal --report match.html",
    ),
];

/// Measure each streaming command's CPU time and peak memory, at the usual size and at ten times that
///
/// Real games and puzzles are repeated to those sizes, with new players' names. It needs Linux, and 3 GB of disk.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// Real games, as PGN
    games: PathBuf,
    /// Real puzzles, as Lichess's CSV
    puzzles: PathBuf,
    /// A release build of Zeitnot [default: built by cargo]
    #[arg(long, value_name = "PATH")]
    zeitnot: Option<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let zeitnot = args.zeitnot.as_deref().map_or_else(build, locate)?;
    let at = |times: usize| {
        let folder = tempfile::tempdir()?;
        repeat_games(&args.games, times * GAMES, &folder.path().join("games.pgn"))?;
        repeat_puzzles(&args.puzzles, times * PUZZLES, &folder.path().join("puzzles.csv"))?;
        write_openings(&zeitnot, 100, &folder.path().join("book.epd"))?;
        let measure = |(name, words): &(&str, &str)| {
            let line = format!("{name} {}", words.replace("ROUNDS", &(times * MATCH_ROUNDS).to_string()));
            Metered::measure(Command::new(&zeitnot).args(line.split_whitespace()), folder.path()).context(line)
        };
        COMMANDS.iter().map(measure).collect::<Result<Vec<_>>>()
    };
    let (usual, large) = (at(1)?, at(10)?);
    println!("| Command | CPU seconds | At ten times | Megabytes | At ten times |\n|---|---|---|---|---|");
    for (((name, _), usual), large) in COMMANDS.iter().zip(usual).zip(large) {
        let (seconds, megabytes) =
            ([usual.0, large.0].map(|time| time.as_secs_f64()), [usual.1, large.1].map(|kb| kb >> 10));
        println!("| `{name}` | {:.1} | {:.1} | {} | {} |", seconds[0], seconds[1], megabytes[0], megabytes[1]);
    }
    Ok(())
}

fn repeat_games(source: &Path, count: usize, to: &Path) -> Result<()> {
    let nameless = Reader::new(Input::open(source)?, drop).flatten().map(|mut game| {
        game.tags.set("White", "\u{e000}");
        game.tags.set("Black", "\u{e000}");
        game.to_string()
    });
    let games: Vec<String> = nameless.collect();
    ensure!(!games.is_empty(), "{} holds no game", source.display());
    let (mut out, mut rng) = (BufWriter::new(File::create(to)?), ChaCha8Rng::seed_from_u64(1));
    let players = 2 * count / GAMES_A_PLAYER;
    for game in games.iter().cycle().take(count) {
        let white = rng.random_range(0..players);
        let black = (white + rng.random_range(1..players)) % players;
        let named = [white, black]
            .iter()
            .fold(game.clone(), |game, player| game.replacen('\u{e000}', &format!("Player {player}"), 1));
        out.write_all(named.as_bytes())?;
    }
    Ok(out.flush()?)
}

fn repeat_puzzles(source: &Path, count: usize, to: &Path) -> Result<()> {
    let text = fs::read_to_string(source).with_context(|| source.display().to_string())?;
    let mut out = BufWriter::new(File::create(to)?);
    let mut lines = text.lines().take(1).chain(text.lines().skip(1).cycle().take(count));
    lines.try_for_each(|line| writeln!(out, "{line}"))?;
    Ok(out.flush()?)
}
