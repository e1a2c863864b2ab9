//! `zeitnot import`: fetches a player's games from Lichess or chess.com.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::bail;
use serde_json::json;
use zeitnot_coach::find::parse_date;
use zeitnot_formats::counted;
use zeitnot_formats::pgn::Date;
use zeitnot_sites::{Account, Site};
use zeitnot_workflows::import::{self, Fetched, Request};

use crate::exit::Status;
use crate::outputs::{check_files, print_json};
use crate::run_flags::RunFlags;

/// Fetch a player's games from Lichess or chess.com, and later only the new ones
///
/// The games are added to a PGN file. If the connection breaks, run the same command again.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  zeitnot import lichess NAME\n  zeitnot import chesscom NAME --since 2025 --out mine.pgn"
)]
pub struct Args {
    /// lichess or chesscom
    site: Site,
    /// The name of the account
    #[arg(value_name = "NAME")]
    account: Account,
    /// The file to add the games to [default: NAME-SITE.pgn]
    #[arg(short, long, value_name = "FILE.pgn")]
    out: Option<PathBuf>,
    /// Fetch the games from this year, month or day on [default: all that are later than the file's]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    since: Option<Date>,
    /// Print the counts as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let Args { site, account, since, .. } = args;
    let out = args.out.unwrap_or_else(|| format!("{account}-{}.pgn", site.name()).to_lowercase().into());
    check_files([("--out", Some(out.as_path()))], &[])?;
    let request = Request { site, account, since };
    RunFlags::default().perform(|context| {
        let Fetched { added, other_variants, latest, failure } = import::into_file(&request, &out, context)?;
        let (games, file, account) = (counted(added, "game"), out.display(), &request.account);
        match failure {
            Some(failure) if added > 0 => bail!("{failure}. {file} has gained {games}; run this again to go on"),
            Some(failure) => bail!(failure),
            None if other_variants > 0 => context.note(format_args!("left out {} of other variants", counted(other_variants, "game"))),
            None => {}
        }
        match (added, latest) {
            _ if args.json => print_json(&json!({ "file": out.to_string_lossy(), "added": added, "skipped": { "other_variants": other_variants } })),
            (0, None) => writeln!(io::stdout(), "{account} has no games at {site}."),
            (0, _) => writeln!(io::stdout(), "{account} has no new games at {site}."),
            _ => writeln!(io::stdout(), "Added {games} to {file}."),
        }?;
        Ok(())
    })
}
