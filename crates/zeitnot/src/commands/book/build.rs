//! `zeitnot book build`: counts the positions of games and books, and writes a book.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use zeitnot_formats::pgn::{PgnGame, Reader, Repeats};
use zeitnot_formats::{AtomicFile, Input, Problem};
use zeitnot_lookup::book::{Book, Builder, Filter, Form, MOST_POSITIONS, OPENING_PLIES};
use zeitnot_report::number::count;
use zeitnot_rules::Variant;

use super::error_log::ErrorLog;
use super::read_ahead::read_ahead;
use crate::counts::positive;
use crate::exit::{Status, UsageError, report_error, warn};
use crate::outputs::{create_files, not_games, print_json};
use crate::text::write_table;

/// Moving the bar reads the clock, which would cost as much as a move.
const GAMES_A_STEP: u64 = 256;

/// Make a book from games, or from other books
///
/// The book keeps White's wins, draws and Black's wins for each position that the games reached.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zeitnot book build games.pgn -o main.zbook --max-ply 20 --min-results 3
  zeitnot book build main.zbook -o main.txt")]
pub struct Args {
    /// PGN files, plain or compressed, or books of any form; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The book to write: Polyglot for NAME.bin, text for NAME.txt, and otherwise Zeitnot's own form (NAME.zbook)
    #[arg(short, long, value_name = "BOOK", value_parser = not_games())]
    out: PathBuf,
    /// Take this many plies from each game
    #[arg(long, value_name = "PLIES", default_value_t = OPENING_PLIES as u32, value_parser = positive::<u32>)]
    max_ply: u32,
    /// Consider only the first N different positions; later games still add their results to those
    #[arg(long, value_name = "N", default_value_t = MOST_POSITIONS as u32,
        value_parser = clap::value_parser!(u32).range(1..=MOST_POSITIONS as i64))]
    max_positions: u32,
    /// Write only positions with at least this many results
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_results: u64,
    /// Write a position that White moved into only if White won this percentage of its games
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = percentage)]
    min_win_white: f64,
    /// The same for Black
    #[arg(long, value_name = "PERCENT", default_value_t = 0.0, value_parser = percentage)]
    min_win_black: f64,
    /// Also write positions with no known result, as from unfinished games or a Polyglot book
    #[arg(long)]
    include_unknown: bool,
    /// Count the games first, so that the progress bar can show the time left
    #[arg(long)]
    count_first: bool,
    /// Stop at the first bad game or file, and write no book
    #[arg(long)]
    stop_on_error: bool,
    /// Where errors go otherwise [default: BOOK.log]
    #[arg(long, value_name = "FILE", conflicts_with = "stop_on_error", value_parser = not_games())]
    log: Option<PathBuf>,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

fn percentage(text: &str) -> Result<f64, &'static str> {
    let number = text.trim_end_matches('%').parse().ok();
    number.filter(|number| (0.0..=100.0).contains(number)).ok_or("write a percentage from 0 to 100")
}

#[derive(Default, Serialize)]
struct Counts {
    files_used: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    games_counted: Option<u64>,
    games_used: u64,
    games_with_bad_moves: u64,
    games_with_other_errors: u64,
    games_without_result: u64,
    games_repeated: u64,
    positions_examined: u64,
    unique_positions: u64,
    positions_written: u64,
}

struct Reading<'a> {
    args: &'a Args,
    builder: Builder,
    counts: Counts,
    repeats: Repeats,
    log: ErrorLog,
    bar: ProgressBar,
    games: u64,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let log = args.log.clone().unwrap_or_else(|| args.out.with_added_extension("log"));

    // Tried now, and started only after the input is read: until then a signal would leave the drafts behind.
    create_files([("-o", Some(args.out.as_path())), ("--log", Some(log.as_path()))], &args.files)?;

    let games_counted = args.count_first.then(|| count_games(&args.files)).transpose()?;
    let mut reading = Reading {
        args: &args,
        builder: Builder::new(Form::named_by(&args.out), args.max_positions as usize),
        counts: Counts { games_counted, ..Counts::default() },
        repeats: Repeats::default(),
        log: ErrorLog::new(log),
        bar: progress_bar(games_counted),
        games: 0,
    };
    let read = args.files.iter().try_for_each(|path| reading.read(path));
    let Reading { builder, mut counts, log, bar, .. } = reading;
    bar.finish_and_clear();
    read?;
    let status = if log.finish()? { Status::Incomplete } else { Status::Done };
    if builder.has_overflowed() {
        warn(format_args!("only the first {} different positions were considered", count(builder.unique())));
    }

    let least_wins = [args.min_win_white, args.min_win_black];
    let filter = Filter { least_results: args.min_results, least_wins, keeps_unknown: args.include_unknown };
    (counts.positions_examined, counts.unique_positions) = (builder.examined(), builder.unique());
    counts.positions_written = builder.kept(&filter);
    if counts.positions_written == 0 {
        let has_unknown =
            counts.games_without_result > 0 || builder.kept(&Filter { keeps_unknown: true, ..filter }) > 0;
        let hint = if has_unknown { "; --include-unknown keeps those with no known result" } else { "" };
        counts.print(args.json)?;
        bail!("no position is left, so {} was not written{hint}", args.out.display());
    }
    let mut file = AtomicFile::create(&args.out)?;
    builder.write(&filter, &mut file)?;
    file.commit()?;
    counts.print(args.json)?;
    Ok(status)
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

/// It shows only on a terminal.
fn progress_bar(games: Option<u64>) -> ProgressBar {
    let (bar, template) = match games {
        Some(games) => (ProgressBar::new(games), "{bar:30} {human_pos} of {human_len} games, {eta} left"),
        None => (ProgressBar::no_length(), "{human_pos} games"),
    };
    bar.with_style(ProgressStyle::with_template(template).expect("the template is well formed"))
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
        let (name, bar, used_before) = (input.name().to_owned(), self.bar.clone(), self.counts.games_used);
        let mut is_empty = true;
        self.repeats.start_file();
        let same_bar = bar.clone();
        for game in read_ahead(|| Reader::new(input, move |warning| same_bar.suspend(|| warn(warning)))) {
            is_empty = false;
            match game {
                Ok(game) => self.add_game(&name, &game)?,
                Err(problem) if problem.is_fatal => self.lose_file(problem)?,
                Err(problem) => self.lose_game(problem)?,
            }
            self.games += 1;
            if self.games.is_multiple_of(GAMES_A_STEP) {
                bar.set_position(self.games);
            }
        }
        if is_empty {
            bar.suspend(|| warn(format_args!("{name}: the file holds no game")));
        }
        self.counts.files_used += u64::from(self.counts.games_used > used_before);
        Ok(())
    }

    fn add_book(&mut self, path: &Path, book: &Book) {
        self.counts.files_used += 1;
        if let lost @ 1.. = self.builder.add_book(book) {
            let cause = format!("{} of its moves are in positions that its lines do not reach", count(lost as u64));
            self.bar.suspend(|| warn(format_args!("{}: {cause}, and were left out", path.display())));
        }
    }

    fn add_game(&mut self, file: &str, game: &PgnGame) -> anyhow::Result<()> {
        let (variant, outcome) = (game.start().variant(), game.tags.outcome().filter(|_| game.tags.award().is_none()));
        if variant != Variant::Chess {
            return self.lose_game(game.problem(file, format_args!("a book holds standard chess, not {variant}")));
        }
        self.counts.games_without_result += u64::from(outcome.is_none());
        if outcome.is_none() && !self.args.include_unknown {
            return Ok(());
        }
        if self.repeats.is_repeat(game) {
            self.counts.games_repeated += 1;
        } else {
            self.counts.games_used += 1;
            let moves = game.plies().map_while(|ply| ply.played).take(self.args.max_ply as usize);
            self.builder.add_game(game.start(), moves, outcome);
        }
        Ok(())
    }

    fn lose_game(&mut self, problem: Problem) -> anyhow::Result<()> {
        ensure!(!self.args.stop_on_error, "{problem}");
        match problem.game.as_ref().and_then(|game| game.move_number) {
            Some(_) => self.counts.games_with_bad_moves += 1,
            None => self.counts.games_with_other_errors += 1,
        }
        self.log.add(problem)
    }

    /// A whole file is too much to lose with only a line in the log.
    fn lose_file(&mut self, error: impl Display) -> anyhow::Result<()> {
        ensure!(!self.args.stop_on_error, "{error}");
        self.bar.suspend(|| report_error(&error));
        self.log.add(error)
    }
}

impl Counts {
    fn print(&self, as_json: bool) -> io::Result<()> {
        if as_json {
            return print_json(self);
        }
        let if_any = |number| Some(number).filter(|&number| number > 0);
        let rows = [
            ("Files used", Some(self.files_used)),
            ("Games counted", self.games_counted),
            ("Games used", Some(self.games_used)),
            ("Games with bad moves", Some(self.games_with_bad_moves)),
            ("Games with other errors", if_any(self.games_with_other_errors)),
            ("Games without a result", if_any(self.games_without_result)),
            ("Repeats left out", if_any(self.games_repeated)),
            ("Positions examined", Some(self.positions_examined)),
            ("Unique positions", Some(self.unique_positions)),
            ("Positions written", Some(self.positions_written)),
        ];
        let mut rows = rows.into_iter().filter_map(|(name, number)| Some(vec![name.to_owned(), count(number?)]));
        write_table(&mut io::stdout().lock(), &[0], rows.next().expect("the files are always counted"), rows)
    }
}
