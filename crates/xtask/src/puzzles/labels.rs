//! Fits the ratings to one half of some Lichess puzzles, and measures ratings and themes on the other.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use zeitnot_puzzles::difficulty::{TRAITS, traits};
use zeitnot_puzzles::{Puzzle, Theme};
use zeitnot_stats::regression::{least_squares, rank_correlation};
use zeitnot_stats::weighted_sum;

const FILES: [&str; 2] = ["lichess.csv", "lichess-11-columns.csv"];
/// Each weight but the constant's is drawn towards 0 as by this many puzzles.
const STIFFNESS: f64 = 3.0;
const FOLDS: usize = 5;

/// Compare our themes and ratings with Lichess's, on the half of these puzzles that `refit` leaves out
#[derive(clap::Args)]
pub struct MeasureArgs {
    /// Lichess's puzzles
    #[arg(required = true, value_name = "FILE.csv")]
    files: Vec<PathBuf>,
    /// Take the other half, and list where the themes differ: for work on their rules
    #[arg(long)]
    fitted: bool,
}

/// By its name alone, so that a puzzle is in the same half in any file.
fn is_for_fitting(puzzle: &Puzzle) -> bool {
    puzzle.id.iter().flat_map(|id| id.bytes()).map(u32::from).sum::<u32>().is_multiple_of(2)
}

/// The weight of each trait in a puzzle's rating, from Lichess's puzzles in that folder.
pub fn fit_ratings(folder: &Path) -> Result<BTreeMap<&'static str, i32>> {
    let puzzles: Vec<_> =
        super::read(&FILES.map(|file| folder.join(file)))?.into_iter().filter(is_for_fitting).collect();
    let named: Vec<_> = puzzles.iter().map(|it| traits(&it.position, it.goal, &it.solution)).collect();
    let samples: Vec<_> = named.iter().zip(&puzzles).map(|(x, it)| (x.map(|x| x.1), f64::from(it.rating))).collect();
    let stiffness: [f64; TRAITS] = std::array::from_fn(|index| if index == 0 { 1e-6 } else { STIFFNESS });

    let mut pairs = Vec::new();
    for fold in 0..FOLDS {
        let rest = samples.iter().enumerate().filter(|(index, _)| index % FOLDS != fold).map(|(_, &sample)| sample);
        let weights = least_squares(&rest.collect::<Vec<_>>(), stiffness);
        pairs.extend(samples.iter().skip(fold).step_by(FOLDS).map(|(x, rating)| (weighted_sum(&weights, x), *rating)));
    }
    println!("Cross-validated within the fitted half: {}", agreement(&pairs));

    let names = named.first().context("there is no puzzle to fit to")?.map(|(name, _)| name);
    let weights = least_squares(&samples, stiffness).map(|weight| weight.round() as i32);
    Ok(names.into_iter().zip(weights).collect())
}

pub fn measure(args: MeasureArgs) -> Result<()> {
    let (mut puzzles, mut pairs) = (Vec::new(), Vec::new());
    for file in &args.files {
        let mut half = super::read(std::slice::from_ref(file))?;
        half.retain(|puzzle| is_for_fitting(puzzle) == args.fitted);
        let own: Vec<_> = half.iter().map(|it| (f64::from(it.own_rating()), f64::from(it.rating))).collect();
        println!("{}: {}", file.display(), agreement(&own));
        pairs.extend(own);
        puzzles.extend(half);
    }
    println!("Together: {}\n\n| Theme | Lichess has | Precision | Recall |\n|---|---|---|---|", agreement(&pairs));
    let labelled: Vec<_> = puzzles.iter().map(|puzzle| (puzzle, puzzle.own_themes())).collect();
    for theme in Theme::all() {
        let (mut ours, mut theirs, mut both) = (0, 0, 0);
        for (puzzle, own) in &labelled {
            let (we, they) = (own.contains(&theme), puzzle.themes.contains(&theme));
            (ours, theirs, both) = (ours + u32::from(we), theirs + u32::from(they), both + u32::from(we && they));
            if args.fitted && we != they {
                eprintln!("{theme} only for {}: {}", if we { "us" } else { "Lichess" }, puzzle.to_epd());
            }
        }
        let share =
            |of: u32| if of == 0 { "-".into() } else { format!("{:.0}%", f64::from(100 * both) / f64::from(of)) };
        println!("| `{theme}` | {theirs} | {} | {} |", share(ours), share(theirs));
    }
    Ok(())
}

/// Each pair is our rating and Lichess's.
fn agreement(pairs: &[(f64, f64)]) -> String {
    let error = pairs.iter().map(|(ours, theirs)| (ours - theirs).abs()).sum::<f64>() / pairs.len() as f64;
    let correlation = rank_correlation(pairs).unwrap_or(f64::NAN);
    format!("{} puzzles, rank correlation {correlation:.3}, mean error {error:.0}", pairs.len())
}
