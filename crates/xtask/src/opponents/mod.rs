//! `cargo xtask opponents`: the tables and charts of docs/methods/opponents.md.

mod levels;
mod losses;
mod matches;
mod personalities;

use anyhow::Result;

use self::matches::Matches;

/// Measure the personalities and levels
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    matches: Matches,
    #[command(subcommand)]
    question: Question,
}

#[derive(clap::Subcommand)]
enum Question {
    /// The levels' move losses beside those of rated players
    Losses(losses::Args),
    /// Each level against the one 200 below
    Ladder,
    /// What a short clock costs a level
    Clocks,
    /// Each personality's strength and style against the default
    Personalities(personalities::Args),
    /// The plain attacker against the plain defender, at each pairing of depths
    Plain,
}

pub fn run(Args { matches, question }: Args) -> Result<()> {
    match question {
        Question::Losses(args) => losses::compare(&matches, &args),
        Question::Ladder => levels::ladder(&matches),
        Question::Clocks => levels::clocks(&matches),
        Question::Personalities(args) => personalities::against_default(&matches, &args),
        Question::Plain => personalities::plain_pair(&matches),
    }
}
