//! What the levels' moves lose, beside those of people with the same rating, in one witness's eyes.

use std::path::PathBuf;

use anyhow::{Context, Result};
use zeitnot_analysis::gains::witness_game;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_players::Player;
use zeitnot_protocol::{Control, Limits};
use zeitnot_report::chart::{LineChart, Series};
use zeitnot_rules::{Color, Game};
use zeitnot_stats::{Ratio, Z_95};

use super::matches::{Matches, RESIGNING, level};
use crate::cache::search_each;
use crate::corpus::read_games;

const DOCS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/methods");
/// A game belongs to a rating if its players' mean is this near.
const BAND: u32 = 100;
/// In centipawns.
const BLUNDER: i16 = 150;

#[derive(clap::Args)]
pub struct Args {
    /// Games between near equals, with ratings
    people: PathBuf,
    #[arg(long, value_delimiter = ',', default_value = "1200,1400,1600,1800,2000,2200,2400,2600")]
    ratings: Vec<u32>,
    /// The most games of people for each rating
    #[arg(long, default_value_t = 150)]
    people_games: usize,
    /// Not our own engine, which would be kind to the levels
    #[arg(long, value_name = "PATH", default_value = "stockfish")]
    witness: PathBuf,
    #[arg(long, default_value_t = 4000)]
    witness_nodes: u64,
    /// Write the charts here, and not into docs
    #[arg(long, value_name = "DIR", default_value = DOCS, hide_default_value = true)]
    out: PathBuf,
}

/// Each figure with half its 95% interval.
struct Losses {
    mean: (f64, f64),
    blunder_percent: (f64, f64),
}

pub fn compare(matches: &Matches, args: &Args) -> Result<()> {
    let people = read_games(&args.people)?;
    println!("| Rating | People's games | Mean loss: people | level | Blunders, %: people | level |");
    println!("|---|---|---|---|---|---|");
    let mut rows = Vec::new();
    for &rating in &args.ratings {
        let band = band_of(&people, rating, args.people_games);
        let theirs = witness(matches, args, &band, &format!("people-{rating}"))?;
        let played = matches.play(&format!("level-{rating}"), [rating; 2].map(level), RESIGNING)?;
        let games: Vec<_> = read_games(&played.pgn)?.iter().map(PgnGame::main_line).collect();
        let ours = witness(matches, args, &games, &format!("level-{rating}-{}", matches.seed))?;
        let cells = [theirs.mean, ours.mean, theirs.blunder_percent, ours.blunder_percent];
        let cells = cells.map(|(value, reach)| format!("{value:.1} ± {reach:.1}"));
        println!("| {rating} | {} | {} |", band.len(), cells.join(" | "));
        rows.push((f64::from(rating), [theirs, ours]));
    }
    let draw = |file: &str, y_label: &str, figure: fn(&Losses) -> (f64, f64)| {
        let series = [(0, "People"), (1, "Levels")].map(|(side, name)| {
            let figures = || rows.iter().map(|(rating, sides)| (*rating, figure(&sides[side])));
            Series {
                name: name.to_owned(),
                points: figures().map(|(x, (y, _))| (x, y)).collect(),
                band: figures().map(|(x, (y, reach))| (x, y - reach, y + reach)).collect(),
            }
        });
        let (x_label, y_label) = ("FIDE rating, or level".to_owned(), y_label.to_owned());
        let chart = LineChart { x_label, y_label, series: series.into(), ..LineChart::default() };
        std::fs::write(args.out.join(file), chart.to_file()).with_context(|| args.out.display().to_string())
    };
    draw("levels-loss.svg", "Mean loss, centipawns", |losses| losses.mean)?;
    draw("levels-blunders.svg", "Blunders, % of moves", |losses| losses.blunder_percent)
}

/// Spread evenly over the file, which may be in order of rating.
fn band_of(games: &[PgnGame], rating: u32, most: usize) -> Vec<Game> {
    let mean_rating = |game: &PgnGame| Some(game.tags.rating(Color::White)?.midpoint(game.tags.rating(Color::Black)?));
    let band: Vec<_> =
        games.iter().filter(|game| mean_rating(game).is_some_and(|mean| mean.abs_diff(rating) < BAND)).collect();
    let taken = band.len().min(most);
    (0..taken).map(|index| band[index * band.len() / taken].main_line()).collect()
}

fn witness(matches: &Matches, args: &Args, games: &[Game], name: &str) -> Result<Losses> {
    let context = matches.cache.context(&format!("losses-{name}-{}-{}", games.len(), args.witness_nodes));
    let gains = search_each(games, &[Player::named(&args.witness)], &context, |engines, game, job| {
        let search = (&Limits::nodes(args.witness_nodes), &Control::cancelled_by(job.cancel_flag()));
        Ok(witness_game(&mut *engines[0], search, game, 0, &Color::ALL)?)
    })?;
    let (mut mean, mut blunders) = (Ratio::default(), Ratio::default());
    for game in gains {
        mean.add_group(game.iter().map(|&gain| -f64::from(gain)).sum(), game.len() as f64);
        blunders.add_group(100.0 * game.iter().filter(|&&gain| gain <= -BLUNDER).count() as f64, game.len() as f64);
    }
    let figure = |ratio: Ratio| ratio.estimate().map(|(value, error)| (value, Z_95 * error)).context("too few games");
    Ok(Losses { mean: figure(mean)?, blunder_percent: figure(blunders)? })
}
