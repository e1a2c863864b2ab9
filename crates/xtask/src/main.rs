//! `cargo xtask`: checks and benchmarks for people who work on Zeitnot. One module a subcommand.

mod armageddon;
mod bench;
mod cache;
mod corpus;
mod diagrams;
mod dist;
mod drift;
mod fairplay;
mod markdown;
mod opponents;
mod people;
mod player;
mod programs;
mod puzzles;
mod refit;
mod scale;
mod steered;
mod usage;

use clap::Parser;

/// Checks and benchmarks for people who work on Zeitnot
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask")]
enum Task {
    Armageddon(armageddon::Args),
    Bench(bench::Args),
    Diagrams(diagrams::Args),
    Dist(dist::Args),
    Drift(drift::Args),
    Fairplay(fairplay::Args),
    People(people::Args),
    Player(player::Args),
    Puzzles(puzzles::Args),
    Opponents(opponents::Args),
    Refit(refit::Args),
    Scale(scale::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Armageddon(args) => armageddon::run(args),
        Task::Bench(args) => bench::run(args),
        Task::Diagrams(args) => diagrams::run(args),
        Task::Dist(args) => dist::run(args),
        Task::Drift(args) => drift::run(args),
        Task::Fairplay(args) => fairplay::run(args),
        Task::People(args) => people::run(args),
        Task::Player(args) => player::run(args),
        Task::Puzzles(args) => puzzles::run(args),
        Task::Opponents(args) => opponents::run(args),
        Task::Refit(args) => refit::run(args),
        Task::Scale(args) => scale::run(args),
    }
}
