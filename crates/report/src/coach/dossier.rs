//! What to know of an opponent.

use maud::html;
use zeitnot_coach::prepare::{Dossier, Line, WithColour};
use zeitnot_formats::counted;

use super::{Place, RECORD_HEADINGS, Section, rating_text, record_cells, results};
use crate::number::fixed;
use crate::page::page;

pub fn dossier_summary(dossier: &Dossier) -> String {
    let with =
        |it: &WithColour| format!("{} with {}, {}", counted(it.record.games, "game"), it.colour, results(&it.record));
    let colours: Vec<_> = dossier.colours.iter().map(with).collect();
    format!("{}, rated {}: {}.", dossier.player, rating_text(dossier.rating, dossier.pool), colours.join("; "))
}

/// A line in a tree is named only where that says more than the line above it does.
fn lines(title: &str, guide: &str, lines: &[Line]) -> Section {
    let mut above = Vec::new();
    let row = |line: &Line| {
        above.truncate(line.depth);
        let opening = line.opening.filter(|&opening| above.last() != Some(&Some(opening)));
        above.push(line.opening);
        let texts = ["· ".repeat(line.depth) + &line.moves, opening.map(|it| it.to_string()).unwrap_or_default()];
        texts.into_iter().chain(record_cells(&line.record)).collect()
    };
    let headings = [&["Line", "Opening"][..], &RECORD_HEADINGS].concat();
    Section::new(title, guide, &headings, lines.iter().map(row))
        .with_texts(2, lines.iter().map(|it| Place::Fen(it.fen.clone())))
}

pub fn dossier_sections(with: &WithColour) -> Vec<Section> {
    let mistakes = with.mistakes.iter().map(|it| {
        let (times, cost) =
            (format!("{} of {}", it.times, it.games), fixed((it.win_percent[0] - it.win_percent[1]).into(), 0));
        vec![it.line.clone(), it.played.clone(), it.better.clone(), times, cost]
    });
    vec![
        lines(
            &format!("With {}: the tree", with.colour),
            "A line's games are those that reached its position, by any order of moves. Results are the player's.",
            &with.tree,
        )
        .or_else("No line comes twice."),
        lines(
            &format!("With {}: lines that score badly", with.colour),
            "These fell furthest short of what the ratings expected. With few games, that may be luck.",
            &with.weak_lines,
        )
        .or_else("No line scores clearly below what the ratings expected."),
        Section::new(
            &format!("With {}: where the player goes wrong", with.colour),
            "The most repeated come first. The loss is in points of winning chance.",
            &["After", "Played", "Better", "Games", "Loss"],
            mistakes,
        )
        .with_texts(3, with.mistakes.iter().map(|it| Place::Fen(it.fen.clone())))
        .or_else("No mistake was found in the usual lines."),
    ]
}

/// A whole HTML file.
pub fn dossier_report(dossier: &Dossier) -> String {
    let body = html! {
        p.guide { (dossier_summary(dossier)) }
        @for section in dossier.colours.iter().flat_map(dossier_sections) { (section) }
    };
    page("Preparation", &dossier.player, &[], &body)
}
