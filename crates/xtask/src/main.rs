//! `cargo xtask`: checks and benchmarks for people who work on Zeitnot. One module a subcommand.

mod armageddon;
mod bench;
mod dist;
mod fairplay;
mod opponents;
mod programs;
mod puzzles;
mod scale;
mod watched;

use clap::Parser;

/// Checks and benchmarks for people who work on Zeitnot
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask")]
enum Task {
    Armageddon(armageddon::Args),
    Bench(bench::Args),
    Calibrate(armageddon::calibrate::Args),
    Dist(dist::Args),
    Fairplay(fairplay::Args),
    Puzzles(puzzles::Args),
    Opponents(opponents::Args),
    Scale(scale::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Armageddon(args) => armageddon::run(args),
        Task::Bench(args) => bench::run(args),
        Task::Calibrate(args) => armageddon::calibrate::run(args),
        Task::Dist(args) => dist::run(args),
        Task::Fairplay(args) => fairplay::run(args),
        Task::Puzzles(args) => puzzles::run(args),
        Task::Opponents(args) => opponents::run(args),
        Task::Scale(args) => scale::run(args),
    }
}
