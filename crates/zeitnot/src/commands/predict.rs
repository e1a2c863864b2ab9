//! `zeitnot predict`: what the model of people expects, of some games or in one position.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde_json::json;
use zeitnot_formats::{count, epd};
use zeitnot_people::{Pool, Speed};
use zeitnot_report::number::{UNKNOWN, fixed, percent};
use zeitnot_rules::Variant;
use zeitnot_workflows::{Source, predict};

use crate::counts::positive;
use crate::exit::{Status, UsageError};
use crate::outputs::{JsonStream, print_json, print_text};
use crate::run_flags::RunFlags;
use crate::text::{write_paragraph, write_table};

const SHOWN_MOVES: usize = 4;
const COUNTED: &str = "Moves count from ply 11, if they left 30 seconds or more. Bullet counts only in its own row.";

/// See how well the model of people foresees some games' moves, or what people would play in a position
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot predict games.pgn")]
pub struct Args {
    /// PGN files; - is standard input
    #[arg(value_name = "FILE", required_unless_present = "fen", conflicts_with_all = ["fen", "pool", "speed"])]
    files: Vec<PathBuf>,
    /// Show what people of each rating would play in this position
    #[arg(long)]
    fen: Option<String>,
    /// Whose ratings those are
    #[arg(long, default_value = "fide", value_parser = Pool::ALL.map(Pool::name))]
    pool: String,
    /// How fast they are playing
    #[arg(long, default_value = "classical", value_parser = Speed::ALL.map(Speed::name))]
    speed: String,
    /// Print each move's prediction as JSON
    #[arg(long)]
    json: bool,
    /// Games at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = positive::<NonZeroUsize>)]
    jobs: Option<NonZeroUsize>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    RunFlags { jobs: args.jobs, ..RunFlags::default() }.perform(|context| {
        if let Some(fen) = &args.fen {
            return show_position(fen, &args);
        }
        let mut json = JsonStream::new(args.json, "games");
        let figures = predict::games(&Source::paths(&args.files), context, |game| Ok(json.push(&game)?));
        let figures = json.finish(figures)?;
        if args.json {
            return Ok(());
        }
        let headings = ["Group", "Moves", "First choice played", "Log loss", "Correlation of times"].map(String::from);
        let rows = figures.into_iter().map(|row| {
            let times = row.time_correlation.map_or(UNKNOWN.into(), |correlation| fixed(correlation, 2));
            vec![row.group, count(row.moves), percent(row.first, 1), fixed(row.log_loss, 3), times]
        });
        Ok(print_text(|out| {
            write_table(out, &[0], headings.into(), rows).and_then(|()| write_paragraph(out, COUNTED))
        })?)
    })
}

fn show_position(fen: &str, args: &Args) -> anyhow::Result<()> {
    let (record, _) = epd::parse_line(fen, Variant::Chess).map_err(|cause| UsageError(format!("--fen: {cause}")))?;
    let pool = Pool::named(&args.pool).expect("clap knows the pools");
    let speed = Speed::ALL.into_iter().find(|speed| speed.name() == args.speed).expect("clap knows the speeds");
    let ratings = predict::position(&record.position, pool, speed)?;
    if args.json {
        return Ok(print_json(&json!({ "ratings": ratings }))?);
    }
    let rows = ratings.iter().map(|row| {
        let moves = row.moves.iter().take(SHOWN_MOVES).map(|it| format!("{} {}", it.san, percent(it.chance.into(), 0)));
        vec![row.rating.to_string(), moves.collect::<Vec<_>>().join(", ")]
    });
    Ok(print_text(|out| write_table(out, &[1], vec!["Rating".into(), "Likeliest moves".into()], rows))?)
}
