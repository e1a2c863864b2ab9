//! A player's games one by one, and single moves of them.

use serde::Serialize;
use zeitnot_rules::{Color, Game, Move, Position, San};
use zeitnot_stats::score_from_elo;

use super::evidence::Shown;
use super::{Dilemma, Judged, Points, Seat, Tally};
use crate::names::player_name;
use crate::review::color_name;

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct GameRow {
    pub event: Option<String>,
    pub date: Option<String>,
    pub round: Option<String>,
    #[serde(serialize_with = "color_name")]
    pub colour: Color,
    pub opponent: String,
    pub rating: Option<u32>,
    pub opponent_rating: Option<u32>,
    /// The player's.
    pub points: Option<f64>,
    /// Those of the plain figures.
    pub moves: u64,
    pub cv: Option<f64>,
    pub ae: Option<f64>,
    /// Of this game alone. Only a game of the pool in which the player is compared has one.
    pub z: Option<f64>,
}

/// A move that says much.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Telling {
    /// Its game's place among the player's, from 1.
    pub game: usize,
    /// Such as `23… Nf4`.
    #[serde(rename = "move")]
    pub label: String,
    /// The judge's first choice.
    pub best: String,
    pub fen: String,
    /// In centipawns.
    pub loss: i32,
    /// The share of honest players of that rating who find the move, or for a bad one the best.
    pub found_by: f64,
    /// How many times likelier the move is from an engine than from such a player.
    pub ratio: f64,
    pub seconds: Option<f32>,
    /// The median of such players'.
    pub usual_seconds: Option<f32>,
    #[serde(skip)]
    pub position: Position,
    /// The one played, and the best.
    #[serde(skip)]
    pub moves: [Move; 2],
}

impl GameRow {
    pub(super) fn of(seat: Seat<'_>, judged: &Judged) -> GameRow {
        let (tags, mut tally) = (&seat.pgn.tags, Tally::default());
        tally.add_game(&judged.choices);
        let figures = tally.figures();
        GameRow {
            event: tags.known("Event").map(str::to_owned),
            date: tags.date().map(|date| date.to_string().trim_end_matches(['.', '?']).to_owned()),
            round: tags.known("Round").map(str::to_owned),
            colour: seat.colour,
            opponent: player_name(tags, !seat.colour).to_owned(),
            rating: seat.rating,
            opponent_rating: tags.rating(!seat.colour),
            points: tags.outcome().map(|outcome| outcome.points_for(seat.colour)),
            moves: figures.moves,
            cv: figures.cv.map(|cv| cv.estimate.value),
            ae: figures.ae.map(|ae| ae.estimate.value),
            z: None,
        }
    }
}

impl Points {
    pub(super) fn of(games: &[GameRow]) -> Option<Points> {
        let mut points = Points::default();
        for (scored, (own, other)) in games.iter().filter_map(|it| it.points.zip(it.rating.zip(it.opponent_rating))) {
            let expected = points.expected + score_from_elo(f64::from(own) - f64::from(other));
            points = Points { games: points.games + 1, scored: points.scored + scored, expected };
        }
        (points.games > 0).then_some(points)
    }
}

impl Telling {
    /// None if the dilemma is not of this game.
    pub(super) fn of(number: usize, game: &Game, dilemma: &Dilemma, shown: Shown, is_bad: bool) -> Option<Telling> {
        let (position, played) = (game.positions().get(dilemma.ply)?, *game.moves().get(dilemma.ply)?);
        let moves = [played, position.move_from_bits(dilemma.best)?];
        let [played, best] = moves.map(|one| San::from_move(one, position).to_string());
        Some(Telling {
            game: number,
            label: format!("{}{} {played}", position.fullmove_number(), position.turn().pick(".", "…")),
            best,
            fen: position.to_string(),
            loss: dilemma.loss(),
            found_by: if is_bad { shown.best_by } else { shown.played_by },
            ratio: shown.ratio,
            seconds: dilemma.timing.map(|timing| timing.taken),
            usual_seconds: dilemma.timing.map(|timing| timing.usual),
            position: position.clone(),
            moves,
        })
    }
}
