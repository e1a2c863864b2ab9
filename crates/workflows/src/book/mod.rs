//! Counts the positions of games and books, and writes a book.

mod error_log;
mod read_ahead;

use std::fmt::Display;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde::Serialize;
use zeitnot_analysis::names::has_words;
use zeitnot_formats::pgn::{PgnGame, Reader, Repeats};
use zeitnot_formats::{AtomicFile, Input, Problem, count};
use zeitnot_lookup::book::{Book, Builder, Filter, Form};
use zeitnot_rules::{Color, Outcome};

use self::error_log::ErrorLog;
use self::read_ahead::read_ahead;
use crate::{Context, UsageError};

/// Moving the bar reads the clock, which would cost as much as a move.
const GAMES_A_STEP: u64 = 256;

pub struct Request {
    /// Games, or books of any form.
    pub files: Vec<PathBuf>,
    /// Its name gives its form.
    pub out: PathBuf,
    /// Whose moves are taken from games.
    pub whose: Whose,
    pub max_ply: u32,
    pub max_positions: u32,
    pub filter: Filter,
    /// Read the files twice, so that progress has a total.
    pub count_first: bool,
    pub stop_on_error: bool,
    /// Where the errors of single games go.
    pub log: PathBuf,
}

/// With neither, both sides' moves.
#[derive(Clone, Debug, Default)]
pub struct Whose {
    /// Words of the name.
    pub player: Option<String>,
    pub colour: Option<Color>,
}

impl Whose {
    /// Adds their moves of a game of standard chess, and says whether it has any.
    pub fn add(&self, builder: &mut Builder, game: &PgnGame, plies: usize, outcome: Option<Outcome>) -> bool {
        let side = match Color::ALL.map(|side| self.has(game, side)) {
            [false, false] => return false,
            [true, true] => None,
            [is_white, _] => Some(if is_white { Color::White } else { Color::Black }),
        };
        builder.add_moves_of(side, game.start(), game.plies().map_while(|ply| ply.played).take(plies), outcome);
        true
    }

    fn has(&self, game: &PgnGame, side: Color) -> bool {
        let is_named = |wanted: &String| game.tags.player(side).is_some_and(|name| has_words(name, wanted));
        self.colour.is_none_or(|colour| colour == side) && self.player.as_ref().is_none_or(is_named)
    }
}

pub struct Built {
    pub counts: Counts,
    /// Some positions were left out only because none of their results is known.
    pub has_unknown: bool,
}

#[derive(Default, Serialize)]
pub struct Counts {
    pub files_used: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games_counted: Option<u64>,
    pub games_used: u64,
    pub games_with_bad_moves: u64,
    pub games_with_other_errors: u64,
    pub games_without_result: u64,
    pub games_repeated: u64,
    pub positions_examined: u64,
    pub unique_positions: u64,
    pub positions_written: u64,
}

struct Reading<'a> {
    request: &'a Request,
    context: &'a Context,
    builder: Builder,
    counts: Counts,
    repeats: Repeats,
    log: ErrorLog,
    games: u64,
}

/// If no position is left, no book is written.
pub fn build(request: &Request, context: &Context) -> anyhow::Result<Built> {
    let games_counted = request.count_first.then(|| count_games(&request.files)).transpose()?;
    let mut reading = Reading {
        request,
        context,
        builder: Builder::new(Form::named_by(&request.out), request.max_positions as usize),
        counts: Counts { games_counted, ..Counts::default() },
        repeats: Repeats::default(),
        log: ErrorLog::new(request.log.clone()),
        games: 0,
    };
    context.progress().start(0, games_counted);
    let read = request.files.iter().try_for_each(|path| reading.read(path));
    context.progress().clear();
    read?;
    let (Reading { builder, mut counts, log, .. }, filter) = (reading, request.filter);
    log.finish(context)?;
    if builder.has_overflowed() {
        context.warn(format_args!("only the first {} different positions were considered", count(builder.unique())));
    }
    (counts.positions_examined, counts.unique_positions) = (builder.examined(), builder.unique());
    counts.positions_written = builder.kept(&filter);
    if counts.positions_written == 0 {
        let has_unknown =
            counts.games_without_result > 0 || builder.kept(&Filter { keeps_unknown: true, ..filter }) > 0;
        return Ok(Built { counts, has_unknown });
    }
    let mut file = AtomicFile::create(&request.out)?;
    builder.write(&filter, &mut file)?;
    file.commit()?;
    Ok(Built { counts, has_unknown: false })
}

fn count_games(files: &[PathBuf]) -> anyhow::Result<u64> {
    let mut games = 0;
    for path in files.iter().filter(|path| !Book::seems_to_be_at(path)) {
        let is_stream = path == Path::new("-") || (path.exists() && !path.is_file() && !path.is_dir());
        ensure!(!is_stream, UsageError(format!("--count-first reads twice, which {} cannot be", path.display())));
        let is_game = |game: &Result<PgnGame, Problem>| game.as_ref().err().is_none_or(|problem| !problem.is_fatal);
        games += Input::open(path).map_or(0, |input| Reader::new(input, drop).filter(is_game).count() as u64);
    }
    Ok(games)
}

impl Reading<'_> {
    fn read(&mut self, path: &Path) -> anyhow::Result<()> {
        if Book::seems_to_be_at(path) {
            return Book::open(path).map(|book| self.add_book(path, &book)).or_else(|error| self.lose_file(error));
        }
        let input = match Input::open(path) {
            Ok(input) => input,
            Err(problem) => return self.lose_file(problem),
        };
        let (name, progress, used_before) =
            (input.name().to_owned(), self.context.progress().clone(), self.counts.games_used);
        let mut is_empty = true;
        self.repeats.start_file();
        for game in read_ahead(|| Reader::new(input, move |warning| progress.warn(warning))) {
            is_empty = false;
            match game {
                Ok(game) => self.add_game(&name, &game)?,
                Err(problem) if problem.is_fatal => self.lose_file(problem)?,
                Err(problem) => self.lose_game(problem)?,
            }
            self.games += 1;
            if self.games.is_multiple_of(GAMES_A_STEP) {
                self.context.progress().set_done(self.games);
                self.context.check_cancelled()?;
            }
        }
        if is_empty {
            self.context.warn(format_args!("{name}: the file holds no game"));
        }
        self.counts.files_used += u64::from(self.counts.games_used > used_before);
        Ok(())
    }

    fn add_book(&mut self, path: &Path, book: &Book) {
        self.counts.files_used += 1;
        if let lost @ 1.. = self.builder.add_book(book) {
            let cause = format!("{} of its moves are in positions that its lines do not reach", count(lost as u64));
            self.context.warn(format_args!("{}: {cause}, and were left out", path.display()));
        }
    }

    fn add_game(&mut self, file: &str, game: &PgnGame) -> anyhow::Result<()> {
        let (variant, outcome) = (game.start().variant(), game.tags.outcome().filter(|_| game.tags.award().is_none()));
        if !Color::ALL.into_iter().any(|side| self.request.whose.has(game, side)) {
            return Ok(());
        }
        if !variant.is_standard() {
            return self.lose_game(game.problem(file, format_args!("a book holds standard chess, not {variant}")));
        }
        self.counts.games_without_result += u64::from(outcome.is_none());
        if outcome.is_none() && !self.request.filter.keeps_unknown {
            return Ok(());
        }
        if self.repeats.is_repeat(game) {
            self.counts.games_repeated += 1;
        } else {
            let is_used = self.request.whose.add(&mut self.builder, game, self.request.max_ply as usize, outcome);
            self.counts.games_used += u64::from(is_used);
        }
        Ok(())
    }

    fn lose_game(&mut self, problem: Problem) -> anyhow::Result<()> {
        ensure!(!self.request.stop_on_error, "{problem}");
        match problem.game.as_ref().and_then(|game| game.move_number) {
            Some(_) => self.counts.games_with_bad_moves += 1,
            None => self.counts.games_with_other_errors += 1,
        }
        self.log.add(problem)
    }

    /// A whole file is too much to lose with only a line in the log.
    fn lose_file(&mut self, error: impl Display) -> anyhow::Result<()> {
        ensure!(!self.request.stop_on_error, "{error}");
        self.context.skip(&error);
        self.log.add(error)
    }
}
