//! The tables on real players. Each is judged by a baseline that was fitted without them.

use std::collections::BTreeMap;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use zeitnot_analysis::fairplay::{Baseline, FEWEST_MOVES, LEVEL, Sample};
use zeitnot_rules::Color;
use zeitnot_stats::{Estimate, chance_of_any};

use super::sample::{CLASSICAL, FOLDS, Side};
use super::{Pool, evidence, judge, mean, sum};
use crate::corpus::Corpus;
use crate::markdown::{headings, row, with_interval};

const GROUP: usize = 20;
const BANDS: [u32; 4] = [1400, 1800, 2200, 2500];
const MANY_GAMES: usize = 8;

#[derive(Clone, Copy)]
struct Screened {
    rating: f64,
    games: usize,
    z: f64,
    estimate: Estimate,
}

/// None if `zeitnot fairplay` would give no verdict.
fn screen(pool: &Pool, games: &[&(Side, Sample)]) -> Option<Screened> {
    let baseline = &pool.blind[games[0].0.fold];
    let each: Vec<_> = games.iter().map(|(_, game)| evidence(baseline, &game.dilemmas, game.rating)).collect();
    let all = sum(&each);
    let rating = all.rating().filter(|&rating| all.rated_moves >= FEWEST_MOVES && baseline.covers(rating))?;
    Some(Screened { rating, games: games.len(), z: all.z(baseline)?, estimate: all.estimate(baseline) })
}

fn holds(one: &Screened) -> f64 {
    f64::from((one.estimate.low..=one.estimate.high).contains(&one.rating))
}

pub fn baselines(pools: &[Pool]) {
    headings(&["Pool", "Players", "Games", "Moves", "Ratings"]);
    for Baseline { pool, players, games, moves, ratings: [low, high], .. } in pools.iter().map(|pool| &pool.baseline) {
        println!("| `{pool}` | {players} | {games} | {moves} | {low}-{high} |");
    }
}

pub fn false_flags(pools: &[Pool]) {
    let of_pool = |pool: &Pool| -> Vec<_> { pool.players().iter().filter_map(|games| screen(pool, games)).collect() };
    let mut rows: Vec<_> = pools.iter().map(|pool| (format!("`{}`", pool.name), of_pool(pool))).collect();
    let all: Vec<_> = rows.iter().flat_map(|row| row.1.clone()).collect();
    let those = |test: &dyn Fn(&Screened) -> bool| all.iter().copied().filter(test).collect();
    for band in 0..=BANDS.len() {
        let name = match (band.checked_sub(1).map(|below| BANDS[below]), BANDS.get(band)) {
            (Some(from), Some(to)) => format!("Rated {from} to {}", to - 1),
            (Some(from), None) => format!("Rated from {from}"),
            (None, _) => format!("Rated under {}", BANDS[0]),
        };
        rows.push((name, those(&|one| BANDS.partition_point(|&from| f64::from(from) <= one.rating) == band)));
    }
    rows.push((format!("With {MANY_GAMES} games or more"), those(&|one| one.games >= MANY_GAMES)));
    rows.push(("All".into(), all));
    headings(&[
        "Real players",
        "Number",
        "Flagged at 1%",
        "At 5%",
        "Deviation of z",
        "Highest z",
        "Rating within its interval",
    ]);
    for (name, all) in rows.into_iter().filter(|row| !row.1.is_empty()) {
        let zs = || all.iter().map(|one| one.z);
        let flagged = |level: f64| {
            let count = zs().filter(|&z| chance_of_any(z, 1) <= level).count();
            format!("{count} ({:.1}%)", 100.0 * count as f64 / all.len() as f64)
        };
        let centre = mean(zs());
        row(&[
            name,
            all.len().to_string(),
            flagged(LEVEL),
            flagged(0.05),
            format!("{:.2}", mean(zs().map(|z| (z - centre).powi(2))).sqrt()),
            format!("{:.1}", zs().fold(f64::MIN, f64::max)),
            format!("{:.0}%", 100.0 * mean(all.iter().map(holds))),
        ]);
    }
}

/// No game is in two groups.
pub fn ratings(pool: &Pool, corpus: &Corpus) -> Result<()> {
    let (mut rng, mut groups) = (ChaCha8Rng::seed_from_u64(0), Vec::new());
    for (band, fold) in (16..=27).flat_map(|band| (0..FOLDS).map(move |fold| (band, fold))) {
        let mut games: Vec<_> = pool.games.iter().filter(|it| it.0.fold == fold && it.0.rating / 100 == band).collect();
        games.shuffle(&mut rng);
        groups.extend(games.chunks_exact(GROUP).filter_map(|group| screen(pool, group)));
    }
    let errors = || groups.iter().map(|group| group.estimate.value - group.rating);
    headings(&["Groups of 20 games", "Mean error", "Bias", "Mean interval", "Intervals that hold"]);
    row(&[
        groups.len().to_string(),
        format!("{:.0}", mean(errors().map(f64::abs))),
        format!("{:+.0}", mean(errors())),
        format!("±{:.0}", mean(groups.iter().map(|group| (group.estimate.high - group.estimate.low) / 2.0))),
        format!("{:.0}%", 100.0 * mean(groups.iter().map(holds))),
    ]);

    // They had no ratings, and the estimate reads none.
    let (mut games, mut champions) = (corpus.read("botvinnik-tal-1960.pgn")?, BTreeMap::<_, Vec<_>>::new());
    games.iter_mut().for_each(|game| ["WhiteElo", "BlackElo"].into_iter().for_each(|tag| game.tags.set(tag, 1)));
    for side in games.iter().flat_map(|game| Color::ALL.map(|colour| Side::of(game, colour))).flatten() {
        champions.entry(side.player.clone()).or_default().push(side);
    }
    headings(&["In the match of 1960", "Estimate (95%)"]);
    for (name, sides) in champions {
        let each: Vec<_> =
            judge(corpus, CLASSICAL, &sides)?.iter().map(|game| evidence(&pool.baseline, game, 1)).collect();
        row(&[name, with_interval(sum(&each).estimate(&pool.baseline))]);
    }
    Ok(())
}
