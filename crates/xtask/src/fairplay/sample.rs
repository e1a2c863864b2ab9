//! The games that the baselines are fitted on: players drawn at random from each file, with several games each.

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

use crate::corpus::{Corpus, read_games};

pub const FOLDS: usize = 5;
pub const CLASSICAL: &str = "otb-classical";
/// Shorter games have next to no move that counts.
const FEWEST_PLIES: usize = 30;

/// A pool, the games of each player, and how many such players to take.
type Draw = (&'static str, usize, f64);

/// Players with several games show how much people differ, and the others span the ratings.
const SOURCES: [(&str, &[Draw]); 9] = [
    ("games/twic1209.pgn", &[(CLASSICAL, 8, 130.0), (CLASSICAL, 3, 400.0), ("otb-blitz", 3, 30.0)]),
    ("games/over-the-board-by-rating.pgn", &[(CLASSICAL, 3, 110.0), (CLASSICAL, 1, 400.0)]),
    ("games/world-blitz-2015.pgn", &[("otb-blitz", 9, 15.0), ("otb-blitz", 3, 85.0)]),
    ("games/titled-tuesday.pgn", &[("online-blitz", 9, 15.0), ("online-blitz", 3, 115.0)]),
    ("games/lichess-2300-up.pgn", &[("lichess-blitz", 3, 80.0), ("lichess-rapid", 3, 30.0)]),
    (
        "games/lichess-all-ratings.pgn",
        &[("lichess-blitz", 1, 200.0), ("lichess-rapid", 1, 200.0), ("lichess-bullet", 1, 80.0)],
    ),
    ("people/board-rapid.pgn.zst", &[("otb-rapid", 9, 15.0), ("otb-rapid", 3, 125.0)]),
    (
        "people/lichess-clocks.pgn.zst",
        &[
            ("lichess-blitz", 4, 70.0),
            ("lichess-rapid", 3, 10.0),
            ("lichess-bullet", 4, 90.0),
            ("lichess-classical", 3, 90.0),
        ],
    ),
    (
        "people/chesscom-clocks.pgn.zst",
        &[
            ("chesscom-blitz", 9, 15.0),
            ("chesscom-blitz", 3, 150.0),
            ("chesscom-blitz", 1, 80.0),
            ("chesscom-bullet", 4, 100.0),
            ("chesscom-rapid", 3, 40.0),
            ("chesscom-rapid", 1, 250.0),
        ],
    ),
];

/// One side of a game.
#[derive(Clone)]
pub struct Side {
    /// As a key.
    pub player: String,
    pub rating: u32,
    /// All of a player's games are in one fold.
    pub fold: usize,
    pub pgn: PgnGame,
    pub subject: Subject,
}

impl Side {
    /// None without a name and a rating.
    pub fn of(pgn: &PgnGame, colour: Color) -> Option<Side> {
        let (player, rating) = (name_key(pgn.tags.player(colour)?), pgn.tags.rating(colour)?);
        Some(Side {
            player,
            rating,
            fold: 0,
            pgn: pgn.clone(),
            subject: Subject { side: Some(colour), ..Subject::of(pgn) },
        })
    }
}

pub fn read(corpus: &Corpus, scale: f64) -> Result<BTreeMap<&'static str, Vec<Side>>> {
    let (mut pools, mut folds) = (BTreeMap::<_, Vec<Side>>::new(), BTreeMap::new());
    for (file, draws) in SOURCES {
        let games = read_games(&corpus.data.join(file))?;
        let seats = seats_in(&games);
        for &(pool, each, wanted) in draws {
            let mut players: Vec<_> =
                seats.iter().filter(|(key, seats)| key.0 == pool && seats.len() >= each).collect();
            players.shuffle(&mut ChaCha8Rng::seed_from_u64(0));
            players.retain(|(key, _)| !folds.contains_key(*key));
            for (key, seats) in players.into_iter().take((wanted * scale) as usize) {
                let fold = folds.len() % FOLDS;
                folds.insert(key.clone(), fold);
                let sides = seats[..each].iter().filter_map(|&(pgn, colour)| Side::of(pgn, colour));
                pools.entry(pool).or_default().extend(sides.map(|side| Side { fold, ..side }));
            }
        }
    }
    Ok(pools)
}

/// By pool and player.
fn seats_in(games: &[PgnGame]) -> BTreeMap<(String, String), Vec<(&PgnGame, Color)>> {
    let mut seats = BTreeMap::<_, Vec<_>>::new();
    for pgn in games.iter().filter(|pgn| pgn.start().variant().is_standard() && pgn.plies().count() >= FEWEST_PLIES) {
        for colour in Color::ALL {
            if let Some(name) = pgn.tags.rating(colour).and(pgn.tags.player(colour)) {
                seats.entry((guess_pool(pgn), name_key(name))).or_default().push((pgn, colour));
            }
        }
    }
    seats
}
