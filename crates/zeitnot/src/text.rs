//! Plain text for a terminal: tables and paragraphs.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

const WIDTH: usize = 100;

pub fn write_paragraph(out: &mut impl Write, text: &str) -> io::Result<()> {
    writeln!(out, "{}", textwrap::fill(text, WIDTH))
}

pub fn write_point(out: &mut impl Write, text: &str) -> io::Result<()> {
    writeln!(
        out,
        "{}",
        textwrap::fill(text, textwrap::Options::new(WIDTH).initial_indent("- ").subsequent_indent("  "))
    )
}

/// Writes rows under their headings. The `text_columns` are set to the left, and the others to the right.
pub fn write_table(
    out: &mut impl Write,
    text_columns: &[usize],
    headings: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    let rows: Vec<_> = std::iter::once(headings).chain(rows).collect();
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<_> = (0..rows[0].len()).map(widest).collect();
    for row in &rows {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            if text_columns.contains(&column) { format!("{cell}{padding}") } else { padding + cell }
        });
        writeln!(out, "{}", cells.collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}
