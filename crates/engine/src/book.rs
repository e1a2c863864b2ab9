//! The engine's use of opening books: which book, which of its moves, and what it learns.

use std::path::PathBuf;

use zeitnot_lookup::book::{self, Book, BookError, BookMove};
use zeitnot_protocol::{Decision, EngineError, Progress};
use zeitnot_rules::{Game, Move, Outcome, Role};

use crate::exchange::{gains_at_least, piece_values};
use crate::personality::Personality;

pub const FILE_OPTION: &str = "Book File";
pub const LEARNING_OPTION: &str = "Book Learning";
pub const DEFAULT_RESULTS_NEEDED: u32 = 5;

#[derive(Default)]
pub struct Books {
    pub uses_own: bool,
    pub falls_back: bool,
    pub learns: bool,
    /// By colour, in percent.
    pub least_wins: [u32; 2],
    /// The results that a position needs before `least_wins` applies to it.
    pub results_needed: u32,
    file: Option<BookFile>,
    /// What went wrong at a time when nobody could be told.
    remark: Option<String>,
}

struct BookFile {
    path: PathBuf,
    book: Result<Book, BookError>,
}

impl Books {
    pub fn new() -> Books {
        Books { results_needed: DEFAULT_RESULTS_NEEDED, ..Books::default() }
    }

    /// The book that the engine plays from.
    fn chosen<'a>(&'a self, personality: &'a Personality) -> Option<&'a Book> {
        let own = self.file.as_ref().filter(|_| self.uses_own).and_then(|file| file.book.as_ref().ok());
        own.or(personality.book.as_ref()).or_else(|| self.falls_back.then(Book::main_lines))
    }

    /// Options come in any order, so only a game or a search can tell whether an unusable file matters.
    pub fn name_file(&mut self, path: &str) {
        self.file = (!path.is_empty()).then(|| BookFile { path: path.into(), book: Book::open(path) });
        self.remark = None;
    }

    /// Takes in what has been learned since the last game. Fails if the options ask for what cannot be done.
    pub fn new_game(&mut self) -> Result<(), EngineError> {
        let refuse =
            |name: &str, value: String, cause: String| EngineError::BadOption { name: name.into(), value, cause };
        let learning = match &mut self.file {
            _ if !self.learns => Ok(()),
            None => Err(format!("{FILE_OPTION} names no file")),
            Some(file) => file.prepare_to_learn().map_err(|error| error.to_string()),
        };
        if let Err(cause) = learning {
            self.remark = Some(cause.clone());
            return Err(refuse(LEARNING_OPTION, true.to_string(), cause));
        }
        match &self.file {
            Some(BookFile { path, book: Err(error) }) if self.uses_own && !self.falls_back => {
                Err(refuse(FILE_OPTION, path.display().to_string(), error.to_string()))
            }
            _ => Ok(()),
        }
    }

    pub fn game_over(&mut self, game: &Game, outcome: Outcome) {
        if let Some(file) = self.file.as_ref().filter(|_| self.learns)
            && let Err(error) = book::learn(&file.path, game, outcome)
        {
            self.remark = Some(error.to_string());
        }
    }

    /// The book's move, if it has one.
    pub fn answer(
        &mut self,
        game: &Game,
        personality: &Personality,
        seed: u64,
        progress: &mut dyn FnMut(Progress<'_>),
    ) -> Option<Decision> {
        if let Some(remark) = self.remark.take() {
            progress(Progress::Text(&remark));
        } else if let Some(BookFile { book: Err(error), .. }) = self.file.as_ref().filter(|_| self.uses_own) {
            progress(Progress::Text(&format!("{FILE_OPTION} is not used: {error}")));
        }
        let best = self.choose(self.chosen(personality)?, game, seed)?;
        progress(Progress::Text("book move"));
        Some(Decision { best: Some(best), nodes: Some(0), ..Decision::default() })
    }

    fn choose(&self, book: &Book, game: &Game, seed: u64) -> Option<Move> {
        let (mut moves, mover) = (book.moves(game), game.position().turn());
        if would_miss_a_gift(book, game, &moves) {
            return None;
        }
        let least_wins = f64::from(self.least_wins[mover.index()]);
        moves.retain(|offer| {
            let judged = offer.results.filter(|results| results.total() >= self.results_needed.into());
            judged.is_none_or(|results| results.wins_at_least(mover, least_wins))
        });
        book::draw(&moves, seed ^ game.position().key())
    }
}

impl BookFile {
    fn prepare_to_learn(&mut self) -> Result<(), BookError> {
        book::prepare_to_learn(&self.path)?;
        match &mut self.book {
            Ok(book) => book.refresh(&self.path),
            Err(_) => Book::open(&self.path).map(|book| self.book = Ok(book)),
        }
    }
}

/// A book of positions offers any way back into itself. After 1. e4 e5 2. Nf3 a6 3. Bb5 that would be 3... Nc6.
fn would_miss_a_gift(book: &Book, game: &Game, moves: &[BookMove]) -> bool {
    let position = game.position();
    // A repertoire may well decline a pawn.
    let least_gift = 2 * piece_values(position.variant())[Role::Pawn.index()];
    let is_gift = |&played: &Move| {
        moves.iter().all(|offer| offer.played != played) && gains_at_least(position, played, least_gift)
    };
    moves.iter().any(|offer| offer.results.is_some())
        && book.results(position).is_none()
        && position.legal_moves().iter().any(is_gift)
}
