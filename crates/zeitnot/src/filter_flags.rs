//! The flags that pick games.

use zeitnot_coach::find::{
    Filter, Material, OpeningPattern, Speed, WantedResult, parse_colour, parse_date, parse_position,
};
use zeitnot_formats::pgn::Date;
use zeitnot_rules::{Color, Position};

use crate::exit::UsageError;

pub const FILTERS: &str = "Only some games";

#[derive(clap::Args)]
#[command(next_help_heading = FILTERS)]
pub struct FilterFlags {
    /// The player had white, or black
    #[arg(long, alias = "color", value_parser = parse_colour)]
    colour: Option<Color>,
    /// 1-0, 0-1 or draw; or win or loss, for the player or the colour
    #[arg(long)]
    result: Option<WantedResult>,
    /// Both players are rated at least this
    #[arg(long, value_name = "RATING")]
    min_rating: Option<u16>,
    /// Both players are rated at most this
    #[arg(long, value_name = "RATING")]
    max_rating: Option<u16>,
    /// From this year, month or day on, such as 2024-05
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    since: Option<Date>,
    /// Up to the end of this year, month or day
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    until: Option<Date>,
    /// bullet, blitz, rapid, classical or correspondence
    #[arg(long)]
    speed: Option<Speed>,
    /// A code such as B90, a range such as B20-B99, or words of the name
    #[arg(long)]
    opening: Option<OpeningPattern>,
    /// The men that were on the board, such as KRPvKR; KR+vKR+ allows any pawns
    #[arg(long, value_name = "MEN")]
    material: Option<Material>,
    /// A position of the main line, however it was reached
    #[arg(long, value_name = "FEN", value_parser = parse_position)]
    position: Option<Position>,
}

impl FilterFlags {
    pub fn of_player(self, player: Option<String>) -> Result<Filter, UsageError> {
        if player.is_none() && self.colour.is_some() && self.result.is_none() {
            return Err(UsageError(
                "--colour is a player's, or that of a win or a loss; add --player or --result".into(),
            ));
        }
        let filter = Filter { player, ..self.filter() };
        filter.check().map_err(|cause| UsageError(format!("--result: {cause}")))?;
        Ok(filter)
    }

    /// For a command that names the player in another way.
    pub fn filter(self) -> Filter {
        let FilterFlags { colour, result, min_rating, max_rating, since, until, speed, opening, material, position } =
            self;
        Filter {
            player: None,
            colour,
            result,
            min_rating,
            max_rating,
            since,
            until,
            speed,
            opening,
            material,
            position,
        }
    }
}

/// For a player's rating.
pub fn rating() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(100..=3500)
}
