//! `zeitnot puzzles build`: makes a set of the problems that are sound, and sets the others aside.

use std::path::{Path, PathBuf};

use zeitnot_formats::counted;
use zeitnot_puzzles::{Audit, Format};

use super::audit::{AuditFlags, Stream};
use super::set::SetFlags;
use crate::exit::Status;
use crate::outputs::{check_files, complete, create_files};

/// Solve typed or pictured positions, and write them as a set of puzzles in PGN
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
    let inputs = args.audit.files.clone();
    check_files([args.set.output(), ("--rejected", args.rejected.as_deref())], &inputs)?;
    let mut set = args.set.open(!args.audit.json);
    let (mut rejected, mut rejections, mut format) = (String::new(), 0, Format::Pgn);
    let stream = if set.prints { Stream::Stderr } else { Stream::Stdout };
    let status = args.audit.search.run_flags().perform(|context| {
        args.audit.audit(context, stream, |audited| {
            let (draft, mark) = (audited.draft, audited.format.comment_mark());
            let cause = match &audited.audit {
                Ok(Audit { finding, puzzle: Some(puzzle), .. }) if !finding.is_failure() => {
                    return set.add(puzzle, draft.number);
                }
                Ok(audit) => &audit.message,
                Err(cause) => cause,
            };
            rejected += &format!("{mark} Problem {}: {}\n{}\n\n", draft.number, cause.replace('\n', " "), draft.text);
            (rejections, format) = (rejections + 1, audited.format);
            Ok(())
        })?;
        set.finish()?;
        if rejections > 0 || args.rejected.is_some() {
            let path = args.rejected.clone().unwrap_or_else(|| args.default_rejected(format, &rejected));
            let [file] = create_files([("--rejected", Some(path.as_path()))], &inputs)?;
            complete(file, || rejected)?;
            context.note(format_args!("{} set aside in {}", counted(rejections, "problem"), path.display()));
        }
        Ok(())
    })?;
    Ok(if rejections > 0 { Status::Incomplete } else { status })
}

impl Args {
    /// Beside the output, or else in the working folder. An earlier such file may have been mended, so it stays.
    fn default_rejected(&self, format: Format, text: &str) -> PathBuf {
        let input = self.audit.files[0].file_name().filter(|&name| name != "-").map(Path::new);
        let after = self.set.out.as_deref().filter(|out| !out.exists() || out.is_file()).or(input);
        let marks = std::iter::once("rejected".to_owned()).chain((2..).map(|number| format!("rejected-{number}")));
        let mut paths = marks
            .map(|mark| after.unwrap_or(Path::new("puzzles")).with_extension(format!("{mark}.{}", format.extension())));
        let is_same = |path: &Path| path.is_file() && std::fs::read(path).is_ok_and(|old| old == text.as_bytes());
        paths.find(|path| !path.exists() || is_same(path)).expect("some number is free")
    }
}
