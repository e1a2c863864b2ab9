//! `cargo xtask`: checks and benchmarks for people who work on Zeitnot. One module a subcommand.

mod bench_perft;
mod bench_runner;

use clap::Parser;

/// Checks and benchmarks for people who work on Zeitnot
#[derive(Parser)]
#[command(name = "xtask", bin_name = "cargo xtask")]
enum Task {
    BenchPerft(bench_perft::Args),
    BenchRunner(bench_runner::Args),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::BenchPerft(args) => bench_perft::run(args),
        Task::BenchRunner(args) => bench_runner::run(args),
    }
}
