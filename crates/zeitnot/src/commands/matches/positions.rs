//! `--positions`: training data from a match's games.

use std::io;
use std::path::PathBuf;

use zeitnot_formats::counted;
use zeitnot_workflows::matches::Event;
use zeitnot_workflows::training::{Filter, PositionFile};

use crate::exit::remark;
use crate::outputs::not_games;

#[derive(clap::Args)]
#[command(next_help_heading = "Training data")]
pub struct PositionFlags {
    /// Write the positions with their scores and results: as text, or in Zeitnot's format to FILE.zndata
    #[arg(long, value_name = "FILE", value_parser = not_games())]
    pub positions: Option<PathBuf>,
    /// Leave out the positions before this ply
    #[arg(long, value_name = "N", default_value_t = 16, requires = "positions")]
    min_ply: u32,
    /// Leave out those whose score is beyond this
    #[arg(long, value_name = "CENTIPAWNS", default_value_t = 3000, requires = "positions")]
    max_score: u32,
    /// Keep those in check, and those whose move is a capture or a promotion
    #[arg(long, requires = "positions")]
    keep_tactics: bool,
}

#[derive(Default)]
pub struct Positions(Option<PositionFile>);

impl PositionFlags {
    pub fn open(&self) -> io::Result<Positions> {
        let filter = Filter { min_ply: self.min_ply, max_score: self.max_score, keeps_tactics: self.keep_tactics };
        self.positions.as_ref().map(|path| PositionFile::create(path, filter)).transpose().map(Positions)
    }
}

impl Positions {
    pub fn take(&mut self, event: &Event<'_>) -> io::Result<()> {
        match (&mut self.0, event) {
            (Some(file), Event::GameFinished { game, .. }) => file.add(&game.result),
            _ => Ok(()),
        }
    }

    pub fn finish(self) -> io::Result<()> {
        let count = self.0.map(PositionFile::finish).transpose()?;
        count.into_iter().for_each(|count| remark(format_args!("Wrote {}.", counted(count, "position"))));
        Ok(())
    }
}
