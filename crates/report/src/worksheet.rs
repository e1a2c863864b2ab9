//! Puzzles on paper: diagrams with room for the answers, which follow on a page of their own.

use maud::{Markup, html};
use zeitnot_puzzles::{Puzzle, Theme, numbered};
use zeitnot_rules::Move;

use crate::diagram::{self, diagram};
use crate::page::{page, with_styles};

const PER_SHEET: usize = 6;

pub fn worksheet(title: &str, puzzles: &[Puzzle]) -> String {
    let numbered: Vec<_> = (1..).zip(puzzles).collect();
    let body = html! {
        p.pupil { span { "Name" } span { "Date" } }
        @for sheet in numbered.chunks(PER_SHEET) {
            div.sheet { @for &(number, puzzle) in sheet { (question(number, puzzle)) } }
        }
        section.answers { h2 { "Answers" } ol { @for puzzle in puzzles { (answer(puzzle)) } } }
    };
    with_styles(&page("Worksheet", title, &[], &body), &[diagram::STYLE, include_str!("worksheet.css")])
}

fn question(number: usize, puzzle: &Puzzle) -> Markup {
    html! {
        figure {
            figcaption { b { (number) } " " i class=(puzzle.solver().pick("white", "black")) {} (puzzle.goal.sentence(puzzle.solver())) }
            (diagram(&puzzle.position, &[]))
            p.blank { (unseen_rights(puzzle)) }
        }
    }
}

/// What the solution needs and no diagram shows.
fn unseen_rights(puzzle: &Puzzle) -> String {
    let castles = puzzle.lines().concat().iter().any(|played| played.castling_side().is_some());
    let passed = puzzle.position.en_passant().map(|square| format!("A pawn has just passed {square}."));
    passed.into_iter().chain(castles.then(|| "Castling is allowed.".to_owned())).collect::<Vec<_>>().join(" ")
}

fn answer(puzzle: &Puzzle) -> Markup {
    let main = puzzle.main_line();
    let text = |line: &[Move], skipped| numbered(&puzzle.position, line, skipped).replace(". ", ".\u{a0}");
    // One line for each move that leaves the main one, from there on.
    let mut others: Vec<(usize, Vec<Move>)> = Vec::new();
    for line in puzzle.lines().into_iter().skip(1) {
        let fork = line.iter().zip(&main).take_while(|(one, other)| one == other).count();
        if others.iter().all(|(at, other)| (*at, other.get(fork)) != (fork, line.get(fork))) {
            others.push((fork, line));
        }
    }
    others.sort_by_key(|(fork, _)| *fork);
    let others: Vec<_> = others.iter().map(|(fork, line)| text(line, *fork)).collect();
    let is_telling =
        |theme: &&Theme| !matches!(theme, Theme::Mate | Theme::MateIn(_) | Theme::Endgame | Theme::Other(_));
    let about: Vec<_> = puzzle
        .themes
        .iter()
        .filter(is_telling)
        .map(Theme::label)
        .chain([format!("rating {}", puzzle.rating)])
        .collect();
    html! {
        li {
            b { (text(&main, 0)) }
            @if !others.is_empty() { p { "Or " (others.join("; ")) } }
            p.guide { (about.join(", ")) }
        }
    }
}
