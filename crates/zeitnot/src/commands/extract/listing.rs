//! The figures as fixed-width lines, CSV or JSON.

use std::io::{self, Write};

use zeitnot_analysis::barnes::Figures;

use super::selection::Selection;
use crate::outputs::JsonList;

const COLUMNS: &str = "year,player,color,book_depth,depth,em,nm,ae,sd,cv,result,hash";

#[derive(clap::Args)]
pub struct ListingFlags {
    /// Print fixed-width lines (the default)
    #[arg(long, conflicts_with_all = ["csv", "json"])]
    stats: bool,
    /// Add each move's difference to its line
    #[arg(long)]
    fullstats: bool,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub enum Listing<W> {
    Table { out: W, is_full: bool },
    Csv { out: W, is_full: bool },
    Json(JsonList<W>),
}

impl<W: Write> Listing<W> {
    pub fn start(mut out: W, flags: &ListingFlags, selection: &Selection) -> io::Result<Listing<W>> {
        let is_full = flags.fullstats;
        if flags.json {
            JsonList::start(out, "players").map(Listing::Json)
        } else if flags.csv {
            writeln!(out, "{COLUMNS}{}", if is_full { ",differences" } else { "" })?;
            Ok(Listing::Csv { out, is_full })
        } else {
            writeln!(out, "# {}\n# Date:Player:W/B:BD:EM:Depth:AE:sd:CV:Res:Hash:", selection.describe())?;
            Ok(Listing::Table { out, is_full })
        }
    }

    pub fn push(&mut self, figures: &Figures) -> io::Result<()> {
        match self {
            Listing::Json(list) => list.push(figures),
            Listing::Csv { out, is_full } => {
                let Figures { year, player, color, book_depth, depth, em, nm, ae, sd, cv, result, hash, .. } = figures;
                let [player, result, hash] = [player, result, hash.as_deref().unwrap_or_default()].map(inert);
                let fields = (year, player, color, book_depth, depth, em, nm, ae, sd, cv, result, hash);
                let differences = figures.difference_texts().collect::<Vec<_>>().join(" ");
                // Through a buffer, so that a closed pipe stays a plain I/O error.
                let mut row = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
                if *is_full { row.serialize((fields, differences)) } else { row.serialize(fields) }?;
                out.write_all(&row.into_inner().map_err(|error| error.into_error())?)
            }
            Listing::Table { out, is_full } => {
                let differences: String = figures.difference_texts().map(|text| text + ":").collect();
                writeln!(out, "{}{}", figures.line(), if *is_full { &differences } else { "" })
            }
        }
    }

    pub fn finish(self) -> io::Result<()> {
        match self {
            Listing::Json(list) => list.finish(),
            Listing::Csv { mut out, .. } | Listing::Table { mut out, .. } => out.flush(),
        }
    }
}

/// Keeps a spreadsheet from taking a tag for a formula.
fn inert(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}
