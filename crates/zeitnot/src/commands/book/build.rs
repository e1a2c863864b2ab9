//! `zeitnot book build`: makes a book from games and books.

use std::io;
use std::path::PathBuf;

use anyhow::ensure;
use zeitnot_coach::find::parse_colour;
use zeitnot_formats::count;
use zeitnot_lookup::book::{Filter, MOST_POSITIONS, OPENING_PLIES};
use zeitnot_rules::Color;
use zeitnot_workflows::book::{self, Built, Counts, Request, Whose};

use crate::counts::positive;
use crate::exit::Status;
use crate::outputs::{check_files, not_games, print_json};
use crate::run_flags::RunFlags;
use crate::text::write_table;

/// Make a book from games, or from other books
///
/// The book keeps White's wins, draws and Black's wins for each position that the games reached.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  zeitnot book build games.pgn -o main.zbook --max-ply 20 --min-results 3
  zeitnot book build games.pgn -o tal.bin --player Tal --colour black
  zeitnot book build main.zbook -o main.txt")]
pub struct Args {
    /// PGN files, plain or compressed, or books of any form; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The book to write: Polyglot for NAME.bin, text for NAME.txt, and otherwise Zeitnot's own form (NAME.zbook)
    #[arg(short, long, value_name = "BOOK", value_parser = not_games())]
    out: PathBuf,
    /// Take only this player's moves; any words of the name will do
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Take only the moves of white or of black
    #[arg(long, alias = "color", value_parser = parse_colour)]
    colour: Option<Color>,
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

pub fn run(args: Args) -> anyhow::Result<Status> {
    let Args { files, out, max_ply, max_positions, count_first, stop_on_error, .. } = args;
    let log = args.log.unwrap_or_else(|| out.with_added_extension("log"));
    check_files([("-o", Some(out.as_path())), ("--log", Some(log.as_path()))], &files)?;
    let least_wins = [args.min_win_white, args.min_win_black];
    let filter = Filter { least_results: args.min_results, least_wins, keeps_unknown: args.include_unknown };
    let whose = Whose { player: args.player, colour: args.colour };
    let request = Request { files, out, whose, max_ply, max_positions, filter, count_first, stop_on_error, log };
    RunFlags::default().perform(|context| {
        let Built { counts, has_unknown } = book::build(&request, context)?;
        if args.json { print_json(&counts) } else { print_counts(&counts) }?;
        let hint = match &request.whose.player {
            _ if has_unknown => "; --include-unknown keeps those with no known result".to_owned(),
            Some(player) if counts.games_used == 0 => format!("; no such game has a player named {player:?}"),
            _ => String::new(),
        };
        ensure!(
            counts.positions_written > 0,
            "no position is left, so {} was not written{hint}",
            request.out.display()
        );
        Ok(())
    })
}

fn print_counts(counts: &Counts) -> io::Result<()> {
    let if_any = |number| Some(number).filter(|&number| number > 0);
    let rows = [
        ("Files used", Some(counts.files_used)),
        ("Games counted", counts.games_counted),
        ("Games used", Some(counts.games_used)),
        ("Games with bad moves", Some(counts.games_with_bad_moves)),
        ("Games with other errors", if_any(counts.games_with_other_errors)),
        ("Games without a result", if_any(counts.games_without_result)),
        ("Repeats left out", if_any(counts.games_repeated)),
        ("Positions examined", Some(counts.positions_examined)),
        ("Unique positions", Some(counts.unique_positions)),
        ("Positions written", Some(counts.positions_written)),
    ];
    let mut rows = rows.into_iter().filter_map(|(name, number)| Some(vec![name.to_owned(), count(number?)]));
    write_table(&mut io::stdout().lock(), &[0], rows.next().expect("the files are always counted"), rows)
}
