//! Lichess's CSV, as it is published or as a spreadsheet saves it. The first move of a row is the opponent's.

use std::borrow::Cow;
use std::collections::VecDeque;

use zeitnot_formats::epd::{check_length, parse_line, read_move};
use zeitnot_formats::{Input, Problem};
use zeitnot_rules::{UciMove, Variant};

use super::{Draft, Label, MOST_PLIES, Posed, Reading};
use crate::{Branch, Filter, Goal, Theme};

const DELIMITERS: [char; 3] = [',', ';', '\t'];
/// How far down a file its header or first row may stand.
const MOST_TITLE_LINES: usize = 20;
/// The most line breaks inside a row's quotes.
const MOST_BREAKS: usize = 200;
/// What people call each column, without spaces or case. Lichess's own name comes first.
const ID: &[&str] = &["puzzleid", "id"];
const FEN: &[&str] = &["fen", "position"];
const MOVES: &[&str] = &["moves"];
const RATING: &[&str] = &["rating", "puzzlerating", "elo", "puzzleelo", "elorating"];
const THEMES: &[&str] = &["themes", "theme", "tags", "motifs"];
const URL: &[&str] = &["gameurl", "url", "source"];

/// Which cell holds what.
#[derive(Clone, Copy)]
struct Layout {
    delimiter: char,
    fen: usize,
    moves: usize,
    id: Option<usize>,
    rating: Option<usize>,
    themes: Option<usize>,
    url: Option<usize>,
}

impl Layout {
    fn of_header(line: &str) -> Option<Layout> {
        DELIMITERS.into_iter().find_map(|delimiter| {
            let plain = |cell: &Cow<'_, str>| cell.to_lowercase().replace([' ', '_', '-'], "");
            let cells: Vec<_> = cells(line, delimiter).iter().map(plain).collect();
            let column = |names: &[&str]| names.iter().find_map(|name| cells.iter().position(|cell| cell == name));
            let [id, rating, themes, url] = [ID, RATING, THEMES, URL].map(column);
            Some(Layout { delimiter, fen: column(FEN)?, moves: column(MOVES)?, id, rating, themes, url })
        })
    }

    /// The published order, if the line is a row.
    fn of_row(line: &str) -> Option<Layout> {
        let is_row = |&delimiter: &char| {
            matches!(&cells(line, delimiter)[..], [_, fen, moves, ..] if fen.matches('/').count() >= 7
                && moves.split(' ').next().is_some_and(|first| first.parse::<UciMove>().is_ok()))
        };
        let [id, rating, themes, url] = [0, 3, 7, 8].map(Some);
        Some(Layout { delimiter: DELIMITERS.into_iter().find(is_row)?, fen: 1, moves: 2, id, rating, themes, url })
    }
}

/// Whether the start of a file is that of such a table.
pub fn shows_in(preview: &str) -> bool {
    let mut lines = preview.lines().filter(|line| !is_blank(line)).take(MOST_TITLE_LINES);
    // A tag of PGN may hold any words.
    lines.any(|line| !line.starts_with('[') && Layout::of_header(line).or_else(|| Layout::of_row(line)).is_some())
}

fn has_board(line: &str) -> bool {
    line.split([' ', ',', ';', '\t']).any(|word| word.matches('/').count() >= 7 && !word.contains("//"))
}

fn is_blank(line: &str) -> bool {
    line.starts_with('#') || line.chars().all(|letter| DELIMITERS.contains(&letter) || matches!(letter, ' ' | '"'))
}

fn cells(line: &str, delimiter: char) -> Vec<Cow<'_, str>> {
    if !line.contains('"') {
        return line.split(delimiter).map(|cell| cell.trim().into()).collect();
    }
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.has_headers(false).delimiter(delimiter as u8).from_reader(line.as_bytes());
    let record = reader.records().next().and_then(Result::ok).unwrap_or_default();
    record.iter().map(|cell| cell.trim().to_owned().into()).collect()
}

pub struct Reader<W> {
    input: Input,
    filter: Filter,
    warn: W,
    layout: Option<Layout>,
    /// The present row, and the line on which it starts.
    text: String,
    line: u64,
    /// Lines that were read in search of a closing quote, and proved to be no part of the row.
    ahead: VecDeque<String>,
    rows: u64,
}

impl<W: FnMut(Problem)> Reader<W> {
    pub fn new(input: Input, filter: Filter, warn: W) -> Reader<W> {
        Reader { input, filter, warn, layout: None, text: String::new(), line: 0, ahead: VecDeque::new(), rows: 0 }
    }

    /// Reads a row, which goes on over line breaks inside quotes. A quote that is never closed costs only its own row.
    fn read_row(&mut self) -> Result<bool, Problem> {
        self.line = self.input.line_number() - self.ahead.len() as u64 + 1;
        self.text.clear();
        match self.ahead.pop_front() {
            Some(line) => self.text = line,
            None if self.input.read_line(&mut self.text)? => {}
            None => return Ok(false),
        }
        let is_open = |text: &str| text.matches('"').count() % 2 == 1;
        if !is_open(&self.text) || self.text.starts_with('#') {
            return Ok(true);
        }
        let mut joined = self.text.clone();
        for taken in 0.. {
            if taken == self.ahead.len() {
                let mut line = String::new();
                if !self.input.read_line(&mut line)? {
                    break;
                }
                self.ahead.push_back(line);
            }
            let line = &self.ahead[taken];
            joined.extend([" ", line]);
            let is_next_row = has_board(line) && has_board(&self.text);
            if is_next_row || taken == MOST_BREAKS || check_length(&joined).is_err() {
                break;
            }
            if is_open(line) {
                self.text = joined;
                self.ahead.drain(..=taken);
                break;
            }
        }
        Ok(true)
    }

    /// The draft in the row just read, if it has one and the filter may want it.
    fn row(&mut self) -> Result<Option<Draft>, String> {
        let (text, line) = (self.text.trim_matches(' '), self.line);
        if is_blank(text) {
            return Ok(None);
        }
        check_length(text)?;
        let Some(layout) = self.layout.or_else(|| Layout::of_row(text)) else {
            self.layout = Layout::of_header(text);
            if self.layout.is_none() {
                (self.warn)(Problem::at_line(self.input.name(), line, format!("skipped {text:.60}, above the table")));
            }
            return Ok(None);
        };
        self.layout = Some(layout);
        let cells = cells(text, layout.delimiter);
        let cell = |column: Option<usize>| Some(&**cells.get(column?)?).filter(|cell| !cell.is_empty());
        let (fen, moves) = (cell(Some(layout.fen)), cell(Some(layout.moves)));
        // Files that were joined have several headers.
        if !fen.is_some_and(|fen| fen.contains('/'))
            && let Some(layout) = Layout::of_header(text)
        {
            self.layout = Some(layout);
            return Ok(None);
        }
        self.rows += 1;
        let (fen, moves) = fen.zip(moves).ok_or("the row lacks a FEN or its moves")?;
        let rating = cell(layout.rating).map(rating).transpose()?;
        if rating.is_some_and(|rating| !self.filter.admits_rating(rating)) {
            return Ok(None);
        }
        let themes = cell(layout.themes).map(Theme::list);
        if themes.as_ref().is_some_and(|themes| !self.filter.admits_themes(themes)) {
            return Ok(None);
        }
        let [id, source] = [layout.id, layout.url].map(|column| cell(column).map(str::to_owned));
        let reading = read(fen, moves, Label { id, source, last_move: None, themes, rating })?;
        Ok(Some(Draft::new(self.rows, line, text, reading, |_| None)))
    }
}

/// A spreadsheet may have written `1,500`, `1500.0` or `1,5E+03`.
fn rating(cell: &str) -> Result<u32, String> {
    let whole = [".0", ",0", ".00", ",00"].iter().find_map(|zeros| cell.strip_suffix(zeros)).unwrap_or(cell);
    let grouped = || match whole.split_once([',', '.', ' ', '\''])? {
        (thousands, rest) if thousands.len() == 1 && rest.len() == 3 => format!("{thousands}{rest}").parse().ok(),
        _ => None,
    };
    let decimal = || {
        let number: f64 = cell.replace(',', ".").parse().ok()?;
        Some(number as u32).filter(|&rating| f64::from(rating) == number)
    };
    let rating = whole.parse().ok().or_else(grouped).or_else(decimal);
    rating.ok_or_else(|| format!("the rating is \"{cell:.20}\"; write a whole number"))
}

fn read(fen: &str, moves: &str, mut label: Label) -> Result<Reading, String> {
    let mut position = match parse_line(fen, Variant::Chess) {
        Ok((record, _)) => record.position,
        Err(cause) => return Ok(Reading { posed: Err(cause), label }),
    };
    let mut words = moves.split_whitespace();
    let lead_in = read_move(words.next().unwrap_or_default(), &position)?;
    label.last_move = Some(UciMove::from_move(lead_in, position.variant()));
    position.play(lead_in);
    let mut now = position.clone();
    let line = words.take(MOST_PLIES).map(|word| read_move(word, &now).inspect(|&played| now.play(played)));
    let solution = line.collect::<Result<Vec<_>, _>>().map(|line| Branch::line(&line));
    let is_draw =
        label.themes.iter().flatten().any(|theme| matches!(theme, Theme::Other(name) if &**name == "equality"));
    Ok(Reading { posed: Ok(Posed::new(position, is_draw.then_some(Goal::Draw), solution)), label })
}

impl<W: FnMut(Problem)> Iterator for Reader<W> {
    type Item = Result<Draft, Problem>;

    fn next(&mut self) -> Option<Result<Draft, Problem>> {
        loop {
            let read = self.read_row();
            self.input.report(&mut self.warn);
            let row = match read {
                Ok(true) => self.row(),
                Ok(false) => return None,
                Err(problem) => return Some(Err(problem)),
            };
            if let Some(row) = row.transpose() {
                return Some(row.map_err(|cause| Problem::at_line(self.input.name(), self.line, cause)));
            }
        }
    }
}
