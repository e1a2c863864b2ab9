//! The games that the baselines are fitted on: whole players, drawn at random from each file.

use std::collections::BTreeMap;

use anyhow::Result;
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;
use zeitnot_analysis::fairplay::guess_pool;
use zeitnot_analysis::names::name_key;
use zeitnot_analysis::scoring::Subject;
use zeitnot_formats::pgn::PgnGame;
use zeitnot_rules::Color;

use crate::corpus::Corpus;

pub const FOLDS: usize = 5;
pub const CLASSICAL: &str = "otb-classical";
/// More of one player's games would say less than another player's.
const MOST_GAMES_EACH: usize = 10;

/// The pool, the file, the fewest games that a player must have there, and about how many sides to take.
/// Players with several games show how much people differ; the other files span the ratings.
const SOURCES: [(&str, &str, usize, f64); 10] = [
    (CLASSICAL, "over-the-board-by-rating.pgn", 1, 1920.0),
    (CLASSICAL, "twic1209.pgn", 6, 720.0),
    ("otb-blitz", "world-blitz-2015.pgn", 10, 360.0),
    ("otb-blitz", "twic1209.pgn", 1, 240.0),
    ("online-blitz", "titled-tuesday.pgn", 5, 1020.0),
    ("lichess-blitz", "lichess-2300-up.pgn", 5, 840.0),
    ("lichess-blitz", "lichess-all-ratings.pgn", 1, 660.0),
    ("lichess-rapid", "lichess-2300-up.pgn", 1, 180.0),
    ("lichess-rapid", "lichess-all-ratings.pgn", 1, 180.0),
    ("lichess-bullet", "lichess-all-ratings.pgn", 1, 360.0),
];

/// One side of a game.
#[derive(Clone)]
pub struct Side {
    /// As a key.
    pub player: String,
    pub rating: u32,
    /// All of a player's games are in one fold.
    pub fold: usize,
    pub subject: Subject,
}

pub fn read(corpus: &Corpus, scale: f64) -> Result<BTreeMap<&'static str, Vec<Side>>> {
    let mut pools = BTreeMap::<_, Vec<Side>>::new();
    for (pool, file, fewest, wanted) in SOURCES {
        let mut players: Vec<_> = players_in(&corpus.read(file)?, pool).into_values().collect();
        players.retain(|games| games.len() >= fewest);
        players.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
        let sides = players.into_iter().flat_map(|games| games.into_iter().take(MOST_GAMES_EACH));
        pools.entry(pool).or_default().extend(sides.take((wanted * scale) as usize));
    }
    for sides in pools.values_mut() {
        let mut folds = BTreeMap::new();
        for side in sides {
            let next = folds.len() % FOLDS;
            side.fold = *folds.entry(side.player.clone()).or_insert(next);
        }
    }
    Ok(pools)
}

fn players_in(games: &[PgnGame], pool: &str) -> BTreeMap<String, Vec<Side>> {
    let mut players = BTreeMap::<_, Vec<Side>>::new();
    for pgn in games {
        if guess_pool(pgn) != pool || !pgn.start().variant().is_standard() {
            continue;
        }
        for color in Color::ALL {
            let Some((name, rating)) = pgn.tags.player(color).zip(pgn.tags.rating(color)) else { continue };
            let (player, subject) = (name_key(name), Subject { side: Some(color), ..Subject::of(pgn) });
            players.entry(player.clone()).or_default().push(Side { player, rating, fold: 0, subject });
        }
    }
    players
}
