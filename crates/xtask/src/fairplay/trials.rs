//! The published figures, as Markdown tables. Every player is judged by a baseline that was fitted without them.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_analysis::fairplay::{
    Baseline, Choice, Evidence, Figures, Inquiry, Level, Measures, Sample, Seat, Tally, Verdict,
};

use super::Pool;
use super::analysis::{self, Helper};
use super::sample::{FOLDS, Side};
use crate::cache::Cache;

/// The z that one honest player in a hundred should reach.
const ONE_IN_100: f64 = 2.326_348;
/// Shorter games are left out where games are judged alone, as Barnes's `dataextract` does.
const SHORTEST_GAME: usize = 10;
const GROUP: usize = 20;
const HELPED_RATINGS: std::ops::Range<u32> = 1750..1850;
const DRAWS: usize = 1000;
const RUNS: usize = 4;

pub fn baselines(pools: &[Pool]) {
    heading("Baselines", "Pool | Players | Games | Moves | Ratings");
    for Baseline { pool, players, games, moves, ratings: [low, high], .. } in pools.iter().map(|pool| &pool.baseline) {
        println!("| `{pool}` | {players} | {games} | {moves} | {low}-{high} |");
    }
}

pub fn false_flags(pools: &[Pool]) {
    heading(
        "Honest players",
        "Pool | Players with a z | Mean moves | Flagged at 1% | Mean z | Deviation of z | Rating within its interval",
    );
    let of_pool = |pool: &Pool| -> Vec<Measures> {
        let all = players(pool)
            .into_values()
            .map(|games| measure(&pool.blind[games[0].0.fold], games.iter().map(|game| &game.1)));
        all.filter(|measures| measures.z.is_some()).collect()
    };
    let mut rows: Vec<_> = pools.iter().map(|pool| (format!("`{}`", pool.name), of_pool(pool))).collect();
    rows.push(("All".into(), rows.iter().flat_map(|row| row.1.clone()).collect()));
    for (name, all) in rows.iter().filter(|row| !row.1.is_empty()) {
        let zs = || all.iter().filter_map(|measures| measures.z);
        let (centre, flagged) =
            (mean(zs()), all.iter().filter(|measures| measures.verdict == Verdict::Unusual).count());
        println!(
            "| {name} | {} | {:.0} | {flagged} ({:.1}%) | {centre:+.2} | {:.2} | {:.0}% |",
            all.len(),
            mean(all.iter().map(|measures| measures.compared_moves as f64)),
            100.0 * flagged as f64 / all.len() as f64,
            mean(zs().map(|z| (z - centre).powi(2))).sqrt(),
            percent(all.iter().map(|measures| (measures.rating_low..=measures.rating_high).contains(&measures.rating))),
        );
    }
}

pub fn single_games(pools: &[Pool]) {
    heading("Honest single games", "Pool | Games | CV of 0.8 or more | CV of 0.9 or more | z of 2.33 or more");
    for pool in pools {
        let games: Vec<_> = pool.games.iter().filter(|(_, sample)| sample.choices.len() >= SHORTEST_GAME).collect();
        let cvs: Vec<_> = games.iter().filter_map(|(_, sample)| figures(sample).cv).collect();
        let [high, higher] = [0.8, 0.9].map(|bar| {
            let count = cvs.iter().filter(|cv| cv.estimate.value >= bar).count();
            format!("{count} ({:.1}%)", 100.0 * count as f64 / cvs.len() as f64)
        });
        let flagged = percent(games.iter().map(|(side, sample)| z_alone(&pool.blind[side.fold], sample) >= ONE_IN_100));
        println!("| `{}` | {} | {high} | {higher} | {flagged:.1}% |", pool.name, games.len());
    }
}

/// No game is in two groups.
pub fn ratings(pool: &Pool) {
    heading(
        "Ratings from 20 games",
        "Band | Groups | Mean error | Bias | Mean interval | Widest | Intervals that hold",
    );
    let (mut rng, mut rows) = (ChaCha8Rng::seed_from_u64(0), Vec::new());
    for band in 16..=27 {
        let mut groups = Vec::new();
        for fold in 0..FOLDS {
            let games = pool.games.iter().filter(|(side, _)| side.fold == fold && side.rating / 100 == band);
            let mut games: Vec<_> = games.map(|(_, sample)| sample).collect();
            games.shuffle(&mut rng);
            groups.extend(games.chunks_exact(GROUP).map(|group| measure(&pool.blind[fold], group.iter().copied())));
        }
        rows.push((format!("{band}00-{band}99"), groups));
    }
    rows.push(("All".into(), rows.iter().flat_map(|row| row.1.clone()).collect()));
    for (name, groups) in rows.iter().filter(|row| !row.1.is_empty()) {
        let gap = |a: Option<u32>, b: Option<u32>| a.zip(b).map_or(f64::NAN, |(a, b)| f64::from(a) - f64::from(b));
        let errors = || groups.iter().map(|group| gap(group.rating_estimate, group.rating));
        let reaches = || groups.iter().map(|group| gap(group.rating_high, group.rating_low) / 2.0);
        println!(
            "| {name} | {} | {:.0} | {:+.0} | ±{:.0} | ±{:.0} | {:.0}% |",
            groups.len(),
            mean(errors().map(f64::abs)),
            mean(errors()),
            mean(reaches()),
            reaches().fold(0.0, f64::max),
            percent(groups.iter().map(|group| (group.rating_low..=group.rating_high).contains(&group.rating))),
        );
    }
}

/// Real players' positions, with the helper's move in place of some of theirs.
pub fn catches(pool: &Pool, cache: &Cache, helper: &Helper, count: usize) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut honest: Vec<_> = pool.games.iter().filter(|(side, _)| HELPED_RATINGS.contains(&side.rating)).collect();
    honest.shuffle(&mut rng);
    honest.truncate(count);
    let sides: Vec<_> = honest.iter().map(|(side, _)| side.clone()).collect();
    let helped = analysis::as_helped(cache, &format!("{count}-of-{}", pool.games.len()), helper, &sides)?;
    let helper = format!("{} at {} nodes", helper.player.start()?.identity().name, helper.nodes);
    let mut folds = vec![Vec::new(); FOLDS];
    honest.iter().zip(&helped).for_each(|((side, own), helped)| folds[side.fold].push((own, helped)));
    let folds: Vec<_> = folds.iter().zip(&pool.blind).filter(|(games, _)| games.len() >= 10).collect();
    ensure!(!folds.is_empty(), "there are too few games near 1800 to draw ten from");

    let title = format!("Players rated 1800 who take moves from {helper}: {DRAWS} draws from {} games", helped.len());
    heading(&title, "Moves taken | Flagged over 10 games | Mean z | z of 2.33 or more in one game");
    for (name, share) in [("All", 1.0), ("One in three", 1.0 / 3.0), ("One in ten", 0.1), ("None", 0.0)] {
        let (mut tens, mut ones) = (Vec::new(), Vec::new());
        for (games, baseline) in folds.iter().cycle().take(DRAWS) {
            let drawn: Vec<_> = games.choose_multiple(&mut rng, 10).collect();
            let mixed: Vec<_> = drawn.iter().map(|(own, helped)| mix(own, helped, share, &mut rng)).collect();
            ones.push(z_alone(baseline, &mixed[0]) >= ONE_IN_100);
            tens.push(measure(baseline, mixed.iter()));
        }
        let caught = percent(tens.iter().map(|measures| measures.verdict == Verdict::Unusual));
        let z = mean(tens.iter().filter_map(|measures| measures.z));
        println!("| {name} | {caught:.0}% | {z:+.1} | {:.0}% |", percent(ones.into_iter()));
    }
    Ok(())
}

fn mix(own: &Sample, helped: &Sample, share: f64, rng: &mut impl Rng) -> Sample {
    let pick = |choice: &Choice| {
        let source = if rng.random_bool(share) { helped } else { own };
        // The two analyses can differ on whether a position is undecided.
        source.choices.iter().find(|other| other.move_number == choice.move_number).cloned()
    };
    Sample { choices: own.choices.iter().filter_map(pick).collect(), ..own.clone() }
}

/// The gap between two runs over the same games.
pub fn wander(pool: &Pool, cache: &Cache, count: usize) -> Result<()> {
    let mut busiest: Vec<_> = players(pool).into_values().collect();
    busiest.sort_by_key(|games| std::cmp::Reverse(games.len()));
    let sides: Vec<_> = busiest.iter().take(count).flatten().map(|(side, _)| side.clone()).collect();
    let runs: Vec<_> = (1..=RUNS).map(|run| analysis::on_two_threads(cache, run, &sides)).collect::<Result<_>>()?;
    let of_player = |games: &Vec<&(Side, Sample)>| -> Vec<Measures> {
        let Side { player, fold, .. } = &games[0].0;
        runs.iter()
            .map(|run| measure(&pool.blind[*fold], run.iter().filter(|sample| sample.player == *player)))
            .collect()
    };
    let measured: Vec<_> = busiest.iter().take(count).map(of_player).collect();
    let title = format!(
        "Between two runs on two threads: {RUNS} runs over {} games of {} players",
        sides.len(),
        measured.len()
    );
    heading(&title, "Figure | Mean gap | Largest gap");
    let row = |name: &str, decimals: usize, series: Vec<Vec<f64>>| {
        let pairs = |values: &[f64]| -> Vec<f64> {
            values
                .iter()
                .enumerate()
                .flat_map(|(index, a)| values[..index].iter().map(move |b| (a - b).abs()))
                .collect()
        };
        let gaps: Vec<_> = series.iter().flat_map(|values| pairs(values)).collect();
        println!(
            "| {name} | {:.decimals$} | {:.decimals$} |",
            mean(gaps.iter().copied()),
            gaps.iter().copied().fold(0.0, f64::max)
        );
    };
    let each = |pick: fn(&Measures) -> Option<f64>| {
        measured.iter().map(|runs| runs.iter().filter_map(pick).collect()).collect()
    };
    row("A player's CV", 3, each(|measures| Some(measures.figures.cv?.estimate.value)));
    row("AE", 1, each(|measures| Some(measures.figures.ae?.estimate.value)));
    row("T1", 3, each(|measures| Some(measures.figures.t1?.estimate.value)));
    row("Rating estimate", 0, each(|measures| measures.rating_estimate.map(f64::from)));
    row("z", 2, each(|measures| measures.z));
    let cvs = |game: usize| {
        let long = runs.iter().map(|run| &run[game]).filter(|sample| sample.choices.len() >= SHORTEST_GAME);
        long.filter_map(|sample| Some(figures(sample).cv?.estimate.value)).collect()
    };
    row("One game's CV", 3, (0..sides.len()).map(cvs).collect());
    Ok(())
}

fn players(pool: &Pool) -> BTreeMap<&str, Vec<&(Side, Sample)>> {
    let mut players = BTreeMap::<_, Vec<_>>::new();
    pool.games.iter().for_each(|game| players.entry(&*game.0.player).or_default().push(game));
    players
}

/// What `zeitnot fairplay` would say, were these games one player's.
fn measure<'a>(baseline: &Baseline, games: impl Iterator<Item = &'a Sample>) -> Measures {
    let mut inquiry = Inquiry::new(vec![Level { limit: baseline.settings.limit, baselines: vec![baseline.clone()] }]);
    for game in games {
        inquiry.add(
            Seat { name: "", rating: Some(game.rating), pool: &baseline.pool },
            std::slice::from_ref(&game.choices),
        );
    }
    inquiry.finish("", 1).players.remove(0).measures
}

/// The z that the command withholds, since one game has too few moves.
fn z_alone(baseline: &Baseline, game: &Sample) -> f64 {
    let mut evidence = Evidence::default();
    evidence.add_game(baseline, &game.choices, Some(game.rating));
    evidence.z(baseline).unwrap_or(0.0)
}

fn figures(game: &Sample) -> Figures {
    let mut tally = Tally::default();
    tally.add_game(&game.choices);
    tally.figures()
}

fn heading(title: &str, columns: &str) {
    println!("\n{title}\n\n| {columns} |\n|{}", "---|".repeat(columns.split('|').count()));
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

fn percent(answers: impl Iterator<Item = bool>) -> f64 {
    100.0 * mean(answers.map(f64::from))
}
