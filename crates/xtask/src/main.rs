//! `cargo xtask`: checks and benchmarks for people who work on Zeitnot. One module a subcommand.

mod armageddon;
mod bench_book;
mod bench_engine;
mod bench_perft;
mod bench_runner;
mod fairplay;
mod opponents;
mod programs;
mod puzzles;

use clap::Parser;

/// Checks and benchmarks for people who work on Zeitnot
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask")]
enum Task {
    Armageddon(armageddon::Args),
    BenchBook(bench_book::Args),
    BenchEngine(bench_engine::Args),
    BenchPerft(bench_perft::Args),
    BenchRunner(bench_runner::Args),
    Calibrate(armageddon::calibrate::Args),
    Fairplay(fairplay::Args),
    Puzzles(puzzles::Args),
    Opponents(opponents::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Armageddon(args) => armageddon::run(args),
        Task::BenchBook(args) => bench_book::run(args),
        Task::BenchEngine(args) => bench_engine::run(args),
        Task::BenchPerft(args) => bench_perft::run(args),
        Task::BenchRunner(args) => bench_runner::run(args),
        Task::Calibrate(args) => armageddon::calibrate::run(args),
        Task::Fairplay(args) => fairplay::run(args),
        Task::Puzzles(args) => puzzles::run(args),
        Task::Opponents(args) => opponents::run(args),
    }
}
