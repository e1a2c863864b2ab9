//! Has the model of people play at beginners' levels, and mines its games for the starter set.

use anyhow::{Context as _, Result};
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_jobs::Flow;
use zeitnot_people::{Model, Pool, Scout, Situation, Speed};
use zeitnot_players::Player;
use zeitnot_puzzles::{Filter, Heading, Limit, Theme};
use zeitnot_rules::{Bitboard, Fen, Game, Position, Role, Variant};
use zeitnot_workflows::puzzles::mine;
use zeitnot_workflows::{Analyst, Context, Source};

/// In blitz on Lichess.
const RATINGS: std::ops::Range<u32> = 600..1300;
const MOST_PLIES: usize = 140;
/// In centipawns. A game that is so far gone is left at each ply by this chance, since it holds little but mates.
const DECIDED: (i32, f64) = (1000, 0.08);
/// The plies that are played before the pieces are taken off for an ending.
const PLIES_TO_AN_ENDING: usize = 36;
const MINING: Limit = Limit { depth: None, nodes: Some(30_000), milliseconds: None };
/// A little over the beginners' own, since the rating of a candidate can still change.
const MOST_RATING: u32 = 1050;

/// Print candidates for the starter set, mined from games that the model of people plays at beginners' levels
#[derive(clap::Args)]
pub struct Args {
    /// The seed of the first game
    #[arg(long, default_value_t = 0)]
    first: u64,
    #[arg(long, default_value_t = 300)]
    games: u64,
    /// Keep only puzzles with one of these themes, which saves checking the common kinds
    #[arg(long, value_delimiter = ',', value_name = "NAME")]
    themes: Vec<String>,
    /// Play pawn endings, which few whole games reach
    #[arg(long)]
    endings: bool,
    /// Mine as `zeitnot puzzles mine` does by default, for puzzles that decide the game, at any rating
    #[arg(long, conflicts_with = "themes")]
    decisive: bool,
}

pub fn run(args: Args) -> Result<()> {
    let (context, mut text) = (Context::default(), String::new());
    let keep = |_: &u64, game: Option<Game>| {
        text.extend(game.map(|game| PgnGame::from_game(&game).to_string()));
        Ok(Flow::Continue)
    };
    let seeds = args.first..args.first + args.games;
    context.each(seeds, Scout::default, |scout, &seed, _| game(scout, seed, args.endings), keep)?;

    let any: Vec<_> = args.themes.iter().map(|name| Theme::named(name)).collect();
    let filter = Filter { themes: Vec::from_iter((!any.is_empty()).then_some(any)), ratings: Some(0..=MOST_RATING) };
    let request = mine::Request {
        sources: vec![Source::Text { name: "games".into(), text }],
        analyst: Analyst::new(Player::builtin().with("Hash", 2)),
        limit: MINING,
        player: None,
        basics: (!args.decisive).then_some(filter),
        count: None,
    };
    let mut found = 0;
    let mined = mine::run(&request, &context, |puzzle| {
        found += 1;
        print!("{}", puzzle.to_pgn(&Heading::default(), found));
        Ok(())
    });
    mined.map(drop).context("mining")
}

fn game(scout: &mut Scout, seed: u64, is_ending: bool) -> Option<Game> {
    let (mut rng, start) = (ChaCha8Rng::seed_from_u64(seed), Position::start(Variant::Chess));
    if !is_ending {
        return Some(play(scout, &mut rng, start, MOST_PLIES));
    }
    let middle = play(scout, &mut rng, start, PLIES_TO_AN_ENDING);
    let (mut board, turn) = (middle.position().board().clone(), middle.position().turn());
    let files =
        (0..8).filter(|_| rng.random_bool(0.55)).fold(Bitboard::EMPTY, |files, file| files | Bitboard::file(file));
    for square in board.occupied() & !(board.by_role(Role::King) | (board.by_role(Role::Pawn) & files)) {
        board.set(square, None);
    }
    let ending = Fen::from_board(board, turn).to_position(Variant::Chess).ok()?.0;
    Some(play(scout, &mut rng, ending, MOST_PLIES))
}

fn play(scout: &mut Scout, rng: &mut ChaCha8Rng, start: Position, plies: usize) -> Game {
    let (mut game, players) =
        (Game::new(start), Situation::among(Pool::Lichess, Speed::Blitz, rng.random_range(RATINGS)));
    while game.moves().len() < plies && game.verdict().is_none() {
        let appraisal = Model::shipped().appraise(scout, &game);
        let (forecast, mut lot) = (appraisal.forecast(players), rng.random::<f32>());
        if forecast.impression.lead().abs() >= DECIDED.0 && rng.random_bool(DECIDED.1) {
            break;
        }
        let chosen = forecast.chances().iter().position(|chance| {
            lot -= chance;
            lot <= 0.0
        });
        game.play(game.position().legal_moves()[chosen.unwrap_or(0)]);
    }
    game
}
