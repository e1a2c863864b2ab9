//! Plain text for a terminal: tables and paragraphs.

use std::io::{self, Write};

use comfy_table::{CellAlignment, ColumnConstraint, Table, Width, presets};
use zeitnot_report::coach::Section;

const WIDTH: usize = 100;
const COLUMN_GAP: u16 = 2;
/// A table takes kilobytes for a row, so a long one is laid out in parts.
const ROWS_AT_ONCE: usize = 1000;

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
    let mut widths = vec![0; headings.len()];
    let rows: Vec<String> = [headings].into_iter().chain(rows).map(|cells| cells.join("\0")).collect();
    let parts = rows.chunks(ROWS_AT_ONCE).map(|rows| {
        let mut table = Table::new();
        table.load_style(presets::NOTHING).add_rows(rows.iter().map(|row| row.split('\0')));
        table
    });
    for table in parts.clone() {
        widths.iter_mut().zip(table.column_max_content_widths()).for_each(|(most, width)| *most = width.max(*most));
    }
    for mut table in parts {
        for (index, column) in table.column_iter_mut().enumerate() {
            let alignment = if text_columns.contains(&index) { CellAlignment::Left } else { CellAlignment::Right };
            let width = Width::Fixed(widths.get(index).map_or(0, |width| width.saturating_add(COLUMN_GAP)));
            column.set_constraint(ColumnConstraint::LowerBoundary(width));
            column.set_padding((0, COLUMN_GAP)).set_cell_alignment(alignment);
        }
        writeln!(out, "{}", table.trim_fmt())?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_table_has_one_set_of_columns() {
        let (mut out, headings) = (Vec::new(), vec!["Name".to_owned(), "N".to_owned()]);
        let rows = (1..=2500).map(|n| vec![if n == 1500 { "A long name" } else { "É" }.to_owned(), n.to_string()]);
        write_table(&mut out, &[0], headings, rows).unwrap();
        let lines: Vec<_> = str::from_utf8(&out).unwrap().lines().collect();
        assert_eq!([lines[0], lines[1], lines[1500]], ["Name            N", "É               1", "A long name  1500"]);
        assert!(lines.len() == 2501 && lines.iter().all(|line| line.chars().count() == 17));
    }
}
