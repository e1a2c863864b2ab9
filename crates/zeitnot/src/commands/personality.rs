//! `zeitnot personality`: the built-in personalities.

use std::io::{self, Write};

use clap::builder::PossibleValuesParser;
use zeitnot_engine::personality::{BUILT_IN, Personality};

use crate::exit::Status;
use crate::text::write_table;

/// List the engine's personalities, or print one as a file to edit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot personality show aggressive > mine.toml\n  \
    zeitnot match -engine cmd=builtin option.Personality=mine.toml -engine cmd=builtin -each nodes=5000")]
pub struct Args {
    #[command(subcommand)]
    action: Action,
}

#[derive(clap::Subcommand)]
enum Action {
    /// Name and describe each one
    #[command(after_help = "Example:\n  zeitnot personality list")]
    List,
    /// Print one's file; that of `default` explains every line
    #[command(after_help = "Example:\n  zeitnot personality show default > mine.toml")]
    Show {
        #[arg(ignore_case = true, value_parser = PossibleValuesParser::new(BUILT_IN.iter().map(|&(name, _)| name)))]
        name: String,
    },
}

pub fn run(args: Args) -> anyhow::Result<Status> {
    let out = &mut io::stdout().lock();
    match args.action {
        Action::List => {
            let row = |&(name, _): &(&str, _)| Ok(vec![name.to_owned(), Personality::find(name)?.description]);
            let rows = BUILT_IN.iter().map(row).collect::<anyhow::Result<Vec<_>>>()?;
            write_table(out, &[0, 1], vec!["Name".into(), "How it plays".into()], rows.into_iter())?;
        }
        Action::Show { name } => {
            out.write_all(Personality::text_of(&name).expect("only built-in names are taken").as_bytes())?;
        }
    }
    Ok(Status::Done)
}
