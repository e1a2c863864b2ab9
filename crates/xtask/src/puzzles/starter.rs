//! Chooses the starter set from puzzles that were mined from our own engine's games.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use zeitnot_puzzles::{Puzzle, Theme};

const SHIPPED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../puzzles/starter.epd");
const HEADER: &str = "# Zeitnot's starter set, from its own engine's games. Made by `cargo xtask puzzles starter`.\n";
const SIZE: usize = 3000;

/// Write the starter set again, with today's themes and ratings
///
/// It leaves out puzzles of the commonest kinds until 3,000 remain.
#[derive(clap::Args)]
pub struct Args {
    /// What `candidates` printed, or the starter set itself
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
}

pub fn run(args: Args) -> Result<()> {
    let (mut kinds, mut seen) = (BTreeMap::<_, Vec<Puzzle>>::new(), HashSet::new());
    for mut puzzle in super::read(&args.files)?.into_iter().filter(|puzzle| seen.insert(puzzle.key())) {
        (puzzle.themes, puzzle.rating) = (puzzle.own_themes(), puzzle.own_rating());
        kinds.entry(kind(&puzzle)).or_default().push(puzzle);
    }
    ensure!(seen.len() >= SIZE, "there are only {} different puzzles", seen.len());
    for _ in SIZE..seen.len() {
        kinds.values_mut().max_by_key(|puzzles| puzzles.len()).and_then(Vec::pop);
    }
    let mut set: Vec<_> = kinds.into_values().flatten().collect();
    set.sort_by_cached_key(Puzzle::key);
    set.shuffle(&mut rand_chacha::ChaCha8Rng::seed_from_u64(0));

    for theme in Theme::all() {
        println!("{theme}: {}", set.iter().filter(|puzzle| puzzle.themes.contains(&theme)).count());
    }
    for band in [0..=599, 600..=1000, 1001..=1400, 1401..=1800, 1801..=2800] {
        println!("{band:?}: {}", set.iter().filter(|puzzle| band.contains(&puzzle.rating)).count());
    }
    let lines: String = set.iter().map(|puzzle| format!("{}\n", puzzle.to_epd())).collect();
    std::fs::write(SHIPPED, HEADER.to_owned() + &lines).context(SHIPPED)
}

/// Its length, and its themes but for the phase of the game.
fn kind(puzzle: &Puzzle) -> (u32, Vec<Theme>) {
    (puzzle.moves(), puzzle.themes.iter().filter(|&theme| *theme < Theme::Endgame).cloned().collect())
}
