//! `zeitnot review`: tells players where their games went wrong.

use std::io::{self, Write};
use std::path::PathBuf;

use zeitnot_analysis::review::{MoveReview, Review, Summary};
use zeitnot_analysis::scoring::Limit;
use zeitnot_formats::AtomicFile;
use zeitnot_report::ReviewPage;
use zeitnot_workflows::Source;
use zeitnot_workflows::review::{self, DEFAULT_LIMIT, Piece, Request};

use crate::analysis_flags::AnalysisFlags;
use crate::counts::positive;
use crate::engine_flags::EngineFlags;
use crate::exit::Status;
use crate::filter_flags::rating;
use crate::outputs::{JsonStream, check_files, not_games};
use crate::text::write_table;

const MOST_MOVES_SHOWN: usize = 6;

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
    /// The rating of a player for whom a game gives none [default: the opponent's, or 1500]
    #[arg(long, value_parser = rating())]
    rating: Option<u32>,
    #[command(flatten)]
    engine: EngineFlags,
    /// Search each position to this many plies
    #[arg(long, value_name = "PLIES", value_parser = positive::<u32>)]
    depth: Option<u32>,
    #[command(flatten)]
    analysis: AnalysisFlags,
}

/// Where the pieces go. It is started only once the input is read: until then a signal would leave its drafts behind.
struct Output {
    pgn: Option<AtomicFile>,
    report: Option<(AtomicFile, ReviewPage)>,
    json: Option<JsonStream>,
    has_review: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    check_files([("--out", args.out.as_deref()), ("--report", args.report.as_deref())], &args.files)?;
    let (analyst, limit) =
        (args.analysis.analyst(args.engine.player()), args.analysis.limit(args.depth).or(DEFAULT_LIMIT));
    let (request, mut output) =
        (Request { sources: Source::paths(&args.files), analyst, limit, rating: args.rating }, None);
    args.analysis.perform(|context| {
        let reviewed = review::run(&request, context, |piece| {
            if let Piece::Start { games, engine } = piece {
                output = Some(Output::start(&args, games, engine, limit)?);
            }
            Ok(output.iter_mut().try_for_each(|output| output.take(&piece))?)
        });
        match output {
            Some(output) => output.finish(reviewed),
            None => reviewed,
        }
    })
}

impl Output {
    fn start(args: &Args, games: u64, engine: &str, limit: Limit) -> io::Result<Output> {
        let page = ReviewPage::new(games, vec![("Engine", engine.to_owned()), ("Each position", limit.to_string())]);
        Ok(Output {
            pgn: args.out.as_ref().map(AtomicFile::create).transpose()?,
            report: args.report.as_ref().map(AtomicFile::create).transpose()?.map(|file| (file, page)),
            json: args.json.then(|| JsonStream::new(true, "games")),
            has_review: false,
        })
    }

    fn take(&mut self, piece: &Piece<'_>) -> io::Result<()> {
        let (pgn, review) = match *piece {
            Piece::Start { .. } => return Ok(()),
            Piece::Unmarked(text) => (text.to_owned(), None),
            Piece::Reviewed { pgn, review, .. } => (pgn.to_string(), Some(review)),
        };
        match (&mut self.pgn, &self.json) {
            (Some(file), _) => file.write_all(pgn.as_bytes())?,
            (None, None) => io::stdout().write_all(pgn.as_bytes())?,
            (None, Some(_)) => {}
        }
        let Some(review) = review else { return Ok(()) };
        self.has_review = true;
        self.report.iter_mut().try_for_each(|(file, page)| file.write_all(page.add(review).as_bytes()))?;
        match (&mut self.json, &self.pgn) {
            (Some(json), _) => json.push(review),
            (None, Some(_)) => write_figures(&mut io::stdout().lock(), review),
            // If stderr is closed there is nobody to tell.
            (None, None) => write_figures(&mut io::stderr().lock(), review).or(Ok(())),
        }
    }

    /// The user's files are replaced only if every game had its turn.
    fn finish(self, reviewed: anyhow::Result<()>) -> anyhow::Result<()> {
        if reviewed.is_ok() && self.has_review {
            self.pgn.map(AtomicFile::commit).transpose()?;
            if let Some((mut file, page)) = self.report {
                file.write_all(page.finish().as_bytes())?;
                file.commit()?;
            }
        }
        // A list that was cut short is still a list.
        self.json.map_or(Ok(()), |json| json.finish(Ok(())))?;
        reviewed
    }
}

fn write_figures(out: &mut impl Write, review: &Review) -> io::Result<()> {
    writeln!(out, "{}  {}", review.title(), review.result)?;
    review.opening.iter().try_for_each(|opening| writeln!(out, "{opening}"))?;
    write_moves(out, "Mistakes that could have been avoided", review.at_plies(&review.avoidable))?;
    write_moves(out, "Good moves that few would find", review.moves.iter().filter(|one| one.praised))?;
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

fn write_moves<'a>(out: &mut impl Write, heading: &str, moves: impl Iterator<Item = &'a MoveReview>) -> io::Result<()> {
    for (index, one) in moves.take(MOST_MOVES_SHOWN).enumerate() {
        if index == 0 {
            writeln!(out, "{heading}:")?;
        }
        writeln!(out, "  {:<14}{}", one.label(), one.among_peers().unwrap_or_default())?;
    }
    Ok(())
}
