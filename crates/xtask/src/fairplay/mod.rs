//! `cargo xtask fairplay`: fits the baselines of `zeitnot fairplay`, and measures them on players they never saw.

mod helped;
mod honest;
mod power;
mod sample;

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::{Context, Result};
use zeitnot_analysis::fairplay::{
    Baseline, DEFAULT_LIMIT, Dilemma, Evidence, Helper, Judged, Sample, Settings, Shipped,
};
use zeitnot_formats::replace_file;
use zeitnot_jobs::Flow;
use zeitnot_players::Player;
use zeitnot_workflows::{Analyst, fairplay};

use self::helped::Helping;
use self::sample::{CLASSICAL, FOLDS, Side};
use crate::corpus::Corpus;
use crate::refit::CRATES;

pub const FILE: &str = "analysis/baselines.json";
/// What an engine would play is learned in some games of this pool, in which no help is measured.
const LESSONS: (&str, usize) = ("otb-rapid", 50);
const HELPER: (&str, u64) = ("stockfish", 60_000);

/// Print how often the fair-play baselines flag honest players, and how often they catch helped ones
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    corpus: Corpus,
    /// Scales the players and the games; 1 is what ships
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// The engine whose moves the helped players take
    #[arg(long, value_name = "PATH", default_value = HELPER.0)]
    helper: PathBuf,
    /// For each of its moves
    #[arg(long, default_value_t = HELPER.1)]
    helper_nodes: u64,
    /// Also write the baselines into the source
    #[arg(long, conflicts_with = "scale")]
    write: bool,
}

/// One pool's games and its baseline.
struct Pool {
    name: &'static str,
    games: Vec<(Side, Sample)>,
    baseline: Baseline,
    /// Each leaves out one fold of its players.
    blind: Vec<Baseline>,
}

impl Pool {
    fn players(&self) -> Vec<Vec<&(Side, Sample)>> {
        let mut players = BTreeMap::<_, Vec<_>>::new();
        self.games.iter().for_each(|game| players.entry(&game.0.player).or_default().push(game));
        players.into_values().collect()
    }
}

pub fn baselines(corpus: &Corpus, scale: f64) -> Result<Shipped> {
    Ok(shipped(&pools(corpus, scale, 0)?))
}

fn shipped(pools: &[Pool]) -> Shipped {
    Shipped { baselines: pools.iter().map(|pool| pool.baseline.clone()).collect() }
}

fn pools(corpus: &Corpus, scale: f64, folds: usize) -> Result<Vec<Pool>> {
    let settings = Settings::new(&Player::builtin().start()?.identity().name, &[], DEFAULT_LIMIT);
    let (all, mut pools) = (sample::read(corpus, scale)?, Vec::new());
    let lessons: Vec<_> = all.get(LESSONS.0).into_iter().flatten().step_by(8).take(LESSONS.1).collect();
    let teacher = Helping { player: Player::named(HELPER.0), nodes: HELPER.1 };
    let lessons = helped::replaced(&corpus.cache, "lessons", &teacher, &lessons)?;
    let helper = Helper::fit(lessons.iter().flatten().map(|replaced| &replaced.dilemma));
    for (name, sides) in all {
        let sample =
            |(side, dilemmas): (&Side, _)| Sample { player: side.player.clone(), rating: side.rating, dilemmas };
        let samples: Vec<_> = sides.iter().zip(judge(corpus, name, &sides)?).map(sample).collect();
        let (games, mut fitted): (Vec<_>, _) = (sides.into_iter().zip(samples).collect(), Vec::new());
        let fit = |without: Option<usize>| {
            let samples = games.iter().filter(|(side, _)| Some(side.fold) != without).map(|(_, sample)| sample);
            Baseline::fit(name, settings.clone(), helper.clone(), samples)
        };
        corpus.cache.context(name).each(
            (0..folds).map(Some).chain([None]),
            || (),
            |(), &without, _| fit(without),
            |_, baseline| {
                fitted.push(baseline);
                Ok(Flow::Continue)
            },
        )?;
        match fitted.into_iter().collect::<Result<Vec<_>, _>>() {
            Ok(mut blind) => pools.push(Pool { name, baseline: blind.remove(folds), games, blind }),
            Err(error) if scale < 1.0 => eprintln!("{name} is left out: {error}"),
            Err(error) => return Err(error).context(name),
        }
    }
    Ok(pools)
}

fn judge(corpus: &Corpus, pool: &str, sides: &[Side]) -> Result<Vec<Vec<Dilemma>>> {
    let sides: Vec<_> =
        sides.iter().map(|side| fairplay::Side { pgn: &side.pgn, subject: &side.subject, pool }).collect();
    fairplay::dilemmas_of(&sides, &Analyst::new(Player::builtin()), DEFAULT_LIMIT, &corpus.cache.context(pool))
}

fn evidence(baseline: &Baseline, dilemmas: &[Dilemma], rating: u32) -> Evidence {
    Evidence::of_game(baseline, &Judged { dilemmas: dilemmas.to_vec(), ..Judged::default() }, Some(rating)).0
}

fn sum<'a>(games: impl IntoIterator<Item = &'a Evidence>) -> Evidence {
    let mut sum = Evidence::default();
    games.into_iter().for_each(|game| sum += game);
    sum
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = values.fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / count
}

pub fn run(args: Args) -> Result<()> {
    let pools = pools(&args.corpus, args.scale, FOLDS)?;
    if args.write {
        replace_file(PathBuf::from(CRATES).join(FILE), serde_json::to_string(&shipped(&pools))? + "\n")?;
    }
    honest::baselines(&pools);
    honest::false_flags(&pools);
    let classical = pools.iter().find(|pool| pool.name == CLASSICAL).context("there are too few classical games")?;
    honest::ratings(classical, &args.corpus)?;
    let helping = Helping { player: Player::named(args.helper), nodes: args.helper_nodes };
    power::catches(classical, &args.corpus, &helping, args.scale)
}
