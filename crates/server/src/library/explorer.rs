//! What the library's games played in a position.

use std::sync::Arc;

use rand::seq::IndexedRandom;
use serde::{Deserialize, Serialize};
use ts_rs::TS;
use zeitnot_coach::find::{self, Explorer, Tally};
use zeitnot_lookup::book::OPENING_PLIES;
use zeitnot_rules::{Game, Move, Position};

use super::filter::{Counting, Filter};
use super::search::{GameRow, rows};
use crate::app::App;
use crate::board::{GameSoFar, san, uci};
use crate::error::Result;

#[derive(Deserialize, TS)]
pub struct Exploring {
    game: GameSoFar,
    /// Its own `position` is not used.
    filter: Filter,
}

#[derive(Serialize, TS)]
pub struct Explored {
    /// With the games that ended there.
    total: TallyView,
    /// The most played first.
    moves: Vec<ExploredMove>,
    /// The latest few.
    games: Vec<GameRow>,
}

#[derive(Serialize, TS)]
struct ExploredMove {
    uci: String,
    san: String,
    /// After the move.
    fen: String,
    #[serde(flatten)]
    tally: TallyView,
}

#[derive(Serialize, TS)]
struct TallyView {
    games: u64,
    /// White's wins, draws and Black's wins.
    results: [u32; 3],
    /// Both of the side to move.
    score: Option<f64>,
    mean_rating: Option<u64>,
    last_date: Option<String>,
}

impl TallyView {
    fn new(tally: &Tally, position: &Position) -> TallyView {
        TallyView {
            games: tally.games,
            results: [tally.results.white_wins, tally.results.draws, tally.results.black_wins],
            score: tally.score(position.turn()),
            mean_rating: tally.mean_rating(),
            last_date: tally.last_date.map(|date| date.to_string().replace(".??", "")),
        }
    }
}

fn explorer(app: &App, filter: &Filter, position: &Position) -> Result<Explorer> {
    let (criteria, mut explorer) =
        (find::Filter { position: Some(position.clone()), ..filter.criteria()? }, Explorer::new(position));
    filter.find(app, &criteria, Counting::Games, |hit| explorer.add(&hit)).map(|()| explorer)
}

pub fn explore(app: &Arc<App>, Exploring { game, filter }: Exploring) -> Result<Explored> {
    let game = game.game()?;
    let (position, explorer) = (game.position(), explorer(app, &filter, game.position())?);
    let view = |(played, tally)| ExploredMove {
        uci: uci(played, position),
        san: san(played, position),
        fen: position.after(played).to_string(),
        tally: TallyView::new(&tally, position),
    };
    let moves = explorer.moves().into_iter().map(view).collect();
    Ok(Explored { total: TallyView::new(&explorer.total, position), moves, games: rows(app, explorer.latest())? })
}

/// One of the moves that a player has made in this position of the opening, drawn by how often they did.
pub fn habit(app: &App, player: &str, game: &Game) -> Result<Option<Move>> {
    if game.moves().len() >= OPENING_PLIES || game.occurrences() > 1 {
        return Ok(None);
    }
    let filter =
        Filter { player: Some(player.to_owned()), colour: Some(game.position().turn().into()), ..Filter::default() };
    let moves = explorer(app, &filter, game.position())?.moves();
    Ok(moves.choose_weighted(&mut rand::rng(), |(_, tally)| tally.games).ok().map(|(played, _)| *played))
}
