//! `zeitnot fairplay baseline`: fits a baseline to honest players' games.

use std::io::{self, Write};
use std::path::PathBuf;

use zeitnot_analysis::fairplay::Baseline;
use zeitnot_formats::replace_file;
use zeitnot_workflows::fairplay;

use super::GameFlags;
use crate::exit::Status;
use crate::outputs::{check_files, not_games};

/// Fit a baseline for another engine, limit or pool, from games of honest, rated players
///
/// It takes 100 games at the least, counting each side as one. Some thousands are better, with several from each player.
#[derive(clap::Args)]
#[group(id = "fit")]
#[command(
    after_help = "Example:\n  zeitnot fairplay baseline league.pgn --engine stockfish --depth 12 --out league.json"
)]
pub struct Args {
    /// Write the baseline to this file [default: standard output]
    #[arg(short, long, value_name = "FILE.json", value_parser = not_games())]
    out: Option<PathBuf>,
    #[command(flatten)]
    games: GameFlags,
}

pub fn run(Args { out, games }: Args) -> anyhow::Result<Status> {
    check_files([("--out", out.as_deref())], &games.inputs())?;
    games.analysis.perform(|context| {
        let baseline = fairplay::fit(&games.games(), games.limit(), context)?;
        let Some(path) = out else { return Ok(io::stdout().write_all(baseline.to_json().as_bytes())?) };
        replace_file(path, baseline.to_json())?;
        let Baseline { pool, settings, players, games, moves, ratings: [low, high], .. } = baseline;
        Ok(writeln!(
            io::stdout(),
            "Fitted {pool} for {settings}: {moves} moves from {games} games by {players} players rated {low} to {high}"
        )?)
    })
}
