//! Plain text for a terminal: tables and paragraphs.

use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};
use zeitnot_report::coach::Section;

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

pub fn write_sections(out: &mut impl Write, sections: &[Section]) -> io::Result<()> {
    for Section { title, guide, text_columns, headings, rows, .. } in sections {
        writeln!(out, "\n{title}")?;
        if !guide.is_empty() {
            write_paragraph(out, guide)?;
        }
        if !rows.is_empty() {
            write_table(out, &Vec::from_iter(0..*text_columns), headings.clone(), rows.iter().cloned())?;
        }
    }
    Ok(())
}

/// Writes rows under their headings. The `text_columns` are set to the left, and the others to the right.
pub fn write_table(
    out: &mut impl Write,
    text_columns: &[usize],
    headings: Vec<String>,
    rows: impl Iterator<Item = Vec<String>>,
) -> io::Result<()> {
    let mut table = Table::new();
    table.load_style(presets::NOTHING).set_header(headings).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        let alignment = if text_columns.contains(&index) { CellAlignment::Left } else { CellAlignment::Right };
        column.set_padding((0, 2)).set_cell_alignment(alignment);
    }
    writeln!(out, "{}", table.trim_fmt())
}
