//! `cargo xtask diagrams`: how many pictured boards are read wholly right.

use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context as _, Result};
use zeitnot_jobs::Flow;
use zeitnot_workflows::diagrams::{self, Request};
use zeitnot_workflows::{Context, Source};

use crate::markdown::{headings, row};

/// Read pictures whose positions are known, one at a time
#[derive(clap::Args)]
pub struct Args {
    /// Folders of pictures. Each has a placements.tsv: a heading, then a line with each file's name and placement
    #[arg(required = true, value_name = "DIR")]
    folders: Vec<PathBuf>,
}

#[derive(Default)]
struct Tally {
    pictures: u32,
    /// The boards without a doubtful square, and those with one.
    right: [u32; 2],
    wrong: [u32; 2],
    seconds: f64,
}

pub fn run(Args { folders }: Args) -> Result<()> {
    headings(&[
        "Folder",
        "Pictures",
        "Right",
        "Of those, marked",
        "Wrong",
        "Of those, marked",
        "Not found",
        "Seconds each",
    ]);
    for folder in folders {
        let Tally { pictures, right: [sure, marked], wrong: [unmarked, caught], seconds } = measure(&folder)?;
        let (right, wrong) = (sure + marked, unmarked + caught);
        let counts = [pictures, right, marked, wrong, caught, pictures - right - wrong].map(|count| count.to_string());
        row(&[&[folder.display().to_string()], &counts[..], &[format!("{:.2}", seconds / f64::from(pictures))]]
            .concat());
    }
    Ok(())
}

fn measure(folder: &Path) -> Result<Tally> {
    let (list, mut tally) = (folder.join("placements.tsv"), Tally::default());
    let text = std::fs::read_to_string(&list).with_context(|| list.display().to_string())?;
    for (file, placement) in text.lines().skip(1).filter_map(|line| line.split_once('\t')) {
        let (start, mut boards) = (Instant::now(), Vec::new());
        let request = Request { sources: vec![Source::Path(folder.join(file))], ..Request::default() };
        diagrams::run(&request, &Context::default(), |found| {
            boards.push((found.diagram.board().to_string() == placement.trim(), !found.doubtful().is_empty()));
            Ok(Flow::Continue)
        })?;
        (tally.pictures, tally.seconds) = (tally.pictures + 1, tally.seconds + start.elapsed().as_secs_f64());
        // A picture may show other boards beside the one that is listed.
        if let Some(&(is_right, is_marked)) = boards.iter().find(|board| board.0).or(boards.first()) {
            (if is_right { &mut tally.right } else { &mut tally.wrong })[usize::from(is_marked)] += 1;
        }
    }
    Ok(tally)
}
