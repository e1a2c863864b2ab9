//! Makes training data, the network and the classical weights. Internal to Zeitnot; `docs/methods/training.md` is its manual.

mod adam;
mod data;
mod data_files;
mod diagrams;
mod label;
mod lines;
mod network;
mod people;
mod play;
mod teacher;
mod tune;

use clap::Parser;

/// Makes Zeitnot's training data, its network and its classical weights
#[derive(Parser)]
enum Command {
    Diagrams(diagrams::Args),
    Label(label::Args),
    #[command(subcommand)]
    People(people::Step),
    Play(play::Args),
    Train(network::Args),
    Tune(tune::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Diagrams(args) => diagrams::run(&args),
        Command::Label(args) => label::run(&args),
        Command::People(step) => people::run(&step),
        Command::Play(args) => play::run(&args),
        Command::Train(args) => network::run(&args),
        Command::Tune(args) => tune::run(&args),
    }
}
