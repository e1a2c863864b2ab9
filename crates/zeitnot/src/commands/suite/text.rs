//! The results as text: the totals for a terminal, and the `.suite` files.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use zeitnot_analysis::suite::{FileResults, PositionResult, Results, Tally};
use zeitnot_formats::AtomicFile;
use zeitnot_protocol::Score;

use crate::text::write_table;

const FIRST_LINE: &str = "Zeitnot suite results, format 1";

/// Writes `NAME.suite` for each file, and `summary.suite`.
pub(super) fn save(results: &Results, inputs: &[PathBuf], folder: &Path) -> io::Result<()> {
    let mut taken = Vec::new();
    let mut write = |stem: &str, files: &[FileResults], tally: &Tally| {
        let mut out = AtomicFile::create(free_path(folder, stem, inputs, &mut taken))?;
        writeln!(out, "{FIRST_LINE}")?;
        write_summary(&mut out, results, files, tally)?;
        files.iter().try_for_each(|file| write_positions(&mut out, file))?;
        out.commit()
    };
    write("summary", &results.files, &results.tally)?;
    results.files.iter().try_for_each(|file| write(stem(&file.file), std::slice::from_ref(file), &file.tally))
}

pub fn write_totals(out: &mut impl Write, results: &Results) -> io::Result<()> {
    write_summary(out, results, &results.files, &results.tally)
}

/// The name without its ending, or its two endings if it is compressed.
fn stem(file: &str) -> &str {
    Path::new(zeitnot_formats::unpacked_name(file)).file_stem().and_then(|stem| stem.to_str()).unwrap_or("results")
}

/// A path that is neither an input nor, in any letter case, another of this run's files.
fn free_path(folder: &Path, stem: &str, inputs: &[PathBuf], taken: &mut Vec<String>) -> PathBuf {
    let is_input = |name: &str| {
        let path = folder.join(name).canonicalize();
        path.is_ok_and(|path| inputs.iter().flat_map(|input| input.canonicalize()).any(|input| input == path))
    };
    let mut names =
        std::iter::once(format!("{stem}.suite")).chain((2..).map(|number| format!("{stem}-{number}.suite")));
    let name =
        names.find(|name| !taken.contains(&name.to_lowercase()) && !is_input(name)).expect("the names never end");
    taken.push(name.to_lowercase());
    folder.join(name)
}

fn write_summary(out: &mut impl Write, results: &Results, files: &[FileResults], tally: &Tally) -> io::Result<()> {
    writeln!(out, "Engine: {}\nLimits: {}\n", results.engine, results.limits)?;
    let rows = files.iter().map(|file| {
        let Tally { solved, total, seconds, points, .. } = file.tally;
        let mut row = vec![file.file.clone(), solved.to_string(), total.to_string(), format!("{seconds:.1}")];
        let points = points.map_or("-".into(), |points| format!("{}/{}", points.earned, points.possible));
        row.extend(tally.points.map(|_| points));
        row
    });
    let headings = ["File", "Solved", "Total", "Seconds"].into_iter().chain(tally.points.map(|_| "Points"));
    write_table(out, &[0], headings.map(String::from).collect(), rows)?;
    writeln!(out)?;
    if let Some(points) = tally.points {
        writeln!(out, "Points: {} of {}", points.earned, points.possible)?;
    }
    if let Some(mates) = tally.mates {
        write!(out, "Mates of any length: {} of {}; ", mates.found, mates.total)?;
        writeln!(out, "{} shorter than the suite's, {} for the wrong side", mates.shorter, mates.wrong_side)?;
    }
    writeln!(out, "Solved {} of {}", tally.solved, tally.total)
}

fn write_positions(out: &mut impl Write, file: &FileResults) -> io::Result<()> {
    writeln!(out, "\n{}", file.file)?;
    let has_points = file.tally.points.is_some();
    let headings = ["Line", "Id", "Result", "Move", "Score", "Depth", "Solved at depth", "Solved after"];
    let headings = headings.into_iter().chain(has_points.then_some("Points")).chain(["Expected"]);
    let headings: Vec<String> = headings.map(String::from).collect();
    let rows = file.positions.iter().map(|position| {
        let points = has_points.then(|| or_dash(position.attempt.points));
        cells(position).into_iter().chain(points).chain([position.expected.clone()]).collect()
    });
    write_table(out, &[1, 2, 3, headings.len() - 1], headings, rows)
}

fn cells(position: &PositionResult) -> [String; 8] {
    let attempt = &position.attempt;
    let result = match position.solved {
        true => "solved",
        false if attempt.error.is_some() => "error",
        false => "missed",
    };
    let score = attempt.score.map(Score::in_pawns);
    [
        position.line.to_string(),
        or_dash(position.id.as_ref()),
        result.to_owned(),
        or_dash(attempt.played.as_ref()),
        or_dash(score),
        attempt.effort.depth.to_string(),
        or_dash(attempt.solution.map(|solution| solution.depth)),
        or_dash(attempt.solution.map(|solution| format!("{:.3}s", solution.seconds))),
    ]
}

fn or_dash(value: Option<impl ToString>) -> String {
    value.map_or("-".to_owned(), |value| value.to_string())
}
