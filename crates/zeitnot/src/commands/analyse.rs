//! `zeitnot analyse`: scores each move of some games, with the flags and output of Barnes's UCI analyser.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use zeitnot_analysis::scoring::{Limit, Method, Plan, Sides};
use zeitnot_compat::barnes::{AnalysedGame, processing_comment};
use zeitnot_players::Player;
use zeitnot_workflows::Source;
use zeitnot_workflows::analyse::{self, Piece, Request};

use crate::analysis_flags::AnalysisFlags;
use crate::counts::positive;
use crate::engine_flags::name_and_value;
use crate::exit::{Status, UsageError, warn};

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
    analysis: AnalysisFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let player = args.player();
    let (lines, book_plies) = (args.lines(&player)?, args.bookdepth);
    let limit = args.analysis.limit(args.searchdepth).or(Limit { depth: Some(DEFAULT_DEPTH), ..Limit::default() });
    let plan = Plan { method: Method::Lines { lines, book_plies, sides: args.sides() }, limit };
    let request = Request { sources: Source::paths(&args.files), analyst: args.analysis.analyst(player), plan };
    let (mut out, mut last_file, mut is_in_list) = (BufWriter::new(io::stdout().lock()), None, false);
    args.analysis.perform(|context| {
        let analysed = analyse::run(&request, context, |piece| {
            let Piece::Analysed { source, pgn, analysis } = piece else {
                is_in_list = !args.annotate_pgn;
                return Ok(out.write_all(if is_in_list { b"<gamelist>\n" } else { b"" }).and_then(|()| out.flush())?);
            };
            let (game, file) = (AnalysedGame::new(pgn, analysis, limit, book_plies, lines), &args.files[source]);
            if args.annotate_pgn {
                game.write_annotated_pgn(&mut out)?;
            } else if args.annotate {
                game.write_annotated_xml(&mut out)?;
            } else {
                if last_file.replace(source) != Some(source) && file.as_os_str() != "-" {
                    writeln!(out, "{}", processing_comment(&file.to_string_lossy()))?;
                }
                game.write_xml(&mut out)?;
            }
            Ok(out.flush()?)
        });
        if is_in_list {
            writeln!(out, "</gamelist>")?;
        }
        out.flush()?;
        analysed
    })
}

impl Args {
    fn player(&self) -> Player {
        let usual = || Some(Player::named(DEFAULT_ENGINE)).filter(|usual| usual.program().is_some());
        let player = self.engine.as_ref().map(Player::named).or_else(usual).unwrap_or_else(|| {
            warn("there is no stockfish on the PATH, so Zeitnot's own engine analyses; --engine names another");
            Player::builtin()
        });
        let pairs = self.setoption.chunks_exact(2).map(|pair| (pair[0].clone(), pair[1].clone()));
        Player { options: pairs.chain(self.options.iter().cloned()).collect(), ..player }
    }

    /// Setting the engine's `MultiPV` is another way to say `--variations`.
    fn lines(&self, player: &Player) -> Result<usize, UsageError> {
        match player.option("MultiPV") {
            Some(value) => value.parse().map_err(|_| UsageError(format!("MultiPV cannot be {value:?}"))),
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
