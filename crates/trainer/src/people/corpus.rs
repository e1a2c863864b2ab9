//! The games that the model learns from, in an order of which any first part is a fair sample.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use rand::{Rng, SeedableRng};
use zeitnot_analysis::fairplay::guess_pool;
use zeitnot_analysis::predict::{Turn, turns};
use zeitnot_formats::Input;
use zeitnot_formats::pgn::{PgnGame, Reader};
use zeitnot_jobs::job_seed;
use zeitnot_people::{Situation, Speed};
use zeitnot_rules::{Color, Game, Position, Variant};

/// A few accounts play in most of the online games. Nobody counts for more games than this.
const MOST_GAMES_EACH: f32 = 60.0;
/// One player in so many is kept out of the training, to measure it.
const HELD_OUT: u64 = 25;

pub struct Record {
    pub turns: Vec<Turn>,
    /// That of the side to move when the game ended.
    pub last: Situation,
    pub pgn: PgnGame,
    /// By colour: how much the player's moves count, from 0 to 1.
    weights: [f32; 2],
    is_held_out: [bool; 2],
}

impl Record {
    /// How much the model may learn from that ply's move.
    pub fn weight(&self, ply: usize) -> f32 {
        if self.is_held_out[ply % 2] { 0.0 } else { self.weights[ply % 2] }
    }

    /// Whether that ply's move is one by which to measure the model.
    pub fn is_held_out(&self, ply: usize) -> bool {
        self.is_held_out[ply % 2] && self.weights[ply % 2] > 0.2
    }

    /// There are few of these, and nothing else shows how long thoughts are spread.
    pub fn is_slow_with_clocks(&self) -> bool {
        self.last.clocks.is_some() && self.last.speed >= Speed::Rapid
    }

    pub fn game_to(&self, plies: usize) -> Game {
        let mut game = Game::new(self.pgn.start().clone());
        self.turns[..plies].iter().for_each(|turn| game.play(turn.played));
        game
    }
}

/// So many of the games in the folder's `people`. None is also in its `games`, which are kept for testing.
pub fn read(data: &Path, count: usize) -> Result<Vec<Record>> {
    let moves = |pgn: &PgnGame| pgn.plies().map_while(|ply| ply.played).collect::<Vec<_>>();
    let kept_out: HashSet<_> = games_in(&data.join("games"))?.iter().map(moves).collect();
    let (mut games, start) = (games_in(&data.join("people"))?, Position::start(Variant::Chess));
    games.retain(|pgn| *pgn.start() == start && pgn.plies().nth(1).is_some() && !kept_out.contains(&moves(pgn)));
    let name = |pgn: &PgnGame, side| pgn.tags.player(side).unwrap_or_default().to_owned();
    let mut counts = HashMap::<String, f32>::new();
    for name in games.iter().flat_map(|pgn| Color::ALL.map(|side| name(pgn, side))) {
        *counts.entry(name).or_default() += 1.0;
    }
    let mut rng = rand_chacha::ChaCha8Rng::seed_from_u64(0);
    let mut games: Vec<_> = games.into_iter().map(|pgn| (rng.random::<f32>() / eagerness(&pgn), pgn)).collect();
    games.sort_by(|a, b| a.0.total_cmp(&b.0));
    let record = |(_, pgn): (f32, PgnGame)| {
        let (turns, last) = turns(&pgn, None);
        let weight =
            |side| pgn.tags.rating(side).map_or(0.0, |_| (MOST_GAMES_EACH / counts[&name(&pgn, side)]).min(1.0));
        let lot = |side| name(&pgn, side).bytes().fold(0, |seed, byte| job_seed(seed, byte.into()));
        let (weights, is_held_out) =
            (Color::ALL.map(weight), Color::ALL.map(|side| lot(side).is_multiple_of(HELD_OUT)));
        Record { turns, last, pgn, weights, is_held_out }
    };
    Ok(games.into_iter().take(count).map(record).collect())
}

/// Bullet would be most of the games and says least about the rest, and games at a board have no clocks.
fn eagerness(pgn: &PgnGame) -> f32 {
    match guess_pool(pgn).split_once('-').unwrap_or_default() {
        (_, "bullet") => 0.2,
        ("lichess" | "chesscom", _) => 1.0,
        _ => 0.45,
    }
}

fn games_in(folder: &Path) -> Result<Vec<PgnGame>> {
    let entries = std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let mut files: Vec<PathBuf> = entries.map(|entry| Ok(entry?.path())).collect::<Result<_>>()?;
    files.retain(|file| file.file_name().is_some_and(|name| name.to_string_lossy().contains(".pgn")));
    files.sort();
    let mut games = Vec::new();
    for file in files {
        games.extend(Reader::new(Input::open(&file)?, drop).flatten());
    }
    Ok(games)
}
