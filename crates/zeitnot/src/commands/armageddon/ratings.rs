//! `zeitnot armageddon table` and `bid`: the answers that come from the levels' curves.

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::value_parser;
use serde_json::json;
use zeitnot_armageddon::Premises;
use zeitnot_armageddon::levels::USUAL_GAMES;
use zeitnot_report::armageddon as views;
use zeitnot_rules::TimeControl;

use super::flags::{FEWEST_LEVEL_GAMES, LabFlags, MOST_GAMES, clock, rating};
use super::people::CostFlag;
use super::session::Session;
use crate::exit::Status;
use crate::outputs::not_games;

/// Give Black's fair clock at each rating from 800 to 2800
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot armageddon table --white 5+0 --sheet pin-up.html")]
pub struct TableArgs {
    /// Write the table as one page to pin up
    #[arg(long, value_name = "FILE.html", value_parser = not_games())]
    sheet: Option<PathBuf>,
    #[command(flatten)]
    curves: CurveFlags,
}

/// Give the lowest clock at which a player should still take Black
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot armageddon bid --white 10+0 --rating 2700 --opponent-rating 2750")]
pub struct BidArgs {
    /// The player's FIDE rating
    #[arg(long, value_parser = rating)]
    rating: u32,
    /// The opponent's [default: the same]
    #[arg(long, value_name = "RATING", value_parser = rating)]
    opponent_rating: Option<u32>,
    #[command(flatten)]
    curves: CurveFlags,
}

#[derive(clap::Args)]
struct CurveFlags {
    /// White's clock, such as 3+2, 10m or 5m+3s@61; Black gets the same increment
    #[arg(long, value_name = "CLOCK", default_value = "3+2", value_parser = clock)]
    white: TimeControl,
    #[command(flatten)]
    cost: CostFlag,
    /// Play this many games at each level, in place of the shipped results
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(FEWEST_LEVEL_GAMES..=MOST_GAMES))]
    games: Option<u64>,
    #[command(flatten)]
    lab: LabFlags,
}

impl CurveFlags {
    fn open(&self, sheet: Option<&Path>) -> Result<(Session<'_>, Premises)> {
        let mut session = Session::open(&self.lab, None, sheet)?;
        let must_play = self.games.is_some() || self.lab.pgn.is_some();
        let curves = self.lab.curve_source(self.games.unwrap_or(USUAL_GAMES), must_play);
        session.depends_on_curves(curves);
        let premises = self.cost.premises(&mut session, curves, Vec::new())?;
        // The games depend on neither the clock nor its cost, so one journal answers for all.
        session.depends_on(json!({ "elo_per_doubling": null }));
        Ok((session, premises))
    }
}

pub fn table(args: &TableArgs) -> Result<Status> {
    let (session, premises) = args.curves.open(args.sheet.as_deref())?;
    let work = |lab: &mut zeitnot_armageddon::Lab| zeitnot_armageddon::table(lab, &args.curves.white, &premises);
    session.run_with_sheet("armageddon table", work, views::table, Some(views::sheet))
}

pub fn bid(args: &BidArgs) -> Result<Status> {
    let (mut session, premises) = args.curves.open(None)?;
    let ratings = [args.rating, args.opponent_rating.unwrap_or(args.rating)];
    session.depends_on(json!({ "rating": ratings[0].midpoint(ratings[1]) }));
    session.run(
        "armageddon bid",
        |lab| zeitnot_armageddon::bid(lab, &args.curves.white, ratings, &premises),
        views::bid,
    )
}
