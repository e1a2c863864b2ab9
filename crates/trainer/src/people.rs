//! Trains the model of people on games that people played.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use rand::seq::SliceRandom;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_analysis::predict::{Turn, turns};
use zeitnot_formats::Input;
use zeitnot_formats::pgn::Reader;
use zeitnot_jobs::{Flow, Options, Progress, job_seed};
use zeitnot_people::{Glance, Model, Scene, Speed, glance};
use zeitnot_rules::{Color, Game, Position, Variant};
use zeitnot_workflows::predict::glancer;
use zeitnot_workflows::{Unfinished, journal};

/// A few accounts play in most of the online games, and must count as no more than anyone else.
const MOST_GAMES_EACH: u32 = 12;
/// Bullet would be most of the games, and says least about the rest.
const SHARE_OF_BULLET: f64 = 0.25;
/// One player in so many is kept out of the training, to measure it.
const HELD_OUT: u64 = 25;

/// Train the model of people
#[derive(clap::Args)]
pub struct Args {
    /// Games with ratings, as PGN
    #[arg(required = true)]
    games: Vec<PathBuf>,
    /// How many sides of games to learn from. A larger number holds every smaller one.
    #[arg(long)]
    sides: usize,
    /// Keeps the engine's glances, so that a run resumes, and a later one with more sides goes on from them
    #[arg(long, value_name = "DIR")]
    journal: PathBuf,
    #[arg(long, default_value_t = 2)]
    passes: usize,
    #[arg(long, default_value_t = 1.0)]
    rate: f32,
    #[arg(long)]
    out: PathBuf,
}

/// One player's part in a game.
struct Side {
    turns: Vec<Turn>,
    color: Color,
    is_held_out: bool,
}

struct Example {
    scene: Scene,
    glances: Vec<Glance>,
    chosen: usize,
    seconds: Option<f32>,
}

impl Side {
    /// Shows the game before each of the player's moves.
    fn walk(&self, mut visit: impl FnMut(&Game, &Turn) -> Result<()>) -> Result<()> {
        let mut game = Game::new(Position::start(Variant::Chess));
        for turn in &self.turns {
            if game.position().turn() == self.color {
                visit(&game, turn)?;
            }
            game.play(turn.played);
        }
        Ok(())
    }
}

pub fn run(args: &Args) -> Result<()> {
    let mut rng = ChaCha8Rng::seed_from_u64(0);
    let mut sides = read_sides(&args.games, &mut rng)?;
    ensure!(sides.len() >= args.sides, "there are only {} sides", sides.len());
    let settings = (&args.games, sides.len(), zeitnot_engine::SIGNATURE);
    sides.truncate(args.sides);
    let options = Options { journal: Some(args.journal.clone()), progress: Progress::with_bar(), ..Options::default() };
    let [mut training, mut held_out] = [Vec::new(), Vec::new()];
    let outcome = journal::open(options, "people", &settings, || Ok(Default::default()))?.run(
        0..sides.len() as u64,
        || anyhow::Ok(glancer().start()?),
        |engine, job| {
            let mut all = Vec::new();
            engine.new_game(Variant::Chess)?;
            sides[job.number() as usize].walk(|game, _| Ok(glance(&mut **engine, game).map(|it| all.push(it))?))?;
            Ok(all)
        },
        |done| {
            let (side, mut all) = (&sides[done.job as usize], done.result.into_iter());
            let examples = if side.is_held_out { &mut held_out } else { &mut training };
            side.walk(|game, &Turn { situation, played, seconds, .. }| {
                let chosen = game.position().legal_moves().iter().position(|&legal| legal == played);
                let scene = Scene::new(game, situation);
                examples.extend(all.next().zip(chosen).map(|(glances, chosen)| Example {
                    scene,
                    glances,
                    chosen,
                    seconds,
                }));
                Ok(())
            })?;
            Ok(Flow::Continue)
        },
    )?;
    Unfinished::check(outcome)?;

    let (mut model, steps) = (Model::untrained(&mut rng), args.passes * training.len());
    println!("{} moves to learn from, and {} of other players", training.len(), held_out.len());
    for pass in 0..args.passes {
        training.shuffle(&mut rng);
        for (step, Example { scene, glances, chosen, seconds }) in (pass * training.len()..).zip(&training) {
            model.learn(scene, glances, *chosen, *seconds, args.rate * (1.0 - step as f32 / steps as f32));
        }
        println!("pass {}: {}", pass + 1, measure(&model, &held_out));
    }
    Ok(zeitnot_formats::replace_file(&args.out, model.to_bytes())?)
}

/// In a random order.
fn read_sides(files: &[PathBuf], rng: &mut impl Rng) -> Result<Vec<Side>> {
    let (mut sides, mut taken, start) = (Vec::new(), HashMap::<String, u32>::new(), Position::start(Variant::Chess));
    for file in files {
        for pgn in Reader::new(Input::open(file)?, drop).flatten().filter(|pgn| *pgn.start() == start) {
            let turns = turns(&pgn);
            if turns
                .first()
                .is_none_or(|turn| turn.situation.speed == Speed::Bullet && !rng.random_bool(SHARE_OF_BULLET))
            {
                continue;
            }
            for color in Color::ALL.into_iter().filter(|&color| pgn.tags.rating(color).is_some()) {
                let name = pgn.tags.player(color).unwrap_or_default();
                let games = taken.entry(name.to_owned()).or_default();
                *games += 1;
                if *games <= MOST_GAMES_EACH {
                    let is_held_out =
                        name.bytes().fold(0, |seed, byte| job_seed(seed, byte.into())).is_multiple_of(HELD_OUT);
                    sides.push(Side { turns: turns.clone(), color, is_held_out });
                }
            }
        }
    }
    sides.shuffle(rng);
    Ok(sides)
}

fn measure(model: &Model, examples: &[Example]) -> String {
    let (mut firsts, mut loss) = (0.0, 0.0);
    for Example { scene, glances, chosen, .. } in examples {
        let chances = model.chances(scene, glances);
        firsts += f64::from(chances.iter().all(|&chance| chance <= chances[*chosen]));
        loss -= f64::from(chances[*chosen]).ln();
    }
    let count = examples.len() as f64;
    format!("first choice {:.1}%, log loss {:.3}", 100.0 * firsts / count, loss / count)
}
