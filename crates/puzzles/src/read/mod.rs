//! Reading problems from PGN, EPD and Lichess's CSV: as drafts that may be flawed, or as finished puzzles.

mod epd;
mod lichess;
mod pgn;

use zeitnot_formats::{Input, OpeningFormat, Problem};
use zeitnot_rules::{Position, UciMove};

use crate::gain::{ends_in_mate, is_mate};
use crate::tree::{self, Branch};
use crate::{Filter, Goal, Puzzle, Theme};

/// A given line is read no further.
const MOST_PLIES: usize = 2 * Goal::LONGEST_MATE as usize - 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pgn,
    /// Or bare FENs.
    Epd,
    Lichess,
}

/// What a problem says of its position. The default says nothing, and is taken to promise a win.
#[derive(Clone, Debug, Default)]
pub struct Claim {
    pub goal: Option<Goal>,
    /// Legal moves, or none.
    pub solution: Vec<Branch>,
    /// Why the solution that it gives could not be read.
    pub unplayable: Option<String>,
}

#[derive(Clone, Debug)]
pub struct Posed {
    pub position: Position,
    pub claim: Claim,
}

/// A record of a file, whatever is wrong with it.
#[derive(Clone, Debug)]
pub struct Draft {
    /// Its place in its file, from 1.
    pub number: u64,
    pub line: u64,
    /// As it was written.
    pub text: String,
    /// Or why its position is illegal.
    pub posed: Result<Posed, String>,
    /// The record with the other side to move, if that mends a position or a move that is illegal.
    pub(crate) reversed: Option<Posed>,
    pub(crate) label: Label,
}

/// What a file says about a problem, beside its claim.
#[derive(Clone, Debug, Default)]
pub(crate) struct Label {
    id: Option<String>,
    source: Option<String>,
    last_move: Option<UciMove>,
    themes: Option<Vec<Theme>>,
    rating: Option<u32>,
}

type Drafts<'a> = Box<dyn Iterator<Item = Result<Draft, Problem>> + 'a>;

impl Format {
    /// The format that the start of a file shows.
    pub fn sniff(input: &mut Input) -> Format {
        match OpeningFormat::sniff(input) {
            _ if lichess::shows_in(&input.preview()) => Format::Lichess,
            OpeningFormat::Pgn => Format::Pgn,
            OpeningFormat::Epd => Format::Epd,
        }
    }

    pub fn extension(self) -> &'static str {
        ["pgn", "epd", "csv"][self as usize]
    }

    /// What starts a line that a reader passes over.
    pub fn comment_mark(self) -> char {
        if self == Format::Pgn { '%' } else { '#' }
    }
}

/// Each record of a file. An error is a record that holds no problem, and the rest follow unless it is fatal.
pub fn read_drafts<'a>(input: Input, warn: impl FnMut(Problem) + 'a) -> Drafts<'a> {
    drafts(input, Filter::default(), warn)
}

/// `filter` lets a reader skip records early. It need not.
fn drafts<'a>(mut input: Input, filter: Filter, warn: impl FnMut(Problem) + 'a) -> Drafts<'a> {
    match Format::sniff(&mut input) {
        Format::Pgn => Box::new(pgn::drafts(input, warn)),
        Format::Epd => Box::new(epd::drafts(input, warn)),
        Format::Lichess => Box::new(lichess::Reader::new(input, filter, warn)),
    }
}

/// The puzzles of a set that pass the filter, one at a time. Their solutions are taken on trust, and where the file
/// has no themes or rating, Zeitnot's own stand in. A bad record is an error, and the rest follow unless it is fatal.
pub fn read_puzzles<'a>(
    mut input: Input,
    filter: Filter,
    warn: impl FnMut(Problem) + 'a,
) -> impl Iterator<Item = Result<Puzzle, Problem>> + 'a {
    let (name, format) = (input.name().to_owned(), Format::sniff(&mut input));
    let finish = move |draft: Draft| {
        let (line, number) = (draft.line, draft.number);
        draft.finish(format).map_err(|cause| Problem::at_line(&name, line, format!("problem {number}: {cause}")))
    };
    drafts(input, filter.clone(), warn)
        .map(move |draft| draft.and_then(&finish))
        .filter(move |puzzle| puzzle.as_ref().map_or(true, |puzzle| filter.admits(&puzzle.themes, puzzle.rating)))
}

impl Draft {
    pub fn id(&self) -> Option<&str> {
        self.label.id.as_deref()
    }

    /// As one of many that each came alone, from a picture.
    pub fn taken_from(mut self, source: &str, number: u64) -> Draft {
        (self.label.source, self.number, self.line) = (Some(source.to_owned()), number, number);
        self
    }

    /// Puts this task in place of the one that it states.
    pub fn restate(&mut self, goal: Goal) {
        self.posed.iter_mut().chain(&mut self.reversed).for_each(|posed| posed.claim.goal = Some(goal));
    }

    /// `read` reads a record's text. A flawed one is tried again with the other side to move.
    fn new(number: u64, line: u64, text: &str, reading: Reading, read: impl Fn(&str) -> Option<Reading>) -> Draft {
        let is_whole = |posed: &Posed| posed.claim.unplayable.is_none();
        let flawed = Some(text).filter(|_| !reading.posed.as_ref().is_ok_and(is_whole));
        let reversed = flawed.and_then(|text| read(&with_other_side(text)?)?.posed.ok()).filter(is_whole);
        Draft { number, line, text: text.to_owned(), posed: reading.posed, reversed, label: reading.label }
    }

    fn finish(self, format: Format) -> Result<Puzzle, String> {
        let Posed { position, mut claim } = self.posed?;
        if let Some(cause) = claim.unplayable {
            return Err(cause);
        }
        if claim.solution.is_empty() {
            return Err("it gives no solution; `zeitnot puzzles build` finds one".into());
        }
        if format != Format::Pgn {
            add_other_mates(&position, &mut claim.solution);
        }
        let (goal, label) = (claim.goal.unwrap_or(Goal::Win), self.label);
        let mut puzzle = Puzzle::labelled(position, goal, claim.solution, label.themes.clone(), label.rating);
        label.name(&mut puzzle);
        Ok(puzzle)
    }
}

/// What one record's text comes to.
struct Reading {
    posed: Result<Posed, String>,
    label: Label,
}

impl Reading {
    fn illegal(cause: String) -> Reading {
        Reading { posed: Err(cause), label: Label::default() }
    }
}

impl Posed {
    /// With no stated task, a solution that ends in mate states it.
    fn new(position: Position, stated: Option<Goal>, solution: Result<Vec<Branch>, String>) -> Posed {
        let (mut solution, unplayable) = solution.map_or_else(|cause| (Vec::new(), Some(cause)), |tree| (tree, None));
        tree::trim(&mut solution);
        let line = tree::main_line(&solution);
        let goal = stated.or_else(|| ends_in_mate(&position, &line).then(|| Goal::Mate(tree::moves_in(&line))));
        Posed { position, claim: Claim { goal, solution, unplayable } }
    }
}

impl Label {
    pub(crate) fn name(&self, puzzle: &mut Puzzle) {
        let others = puzzle.position.board().by_color(!puzzle.solver());
        puzzle.last_move = self.last_move.filter(|played| others.contains(played.to));
        (puzzle.id, puzzle.source) = (self.id.clone(), self.source.clone());
    }
}

/// The text with `w` and `b` exchanged after its first board.
fn with_other_side(text: &str) -> Option<String> {
    let board = text.split_whitespace().find(|word| word.matches('/').count() >= 7 && !word.contains("//"))?;
    let rest = text[text.find(board)? + board.len()..].trim_start();
    let side = match rest.chars().next()? {
        'w' | 'W' => 'b',
        'b' | 'B' => 'w',
        _ => return None,
    };
    Some(format!("{}{side}{}", &text[..text.len() - rest.len()], &rest[1..]))
}

/// A format without variations leaves it unsaid that any mate is right.
fn add_other_mates(position: &Position, tree: &mut Vec<Branch>) {
    for branch in tree.iter_mut() {
        for defence in &mut branch.next {
            add_other_mates(&position.after(branch.played).after(defence.played), &mut defence.next);
        }
    }
    if tree.first().is_some_and(|last| last.next.is_empty() && is_mate(&position.after(last.played))) {
        let mates = position.legal_moves();
        mates.iter().filter(|&&played| is_mate(&position.after(played))).for_each(|&mate| tree::graft(tree, &[mate]));
    }
}
