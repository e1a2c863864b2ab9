//! `cargo xtask people`: whole games of the levels beside those of people, for docs/methods/people.md.

pub mod bands;
mod games;
mod mates;

use anyhow::Result;
use zeitnot_arena::{GameRecord, Referee, Terms};
use zeitnot_jobs::{Job, job_seed};
use zeitnot_people::Pool;
use zeitnot_players::Player;
use zeitnot_protocol::Engine;
use zeitnot_rules::{BareUnit, Color, Game, Position, TimeControl, Variant};
use zeitnot_stats::{Ratio, Z_95};
use zeitnot_workflows::Context;

use crate::cache::search_each;
use crate::corpus::Corpus;
use crate::markdown::{headings, row};

const STEP: u32 = 200;

/// Measure how like people the levels play
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    corpus: Corpus,
    /// The games that each figure rests on
    #[arg(long, default_value_t = 200)]
    games: usize,
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[command(subcommand)]
    question: Question,
}

#[derive(clap::Subcommand)]
enum Question {
    /// Openings, lengths, losses, endings and clocks, beside real games of the same rating and clock
    Games(games::Args),
    /// Each level against the one 200 below
    Ladder {
        /// Such as 180+2 [default: none, which is played as a slow game]
        #[arg(long)]
        clock: Option<String>,
        #[arg(long, value_delimiter = ',', default_value = "1000,1200,1400,1600,1800,2000,2200,2400,2600,2800")]
        ratings: Vec<u32>,
    },
    /// How often a lone queen or rook wins, from the positions and clocks that people had
    Mates,
}

pub fn run(args: Args) -> Result<()> {
    match &args.question {
        Question::Games(own) => games::compare(&args, own),
        Question::Ladder { clock, ratings } => ladder(&args, clock.as_deref(), ratings),
        Question::Mates => mates::compare(&args),
    }
}

impl Args {
    /// For work that depends on how the levels play.
    fn context(&self, name: &str) -> Context {
        self.corpus.cache.context(&format!(
            "people-{}/{name}-{}-{}",
            &zeitnot_people::SIGNATURE[..12],
            self.games,
            self.seed
        ))
    }

    /// White is the first of the engines.
    fn play(
        &self,
        engines: [&mut Box<dyn Engine>; 2],
        opening: &Game,
        terms: [&Terms; 2],
        job: &Job<'_>,
        row: u32,
    ) -> Result<GameRecord> {
        let [white, black] = engines;
        // Each row of a table has its own luck.
        let seed = job.seed(job_seed(self.seed, row.into()));
        for (engine, side) in [(&mut *white, 0), (&mut *black, 1)] {
            engine.set_option("Seed", &(job_seed(seed, side) % i32::MAX as u64 + 1).to_string())?;
        }
        let seat = |engine, terms| zeitnot_arena::Player { engine, terms };
        Ok(Referee::default().play(opening, seat(&mut **white, terms[0]), seat(&mut **black, terms[1])))
    }
}

fn level(pool: Pool, rating: u32) -> Player {
    Player::builtin().with("Hash", 1).at_level(rating).with("Rating Pool", pool.name())
}

fn terms(clock: Option<&str>) -> Result<Terms> {
    let clock = clock.map(|clock| TimeControl::parse(clock, BareUnit::Seconds)).transpose()?;
    Ok(Terms { clock, ..Terms::default() })
}

fn start() -> Game {
    Game::new(Position::start(Variant::Chess))
}

fn ladder(args: &Args, clock: Option<&str>, ratings: &[u32]) -> Result<()> {
    let terms = &terms(clock)?;
    headings(&["Level", "Wins, draws, losses", "Score"]);
    for &rating in ratings {
        let sides: Vec<_> = Color::ALL.into_iter().cycle().take(args.games).collect();
        let players = [rating, rating - STEP].map(|rating| level(Pool::Fide, rating));
        let context = args.context(&format!("ladder-{rating}-{}", clock.unwrap_or("slow")));
        let points = search_each(&sides, &players, &context, |engines, &side, job| {
            let order = side.pick([0, 1], [1, 0]);
            Ok(args.play(engines.get_disjoint_mut(order)?, &start(), [terms; 2], job, rating)?.outcome.points_for(side))
        })?;
        let counts = [1.0, 0.5, 0.0].map(|result| points.iter().filter(|&&it| it == result).count().to_string());
        row(&[
            rating.to_string(),
            counts.join(", "),
            mean_with_reach(points.iter().map(|points| (100.0 * points, 1.0))),
        ]);
    }
    Ok(())
}

/// Of groups that each have a sum and a count, with half the 95% interval.
fn mean_with_reach(groups: impl Iterator<Item = (f64, f64)>) -> String {
    let mut ratio = Ratio::default();
    groups.for_each(|(sum, count)| ratio.add_group(sum, count));
    ratio.estimate().map_or_else(String::new, |(value, error)| format!("{value:.1} ± {:.1}", Z_95 * error))
}
