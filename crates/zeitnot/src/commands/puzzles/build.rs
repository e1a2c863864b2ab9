//! `zeitnot puzzles build`: makes a set of the problems that are sound, and sets the others aside.

use std::path::{Path, PathBuf};

use zeitnot_formats::Input;
use zeitnot_puzzles::{Audit, Format};

use super::audit::{AuditFlags, Stream};
use super::set::SetFlags;
use crate::exit::{Status, remark};
use crate::outputs::{complete, create_files};
use crate::text::counted;

/// Solve positions, and write them as a set of puzzles in PGN
///
/// It reports on each problem as `check` does. Mates in up to 4 are proved. For the rest, with no limit, a search
/// gets a million nodes.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot puzzles build book.fen --title \"Mates in two\" --mate 2 -o set.pgn")]
pub struct Args {
    #[command(flatten)]
    set: SetFlags,
    /// Set aside here the problems that fail [default: NAME.rejected.EXT, after the output or else the input]
    #[arg(long, value_name = "FILE")]
    rejected: Option<PathBuf>,
    #[command(flatten)]
    audit: AuditFlags,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let inputs = [args.audit.file.clone()];
    let mut input = Input::open(&args.audit.file)?;
    let format = Format::sniff(&mut input);
    let [file, _] = create_files([args.set.output(), ("--rejected", args.rejected.as_deref())], &inputs)?;
    let mut set = args.set.open(file, !args.audit.json);
    let (mut rejected, mut rejections) = (String::new(), 0);

    let stream = if set.prints { Stream::Stderr } else { Stream::Stdout };
    let ending = args.audit.audit(input, stream, |draft, audit| {
        let cause = match audit {
            Ok(Audit { finding, puzzle: Some(puzzle), .. }) if !finding.is_failure() => {
                return set.add(puzzle, draft.number);
            }
            Ok(audit) => &audit.message,
            Err(cause) => cause,
        };
        let (mark, cause) = (format.comment_mark(), cause.replace('\n', " "));
        rejected += &format!("{mark} Problem {}: {cause}\n{}\n\n", draft.number, draft.text);
        rejections += 1;
        Ok(())
    })?;
    if ending.is_whole {
        set.finish()?;
        if rejections > 0 || args.rejected.is_some() {
            let path = args.rejected.clone().unwrap_or_else(|| args.default_rejected(format, &rejected));
            let [file] = create_files([("--rejected", Some(path.as_path()))], &inputs)?;
            complete(file, || rejected)?;
            remark(format_args!("{} set aside in {}", counted(rejections, "problem"), path.display()));
        }
    }
    Ok(ending.status)
}

impl Args {
    /// Beside the output, or else in the working folder. An earlier such file may have been mended, so it stays.
    fn default_rejected(&self, format: Format, text: &str) -> PathBuf {
        let input = self.audit.file.file_name().filter(|&name| name != "-").map(Path::new);
        let after = self.set.out.as_deref().filter(|out| !out.exists() || out.is_file()).or(input);
        let marks = std::iter::once("rejected".to_owned()).chain((2..).map(|number| format!("rejected-{number}")));
        let mut paths = marks
            .map(|mark| after.unwrap_or(Path::new("puzzles")).with_extension(format!("{mark}.{}", format.extension())));
        let is_same = |path: &Path| path.is_file() && std::fs::read(path).is_ok_and(|old| old == text.as_bytes());
        paths.find(|path| !path.exists() || is_same(path)).expect("some number is free")
    }
}
