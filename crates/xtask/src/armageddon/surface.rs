//! Plays the games of the model of people that the shipped surface is fitted to.
//!
//! They take hours, so their results are kept in the source. More can then be added, or the fit changed, without playing
//! them again.

use std::fs;

use anyhow::{Context, Result};
use zeitnot_armageddon::Winner;
use zeitnot_armageddon::people::{Pairing, SHIPPED_SEED, Surface};
use zeitnot_jobs::job_seed;

use super::evidence;
use crate::corpus::Corpus;
use crate::refit::CRATES;

pub const FILE: &str = "armageddon/surface.json";
/// A line for each batch, with a letter for each game.
pub const WINNERS: &str = "xtask/surface/winners.txt";
const BATCH: u64 = 200;
const LETTERS: [(Winner, char); 3] = [(Winner::White, 'w'), (Winner::Nobody, 'd'), (Winner::Black, 'b')];

/// One line of the winners.
fn batch(corpus: &Corpus, number: u64) -> Result<String> {
    let winners = corpus.play_people(&format!("surface/{number}"), job_seed(SHIPPED_SEED, number), |runner| {
        runner
            .games("playing the surface's games", BATCH, |index| Ok(Pairing::numbered(number * BATCH + index)?.sides()))
    })?;
    let letters = winners.iter().flat_map(|winner| LETTERS.iter().find(|pair| pair.0 == *winner));
    Ok(letters.map(|pair| pair.1).chain(['\n']).collect())
}

/// Of at least that many games, played afresh.
pub fn winners(corpus: &Corpus, games: u64) -> Result<String> {
    (0..games.div_ceil(BATCH)).map(|number| batch(corpus, number)).collect()
}

/// With the evidence of the shipped surface.
fn fit(winners: &str) -> Result<Surface> {
    let game = |(number, letter)| {
        let winner = LETTERS.iter().find(|pair| pair.1 == letter).with_context(|| format!("{WINNERS}: {letter:?}"))?;
        Ok((Pairing::numbered(number)?, winner.0))
    };
    let games = (0..).zip(winners.lines().flat_map(str::chars)).map(game).collect::<Result<Vec<_>>>()?;
    Ok(Surface::fit(&games, Surface::shipped().evidence))
}

/// The fit, with what real games say of it.
pub fn measure(corpus: &Corpus, winners: &str, scale: f64) -> Result<Surface> {
    let mut surface = fit(winners)?;
    surface.evidence = evidence::measure(corpus, &surface, scale)?;
    Ok(surface)
}

/// Adds to the shipped games until there are that many, and ships the new fit.
pub fn extend(corpus: &Corpus, games: u64) -> Result<()> {
    let [file, list] = [FILE, WINNERS].map(|name| format!("{CRATES}/{name}"));
    let mut winners = fs::read_to_string(&list).context(WINNERS)?;
    for number in winners.lines().count() as u64..games.div_ceil(BATCH) {
        winners += &batch(corpus, number)?;
        fs::write(&list, &winners).context(WINNERS)?;
    }
    fs::write(file, serde_json::to_string(&measure(corpus, &winners, 1.0)?)? + "\n").context(FILE)
}

#[cfg(test)]
mod tests {
    use zeitnot_armageddon::people::Outlook;

    use super::*;
    use crate::armageddon::games::blitz;

    #[test]
    fn the_shipped_surface_is_the_fit_to_the_games_that_are_kept() {
        let ours = fit(include_str!("../../surface/winners.txt")).unwrap();
        let [ours, shipped] = [&ours, Surface::shipped()]
            .map(|surface| (surface.games, Outlook::new(surface, 2300, None).fair_clock(&blitz(), 1).unwrap()));
        assert_eq!(ours, shipped, "run `cargo xtask armageddon surface`");
    }
}
