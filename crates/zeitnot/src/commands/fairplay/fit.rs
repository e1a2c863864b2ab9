//! `zeitnot fairplay baseline`: fits a baseline to honest players' games.

use std::io::{self, Write};
use std::path::PathBuf;

use zeitnot_analysis::fairplay::{Baseline, Sample, Settings};

use super::selection::Players;
use super::{GameFlags, choices, new_game, seated};
use crate::builds::Build;
use crate::exit::Status;
use crate::outputs::{create_files, not_games};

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
    let outputs = [("--out", out.as_deref())];
    create_files(outputs, &games.inputs())?;
    let mut players = Players::rated(&games)?;
    let pipeline = games.open(&[games.limit()], &mut players)?;
    let settings = Settings::new(pipeline.engine_name(), &games.engine.options, games.limit());
    let mut samples = Vec::new();
    let build = pipeline.build().map(Build::digest);
    let ending = pipeline.run(|turn| {
        let Some((entry, analyses)) = new_game(turn) else { return Ok(()) };
        if let (name, Some(rating)) = seated(&entry) {
            samples.push(Sample { player: name.to_owned(), rating, choices: choices(&entry, &analyses[0])? });
        }
        Ok(())
    })?;
    if !ending.is_whole {
        return Ok(ending.status);
    }
    let mut baseline = Baseline::fit(games.pool.as_deref().unwrap_or(players.commonest_pool()), settings, &samples)?;
    baseline.build = build;
    match create_files(outputs, &games.inputs())? {
        [Some(mut file)] => {
            file.write_all(baseline.to_json().as_bytes())?;
            file.commit()?;
            let Baseline { pool, settings, players, games, moves, ratings: [low, high], .. } = baseline;
            writeln!(
                io::stdout(),
                "Fitted {pool} for {settings}: {moves} moves from {games} games by {players} players rated {low} to {high}"
            )?;
        }
        [None] => io::stdout().write_all(baseline.to_json().as_bytes())?,
    }
    Ok(ending.status)
}
