//! `zeitnot style`: measures how each player plays, from the moves alone.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::ensure;
use zeitnot_analysis::names::{has_words, no_such_player};
use zeitnot_analysis::style::{Measure, PlayerStyle, Styles, Tally};
use zeitnot_formats::pgn::Repeats;
use zeitnot_formats::replace_file;
use zeitnot_report::{style_cells, style_report};

use crate::exit::Status;
use crate::inputs::{Gaps, tell_of_repeats};
use crate::outputs::{WithRepeats, create_files, not_games, print_json};
use crate::text::{counted, write_table};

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
    create_files([("--report", args.report.as_deref())], &args.files)?;
    let is_wanted = |name: &str| args.players.is_empty() || args.players.iter().any(|wanted| has_words(name, wanted));
    let (gaps, mut tally) = (Gaps::default(), Tally::of(&is_wanted));
    let mut repeats = Repeats::default();
    for input in gaps.files(&args.files) {
        let name = input.name().to_owned();
        for game in gaps.new_games(input, &mut repeats) {
            gaps.keep(tally.add(&game).map_err(|cause| game.problem(&name, cause)));
        }
    }
    tell_of_repeats(repeats.count());
    ensure!(tally.names().next().is_some(), "there is no game with moves to measure");
    for wanted in &args.players {
        ensure!(tally.names().any(|name| has_words(name, wanted)), no_such_player(wanted, tally.names()));
    }
    let mut styles = tally.styles();
    styles.players.retain(|player| player.games >= args.min_games);
    ensure!(!styles.players.is_empty(), "no player that was asked for has {} games", args.min_games);

    if let Some(path) = &args.report {
        replace_file(path, style_report(&styles))?;
    }
    if args.json {
        print_json(&WithRepeats::new(&styles, repeats.count()))?;
    } else {
        let mut out = BufWriter::new(io::stdout().lock());
        write_text(&mut out, &styles)?;
        out.flush()?;
    }
    Ok(gaps.status())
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
