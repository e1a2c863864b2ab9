//! Reads the file that the option `CommandFile` names.

use std::fs::File;
use std::io::{self, Read};

const MOST_MEBIBYTES: u64 = 4;

/// Its lines, without comments. PowerShell writes UTF-16, and Notepad may start with a byte-order mark.
pub fn read(path: &str) -> io::Result<Vec<String>> {
    let mut bytes = Vec::new();
    if File::open(path)?.take((MOST_MEBIBYTES << 20) + 1).read_to_end(&mut bytes)? as u64 > MOST_MEBIBYTES << 20 {
        return Err(io::Error::other(format!("a command file may have at most {MOST_MEBIBYTES} MiB")));
    }
    let text = encoding_rs::UTF_8.decode(&bytes).0;
    let commands = text.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    Ok(commands.map(str::to_owned).collect())
}
