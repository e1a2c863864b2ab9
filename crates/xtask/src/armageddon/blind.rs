//! Gives the calibration the games of an engine whose budget it is not told.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::path::Path;

use anyhow::Result;
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_armageddon::ladder::{BUDGETS, Ladder, RUNG_GAMES, Sample};
use zeitnot_armageddon::{Bounded, Error, WitnessLimit};
use zeitnot_stats::FittedLine;

use super::choices::sharpness;
use super::pool::{Games, Witness};
use super::workshop::Workshop;
use super::{headings, row};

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

fn hidden(shop: &Workshop, trial: u64, games: usize) -> Result<(f64, Games), Error> {
    let nodes = ChaCha8Rng::seed_from_u64(trial).random_range(HIDDEN).exp2().round();
    Ok((nodes.log2(), Games::of_engine(shop, "hidden", nodes as u64, games)?))
}

fn sample(gains: &[Vec<i16>]) -> Result<Sample, Error> {
    Sample::of(gains).ok_or_else(|| Error::Calibration("no move was counted".to_owned()))
}

fn usual(shop: &Workshop) -> Witness<'_> {
    Witness { name: "nodes", program: &shop.zeitnot, limit: WitnessLimit::USUAL }
}

/// As a factor: the root of the mean square of some errors in doublings.
fn typical(errors: &[f64]) -> f64 {
    (errors.iter().map(|error| error * error).sum::<f64>() / errors.len() as f64).sqrt().exp2()
}

/// The ladder is the one that the command climbs.
pub fn blind(shop: &Workshop, trials: u64) -> Result<()> {
    let (mut pool, mut rows, mut errors, mut passed) = (BTreeMap::new(), Vec::new(), Vec::new(), 0);
    for trial in 0..trials {
        let (truth, games) = hidden(shop, trial, HIDDEN_GAMES)?;
        let players = sample(&games.gains(shop, usual(shop))?)?;
        let (mut rng, mut unused) = (ChaCha8Rng::seed_from_u64(!trial), BTreeMap::new());
        let mut draw = |rung: u32| -> Result<Vec<i16>, Error> {
            let pooled = match pool.entry(rung) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => {
                    new.insert(Games::of_engine(shop, "rung", 1 << rung, POOLED_GAMES)?.gains(shop, usual(shop))?)
                }
            };
            let left = unused.entry(rung).or_insert_with(|| {
                let mut shuffled = pooled.clone();
                shuffled.shuffle(&mut rng);
                shuffled
            });
            Ok(left.pop().expect("the pool has more games than a rung takes"))
        };
        let mut source = |plan: &[u32]| plan.iter().map(|&rung| draw(rung)).collect();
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
type Measure<'a> = &'a dyn Fn(&Games) -> Result<Bounded, Error>;

pub fn witnesses(shop: &Workshop, peer: &Path, scale: f64) -> Result<()> {
    let sized = |full: usize| ((full as f64 * scale) as usize).max(4);
    let masters = shop.masters()?;
    let masters =
        masters.games().take(sized(COMPARED_MASTERS_GAMES)).map(|(game, sides)| (game.clone(), sides.to_vec()));
    let masters = Games { name: "masters".to_owned(), games: masters.collect() };
    let rungs =
        COMPARED_RUNGS.map(|rung| Ok((rung, Games::of_engine(shop, "rung", 1 << rung, sized(COMPARED_GAMES))?)));
    let rungs = rungs.collect::<Result<Vec<_>>>()?;
    let trials =
        (0..COMPARED_TRIALS).map(|trial| hidden(shop, trial, sized(COMPARED_GAMES))).collect::<Result<Vec<_>, _>>()?;

    let by_gains = |witness| move |games: &Games| Ok(sample(&games.gains(shop, witness)?)?.loss().map(|loss| -loss));
    let by_depth = Witness { name: "depth", limit: WitnessLimit::Depth(DEPTH), ..usual(shop) };
    let measures: [(String, Measure); 4] = [
        (format!("Gains, by Zeitnot at {}", WitnessLimit::USUAL), &by_gains(usual(shop))),
        (format!("Gains, by Zeitnot at {}", by_depth.limit), &by_gains(by_depth)),
        (format!("Gains, by {}", peer.display()), &by_gains(Witness { name: "peer", program: peer, ..usual(shop) })),
        ("Move choice, by Zeitnot".to_owned(), &|games| sharpness(shop, games)),
    ];
    let mut rows = Vec::new();
    for (name, measure) in measures {
        let figures =
            rungs.iter().map(|(rung, games)| Ok((f64::from(*rung), measure(games)?))).collect::<Result<Vec<_>>>()?;
        let variance = figures.iter().map(|(_, figure)| figure.error().powi(2)).sum::<f64>() / figures.len() as f64;
        let line = FittedLine::least_squares(figures.iter().map(|(rung, figure)| (*rung, figure.value, variance)));
        let line = line.expect("the rungs differ");
        let find = |games| -> Result<Bounded> {
            let figure = measure(games)?;
            let crossing = line.crossing(figure.value, figure.error().powi(2));
            let (low, high) = crossing.interval.unwrap_or((f64::NEG_INFINITY, f64::INFINITY));
            Ok(Bounded { value: crossing.at, low, high })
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
