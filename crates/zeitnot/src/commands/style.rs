//! `zeitnot style`: measures how each player plays, from the moves alone.

use std::io::{self, Write};
use std::path::PathBuf;

use zeitnot_analysis::style::{Measure, PlayerStyle, Styles};
use zeitnot_formats::counted;
use zeitnot_report::{style_cells, style_report};
use zeitnot_workflows::{Source, style};

use crate::exit::Status;
use crate::outputs::{check_files, not_games, print_json, print_text, write_file};
use crate::run_flags::RunFlags;
use crate::text::write_table;

/// Measure each player's style: sacrifices, attacks, trades and draws
///
/// It needs no engine. Each figure has its 95% interval, beside that of the player's opponents in the same games.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot style tal.pgn --player Tal --report tal.html")]
pub struct Args {
    /// PGN files, plain or compressed; - is standard input
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Show only players whose name has these words; may be repeated
    #[arg(long = "player", value_name = "NAME")]
    players: Vec<String>,
    /// Show only players with at least this many games
    #[arg(long, value_name = "N", default_value_t = 1)]
    min_games: u64,
    /// Print the figures as JSON
    #[arg(long)]
    json: bool,
    /// Write a page that compares the players
    #[arg(long, value_name = "FILE.html", value_parser = not_games())]
    report: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    check_files([("--report", args.report.as_deref())], &args.files)?;
    let request =
        style::Request { sources: Source::paths(&args.files), players: args.players, least_games: args.min_games };
    RunFlags::default().perform(|context| {
        let styles = style::run(&request, context)?;
        write_file(args.report.as_deref(), || style_report(&styles.result))?;
        Ok(if args.json { print_json(&styles) } else { print_text(|out| write_text(out, &styles.result)) }?)
    })
}

fn write_text(out: &mut impl Write, styles: &Styles) -> io::Result<()> {
    for (index, player) in styles.players.iter().enumerate() {
        let PlayerStyle { name, games, wins, draws, losses, .. } = player;
        let gap = if index == 0 { "" } else { "\n" };
        writeln!(out, "{gap}{name}: {}, +{wins} ={draws} -{losses}", counted(*games, "game"))?;
        let headings = ["Measure", "Unit", "Player", "95% interval", "Opponents", "95% interval"];
        let rows = Measure::ALL.into_iter().map(|measure| {
            let cells = [&player.measures, &player.opponents].map(|figures| style_cells(measure, &figures[&measure]));
            [measure.name(), measure.unit()].map(str::to_owned).into_iter().chain(cells.into_iter().flatten()).collect()
        });
        write_table(out, &[0, 1], headings.map(str::to_owned).to_vec(), rows)?;
    }
    Ok(())
}
