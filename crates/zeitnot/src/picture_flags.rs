//! The flags that say what a picture cannot.

use std::ops::RangeInclusive;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use zeitnot_rules::Color;
use zeitnot_workflows::Source;
use zeitnot_workflows::diagrams::Request;

use crate::counts::range;

#[derive(clap::Args)]
#[command(next_help_heading = "Pictures and PDFs")]
pub struct PictureFlags {
    /// Read only these pages of a PDF, such as 12 or 12-15
    #[arg(long, value_name = "FIRST-LAST", value_parser = pages, allow_hyphen_values = true)]
    pages: Option<RangeInclusive<u32>>,
    /// The side at the bottom [default: as the coordinates or the position show]
    #[arg(long, value_name = "SIDE", value_parser = side(), ignore_case = true)]
    bottom: Option<Color>,
    /// The side to move [default: as a check or a marker shows, or else the side at the bottom]
    #[arg(long, value_name = "SIDE", value_parser = side(), ignore_case = true)]
    to_move: Option<Color>,
}

impl PictureFlags {
    pub fn request(&self, sources: Vec<Source>) -> Request {
        Request { sources, pages: self.pages.clone(), bottom: self.bottom, turn: self.to_move }
    }
}

fn side() -> impl TypedValueParser<Value = Color> {
    let color = |name: String| if name.eq_ignore_ascii_case("white") { Color::White } else { Color::Black };
    PossibleValuesParser::new(["white", "black"]).map(color)
}

fn pages(text: &str) -> Result<RangeInclusive<u32>, &'static str> {
    let pages = text.trim().parse().ok().map(|page| page..=page).or_else(|| range(text));
    pages.filter(|pages| *pages.end() > 0).ok_or("write a page, or the first and the last, such as 12, 12-15 or 12-")
}
