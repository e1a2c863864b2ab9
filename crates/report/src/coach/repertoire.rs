//! How a repertoire stands up.

use zeitnot_coach::repertoire::{Checkup, Departure, Hole, Leaver};
use zeitnot_formats::counted;

use super::{Place, Section};
use crate::number::percent;

/// The departures of the latest `most_games`, if there are any games, and the holes.
pub fn checkup_sections(checkup: &Checkup, most_games: usize) -> Vec<Section> {
    let Checkup { games, holes, rating, .. } = checkup;
    let left_by = |leaver| games.iter().filter(|game| game.left_by == leaver).count();
    let guide = format!(
        "Of {}, the player left it first in {}, and the opponent in {}; {} followed a line to its end.",
        counted(games.len() as u64, "game"),
        left_by(Leaver::Player),
        left_by(Leaver::Opponent),
        left_by(Leaver::Nobody),
    );
    let departure = |it: &Departure| {
        let who = ["Player", "Opponent", "Nobody"][it.left_by as usize];
        vec![it.game.title.clone(), who.into(), it.played.clone().unwrap_or_default(), it.expected.join(", ")]
    };
    let hole = |it: &Hole| {
        let kind = if it.is_end_of_line { "The line ends" } else { "No answer" };
        let opening = it.opening.map(|it| it.to_string()).unwrap_or_default();
        vec![it.line.clone(), opening, kind.into(), percent(it.share.into(), 1)]
    };
    let shown = &games[..games.len().min(most_games)];
    let games = Section::new(
        "Where the games left it",
        &guide,
        &["Game", "Left by", "With", "Repertoire"],
        shown.iter().map(departure),
    )
    .with_texts(4, shown.iter().map(|it| Place::Game(it.game.number, it.ply)));
    let guide = format!(
        "The moves without an answer that opponents rated {rating} are likeliest to play, by the model of people."
    );
    let holes = Section::new("Holes", &guide, &["Line", "Opening", "Gap", "Of games"], holes.iter().map(hole))
        .with_texts(3, holes.iter().map(|it| Place::Fen(it.fen.clone())))
        .or_else("No line of the repertoire begins at the usual start.");
    [games].into_iter().filter(|games| !games.rows.is_empty()).chain([holes]).collect()
}
