//! `zeitnot puzzles check`: audits a set against what it claims.

use super::audit::{AuditFlags, Stream};
use crate::exit::Status;

/// Audit each problem against what it claims: its task, `bm`, or the given line
///
/// Mates in up to 4 are proved. For the rest, with no limit, a search gets a million nodes. The exit status is 1 if
/// any problem fails.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot puzzles check book.epd --mate 2")]
pub struct Args {
    #[command(flatten)]
    audit: AuditFlags,
}

pub fn run(Args { audit }: Args) -> anyhow::Result<Status> {
    let mut failed = 0;
    let status = audit
        .search
        .run_flags()
        .perform(|context| audit.audit(context, Stream::Stdout, |_| Ok(())).map(|count| failed = count))?;
    Ok(if failed > 0 { Status::Incomplete } else { status })
}
