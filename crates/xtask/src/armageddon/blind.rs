//! Gives the calibration the games of an engine whose budget it is not told.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use anyhow::{Context, Result};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_armageddon::ladder::{BUDGETS, Ladder, RUNG_GAMES, Sample};
use zeitnot_armageddon::{Error, WitnessLimit};
use zeitnot_players::Player;
use zeitnot_stats::{Estimate, FittedLine};
use zeitnot_workflows::armageddon::Setup;

use super::choices::sharpness;
use super::pool::Games;
use crate::corpus::Corpus;
use crate::markdown::{headings, row};

pub const TRIALS: u64 = 20;
const HIDDEN_GAMES: usize = 60;
/// The base-2 logs of the hidden budgets.
const HIDDEN: std::ops::Range<f64> = 14.5..17.5;
/// A ladder of its own for each trial would cost five times as much, so each draws its games from this many a rung.
const POOLED_GAMES: usize = 2 * RUNG_GAMES;
/// The comparison of witnesses takes the first trials, fewer of their games, and one ladder for all.
const COMPARED_TRIALS: u64 = 6;
const COMPARED_GAMES: usize = 20;
const COMPARED_MASTERS_GAMES: usize = 60;
const COMPARED_RUNGS: std::ops::RangeInclusive<u32> = 14..=18;
/// About as costly as the usual nodes.
const DEPTH: u32 = 9;

fn hidden(corpus: &Corpus, trial: u64, games: usize) -> Result<(f64, Games)> {
    let nodes = ChaCha8Rng::seed_from_u64(trial).random_range(HIDDEN).exp2().round();
    Ok((nodes.log2(), Games::of_engine(corpus, "hidden", nodes as u64, games)?))
}

fn sample(gains: &[Vec<i16>]) -> Result<Sample> {
    Sample::of(gains).context("no move was counted")
}

fn usual_gains(corpus: &Corpus, games: &Games) -> Result<Vec<Vec<i16>>> {
    games.gains(corpus, "nodes", &Setup::default())
}

/// As a factor: the root of the mean square of some errors in doublings.
fn typical(errors: &[f64]) -> f64 {
    (errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64).sqrt().exp2()
}

/// The ladder is the one that the command climbs.
pub fn blind(corpus: &Corpus, trials: u64) -> Result<()> {
    let (mut pool, mut rows, mut errors, mut passed) = (BTreeMap::new(), Vec::new(), Vec::new(), 0);
    for trial in 0..trials {
        let (truth, games) = hidden(corpus, trial, HIDDEN_GAMES)?;
        let players = sample(&usual_gains(corpus, &games)?)?;
        let (mut rng, mut unused) = (ChaCha8Rng::seed_from_u64(!trial), BTreeMap::new());
        let mut draw = |rung: u32| -> Result<Vec<i16>> {
            let pooled = match pool.entry(rung) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(usual_gains(corpus, &Games::of_engine(corpus, "rung", 1 << rung, POOLED_GAMES)?)?)
                }
            };
            let left = unused.entry(rung).or_insert_with(|| {
                let mut shuffled = pooled.clone();
                shuffled.shuffle(&mut rng);
                shuffled
            });
            Ok(left.pop().expect("the pool has more games than a rung takes"))
        };
        let failed = |error: anyhow::Error| Error::Calibration(format!("{error:#}"));
        let mut source = |plan: &[u32]| plan.iter().map(|&rung| draw(rung).map_err(failed)).collect();
        let mut ladder = Ladder::new(BUDGETS, &mut source);
        let middle = ladder.scout(&players)?;
        let matched = ladder.settle(middle, &players)?;
        let (low, high) = matched.interval.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
        let is_recovered = (low..=high).contains(&truth) && matched.at - low <= 1.0 && high - matched.at <= 1.0;
        passed += u32::from(is_recovered);
        errors.push(matched.at - truth);
        let [truth, found, low, high] = [truth, matched.at, low, high].map(|log| format!("{:.0}", log.exp2()));
        rows.push([truth, found, format!("{low} to {high}"), if is_recovered { "yes" } else { "no" }.to_owned()]);
    }
    headings(&["Hidden budget", "Found", "95% interval", "Held, within a factor of two each way"]);
    rows.iter().for_each(|cells| row(cells));
    println!("\n{passed} of {trials} were recovered. The typical error is a factor of {:.2}.", typical(&errors));
    Ok(())
}

/// A figure of some games that rises in a line with the log of the budget.
type Measure<'a> = &'a dyn Fn(&Games) -> Result<Estimate>;

pub fn witnesses(corpus: &Corpus, peer: &Path, scale: f64) -> Result<()> {
    let sized = |full: usize| ((full as f64 * scale) as usize).max(4);
    let masters = corpus.masters()?;
    let masters =
        masters.games().take(sized(COMPARED_MASTERS_GAMES)).map(|(game, sides)| (game.clone(), sides.to_vec()));
    let masters = Games { name: "masters".to_owned(), games: masters.collect() };
    let rungs =
        COMPARED_RUNGS.map(|rung| Ok((rung, Games::of_engine(corpus, "rung", 1 << rung, sized(COMPARED_GAMES))?)));
    let rungs = rungs.collect::<Result<Vec<_>>>()?;
    let trials = (0..COMPARED_TRIALS)
        .map(|trial| hidden(corpus, trial, sized(COMPARED_GAMES)))
        .collect::<Result<Vec<_>, _>>()?;

    let by_gains = |name, setup: Setup| {
        move |games: &Games| Ok(sample(&games.gains(corpus, name, &setup)?)?.loss().map(|loss| -loss))
    };
    let by_depth = Setup { witness_limit: WitnessLimit::Depth(DEPTH), ..Setup::default() };
    let by_peer = Setup { witness: Player::named(peer), ..Setup::default() };
    let measures: [(String, Measure); 4] = [
        (format!("Gains, by Zeitnot at {}", WitnessLimit::USUAL), &by_gains("nodes", Setup::default())),
        (format!("Gains, by Zeitnot at {}", by_depth.witness_limit), &by_gains("depth", by_depth)),
        (format!("Gains, by {}", peer.display()), &by_gains("peer", by_peer)),
        ("Move choice, by Zeitnot".to_owned(), &|games| sharpness(corpus, games)),
    ];
    let mut rows = Vec::new();
    for (name, measure) in measures {
        let figures =
            rungs.iter().map(|(rung, games)| Ok((f64::from(*rung), measure(games)?))).collect::<Result<Vec<_>>>()?;
        let variance = figures.iter().map(|(_, figure)| figure.error().powi(2)).sum::<f64>() / figures.len() as f64;
        let line = FittedLine::least_squares(figures.iter().map(|(rung, figure)| (*rung, figure.value, variance)));
        let line = line.expect("the rungs differ");
        let find = |games| -> Result<Estimate> {
            let figure = measure(games)?;
            let crossing = line.crossing(figure.value, figure.error().powi(2));
            let (low, high) = crossing.interval.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
            Ok(Estimate { value: crossing.at, low, high })
        };
        let found =
            trials.iter().map(|(truth, games)| Ok(find(games)?.map(|log| log - truth))).collect::<Result<Vec<_>>>()?;
        let (errors, people) =
            (found.iter().map(|error| error.value).collect::<Vec<_>>(), find(&masters)?.map(f64::exp2));
        rows.push([
            name,
            format!(
                "{} of {}",
                found.iter().filter(|error| (error.low..=error.high).contains(&0.0)).count(),
                found.len()
            ),
            format!("{:.2}", typical(&errors)),
            format!("{:.2}", (errors.iter().sum::<f64>() / errors.len() as f64).exp2()),
            format!("{:.0} ({:.0} to {:.0})", people.value, people.low, people.high),
        ]);
    }
    headings(&[
        "Measure",
        "Hidden budgets in the interval",
        "Typical error, as a factor",
        "Bias, as a factor",
        "The masters' nodes",
    ]);
    rows.iter().for_each(|cells| row(cells));
    Ok(())
}
