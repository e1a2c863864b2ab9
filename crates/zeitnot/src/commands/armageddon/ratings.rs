//! `zeitnot armageddon table` and `bid`: fair clocks by rating, and a player's bid.

use std::path::PathBuf;

use anyhow::Result;
use clap::value_parser;
use zeitnot_report::armageddon as views;
use zeitnot_rules::TimeControl;
use zeitnot_workflows::armageddon::{self, BidRequest, DEFAULT_CLOCK, Fit, LEVEL_GAMES, TableRequest};

use super::flags::{CostFlag, SetupFlags, clock, rating};
use crate::exit::Status;
use crate::outputs::not_games;

/// Give Black's fair clock at each rating from 800 to 2800
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot armageddon table --sheet pin-up.html")]
pub struct TableArgs {
    /// White's clock in one column, such as 3+2 or 5m+3s@61; may be repeated [default: 3+2, 5+0, 10+0 and 15+10]
    #[arg(long, value_name = "CLOCK", value_parser = clock)]
    white: Vec<TimeControl>,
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
    /// White's clock, such as 3+2, 10m or 5m+3s@61; Black gets the same increment
    #[arg(long, value_name = "CLOCK", default_value = DEFAULT_CLOCK, value_parser = clock)]
    white: TimeControl,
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
    #[command(flatten)]
    cost: CostFlag,
    /// Play this many games at each rating, in place of the shipped ones
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(LEVEL_GAMES))]
    games: Option<u64>,
    #[command(flatten)]
    setup: SetupFlags,
}

impl CurveFlags {
    fn fit(&self) -> Fit {
        Fit { elo_per_doubling: self.cost.elo_per_doubling, games: self.games, setup: self.setup.setup() }
    }
}

pub fn table(TableArgs { white, sheet, curves }: &TableArgs) -> Result<Status> {
    let request = TableRequest { whites: white.clone(), fit: curves.fit() };
    let sheet = sheet.as_deref().map(|path| (path, views::sheet as _));
    curves.setup.perform(None, sheet, |context| armageddon::table(&request, context), views::table)
}

pub fn bid(&BidArgs { ref white, rating, opponent_rating, ref curves }: &BidArgs) -> Result<Status> {
    let request = BidRequest { white: white.clone(), rating, opponent_rating, fit: curves.fit() };
    curves.setup.perform(None, None, |context| armageddon::bid(&request, context), views::bid)
}
