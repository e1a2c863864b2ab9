//! The engine's glances and Maia's chances for each position of the corpus, kept in numbered files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bytemuck::{Pod, Zeroable};
use zeitnot_cpu::{Fused, dispatch};
use zeitnot_engine::Scout;
use zeitnot_jobs::{Flow, Options, Outcome, Progress, Runner, job_seed};
use zeitnot_people::{Glance, glance};

use super::corpus::Record;
use super::maia::{Maia, RATINGS};

pub const GAMES_A_FILE: usize = 250;
/// A chance is kept as its negative logarithm, in parts of this size.
const PART: f32 = 1.0 / 2048.0;

/// A position has one for each legal move, and then one for a pass.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Label {
    pub glance: Glance,
    surprise: u16,
}

impl Label {
    pub fn chance(&self) -> f32 {
        (-PART * f32::from(self.surprise)).exp()
    }
}

/// Which of Maia's networks teaches that game. It is one near the players, drawn so that their quirks cancel.
pub fn teacher(record: &Record, number: usize) -> usize {
    let skill = record.last.skills().iter().sum::<f32>() / 2.0;
    let nearest = ((skill - RATINGS[0] as f32) / 100.0).round().clamp(0.0, 8.0) as usize;
    (nearest + job_seed(0, number as u64) as usize % 5).saturating_sub(2).min(RATINGS.len() - 1)
}

fn file(folder: &Path, number: u64) -> PathBuf {
    folder.join(format!("{number:04}.labels"))
}

/// Writes the files that the folder lacks.
pub fn make(records: &[Record], maia: &Path, folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder)?;
    let teachers = RATINGS.iter().map(|&rating| Maia::read(maia, rating)).collect::<Result<Vec<_>>>()?;
    let options = Options { progress: Progress::with_bar(), ..Options::default() };
    let label_file = |scout: &mut Scout, number: u64| {
        let (first, mut labels) = (number as usize * GAMES_A_FILE, Vec::new());
        for (number, record) in records.iter().enumerate().skip(first).take(GAMES_A_FILE) {
            label(scout, &teachers[teacher(record, number)], record, &mut labels);
        }
        anyhow::Ok(zeitnot_formats::replace_file(file(folder, number), bytemuck::cast_slice(&labels))?)
    };
    let outcome = Runner::open(options, "people", &())?.run(
        0..(records.len() / GAMES_A_FILE) as u64,
        || anyhow::Ok(Scout::default()),
        |scout, job| if file(folder, job.number()).exists() { Ok(()) } else { label_file(scout, job.number()) },
        |_| Ok(Flow::Continue),
    )?;
    ensure!(outcome == Outcome::Complete, "the labelling was stopped; the same command resumes it");
    Ok(())
}

fn label(scout: &mut Scout, maia: &Maia, record: &Record, labels: &mut Vec<Label>) {
    let (whole, plies) = (record.game_to(record.turns.len()), Vec::from_iter(0..record.turns.len()));
    let chances = dispatch!(zeitnot_cpu::Path::in_use(), |cpu| maia.chances(Fused(cpu), &whole, &plies));
    let mut game = record.game_to(0);
    for (turn, chances) in record.turns.iter().zip(chances) {
        let surprises = chances.into_iter().chain([0.0]).map(|chance| (-chance.ln() / PART).round() as u16);
        labels.extend(
            glance(scout, &game).into_iter().zip(surprises).map(|(glance, surprise)| Label { glance, surprise }),
        );
        game.play(turn.played);
    }
}

/// A position of the corpus.
#[derive(Clone, Copy)]
pub struct Example<'a> {
    pub number: usize,
    pub record: &'a Record,
    pub ply: usize,
    pub labels: &'a [Label],
}

/// The files for that many games.
pub fn load(folder: &Path, games: usize) -> Result<Vec<Vec<u8>>> {
    let read = |path: PathBuf| std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()));
    (0..games / GAMES_A_FILE).map(|number| read(file(folder, number as u64))).collect()
}

pub fn examples<'a>(records: &'a [Record], files: &'a [Vec<u8>]) -> Result<Vec<Example<'a>>> {
    const STALE: &str = "the labels are not for these games; remove their folder";
    let mut examples = Vec::new();
    for (bytes, first) in files.iter().zip((0..).step_by(GAMES_A_FILE)) {
        let mut labels: &[Label] = bytemuck::try_cast_slice(bytes).ok().unwrap_or_default();
        for (number, record) in records.iter().enumerate().skip(first).take(GAMES_A_FILE) {
            let mut position = record.pgn.start().clone();
            for (ply, turn) in record.turns.iter().enumerate() {
                let labels = labels.split_off(..=position.count_moves() as usize).context(STALE)?;
                examples.push(Example { number, record, ply, labels });
                position.play(turn.played);
            }
        }
        ensure!(labels.is_empty(), STALE);
    }
    Ok(examples)
}
