//! The table on players who are helped. Each figure is over many draws of ten games from a stock of them.

use std::ops::Range;

use anyhow::Result;
use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_analysis::fairplay::{Baseline, Dilemma, Evidence, LEVEL};
use zeitnot_stats::chance_of_any;

use super::helped::{self, Help, Helping, RATING, Replaced};
use super::sample::CLASSICAL;
use super::{Pool, evidence, judge, mean, sum};
use crate::corpus::Corpus;
use crate::markdown::{headings, row};

/// What the help is called in the table and in its journal, and the games that are played with it.
const HELPS: [(&str, &str, Help, f64); 6] = [
    ("Every move", "all", Help::Share(1.0), 20.0),
    ("One move in three", "third", Help::Share(1.0 / 3.0), 100.0),
    ("Three moves a game, where the player's own would lose most", "errors", Help::Errors(3), 100.0),
    ("Three moves a game, where most is at stake", "stakes", Help::Stakes(3), 100.0),
    ("One move in ten", "tenth", Help::Share(0.1), 50.0),
    ("None", "none", Help::Share(0.0), 50.0),
];
/// Unhelped, level 1800 shows fewer signs of help than people of that rating do. This level is nearer to them.
const CLOSER_LEVEL: u32 = 2000;
const HELPED_RATINGS: Range<u32> = 1725..1875;
const REPLACED_GAMES: f64 = 100.0;
/// Each real game is mixed with the helper's moves in so many ways.
const MIXES: usize = 10;
const STRONG_RATINGS: Range<u32> = 2300..2500;
const ENTERED_AS: u32 = 1900;
const DRAWS: usize = 2000;
const GAMES: usize = 10;

/// Games that one baseline never saw. Each is there in one or more versions.
type Stock<'a> = (&'a Baseline, Vec<Vec<Evidence>>);

/// The games, the share of draws that are flagged, the mean z, and the mean share of moves put down to an engine.
fn cells(stocks: &[Stock<'_>], rng: &mut impl Rng) -> [String; 4] {
    let mut draw = |(baseline, games): &Stock<'_>| {
        let drawn: Vec<_> = games.choose_multiple(rng, GAMES).collect();
        let all = sum(drawn.iter().filter_map(|versions| versions.choose(rng)));
        let z = all.z(baseline).unwrap_or(0.0);
        [f64::from(chance_of_any(z, 1) <= LEVEL), z, all.engine_share(baseline).map_or(0.0, |share| share.value)]
    };
    let stocks = stocks.iter().filter(|stock| stock.1.len() >= GAMES);
    let draws: Vec<_> = stocks.clone().cycle().take(DRAWS).map(&mut draw).collect();
    let [flagged, z, share] = [0, 1, 2].map(|at| mean(draws.iter().map(|draw| draw[at])));
    let games = stocks.map(|stock| stock.1.len()).sum::<usize>();
    [games.to_string(), format!("{:.0}%", 100.0 * flagged), format!("{z:+.1}"), format!("{:.0}%", 100.0 * share)]
}

fn mix(own: &[Dilemma], helped: &[Replaced], help: Help, rng: &mut impl Rng) -> Vec<Dilemma> {
    let pick = |dilemma: &Dilemma| {
        // The two analyses can differ on whether a position is undecided.
        let other = helped.iter().find(|other| other.dilemma.ply == dilemma.ply)?;
        let asks = match help {
            Help::Share(share) => rng.random_bool(share),
            Help::Stakes(most) => helped.iter().filter(|it| it.stake > other.stake).count() < most,
            Help::Errors(most) => own.iter().filter(|it| it.loss() > dilemma.loss()).count() < most,
        };
        Some(if asks { &other.dilemma } else { dilemma }.clone())
    };
    own.iter().filter_map(pick).collect()
}

pub fn catches(pool: &Pool, corpus: &Corpus, helping: &Helping, scale: f64) -> Result<()> {
    let rng = &mut ChaCha8Rng::seed_from_u64(0);
    let empty = || -> Vec<Stock<'_>> { pool.blind.iter().map(|baseline| (baseline, Vec::new())).collect() };
    let real = pool.games.iter().filter(|(side, _)| HELPED_RATINGS.contains(&side.rating));
    let (sides, samples): (Vec<_>, Vec<_>) =
        real.take((scale * REPLACED_GAMES) as usize).map(|it| (&it.0, &it.1)).unzip();
    let replaced = helped::replaced(&corpus.cache, "trial", helping, &sides)?;
    let played_on = |name: &str, help, level, games: f64, rng: &mut ChaCha8Rng| {
        let played = helped::played_on(&corpus.cache, name, helping, help, level, (scale * games) as u64)?;
        let (played, taken): (Vec<_>, Vec<_>) = played.into_iter().unzip();
        let played = judge(corpus, CLASSICAL, &played)?;
        let played = played.iter().map(|game| vec![evidence(&pool.baseline, game, RATING)]).collect();
        let taken = format!("{:.1}", mean(taken.iter().map(|&moves| moves as f64)));
        anyhow::Ok([&cells(&[(&pool.baseline, played)], rng)[..], &[taken]].concat())
    };
    headings(&["Help in games played on", "Level", "Games", "Flagged", "Mean z", "Share", "Moves taken a game"]);
    for (title, name, help, games) in HELPS {
        row(&[vec![title.into(), RATING.to_string()], played_on(name, help, RATING, games, rng)?].concat());
    }
    for (title, name, help, games) in HELPS.into_iter().filter(|it| ["third", "errors", "none"].contains(&it.1)) {
        let cells = played_on(&format!("{name}-{CLOSER_LEVEL}"), help, CLOSER_LEVEL, games, rng)?;
        row(&[vec![title.into(), CLOSER_LEVEL.to_string()], cells].concat());
    }

    headings(&["Moves replaced in real games", "Games", "Flagged", "Mean z", "Share"]);
    for (title, _, help, _) in HELPS {
        let mut stocks = empty();
        for ((side, own), helped) in sides.iter().zip(&samples).zip(&replaced) {
            let version = |_| evidence(&pool.blind[side.fold], &mix(&own.dilemmas, helped, help, rng), side.rating);
            stocks[side.fold].1.push((0..MIXES).map(version).collect());
        }
        row(&[&[title.into()], &cells(&stocks, rng)[..]].concat());
    }

    let mut stocks = empty();
    for (side, own) in pool.games.iter().filter(|(side, _)| STRONG_RATINGS.contains(&side.rating)) {
        stocks[side.fold].1.push(vec![evidence(&pool.blind[side.fold], &own.dilemmas, ENTERED_AS)]);
    }
    headings(&["Rated 2300 to 2499, entered as 1900: games", "Flagged", "z", "Share"]);
    row(&cells(&stocks, rng));
    Ok(())
}
