//! Does a job, and shows its result: as text or JSON, and as a page.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;
use zeitnot_formats::AtomicFile;
use zeitnot_report::armageddon::{REGULATION, Summary};
use zeitnot_workflows::Context;

use super::flags::{GamesFlags, SetupFlags};
use crate::exit::Status;
use crate::outputs::{check_distinct, complete, create_files, print_json, print_text};
use crate::text::{write_paragraph, write_point, write_table};

/// A second page's file, and what draws it.
type Sheet<'a, T> = (&'a Path, fn(&T) -> String);

impl SetupFlags {
    /// A file that cannot be written is found before any game.
    pub fn perform<T: Serialize>(
        &self,
        games: Option<&GamesFlags>,
        sheet: Option<Sheet<T>>,
        job: impl FnOnce(&Context) -> anyhow::Result<T>,
        view: fn(&T) -> Summary,
    ) -> anyhow::Result<Status> {
        self.run.perform(|context| {
            let inputs: Vec<_> = games.iter().flat_map(|games| &games.players).chain(&self.openings).cloned().collect();
            let report = self.output.report.as_deref();
            let outputs = [("--report", report), ("--pgn", self.pgn.as_deref()), ("--sheet", sheet.map(|it| it.0))];
            let outputs = outputs.map(|(flag, path)| (flag, path.filter(|_| !context.run.is_slurm_task())));
            check_distinct(outputs, &inputs)?;
            let [report, sheet_file] = create_files([outputs[0], outputs[2]], &[])?;
            let result = job(context)?;
            if let Some((_, draw)) = sheet {
                complete(sheet_file, || draw(&result))?;
            }
            show(&result, &view(&result), self.output.json, report)
        })
    }
}

pub fn show(result: &impl Serialize, summary: &Summary, json: bool, report: Option<AtomicFile>) -> anyhow::Result<()> {
    complete(report, || summary.page())?;
    Ok(if json { print_json(result) } else { print_text(|out| write_summary(out, summary)) }?)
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
    if let Some(sentence) = &summary.regulation {
        writeln!(out, "\n{REGULATION}:")?;
        write_paragraph(out, sentence)?;
    }
    Ok(())
}
