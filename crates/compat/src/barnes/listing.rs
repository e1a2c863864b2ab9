//! The figures as `dataextract`'s fixed-width lines, or as CSV.

use std::io::{self, Write};

use zeitnot_formats::inert;

use super::{Figures, Selection};

const COLUMNS: &str = "year,player,color,book_depth,depth,em,nm,ae,sd,cv,result,hash";

#[derive(Clone, Copy)]
pub struct Listing {
    pub is_csv: bool,
    /// Each line ends with its moves' differences.
    pub is_full: bool,
}

impl Listing {
    pub fn write_heading(self, out: &mut impl Write, selection: &Selection) -> io::Result<()> {
        if self.is_csv {
            return writeln!(out, "{COLUMNS}{}", if self.is_full { ",differences" } else { "" });
        }
        let (ae, cv, length) = (selection.threshold(), selection.least_cv.unwrap_or(0.0), selection.least_moves);
        writeln!(out, "# --AEthreshold {ae:?} --minlength {length} --CVthreshold {cv:?} ")?;
        writeln!(out, "# Date:Player:W/B:BD:EM:Depth:AE:sd:CV:Res:Hash:")
    }

    pub fn write_line(self, out: &mut impl Write, figures: &Figures) -> io::Result<()> {
        if !self.is_csv {
            let differences: String = figures.difference_texts().map(|text| text + ":").collect();
            return writeln!(out, "{}{}", figures.line(), if self.is_full { &differences } else { "" });
        }
        let Figures { year, player, color, book_depth, depth, em, nm, ae, sd, cv, result, hash, .. } = figures;
        let [player, result, hash] = [player, result, hash.as_deref().unwrap_or_default()].map(inert);
        let fields = (year, player, color, book_depth, depth, em, nm, ae, sd, cv, result, hash);
        let differences = figures.difference_texts().collect::<Vec<_>>().join(" ");
        // Through a buffer, so that a closed pipe stays a plain I/O error.
        let mut row = csv::WriterBuilder::new().has_headers(false).from_writer(Vec::new());
        if self.is_full { row.serialize((fields, differences)) } else { row.serialize(fields) }?;
        out.write_all(&row.into_inner().map_err(|error| error.into_error())?)
    }
}
