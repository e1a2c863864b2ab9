//! Puzzles on paper: diagrams with room for the answers, which follow on a page of their own.

use maud::{Markup, html};
use zeitnot_puzzles::{Puzzle, Theme, numbered};
use zeitnot_rules::{Color, Move};

use crate::diagram::{self, diagram_for};
use crate::page::{page, with_styles};

pub const MOST_PUZZLES: usize = 1200;

#[derive(Clone, Copy)]
pub struct Layout {
    per_page: usize,
    /// The side at the bottom. With none, it is the side to move.
    viewer: Option<Color>,
}

impl Layout {
    pub fn of(per_page: usize) -> Result<Layout, &'static str> {
        let fits = [4, 6, 9, 12].contains(&per_page);
        fits.then_some(Layout { per_page, viewer: None }).ok_or("a page holds 4, 6, 9 or 12 diagrams")
    }

    pub fn seen_from(self, viewer: Option<Color>) -> Layout {
        Layout { viewer, ..self }
    }
}

pub fn worksheet(title: &str, puzzles: &[Puzzle], Layout { per_page, viewer }: Layout) -> String {
    let numbered: Vec<_> = (1..).zip(puzzles).collect();
    let body = html! {
        @for sheet in numbered.chunks(per_page) {
            div class=(format!("sheet of-{per_page}")) {
                p.pupil { b { (title) } span { "Name" } span { "Date" } }
                @for &(number, puzzle) in sheet { (question(number, puzzle, viewer.unwrap_or(puzzle.solver()))) }
            }
        }
        section.answers { h2 { "Answers" } p.guide { (title) } ol { @for puzzle in puzzles { (answer(puzzle)) } } }
    };
    with_styles(&page("Worksheet", title, &[], &body), &[diagram::STYLE, include_str!("worksheet.css")])
}

fn question(number: usize, puzzle: &Puzzle, viewer: Color) -> Markup {
    html! {
        figure {
            figcaption { b { (number) } " " i class=(puzzle.solver().pick("white", "black")) {} (puzzle.goal.sentence(puzzle.solver())) }
            (diagram_for(viewer, &puzzle.position, &[]))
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
    let is_telling = |theme: &&Theme| theme.is_specific() && theme.label() != puzzle.goal.to_string().to_lowercase();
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
