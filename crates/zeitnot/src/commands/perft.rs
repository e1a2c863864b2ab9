//! `zeitnot perft`: counts the leaves of the move tree.

use std::io::{self, Write};

use zeitnot_rules::{Fen, Position, UciMove, Variant, perft};

use crate::exit::{Status, UsageError, warn};

/// Count the legal move sequences of a given length
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot perft 5 --variant shatranj --divide")]
pub struct Args {
    /// The length, in plies
    #[arg(value_parser = clap::value_parser!(u32).range(..=64))]
    depth: u32,
    /// The position [default: the variant's start]
    #[arg(long)]
    fen: Option<String>,
    /// chess, chess960, kinglet, selftake, shatranj or shatranj-rival [default: chess]
    #[arg(long, value_name = "NAME")]
    variant: Option<Variant>,
    /// First print the count under each move
    #[arg(long)]
    divide: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let position = match &args.fen {
        Some(text) => read_position(text, args.variant).map_err(|error| UsageError(format!("--fen: {error}")))?,
        None => Position::start(args.variant.unwrap_or_default()),
    };
    let mut out = io::stdout().lock();
    let total = if args.divide && args.depth > 0 {
        let mut total = 0;
        for legal in &position.legal_moves() {
            let count = perft(&position.after(legal), args.depth - 1);
            writeln!(out, "{}: {count}", UciMove::from_move(legal, position.variant()))?;
            total += count;
        }
        total
    } else {
        perft(&position, args.depth)
    };
    writeln!(out, "{total}")?;
    Ok(Status::Done)
}

fn read_position(text: &str, variant: Option<Variant>) -> anyhow::Result<Position> {
    let fen: Fen = text.parse()?;
    let (position, warnings) = fen.to_position(variant.unwrap_or_else(|| fen.implied_variant()))?;
    warnings.iter().for_each(|warning| warn(format_args!("--fen: {warning}")));
    Ok(position)
}
