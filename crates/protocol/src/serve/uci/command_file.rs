//! Reads the file that the option `CommandFile` names.

use std::fs::File;

use zeitnot_formats::{Input, Problem};

const MOST_BYTES: usize = 4 << 20;

/// Its lines, without comments.
pub fn read(path: &str) -> Result<Vec<String>, Problem> {
    // `Input::open` would take `-` for standard input, where the commands are being read.
    let file = File::open(path).map_err(|error| Problem::fatal(path, error))?;
    let text = Input::from_reader(path, file)?.read_to_string(MOST_BYTES)?;
    let commands = text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    Ok(commands.map(str::to_owned).collect())
}
