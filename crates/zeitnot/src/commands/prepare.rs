//! `zeitnot prepare`: shows what an opponent plays, and where they go wrong.

use std::io::{self, Write};
use std::path::PathBuf;

use zeitnot_coach::prepare::Dossier;
use zeitnot_report::coach::{dossier_report, dossier_sections, dossier_summary};
use zeitnot_workflows::Source;
use zeitnot_workflows::player::{self, Games};

use crate::exit::Status;
use crate::filter_flags::{FilterFlags, rating};
use crate::outputs::{check_files, not_games, print_json, print_text, write_file};
use crate::run_flags::JobsFlag;
use crate::text::{write_paragraph, write_sections};

/// Show an opponent's openings, the lines in which they score badly, and their mistakes
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot prepare Tal games.pgn --colour black --since 1970")]
pub struct Args {
    /// Any words of the opponent's name
    name: String,
    /// PGN files, plain or compressed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print it as JSON
    #[arg(long)]
    json: bool,
    /// Write it as a page, fit to print
    #[arg(long, value_name = "FILE.html", value_parser = not_games())]
    report: Option<PathBuf>,
    /// Their rating, if no game gives it [default: their opponent's, or 1500]
    #[arg(long, value_parser = rating())]
    rating: Option<u32>,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    filter: FilterFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    check_files([("--report", args.report.as_deref())], &args.files)?;
    let games = Games { sources: Source::paths(&args.files), player: args.name, filter: args.filter.filter() };
    args.jobs.run_flags().perform(|context| {
        let dossier = player::dossier(&games, args.rating, context)?;
        write_file(args.report.as_deref(), || dossier_report(&dossier))?;
        Ok(if args.json { print_json(&dossier) } else { print_text(|out| write_text(out, &dossier)) }?)
    })
}

fn write_text(out: &mut impl Write, dossier: &Dossier) -> io::Result<()> {
    write_paragraph(out, &dossier_summary(dossier))?;
    dossier.colours.iter().try_for_each(|with| write_sections(out, &dossier_sections(with)))?;
    writeln!(out, "\nA sparring partner")?;
    let Dossier { level, level_pool, .. } = dossier;
    let advice = format!(
        "Make a book of their moves with `zeitnot book build FILE --player NAME --out partner.bin`. Then give the engine the \
         options OwnBook=true, Book File=partner.bin, UCI_LimitStrength=true, UCI_Elo={level} and Rating Pool={level_pool}. In \
         the app, one button does this."
    );
    write_paragraph(out, &advice)
}
