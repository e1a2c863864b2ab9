//! Reads a command line that mixes other runners' flags, with one dash, and our own, with two.

use clap::Parser;
use clap::error::ErrorKind;
use zeitnot_compat::runner::{BadFlag, Flag, OwnFlags};

pub fn own_flags<Args: Parser>() -> OwnFlags {
    let mut command = Args::command();
    command.build();
    let name = |arg: &clap::Arg| Some(format!("--{}", arg.get_long()?));
    let with_any_value = command.get_arguments().filter(|arg| arg.is_allow_hyphen_values_set()).filter_map(name);
    OwnFlags { names: command.get_arguments().filter_map(name).collect(), with_any_value: with_any_value.collect() }
}

/// Has clap read our own flags among those. It ends the program on `--help`, and on a mistake in the command line.
pub fn parse_own<Args: Parser>(flags: &[Flag], own: &OwnFlags) -> Result<Args, BadFlag> {
    let flags: Vec<_> = flags.iter().filter(|flag| own.has(&flag.name)).collect();
    let parse = |flags: &[&Flag]| {
        let words = flags.iter().flat_map(|flag| flag.tied_words());
        Args::command().no_binary_name(true).try_get_matches_from(words)
    };
    for flag in flags.iter().filter(|flag| flag.is_from_file()) {
        match parse(&[flag]) {
            Err(error) if error.kind() != ErrorKind::MissingRequiredArgument => {
                let message = error.to_string();
                return Err(flag.error(message.lines().next().unwrap_or_default().trim_start_matches("error: ")));
            }
            _ => {}
        }
    }
    Ok(parse(&flags).and_then(|matches| Args::from_arg_matches(&matches)).unwrap_or_else(|error| error.exit()))
}
