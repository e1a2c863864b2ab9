//! `cargo xtask opponents`: the tables and charts of docs/opponents.md.

mod court;
mod levels;
mod losses;
mod personalities;

use anyhow::Result;

use self::court::Court;

/// Measure the personalities and levels, as any change to the engine's play requires
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    court: court::Args,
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

pub fn run(args: Args) -> Result<()> {
    let court = Court::open(args.court)?;
    match args.question {
        Question::Losses(args) => losses::compare(&court, &args),
        Question::Ladder => levels::ladder(&court),
        Question::Clocks => levels::clocks(&court),
        Question::Personalities(args) => personalities::against_default(&court, &args),
        Question::Plain => personalities::plain_pair(&court),
    }
}
