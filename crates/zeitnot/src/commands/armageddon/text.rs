//! Shows a result: as text or JSON, and as a page.

use std::io::{self, BufWriter, Write};

use serde::Serialize;
use zeitnot_formats::AtomicFile;
use zeitnot_report::armageddon::Summary;

use crate::table::write_table;

const WIDTH: usize = 100;

pub fn show(result: &impl Serialize, summary: &Summary, json: bool, report: Option<AtomicFile>) -> anyhow::Result<()> {
    if let Some(mut file) = report {
        file.write_all(summary.page().as_bytes())?;
        file.commit()?;
    }
    let mut out = BufWriter::new(io::stdout().lock());
    if json {
        writeln!(out, "{}", serde_json::to_string_pretty(result)?)?;
    } else {
        write_summary(&mut out, summary)?;
    }
    Ok(out.flush()?)
}

fn write_summary(out: &mut impl Write, summary: &Summary) -> io::Result<()> {
    for line in summary.opening.iter().chain(&summary.findings) {
        writeln!(out, "{}", textwrap::fill(line, WIDTH))?;
    }
    for (section, grid) in summary.sections.iter().filter_map(|section| Some((section, section.grid.as_ref()?))) {
        writeln!(out, "\n{}", textwrap::fill(format!("{}. {}", section.heading, section.guide).trim_end(), WIDTH))?;
        write_table(out, &[0], grid.headings.clone(), grid.rows.iter().cloned())?;
    }
    for (heading, list) in [("Take care:", &summary.cautions), ("This assumes:", &summary.assumptions)] {
        if !list.is_empty() {
            writeln!(out, "\n{heading}")?;
        }
        let bullet = textwrap::Options::new(WIDTH).initial_indent("- ").subsequent_indent("  ");
        list.iter().try_for_each(|item| writeln!(out, "{}", textwrap::fill(item, &bullet)))?;
    }
    Ok(())
}
