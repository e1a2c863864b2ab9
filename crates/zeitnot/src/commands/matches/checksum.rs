//! `-crc32`: the checksum of the file of games, by which fishtest knows that its upload is whole.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

pub struct Checksum {
    path: PathBuf,
    /// Stands after the last byte that was summed.
    file: Option<BufReader<File>>,
    sum: crc32fast::Hasher,
}

impl Checksum {
    pub fn of(path: &Path) -> Checksum {
        Checksum { path: path.into(), file: None, sum: crc32fast::Hasher::new() }
    }

    /// The line that gives it for the file as it is now. A pipe has none.
    pub fn line(&mut self) -> io::Result<String> {
        let file = match &mut self.file {
            Some(file) => file,
            None if self.path.is_file() => self.file.insert(BufReader::new(File::open(&self.path)?)),
            None => return Ok(String::new()),
        };
        while let added @ [_, ..] = file.fill_buf()? {
            let length = added.len();
            self.sum.update(added);
            file.consume(length);
        }
        Ok(format!("File {} has CRC32: {:#x}\n", self.path.display(), self.sum.clone().finalize()))
    }
}
