//! `cargo xtask armageddon`: the experiments behind the manual's pages on Armageddon. Each prints its table.

mod blind;
pub mod calibrate;
mod choices;
mod draw_rates;
mod evidence;
mod games;
mod pool;
mod runs;
pub mod surface;

use anyhow::Result;
use zeitnot_armageddon::people::Surface;

use crate::corpus::Corpus;

/// Run one of the Armageddon lab's experiments, and print its table
///
/// Every game and search is kept in the store, so a run can be resumed, and a finished one prints its table at once.
#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    experiment: Experiment,
    #[command(flatten)]
    corpus: Corpus,
    /// Scales the games, or the blind trials; 1 is what the docs report
    #[arg(long, default_value_t = 1.0)]
    scale: f64,
    /// The games that the surface is to have [default: those that it has]
    #[arg(long, default_value_t = 0, hide_default_value = true)]
    games: u64,
    /// The engine that is the other witness, and the other stand-in
    #[arg(long, value_name = "PATH", default_value = "stockfish")]
    peer: std::path::PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Experiment {
    /// The model of people beside real games
    Evidence,
    /// Adds games to the shipped surface, fits it again, and writes it into the source
    Surface,
    /// The fair clock at 3+2 by the published method, with our engine and with the peer
    Results,
    /// The study's five sizes of clock: plain, with contempt, and aware of the draw
    Scales,
    /// The published method at its default size
    Study,
    /// Recovering a budget that the calibration is not told
    Blind,
    /// The same games, judged by depth, by the peer, and by a model of move choice
    Witnesses,
}

pub fn run(args: Args) -> Result<()> {
    let corpus = &args.corpus;
    let sized = |full: u64| ((full as f64 * args.scale).round() as u64).max(2);
    match args.experiment {
        Experiment::Results => runs::results(corpus, &args.peer, args.scale),
        Experiment::Evidence => evidence::measure(corpus, Surface::shipped(), args.scale).map(drop),
        Experiment::Surface => surface::extend(corpus, args.games),
        Experiment::Scales => runs::scales(corpus, sized(150)),
        Experiment::Study => runs::study(corpus, args.scale),
        Experiment::Blind => blind::blind(corpus, sized(blind::TRIALS)),
        Experiment::Witnesses => blind::witnesses(corpus, &args.peer, args.scale),
    }
}
