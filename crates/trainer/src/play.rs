//! `play`: makes training data from matches of our engine against itself.

use std::fmt::Write;

use anyhow::Result;
use rand::Rng;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;
use zeitnot_arena::tournament::{Entrant, OpeningSettings, Settings};
use zeitnot_arena::{ResignRule, Terms};
use zeitnot_engine::gains_at_least;
use zeitnot_players::Player;
use zeitnot_rules::{Game, Position, Variant};
use zeitnot_workflows::matches::{self, Event, Request};
use zeitnot_workflows::training::Filter;
use zeitnot_workflows::training::sample::Sample;
use zeitnot_workflows::{Context, Unfinished};

use crate::data_files::DataFiles;
use crate::lines::is_quiet;

const FILE_POSITIONS: usize = 50_000;
const MATCH_GAMES: u64 = 50;
const RANDOM_PLIES: std::ops::Range<usize> = 6..16;
/// A game ends at such a lead, or after so many moves.
const DECIDED_CENTIPAWNS: u32 = 1200;
const MOST_MOVES: u32 = 150;

/// Make training data by self-play. Run it again with the same folder to go on from where it stopped
#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = Variant::Chess)]
    variant: Variant,
    /// Nodes for each move
    #[arg(long, default_value_t = 1000, value_parser = clap::value_parser!(u64).range(100..))]
    nodes: u64,
    #[command(flatten)]
    files: DataFiles,
}

pub fn run(args: &Args) -> Result<()> {
    args.files.fill(args.variant, FILE_POSITIONS, |wanted, mut rng| {
        let mut samples = Vec::new();
        while samples.len() < wanted {
            play(args, &mut rng, &mut samples)?;
        }
        Ok(samples)
    })
}

fn play(args: &Args, rng: &mut ChaCha8Rng, samples: &mut Vec<Sample>) -> Result<()> {
    let (file, mut openings) = (tempfile::NamedTempFile::new()?, String::new());
    (0..MATCH_GAMES).try_for_each(|_| writeln!(openings, "{}", opening(args.variant, rng)))?;
    std::fs::write(&file, openings)?;

    let player = Player { options: vec![("Hash".into(), "1".into())], ..Player::builtin() };
    let entrant = Entrant::new("Zeitnot", player, Terms { nodes: Some(args.nodes), ..Terms::default() });
    let mut settings = Settings {
        variant: args.variant,
        openings: Some(OpeningSettings::new(file.path())),
        resign: Some(ResignRule { movecount: 1, score: DECIDED_CENTIPAWNS, twosided: false }),
        max_moves: Some(MOST_MOVES),
        seed: rng.random(),
        ..Settings::new(vec![entrant; 2], MATCH_GAMES)
    };
    (settings.schedule.games, settings.schedule.repeat) = (1, 1);
    let filter = Filter { min_ply: 0, max_score: DECIDED_CENTIPAWNS, keeps_tactics: false };
    let result = matches::play(&Request::new(settings), &Context::default(), |event| {
        if let Event::GameFinished { game, .. } = event {
            let quiet = filter.positions(&game.result).into_iter().filter(|scored| is_quiet(&scored.position));
            samples.extend(quiet.filter_map(|scored| scored.sample()));
        }
        Ok(())
    })?;
    Ok(Unfinished::check(result.outcome?)?)
}

/// Some random moves that give no material away.
fn opening(variant: Variant, rng: &mut ChaCha8Rng) -> Position {
    let mut game = Game::new(Position::start(variant));
    for _ in 0..rng.random_range(RANDOM_PLIES) {
        let position = game.position().clone();
        let mut safe = position.legal_moves().to_vec();
        safe.retain(|&played| gains_at_least(&position, played, 0));
        let Some(&played) = safe.choose(rng) else { break };
        game.play(played);
        if game.verdict().is_some() {
            game.undo();
        }
    }
    game.position().clone()
}
