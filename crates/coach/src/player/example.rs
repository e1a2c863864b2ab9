//! The player's own mistakes, as positions to try again.

use std::collections::HashSet;

use serde::Serialize;
use zeitnot_puzzles::{Goal, Puzzle};
use zeitnot_rules::{Move, Position, UciMove};

use super::Studied;
use super::scrutiny::Weighed;
use crate::{GameNote, OwnGame, numbered};

const MOST_EXAMPLES: usize = 20;
/// The winning chances from which a position is to be won, and from which it can still be held.
const TO_WIN: f32 = 68.0;
const TO_HOLD: f32 = 41.0;

#[derive(Clone, Debug, Serialize)]
pub struct Example {
    pub game: GameNote,
    /// The plies before the position.
    pub ply: usize,
    pub fen: String,
    /// Such as `23… Rd8`.
    pub played: String,
    pub better: String,
    /// The player's winning chances after the better move and after the one played, from 0 to 100.
    pub win_percent: [f32; 2],
    /// The share of equals who would make a mistake here.
    pub equals_err: f32,
    #[serde(skip)]
    pub position: Position,
    #[serde(skip)]
    pub last_move: Option<Move>,
    #[serde(skip)]
    pub mistake: Move,
    /// Not empty.
    #[serde(skip)]
    pub line: Vec<Move>,
}

impl Example {
    fn of(own: &OwnGame, one: &Weighed) -> Option<Example> {
        let (fault, game) = (one.fault.as_ref()?, own.line());
        let (position, mistake) = (game.positions().get(one.ply)?, *game.moves().get(one.ply)?);
        let line = Some(fault.better(position)).filter(|line| !line.is_empty())?;
        Some(Example {
            game: own.note(),
            ply: one.ply,
            fen: position.to_string(),
            played: numbered(&[mistake], position),
            better: numbered(&line, position),
            win_percent: fault.chances,
            equals_err: one.mistake.expected,
            position: position.clone(),
            last_move: game.moves()[..one.ply].last().copied(),
            mistake,
            line,
        })
    }

    /// None if the player was lost even with the better move, since a puzzle asks for a win or a draw.
    pub(super) fn puzzle(&self) -> Option<Puzzle> {
        let goal = if self.win_percent[0] >= TO_WIN { Goal::Win } else { Goal::Draw };
        (self.win_percent[0] >= TO_HOLD).then(|| Puzzle {
            source: Some(format!("{}, where {} was played", self.game.title, self.played)),
            last_move: self.last_move.map(|last| UciMove::from_move(last, self.position.variant())),
            ..Puzzle::of_line(self.position.clone(), goal, &self.line[..1])
        })
    }
}

/// The costliest of those mistakes that equals would have avoided. A chance that was missed twice counts once.
pub(super) fn examples(games: &[Studied<'_>], is_wanted: impl Fn(&OwnGame, &Weighed) -> bool) -> Vec<Example> {
    let all = games.iter().enumerate().flat_map(|(at, (game, it))| it.moves.iter().map(move |one| (at, *game, one)));
    let mut all: Vec<_> = all.filter(|(_, game, one)| one.fault.is_some() && is_wanted(game, one)).collect();
    let lesson = |one: &Weighed| one.fault.as_ref().map_or(0.0, |fault| fault.cost()) * (1.0 - one.mistake.expected);
    all.sort_by(|a, b| lesson(b.2).total_cmp(&lesson(a.2)));
    let (mut chances, mut positions) = (HashSet::new(), HashSet::new());
    let made = all.into_iter().filter_map(|(at, game, one)| Some((at, Example::of(game, one)?)));
    let new = made.filter(|(at, it)| chances.insert((*at, it.line[0])) && positions.insert(it.position.key()));
    new.map(|(_, example)| example).take(MOST_EXAMPLES).collect()
}
