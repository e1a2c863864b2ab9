//! `zeitnot review`: tells players where their games went wrong.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use zeitnot_analysis::review::{Review, Summary, annotate};
use zeitnot_analysis::scoring::{Limit, Method, Plan};
use zeitnot_report::ReviewPage;

use crate::counts::positive;
use crate::engine_flags::EngineFlags;
use crate::exit::Status;
use crate::outputs::{JsonList, create_files, not_games};
use crate::pipeline::{Entry, Pipeline, PipelineFlags, Turn};
use crate::text::write_table;

const DEFAULT_NODES: u64 = 500_000;

/// Mark the mistakes in some games, and give each player's accuracy
///
/// It prints the games as annotated PGN, and the figures on stderr. With no limit, a position gets 500,000 nodes.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot review game.pgn --out reviewed.pgn --report review.html")]
pub struct Args {
    /// PGN files; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Write the annotated games to this file, and print the figures instead
    #[arg(short, long, value_name = "FILE.pgn")]
    out: Option<PathBuf>,
    /// Print the reviews as JSON
    #[arg(long)]
    json: bool,
    /// Write a page with graphs and diagrams, fit to print
    #[arg(long, value_name = "FILE.html", value_parser = not_games())]
    report: Option<PathBuf>,
    #[command(flatten)]
    engine: EngineFlags,
    /// Search each position to this many plies
    #[arg(long, value_name = "PLIES", value_parser = positive::<u32>)]
    depth: Option<u32>,
    #[command(flatten)]
    pipeline: PipelineFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let outputs = [("--out", args.out.as_deref()), ("--report", args.report.as_deref())];
    // Tried now, and started only after the input is read: until then a signal would leave the drafts behind.
    create_files(outputs, &args.files)?;
    let limit = args.pipeline.limit(args.depth).or(Limit { nodes: Some(DEFAULT_NODES), ..Limit::default() });
    let plans = [Plan { method: Method::Review, limit }];
    let pipeline = Pipeline::open("review", &args.files, args.engine.clone(), plans, &args.pipeline)?;
    ensure!(pipeline.games() > 0, "there is no game to analyse");
    let [mut pgn_file, mut report] = create_files(outputs, &args.files)?;

    let facts = vec![("Engine", pipeline.engine_name().to_owned()), ("Each position", limit.to_string())];
    let mut page = ReviewPage::new(pipeline.games(), facts);
    let mut json = args.json.then(|| JsonList::start(io::stdout(), "games")).transpose()?;
    let mut is_empty = true;
    let ending = pipeline.run(|turn| {
        let (Entry { mut pgn, place, .. }, analyses) = match (turn, &mut pgn_file) {
            (Turn::Analysed(entry, analyses), _) => (*entry, analyses),
            (Turn::Unanalysed(text), Some(file)) => return Ok(file.write_all(text.as_bytes())?),
            (Turn::Unanalysed(_), None) if args.json => return Ok(()),
            (Turn::Unanalysed(text), None) => return Ok(io::stdout().write_all(text.as_bytes())?),
        };
        let review =
            Review::new(&pgn, &analyses[0]).with_context(|| format!("{place}its stored analysis is damaged"))?;
        annotate(&mut pgn, &review);
        is_empty = false;
        pgn_file.iter_mut().try_for_each(|file| write!(file, "{pgn}"))?;
        report.iter_mut().try_for_each(|file| file.write_all(page.add(&review).as_bytes()))?;
        match (&mut json, &pgn_file) {
            (Some(json), _) => json.push(&review)?,
            (None, Some(_)) => write_figures(&mut io::stdout().lock(), &review)?,
            (None, None) => {
                write!(io::stdout(), "{pgn}")?;
                // If stderr is closed there is nobody to tell.
                let _ = write_figures(&mut io::stderr().lock(), &review);
            }
        }
        Ok(())
    })?;
    if ending.is_whole && !is_empty {
        report.as_mut().map(|file| file.write_all(page.finish().as_bytes())).transpose()?;
        [pgn_file, report].into_iter().flatten().try_for_each(|file| file.commit())?;
    }
    json.map(JsonList::finish).transpose()?;
    Ok(ending.status)
}

fn write_figures(out: &mut impl Write, review: &Review) -> io::Result<()> {
    writeln!(out, "{}  {}", review.title(), review.result)?;
    let headings = ["Player", "Part"].into_iter().chain(Summary::HEADINGS).map(str::to_owned).collect();
    let rows = [&review.white, &review.black].into_iter().flat_map(|player| {
        player.parts().enumerate().map(|(index, (part, summary))| {
            let name = if index == 0 { player.name.clone() } else { String::new() };
            [name, part.into()].into_iter().chain(summary.cells()).collect()
        })
    });
    write_table(out, &[0, 1], headings, rows)?;
    writeln!(out)
}
