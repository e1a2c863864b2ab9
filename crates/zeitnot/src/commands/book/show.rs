//! `zeitnot book show`: lists a book's moves in one position.

use std::io::{self, Write};
use std::path::PathBuf;

use serde::Serialize;
use zeitnot_lookup::book::{Book, BookMove};
use zeitnot_report::number::{count, percent};
use zeitnot_rules::{Color, Fen, Game, Position, San, UciMove, Variant};

use crate::exit::{Status, UsageError, warn};
use crate::outputs::print_json;
use crate::text::write_table;

/// List a book's moves in a position, with their results
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot book show main.zbook --moves \"e4 c5\"")]
pub struct Args {
    /// A book in Zeitnot's own form, text or Polyglot
    book: PathBuf,
    /// The position [default: the start]
    #[arg(long)]
    fen: Option<Fen>,
    /// Moves to play from it first, such as "1. e4 c5"
    #[arg(long, default_value = "", hide_default_value = true)]
    moves: String,
    /// Print the list as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Listing {
    fen: String,
    moves: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    san: String,
    uci: String,
    weight: u64,
    /// A Polyglot book has none.
    results: Option<Counts>,
}

#[derive(Clone, Copy, Serialize)]
struct Counts {
    white_wins: u64,
    draws: u64,
    black_wins: u64,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let game = set_up(args.fen, &args.moves)?;
    let position = game.position();
    let list = |offer: BookMove| Listed {
        san: San::from_move(offer.played, position).to_string(),
        uci: UciMove::from_move(offer.played, Variant::Chess).to_string(),
        weight: offer.weight,
        results: offer.results.map(|results| {
            let [white_wins, black_wins] = Color::ALL.map(|color| results.wins(color));
            Counts { white_wins, draws: results.draws.into(), black_wins }
        }),
    };
    let moves = Book::open(&args.book)?.moves(&game).into_iter().map(list).collect();
    let listing = Listing { fen: position.to_string(), moves };
    if args.json {
        print_json(&listing)?;
    } else {
        write_text(&mut io::stdout().lock(), &listing, position.turn())?;
    }
    Ok(Status::Done)
}

fn set_up(fen: Option<Fen>, moves: &str) -> Result<Game, UsageError> {
    let given = fen.map(|fen| fen.to_position(Variant::Chess)).transpose();
    let given = given.map_err(|error| UsageError(format!("--fen: {error}")))?;
    let (start, warnings) = given.unwrap_or_else(|| (Position::start(Variant::Chess), Vec::new()));
    warnings.iter().for_each(|warning| warn(format_args!("--fen: {warning}")));
    let mut game = Game::new(start);
    for word in moves.split([' ', '.']).filter(|word| !word.bytes().all(|byte| byte.is_ascii_digit())) {
        let refuse = |cause: &dyn std::fmt::Display| UsageError(format!("--moves: {word:?} {cause}"));
        let san = word.parse::<San>().map_err(|error| refuse(&error))?;
        game.play(san.to_move(game.position()).map_err(|error| refuse(&error))?);
    }
    Ok(game)
}

fn write_text(out: &mut impl Write, listing: &Listing, mover: Color) -> io::Result<()> {
    writeln!(out, "{}\n", listing.fen)?;
    let Some(first) = listing.moves.first() else { return writeln!(out, "The book has no move here.") };
    let headings: &[&str] = match first.results {
        Some(_) => &["Move", "Played", "White wins", "Draws", "Black wins", "Won", "Engine's share"],
        None => &["Move", "Weight", "Engine's share"],
    };
    let all_weights: u64 = listing.moves.iter().map(|listed| listed.weight).sum();
    let rows = listing.moves.iter().map(|listed| {
        let mut cells = vec![listed.san.clone()];
        match listed.results {
            Some(Counts { white_wins, draws, black_wins }) => {
                let games = white_wins + draws + black_wins;
                cells.extend([games, white_wins, draws, black_wins].map(count));
                cells.push(percent(mover.pick(white_wins, black_wins) as f64 / games as f64, 1));
            }
            None => cells.push(count(listed.weight)),
        }
        cells.push(percent(listed.weight as f64 / all_weights.max(1) as f64, 1));
        cells
    });
    write_table(out, &[0], headings.iter().map(|&heading| heading.to_owned()).collect(), rows)
}
