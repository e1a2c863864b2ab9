//! `zeitnot style`: measures how each player plays, from the moves alone.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::ensure;
use zeitnot_analysis::style::{Measure, PlayerStyle, Styles, Tally};
use zeitnot_formats::pgn::Reader;
use zeitnot_formats::{Input, replace_file};
use zeitnot_report::number::count;
use zeitnot_report::{style_cells, style_report};

use crate::exit::{Status, UsageError, report_error, warn};
use crate::outputs::create_files;
use crate::table::write_table;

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
    #[arg(long, value_name = "FILE.html")]
    report: Option<PathBuf>,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    if let Some(path) = &args.report {
        let cause =
            || UsageError(format!("--report would write over the games in {}; name an .html file", path.display()));
        ensure!(path.extension().is_none_or(|extension| !extension.eq_ignore_ascii_case("pgn")), cause());
    }
    create_files([("--report", args.report.as_deref())], &args.files)?;
    let (mut status, mut tally) = (Status::Done, Tally::default());
    let mut skip = |problem| {
        report_error(problem);
        status = Status::Incomplete;
    };
    for path in &args.files {
        let Ok(input) = Input::open(path).map_err(&mut skip) else { continue };
        let name = input.name().to_owned();
        for game in Reader::new(input, warn) {
            let added = game.and_then(|game| tally.add(&game).map_err(|cause| game.problem(&name, cause)));
            added.unwrap_or_else(&mut skip);
        }
    }
    let mut styles = tally.styles();
    ensure!(styles.games > 0, "there is no game with moves to measure");
    for wanted in &args.players {
        let is_there = styles.players.iter().any(|player| has_words(&player.name, wanted));
        ensure!(is_there, "no player is called {wanted:?}; the one with most games is {:?}", styles.busiest);
    }
    styles.players.retain(|player| {
        let is_named = args.players.is_empty() || args.players.iter().any(|wanted| has_words(&player.name, wanted));
        is_named && player.games >= args.min_games
    });
    ensure!(!styles.players.is_empty(), "no player that was asked for has {} games", args.min_games);

    if let Some(path) = &args.report {
        replace_file(path, style_report(&styles))?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if args.json {
        writeln!(out, "{}", serde_json::to_string_pretty(&styles)?)?;
    } else {
        write_text(&mut out, &styles)?;
    }
    out.flush()?;
    Ok(status)
}

/// `Tal` finds `Tal, Mihail`, and not `Talbot`.
fn has_words(name: &str, wanted: &str) -> bool {
    let words = |text: &str| -> Vec<String> {
        text.split([' ', ',', '.']).filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let name = words(name);
    words(wanted).iter().all(|word| name.contains(word))
}

fn write_text(out: &mut impl Write, styles: &Styles) -> io::Result<()> {
    for (index, player) in styles.players.iter().enumerate() {
        let PlayerStyle { name, games, wins, draws, losses, .. } = player;
        let (gap, noun) = (if index == 0 { "" } else { "\n" }, if *games == 1 { "game" } else { "games" });
        writeln!(out, "{gap}{name}: {} {noun}, +{wins} ={draws} -{losses}", count(*games))?;
        let headings = ["Measure", "Unit", "Player", "95% interval", "Opponents", "95% interval"];
        let rows = Measure::ALL.into_iter().map(|measure| {
            let cells = [&player.measures, &player.opponents].map(|figures| style_cells(measure, &figures[&measure]));
            [measure.name(), measure.unit()].map(str::to_owned).into_iter().chain(cells.into_iter().flatten()).collect()
        });
        write_table(out, &[0, 1], headings.map(str::to_owned).to_vec(), rows)?;
    }
    Ok(())
}
