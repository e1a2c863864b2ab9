//! Adds to the starter set from puzzles that were mined from our own games.

use std::collections::HashSet;
use std::path::PathBuf;

use anyhow::{Context, Result};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use zeitnot_puzzles::{BEGINNERS_RATINGS, Puzzle, Theme, starter_set};

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../puzzles/starter.epd");
const HEADER: &str = "# Zeitnot's starter set, from its own games. Made by `cargo xtask puzzles starter`.\n";
/// The beginners' puzzles of each theme. It is well over a hundred, so that a refit of the ratings leaves as many.
const QUOTA: usize = 150;

/// Write the starter set again, with today's themes and ratings
///
/// It loses no puzzle, since pupils have results on them. It takes candidates until each theme has 150 for beginners.
#[derive(clap::Args)]
pub struct Args {
    /// What `candidates` printed
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let relabelled = |puzzle: Puzzle| Puzzle { themes: puzzle.own_themes(), rating: puzzle.own_rating(), ..puzzle };
    let mut set: Vec<_> = starter_set().iter().cloned().map(relabelled).collect();
    let (mut seen, mut candidates): (HashSet<_>, _) =
        (set.iter().map(Puzzle::key).collect(), super::read(&args.files)?);
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    candidates.retain(|puzzle| seen.insert(puzzle.key()));
    candidates.shuffle(&mut rng);
    let mut candidates: Vec<_> = candidates.into_iter().map(relabelled).collect();
    // A theme shows best in a puzzle that has few others, and in more than a single capture.
    candidates.sort_by_key(|puzzle| (puzzle.moves() == 1, puzzle.themes.iter().filter(|it| it.is_specific()).count()));

    for theme in Theme::all() {
        let fits = |puzzle: &Puzzle| puzzle.themes.contains(&theme) && BEGINNERS_RATINGS.contains(&puzzle.rating);
        let is_taught = theme < Theme::Endgame || theme == Theme::PawnEndgame;
        let wanted = if is_taught { QUOTA.saturating_sub(set.iter().filter(|it| fits(it)).count()) } else { 0 };
        set.extend(candidates.extract_if(.., |puzzle| fits(puzzle)).take(wanted));
    }
    set.sort_by_cached_key(Puzzle::key);
    set.shuffle(&mut rng);

    println!("{} puzzles\n\n| Theme | All | Under 1000 |\n|---|---|---|", set.len());
    for theme in Theme::all() {
        let own: Vec<_> = set.iter().filter(|puzzle| puzzle.themes.contains(&theme)).collect();
        let easy = own.iter().filter(|puzzle| BEGINNERS_RATINGS.contains(&puzzle.rating)).count();
        println!("| `{theme}` | {} | {easy} |", own.len());
    }
    let lines: String = set.iter().map(|puzzle| format!("{}\n", puzzle.to_epd())).collect();
    std::fs::write(SHIPPED, HEADER.to_owned() + &lines).context(SHIPPED)
}
