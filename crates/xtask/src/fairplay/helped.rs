//! Games in which a player takes some of an engine's moves: real ones with moves replaced, and simulated ones played on.

use anyhow::{Context as _, Result};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::{Deserialize, Serialize};
use zeitnot_analysis::accuracy::win_percent;
use zeitnot_analysis::fairplay::{DEFAULT_LIMIT, Dilemma};
use zeitnot_analysis::predict::turns;
use zeitnot_analysis::scoring::{BOOK_PLIES, score_substitutes};
use zeitnot_arena::{Player as Seated, Referee, Terms};
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader};
use zeitnot_jobs::job_seed;
use zeitnot_people::{Model, Pool, Scout, Situation, Speed};
use zeitnot_players::Player;
use zeitnot_protocol::{Control, Engine, Limits};
use zeitnot_rules::{Color, Game, Move, Position, Variant};

use super::sample::Side;
use crate::cache::{Cache, search_each};
use crate::steered::{Steered, decide};

pub const RATING: u32 = 1800;
/// One who does not know how the game will go on asks for help once so much is at stake.
const HIGH_STAKE: f32 = 6.0;
/// For the move that a player means to make.
const CHECK_NODES: u64 = 20_000;

/// An engine whose moves a player takes.
pub struct Helping {
    pub player: Player,
    pub nodes: u64,
}

#[derive(Clone, Copy)]
pub enum Help {
    /// On that share of the moves, at random.
    Share(f64),
    /// On so many moves of each game, where most is at stake.
    Stakes(usize),
    /// On so many moves of each game, where the player's own would lose most.
    Errors(usize),
}

/// A real player's position, with the helper's move in place of theirs.
#[derive(Serialize, Deserialize)]
pub struct Replaced {
    pub dilemma: Dilemma,
    pub stake: f32,
}

/// The winning chances, from 0 to 100, that a player of [`RATING`] is to be expected to lose by the next move.
fn stake(scout: &mut Scout, game: &Game) -> f32 {
    const DEPTH: u32 = 5;
    const LEAST_CHANCE: f32 = 0.01;
    let situation = Situation::among(Pool::Fide, Speed::Classical, RATING);
    let chances = Model::shipped().appraise(scout, game).forecast(situation).chances();
    let legal = game.position().legal_moves();
    let likely = legal.into_iter().zip(chances).filter(|it| it.1 >= LEAST_CHANCE);
    let wins: Vec<_> = scout.survey(game, |survey| {
        likely.map(|(one, chance)| (win_percent(survey.see(Some(one), DEPTH).score) as f32, chance)).collect()
    });
    let most = wins.iter().map(|it| it.0).fold(0.0, f32::max);
    wins.iter().map(|(win, chance)| chance * (most - win)).sum()
}

/// The winning chances that a move loses.
fn error(scout: &mut Scout, game: &Game, meant: Move) -> f32 {
    let control = &Control::default();
    let (best, depth) = scout.best(game, CHECK_NODES, control).unwrap_or((meant, 1));
    scout.survey_within(game, CHECK_NODES, control, |survey| {
        let [best, meant] = [best, meant].map(|one| win_percent(survey.see(Some(one), depth).score) as f32);
        best - meant
    })
}

/// `name` must tell these sides from any others.
pub fn replaced(cache: &Cache, name: &str, helper: &Helping, sides: &[&Side]) -> Result<Vec<Vec<Replaced>>> {
    let context = cache.context(&format!("replaced-{name}-{}-{}", sides.len(), helper.nodes));
    search_each(sides, &[Player::builtin(), helper.player.clone()], &context, |engines, side, _| {
        let ([judge, engine], mut scout, mut stakes) = (engines, Scout::default(), Vec::new()) else {
            unreachable!("there are two players")
        };
        engine.new_game(Variant::Chess)?;
        let analysis = score_substitutes(&mut **judge, &side.subject, DEFAULT_LIMIT, &mut |game, played| {
            stakes.push(stake(&mut scout, game));
            Ok(decide(&mut **engine, game, &Limits::nodes(helper.nodes))?.best.unwrap_or(played))
        })?;
        let dilemmas = Dilemma::all_of(&side.subject, &analysis, &turns(&side.pgn, None).0, &mut scout);
        let dilemmas = dilemmas.context("some moves were not scored")?;
        Ok(dilemmas.into_iter().zip(stakes).map(|(dilemma, stake)| Replaced { dilemma, stake }).collect())
    })
}

/// Whole games between two levels, of which one is helped once the opening is over. Both are entered with
/// [`RATING`]. Each game comes with the moves that were taken.
pub fn played_on(
    cache: &Cache,
    name: &str,
    helper: &Helping,
    help: Help,
    level: u32,
    games: u64,
) -> Result<Vec<(Side, usize)>> {
    let (numbers, colour): (Vec<_>, _) = ((0..games).collect(), |number: u64| Color::ALL[number as usize % 2]);
    let context = cache.context(&format!("played-{name}-{games}-{}", helper.nodes));
    let run = name.bytes().fold(0, |seed, byte| job_seed(seed, byte.into()));
    let played = search_each(&numbers, std::slice::from_ref(&helper.player), &context, |engines, &number, job| {
        let seed = job.seed(run);
        let start = |seat| {
            let seed = job_seed(seed, seat) % i32::MAX as u64 + 1;
            Player::builtin().with("Hash", 1).at_level(level).with("Seed", seed).start()
        };
        let (mut rng, mut scout, mut taken) = (ChaCha8Rng::seed_from_u64(seed), Scout::default(), 0);
        engines[0].new_game(Variant::Chess)?;
        let steer = |own: &mut dyn Engine, game: &Game, limits: &Limits| {
            let meant = decide(own, game, limits)?;
            let asks = game.moves().len() >= BOOK_PLIES
                && match help {
                    Help::Share(share) => rng.random_bool(share),
                    Help::Stakes(most) => taken < most && stake(&mut scout, game) >= HIGH_STAKE,
                    Help::Errors(most) => {
                        taken < most && meant.best.is_some_and(|meant| error(&mut scout, game, meant) >= HIGH_STAKE)
                    }
                };
            taken += usize::from(asks);
            if asks { decide(&mut *engines[0], game, &Limits::nodes(helper.nodes)) } else { Ok(meant) }
        };
        let (mut helped, mut opponent) = (Steered { engine: start(0)?, steer }, start(1)?);
        let terms = &Terms { nodes: Some(helper.nodes), ..Terms::default() };
        let mut seats = [Seated { engine: &mut helped, terms }, Seated { engine: &mut *opponent, terms }];
        seats.rotate_left(colour(number).index());
        let [white, black] = seats;
        let record = Referee::default().play(&Game::new(Position::start(Variant::Chess)), white, black);
        let mut pgn = PgnGame::from_game(&record.game);
        for side in Color::ALL {
            pgn.tags.set(&side.to_string(), if side == colour(number) { "Helped" } else { "Opponent" });
            pgn.tags.set(&format!("{side}Elo"), RATING);
        }
        pgn.tags.set_outcome(Some(record.outcome));
        Ok((pgn.to_string(), taken))
    })?;
    let side = |((text, taken), number): ((String, usize), u64)| {
        let pgn = Reader::new(Input::from_text(name, text), drop).next()?.ok()?;
        Some((Side::of(&pgn, colour(number))?, taken))
    };
    played.into_iter().zip(numbers).map(side).collect::<Option<_>>().context("the journal is damaged")
}
