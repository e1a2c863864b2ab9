//! `label`: has a teacher score the quiet positions of short lines, and keeps them in numbered files.
//!
//! The teacher is asked about one move at a time, which costs a sixth of a search of every move.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use rand_chacha::ChaCha8Rng;
use zeitnot_formats::{Input, OpeningOptions, Problem, read_openings};
use zeitnot_protocol::Score;
use zeitnot_rules::{Game, Move, Position, Variant};
use zeitnot_workflows::training::sample::Sample;

use crate::data_files::DataFiles;
use crate::lines::Lines;
use crate::teacher::{Answer, Teacher};

const FILE_POSITIONS: usize = 250_000;
const MOST_CENTIPAWNS: i32 = 3000;

/// Make training data. Run it again with the same folder to go on from where it stopped
#[derive(clap::Args)]
pub struct Args {
    /// PGN or EPD files whose positions start the lines
    #[arg(required = true)]
    starts: Vec<PathBuf>,
    /// The UCI engine that scores the positions
    #[arg(long)]
    teacher: PathBuf,
    /// The depth of its searches; 0 asks for its evaluation by Stockfish's `eval` command
    #[arg(long, default_value_t = 1)]
    depth: u32,
    /// The depth at which our own engine plays the lines
    #[arg(long, default_value_t = 2)]
    play_depth: u32,
    /// Short random lines that branch off at each ply, and each give a position. More suit a quicker teacher
    #[arg(long, default_value_t = 1)]
    branches: u32,
    /// Requests sent without waiting; 1 for an engine that does not queue them
    #[arg(long, default_value_t = 256, value_parser = clap::value_parser!(u16).range(1..=256))]
    in_flight: u16,
    #[command(flatten)]
    files: DataFiles,
}

pub fn run(args: &Args) -> Result<()> {
    let starts = read_starts(&args.starts)?;
    args.files.fill(Variant::Chess, FILE_POSITIONS, |wanted, rng| label(args, &starts, wanted, rng))
}

fn read_starts(files: &[PathBuf]) -> Result<Vec<Position>> {
    let mut starts = Vec::new();
    for path in files {
        let warn = |problem: Problem| eprintln!("warning: {problem}");
        for line in read_openings(Input::open(path)?, OpeningOptions::default(), warn) {
            starts.extend(line.map_err(warn).iter().flat_map(Game::positions).cloned());
        }
    }
    // Otherwise the first moves, which most games share, would start most lines.
    starts.sort_by_key(Position::key);
    starts.dedup_by_key(|start| start.key());
    starts.retain(|start| start.verdict().is_none() && start.board().occupied().count() <= 32);
    ensure!(!starts.is_empty(), "those files hold no position of standard chess");
    Ok(starts)
}

fn label(args: &Args, starts: &[Position], wanted: usize, rng: ChaCha8Rng) -> Result<Vec<Sample>> {
    // A fresh teacher makes each file depend on its number alone.
    let mut teacher = Teacher::start(&args.teacher)?;
    let mut lines = Lines::new(starts, args.play_depth, args.branches, rng)?;
    let (mut samples, mut asked) = (Vec::new(), 0);
    while samples.len() < wanted {
        let questions = (0..args.in_flight).map(|_| lines.next_step()).collect::<Result<Vec<_>>>()?;
        let answers = teacher.ask(&questions, args.depth)?;
        samples.extend(
            questions.iter().zip(answers).filter_map(|((position, played), answer)| keep(position, *played, &answer)),
        );
        asked += questions.len();
        ensure!(asked < 1000 + 100 * samples.len(), "the teacher gives no usable scores for these positions");
    }
    Ok(samples)
}

/// The position after the move, unless its score rests on a tactic.
fn keep(position: &Position, played: Move, answer: &Answer) -> Option<Sample> {
    let Some(Score::Centipawns(centipawns)) = answer.score else { return None };
    let next = position.after(played);
    let reply = answer.reply.and_then(|reply| reply.to_move(&next).ok());
    let is_tactical = |reply: Move| next.captured(reply).is_some() || reply.promotion().is_some();
    let is_usable = centipawns.unsigned_abs() <= MOST_CENTIPAWNS.unsigned_abs() && !reply.is_some_and(is_tactical);
    if is_usable { Sample::new(&next, -centipawns as i16) } else { None }
}
