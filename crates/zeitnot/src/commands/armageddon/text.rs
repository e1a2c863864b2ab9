//! Shows a result: as text or JSON, and as a page.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use zeitnot_formats::AtomicFile;
use zeitnot_report::armageddon::Summary;

use crate::outputs::{complete, print_json};
use crate::text::{write_paragraph, write_point, write_table};

pub fn show(result: &impl Serialize, summary: &Summary, json: bool, report: Option<AtomicFile>) -> anyhow::Result<()> {
    complete(report, || summary.page())?;
    if json {
        return Ok(print_json(result)?);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    write_summary(&mut out, summary)?;
    Ok(out.flush()?)
}

fn write_summary(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    for line in summary.opening.iter().chain(&summary.findings) {
        write_paragraph(out, line)?;
    }
    for (section, grid) in summary.sections.iter().filter_map(|section| Some((section, section.grid.as_ref()?))) {
        write_paragraph(out, format!("\n{}. {}", section.heading, section.guide).trim_end())?;
        write_table(out, &[0], grid.headings.clone(), grid.rows.iter().cloned())?;
    }
    for (heading, list) in [("Take care:", &summary.cautions), ("This assumes:", &summary.assumptions)] {
        if !list.is_empty() {
            writeln!(out, "\n{heading}")?;
        }
        list.iter().try_for_each(|item| write_point(out, item))?;
    }
    Ok(())
}
