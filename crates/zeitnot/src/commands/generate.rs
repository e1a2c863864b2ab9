//! `zeitnot completions` and `zeitnot man`: what a shell and `man` need, made from the flags themselves.

use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Context;
use clap::CommandFactory;
use clap_complete::Shell;

use crate::cli::Cli;
use crate::exit::Status;

/// Print the script with which a shell completes Zeitnot's commands and flags
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot completions bash > ~/.local/share/bash-completion/completions/zeitnot")]
pub struct CompletionsArgs {
    shell: Shell,
}

/// Write a man page for each command
#[derive(clap::Args)]
#[command(after_help = "Example:\n  zeitnot man --out ~/.local/share/man/man1")]
pub struct ManArgs {
    /// The folder for the pages
    #[arg(short, long, value_name = "DIR")]
    out: PathBuf,
}

pub fn completions(args: &CompletionsArgs) -> anyhow::Result<Status> {
    // Through a buffer, since the generator panics at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "zeitnot", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Status::Done)
}

pub fn man(args: &ManArgs) -> anyhow::Result<Status> {
    fs::create_dir_all(&args.out).with_context(|| format!("cannot make the folder {}", args.out.display()))?;
    let mut top = Cli::command().version(env!("CARGO_PKG_VERSION")).disable_help_subcommand(true);
    top.build();
    let mut waiting = vec![top];
    while let Some(command) = waiting.pop() {
        waiting.extend(command.get_subcommands().cloned());
        let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let page =
            clap_mangen::Man::new(command.after_help(None)).source(concat!("Zeitnot ", env!("CARGO_PKG_VERSION")));
        let mut text = Vec::new();
        page.render(&mut text)?;
        // The generator would run the examples' lines together.
        let mut roff = clap_mangen::roff::Roff::new();
        roff.control("SH", ["USAGE"]).control("nf", []);
        examples.lines().fold(&mut roff, |roff, line| roff.text([clap_mangen::roff::roman(line)]));
        roff.to_writer(&mut text)?;
        zeitnot_formats::replace_file(args.out.join(page.get_filename()), text)?;
    }
    Ok(Status::Done)
}
