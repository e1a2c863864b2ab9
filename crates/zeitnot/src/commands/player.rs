//! `zeitnot player`: says what a player should work on.

use std::io::{self, Write};
use std::path::PathBuf;

use zeitnot_coach::player::{Example, Profile, Settings};
use zeitnot_report::coach::{
    AVOIDABLE, example_text, finding_text, no_finding, profile_report, profile_sections, profile_summary,
};
use zeitnot_workflows::Source;
use zeitnot_workflows::player::{self, Games, Request, USUAL_GAMES, USUAL_NODES};

use crate::analysis_flags::StoreFlags;
use crate::counts::positive;
use crate::exit::Status;
use crate::filter_flags::{FilterFlags, rating};
use crate::outputs::{check_files, not_games, print_json, print_text, write_file};
use crate::run_flags::JobsFlag;
use crate::text::{write_paragraph, write_point, write_sections};

const EXAMPLES_SHOWN: usize = 3;

/// Say what a player should work on, from their games
///
/// Each move is set beside what players of that rating would do in the same position. A game takes a second or two the
/// first time, and is then kept.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot player Tal games.pgn --report tal.html --practice mistakes.pgn")]
pub struct Args {
    /// Any words of the player's name
    name: String,
    /// PGN files, plain or compressed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print all the figures as JSON
    #[arg(long)]
    json: bool,
    /// Write a page with diagrams, fit to print
    #[arg(long, value_name = "FILE.html", value_parser = not_games())]
    report: Option<PathBuf>,
    /// Write the positions to practise as a set of puzzles
    #[arg(long, value_name = "FILE.pgn")]
    practice: Option<PathBuf>,
    /// The rating of a player for whom a game gives none [default: the opponent's, or 1500]
    #[arg(long, value_parser = rating())]
    rating: Option<u32>,
    /// Analyse only this many of the latest games; the results of all are counted
    #[arg(long, value_name = "N", default_value_t = USUAL_GAMES, value_parser = positive::<usize>)]
    last: usize,
    /// Search each position for this many nodes, and its likely moves as deep
    #[arg(long, value_name = "N", default_value_t = USUAL_NODES, value_parser = clap::value_parser!(u64).range(100..=10_000_000))]
    nodes: u64,
    #[command(flatten)]
    store: StoreFlags,
    #[command(flatten)]
    jobs: JobsFlag,
    #[command(flatten)]
    filter: FilterFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    check_files([("--report", args.report.as_deref()), ("--practice", args.practice.as_deref())], &args.files)?;
    let games = Games { sources: Source::paths(&args.files), player: args.name, filter: args.filter.filter() };
    let request =
        Request { games, settings: Settings { nodes: args.nodes, unrated: args.rating }, most_analysed: args.last };
    args.store.perform(&args.jobs.run_flags(), |context| {
        let profile = player::profile(&request, context)?;
        write_file(args.report.as_deref(), || profile_report(&profile))?;
        write_file(args.practice.as_deref(), || profile.practice())?;
        Ok(if args.json { print_json(&profile) } else { print_text(|out| write_text(out, &profile)) }?)
    })
}

fn write_text(out: &mut impl Write, profile: &Profile) -> io::Result<()> {
    write_paragraph(out, &profile_summary(profile))?;
    for (index, finding) in profile.findings.iter().enumerate() {
        writeln!(out, "\n{}. {}", index + 1, finding.title)?;
        write_paragraph(out, &finding_text(finding))?;
        write_examples(out, &finding.examples)?;
    }
    if profile.findings.is_empty() {
        writeln!(out)?;
        write_paragraph(out, &no_finding(profile))?;
        if !profile.examples.is_empty() {
            writeln!(out, "\n{AVOIDABLE}")?;
        }
        write_examples(out, &profile.examples)?;
    }
    write_sections(out, &profile_sections(profile))
}

fn write_examples(out: &mut impl Write, examples: &[Example]) -> io::Result<()> {
    let mut shown = examples.iter().take(EXAMPLES_SHOWN);
    shown.try_for_each(|example| write_point(out, &format!("{}: {}", example.game.title, example_text(example))))
}
