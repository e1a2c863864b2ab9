//! Trains the model of people, in three steps: the labels, the policy, and the networks that stand on it.

mod choosers;
mod compare;
mod corpus;
mod labels;
mod maia;
mod policy;

use std::fmt;
use std::path::PathBuf;

use anyhow::Result;

use self::corpus::Record;

/// Train the model of people
#[derive(clap::Subcommand)]
pub enum Step {
    /// Label each position with the engine's glances and Maia's chances. A stopped run resumes.
    Label {
        #[command(flatten)]
        data: Data,
        #[arg(long, value_name = "DIR")]
        labels: PathBuf,
    },
    Policy(policy::Args),
    Choosers(choosers::Args),
    Compare(compare::Args),
}

#[derive(clap::Args)]
pub struct Data {
    /// The folder that holds people/, with people/maia/, and games/
    data: PathBuf,
    /// How many games to take. A larger number holds every smaller one.
    #[arg(long)]
    games: usize,
}

impl Data {
    fn records(&self) -> Result<Vec<Record>> {
        corpus::read(&self.data, self.games)
    }
}

pub fn run(step: &Step) -> Result<()> {
    match step {
        Step::Label { data, labels } => labels::make(&data.records()?, &data.data.join("people/maia"), labels),
        Step::Compare(args) => compare::run(args),
        Step::Choosers(args) => choosers::run(args),
        Step::Policy(args) => policy::run(args),
    }
}

/// How well some choices were foreseen.
#[derive(Clone, Copy, Default)]
struct Score {
    moves: f64,
    firsts: f64,
    loss: f64,
}

impl std::ops::AddAssign for Score {
    fn add_assign(&mut self, other: Score) {
        *self =
            Score { moves: self.moves + other.moves, firsts: self.firsts + other.firsts, loss: self.loss + other.loss };
    }
}

impl Score {
    fn add(&mut self, chances: &[f32], chosen: usize) {
        self.moves += 1.0;
        self.firsts += f64::from(chances.iter().all(|&chance| chance <= chances[chosen]));
        self.loss -= f64::from(chances[chosen]).ln();
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "first choice {:.1}%, log loss {:.4}", 100.0 * self.firsts / self.moves, self.loss / self.moves)
    }
}
