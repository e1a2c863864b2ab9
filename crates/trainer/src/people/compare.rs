//! Sets the shipped model beside Maia and our engine, on the same moves of games that training never saw.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result};
use zeitnot_analysis::predict::{Correlation, Turn, turns};
use zeitnot_cpu::{Fused, Path, dispatch};
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader};
use zeitnot_jobs::Flow;
use zeitnot_people::{Choosers, Model, Scout, Speed};
use zeitnot_protocol::Control;
use zeitnot_rules::Game;
use zeitnot_workflows::Context;

use super::Score;
use super::maia::{Maia, RATINGS};

const ENGINE_NODES: u64 = 5000;
const COUNTED: &str = "Lichess, all";

/// Measure the shipped model beside Maia and our engine
#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds people/maia/ and games/
    data: PathBuf,
    /// Measure these networks in place of the shipped ones
    #[arg(long, num_args = 2, value_names = ["POLICY", "CHOOSERS"])]
    model: Vec<PathBuf>,
}

#[derive(Default)]
struct Sums {
    /// For each group of moves: ours, Maia's and the engine's.
    scores: BTreeMap<&'static str, [Score; 3]>,
    /// By tenths of chance: the legal moves, the sum of their chances, and how many were played.
    tenths: [[f64; 3]; 11],
    /// The median seconds that were expected, and those that were taken.
    times: Vec<(f32, f32)>,
    spent: Duration,
    positions: u32,
}

/// The rows that a move counts in. The first are counted as Maia's authors count.
fn groups(turn: &Turn, is_online: bool) -> Vec<&'static str> {
    let (rating, situation) = (turn.situation.ratings[0], turn.situation);
    let by_rating =
        ["Lichess, 1. under 1100", "Lichess, 2. from 1100", "Lichess, 3. from 1500", "Lichess, 4. from 2000"];
    match situation.clocks {
        _ if !is_online => Vec::from_iter((rating >= 2400).then_some("Over the board, from 2400")),
        Some(clocks) if clocks.left[0] < 10.0 => vec!["Under 10 seconds left"],
        _ if situation.speed == Speed::Bullet || turn.clock_after.is_none_or(|left| left < 30.0) => Vec::new(),
        _ => vec![COUNTED, by_rating[[1100, 1500, 2000].partition_point(|&least| least <= rating)]],
    }
}

pub fn run(Args { data, model: files }: &Args) -> Result<()> {
    let mut model = Model::on_path(Path::in_use());
    if let [policy, choosers] = &files[..] {
        model.policy = super::policy::read(policy)?;
        model.choosers =
            Choosers::from_bytes(&std::fs::read(choosers)?).context("those are no choosers of this version")?;
    }
    let maias =
        RATINGS.iter().map(|&rating| Maia::read(&data.join("people/maia"), rating)).collect::<Result<Vec<_>>>()?;
    let mut all = Sums::default();
    for (file, is_online) in [("lichess-all-ratings.pgn", true), ("over-the-board-by-rating.pgn", false)] {
        let games = Reader::new(Input::open(data.join("games").join(file))?, drop).flatten();
        let games = games.filter(|pgn| pgn.tags.known("FEN").is_none());
        let measure = |scout: &mut Scout, pgn: &PgnGame, _: &zeitnot_jobs::Job<'_>| {
            measure(&model, scout, &maias, pgn, is_online)
        };
        Context::default().each(games, Scout::default, measure, |_, sums| {
            all.add(sums);
            Ok(Flow::Continue)
        })?;
    }
    for (group, [ours, maia, engine]) in &all.scores {
        println!("{group}: {} moves\n  Zeitnot: {ours}\n  Maia 1: {maia}", ours.moves);
        if engine.moves > 0.0 {
            println!("  the engine at {ENGINE_NODES} nodes: first choice {:.1}%", 100.0 * engine.firsts / engine.moves);
        }
    }
    for [moves, given, played] in &all.tenths[1..10] {
        println!(
            "{moves} moves given {:.1}% were played {:.1}% of the time",
            100.0 * given / moves,
            100.0 * played / moves
        );
    }
    let [plain, logarithms] = [|seconds| seconds, f32::ln_1p].map(|scale: fn(f32) -> f32| {
        let mut correlation = Correlation::default();
        all.times.iter().for_each(|&(expected, real)| correlation.add(scale(expected).into(), scale(real).into()));
        correlation.value().unwrap_or(f64::NAN)
    });
    println!("the expected and the real seconds correlate by {plain:.3}, and their logarithms by {logarithms:.3}");
    println!("{:.0} positions a second on a core", f64::from(all.positions) / all.spent.as_secs_f64());
    Ok(())
}

fn measure(model: &Model, scout: &mut Scout, maias: &[Maia], pgn: &PgnGame, is_online: bool) -> Sums {
    let (mut sums, mut game, whole) = (Sums::default(), Game::new(pgn.start().clone()), pgn.main_line());
    let turns = turns(pgn, None).0;
    // A third of the moves at a board are plenty, and the engine's search is slow.
    let wanted =
        (10..turns.len()).step_by(if is_online { 1 } else { 3 }).map(|ply| (ply, groups(&turns[ply], is_online)));
    let mut wanted: BTreeMap<_, _> = wanted.filter(|(_, groups)| !groups.is_empty()).collect();
    let mut lessons = BTreeMap::new();
    for (network, maia) in maias.iter().enumerate() {
        // The two special rows are against Maia's strongest.
        let nearest = |ply: usize| (turns[ply].situation.ratings[0] + 50).clamp(1100, 1900) as usize / 100 - 11;
        let is_its = |ply: &usize| network == if wanted[ply][0] == COUNTED { nearest(*ply) } else { RATINGS.len() - 1 };
        let plies: Vec<_> = wanted.keys().copied().filter(is_its).collect();
        lessons.extend(plies.iter().copied().zip(dispatch!(Path::in_use(), |cpu| maia.chances(
            Fused(cpu),
            &whole,
            &plies
        ))));
    }
    for (ply, turn) in turns.iter().enumerate() {
        if let Some((groups, taught)) = wanted.remove(&ply).zip(lessons.remove(&ply)) {
            let (legal, started) = (game.position().legal_moves(), Instant::now());
            let appraisal = model.appraise(scout, &game);
            let forecast = appraisal.forecast(turn.situation);
            let (ours, time) = (forecast.chances(), forecast.thinking_time());
            sums.times.extend(time.map(|time| time.quantile(0.5)).zip(turn.seconds).filter(|_| groups[0] == COUNTED));
            (sums.spent, sums.positions) = (sums.spent + started.elapsed(), sums.positions + 1);
            let played = legal.iter().position(|&it| it == turn.played).expect("a game's moves are legal");

            let best = (groups[0] != COUNTED).then(|| scout.best(&game, ENGINE_NODES, &Control::default())).flatten();
            for group in &groups {
                let scores = sums.scores.entry(group).or_default();
                scores[0].add(&ours, played);
                scores[1].add(&taught, played);
                best.inspect(|best| {
                    scores[2].add(&legal.iter().map(|&it| f32::from(it == best.0)).collect::<Vec<_>>(), played)
                });
            }
            for (index, &chance) in ours.iter().enumerate().filter(|_| groups[0] == COUNTED) {
                let tenth = &mut sums.tenths[(10.0 * chance).round() as usize];
                *tenth = [tenth[0] + 1.0, tenth[1] + f64::from(chance), tenth[2] + f64::from(index == played)];
            }
        }
        game.play(turn.played);
    }
    sums
}

impl Sums {
    fn add(&mut self, other: Sums) {
        for (group, scores) in other.scores {
            self.scores.entry(group).or_default().iter_mut().zip(scores).for_each(|(sum, score)| *sum += score);
        }
        self.tenths.as_flattened_mut().iter_mut().zip(other.tenths.as_flattened()).for_each(|(sum, part)| *sum += part);
        self.times.extend(other.times);
        (self.spent, self.positions) = (self.spent + other.spent, self.positions + other.positions);
    }
}
