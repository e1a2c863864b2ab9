//! `zeitnot analyse`: scores each move of some games, with the flags and output of Barnes's UCI analyser.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use zeitnot_analysis::barnes::{AnalysedGame, processing_comment};
use zeitnot_analysis::scoring::{Limit, Method, Plan, Sides};
use zeitnot_protocol::child::Launch;

use crate::counts::positive;
use crate::engine_flags::{BUILTIN, EngineFlags, name_and_value};
use crate::exit::{Status, UsageError, warn};
use crate::pipeline::{Pipeline, PipelineFlags, Turn};

const DEFAULT_ENGINE: &str = "stockfish";
const DEFAULT_DEPTH: u32 = 20;

/// Score each move of some games, and write XML or annotated PGN
///
/// It takes the flags of David Barnes's UCI analyser. `zeitnot extract` makes figures from the XML.
#[derive(clap::Args)]
#[command(version, after_help = "Example:\n  zeitnot analyse --searchdepth 12 games.pgn > games.xml")]
pub struct Args {
    /// PGN files; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// A UCI engine's program, or `builtin` [default: stockfish from the PATH, or else builtin]
    #[arg(long, value_name = "PATH")]
    engine: Option<PathBuf>,
    /// Set one of the engine's options; may be repeated
    #[arg(long, num_args = 2, value_names = ["NAME", "VALUE"], allow_negative_numbers = true)]
    setoption: Vec<String>,
    /// The same, as other commands spell it
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value)]
    options: Vec<(String, String)>,
    /// The best moves to list in each position
    #[arg(long, value_name = "N", default_value = "5", value_parser = positive::<u16>)]
    variations: u16,
    /// The plies to skip, in a game with neither a BookDepth nor a FEN tag
    #[arg(long, value_name = "PLIES", default_value = "8")]
    bookdepth: usize,
    /// Analyse only White's moves
    #[arg(long, conflicts_with = "blackonly")]
    whiteonly: bool,
    /// Analyse only Black's moves
    #[arg(long)]
    blackonly: bool,
    /// Write XML that holds the annotated moves
    #[arg(long, conflicts_with = "annotate_pgn")]
    annotate: bool,
    /// Write annotated PGN
    #[arg(long = "annotatePGN")]
    annotate_pgn: bool,
    /// Search each position to this many plies [default: 20, without --nodes or --movetime]
    #[arg(long, visible_alias = "depth", value_name = "PLIES", value_parser = positive::<u32>)]
    searchdepth: Option<u32>,
    #[command(flatten)]
    pipeline: PipelineFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let engine = args.engine();
    let (lines, book_plies) = (args.lines(&engine)?, args.bookdepth);
    let limit = args.pipeline.limit(args.searchdepth).or(Limit { depth: Some(DEFAULT_DEPTH), ..Limit::default() });
    let plan = Plan { method: Method::Lines { lines, book_plies, sides: args.sides() }, limit };
    let pipeline = Pipeline::open("analyse", &args.files, engine, [plan], &args.pipeline)?;

    let (mut out, mut last_file) = (BufWriter::new(io::stdout().lock()), None);
    if !args.annotate_pgn {
        writeln!(out, "<gamelist>")?;
        out.flush()?;
    }
    let ending = pipeline.run(|turn| {
        let Turn::Analysed(entry, mut analyses) = turn else { return Ok(()) };
        let analysis = analyses.remove(0);
        let (game, file) = (AnalysedGame::new(&entry.pgn, analysis, limit, book_plies, lines), &args.files[entry.file]);
        if args.annotate_pgn {
            game.write_annotated_pgn(&mut out)?;
        } else if args.annotate {
            game.write_annotated_xml(&mut out)?;
        } else {
            if last_file.replace(entry.file) != Some(entry.file) && file.as_os_str() != "-" {
                writeln!(out, "{}", processing_comment(&file.to_string_lossy()))?;
            }
            game.write_xml(&mut out)?;
        }
        Ok(out.flush()?)
    })?;
    if !args.annotate_pgn {
        writeln!(out, "</gamelist>")?;
    }
    out.flush()?;
    Ok(ending.status)
}

impl Args {
    fn engine(&self) -> EngineFlags {
        let usual = Launch { command: DEFAULT_ENGINE.into(), ..Launch::default() };
        let engine = self.engine.clone().unwrap_or_else(|| match usual.program() {
            Some(_) => DEFAULT_ENGINE.into(),
            None => {
                warn("there is no stockfish on the PATH, so Zeitnot's own engine analyses; --engine names another");
                BUILTIN.into()
            }
        });
        let pairs = self.setoption.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone()));
        EngineFlags { engine, options: pairs.chain(self.options.iter().cloned()).collect() }
    }

    /// Setting the engine's `MultiPV` is another way to say `--variations`.
    fn lines(&self, engine: &EngineFlags) -> Result<usize, UsageError> {
        match engine.options.iter().rfind(|(name, _)| name.eq_ignore_ascii_case("MultiPV")) {
            Some((_, value)) => value.parse().map_err(|_| UsageError(format!("MultiPV cannot be {value:?}"))),
            None => Ok(self.variations.into()),
        }
    }

    fn sides(&self) -> Sides {
        match (self.whiteonly, self.blackonly) {
            (true, _) => Sides::White,
            (_, true) => Sides::Black,
            _ => Sides::Both,
        }
    }
}
